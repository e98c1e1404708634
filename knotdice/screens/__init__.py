"""The menu, set-up, saved games, scores, settings and rules. Private."""
