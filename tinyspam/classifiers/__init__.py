"""Vectors to weights."""
