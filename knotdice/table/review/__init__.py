"""Where did it turn? A replay with the computer's findings beside it."""
