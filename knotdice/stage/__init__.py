"""Layouts, their animation and the camera, with no OpenGL. Private."""
