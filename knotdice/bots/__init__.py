"""Computer players. Private."""
