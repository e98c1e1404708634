"""The end of a game: what is said of it, the count, the card that shows it, and a picture to keep."""
