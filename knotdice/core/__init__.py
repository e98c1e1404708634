"""Faces, the cube, boards, strands and the text notation. Private."""
