"""Readers for phone backups and mail."""
