"""What the search knows about each game."""
