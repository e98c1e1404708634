"""The one way to wait: work that is done while the window goes on. `runner` is the way in."""
