"""Hints that teach: where to look, why it is forced, and only then the move. Start from `advice.advise`."""
