"""Making puzzles. Start from `generator.generate`."""
