"""Which key or button does what: the usual ones, the player's own, and the clashes between them."""
