"""The project's messages, the public corpora, and the scripts that build package data."""
