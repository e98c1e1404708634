"""Painters of the grounds' textures. Each gives a field and a border."""
