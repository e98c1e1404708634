"""The window, and the router that joins the screens. Private."""
