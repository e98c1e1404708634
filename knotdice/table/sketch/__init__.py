"""Trying moves ahead as ghosts, and playing them out."""
