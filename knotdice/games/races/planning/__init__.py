"""How a rival, or a hint, decides what to do with the dice."""
