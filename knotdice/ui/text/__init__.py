"""Drawing text, and editing it."""
