"""Tokens to a sparse vector, `{token: value}`."""
