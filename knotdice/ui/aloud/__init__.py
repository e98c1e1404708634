"""Reading the screen aloud: what was painted, and what of it is new."""
