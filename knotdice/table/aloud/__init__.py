"""The table in words, for the voice."""
