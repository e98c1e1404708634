"""What goes into the packaged app."""
