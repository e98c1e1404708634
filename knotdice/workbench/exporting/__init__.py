"""The one export dialog, for a build, a solved puzzle or a finished game, and the making of its files."""
