"""The 3D table: layouts, their animation, the camera and the drawing. Private."""
