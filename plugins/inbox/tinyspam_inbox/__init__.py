"""Readers for phone backups and mail, and the `review` command."""
