"""Cups: what one is, its file, and the store of them all."""
