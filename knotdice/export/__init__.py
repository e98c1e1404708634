"""Builds and designs as drawings to print. Nothing here needs OpenGL."""
