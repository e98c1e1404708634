"""The window, input, widgets and theme. Private."""
