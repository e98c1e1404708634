"""What has happened: each move in words, the list of them, the last one marked, and the change of turn."""
