"""All that differs between X11, Windows and macOS. Each of their modules loads only on its own system."""
