"""Screens, input, text and widgets. Private."""
