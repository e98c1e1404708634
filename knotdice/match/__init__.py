"""A game in progress: its log, rolls, undo and record. Private."""
