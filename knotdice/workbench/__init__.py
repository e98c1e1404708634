"""Free building. Private."""
