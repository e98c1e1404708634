"""Weaving by hand: drawing a path, joining and cutting seams, and the ways that a die fits."""
