"""Keys, gamepads and the pointer, each sent to whatever should have it."""
