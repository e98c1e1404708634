"""Knots that are made to order: a word, a frame or a border."""
