"""What Kells, the Book and the Abbey share."""
