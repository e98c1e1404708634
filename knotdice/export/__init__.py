"""Builds and designs as drawings and models to print. Nothing here needs OpenGL."""
