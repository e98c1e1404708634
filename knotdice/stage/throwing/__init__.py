"""Rolling dice: each throw is simulated first, and then shown."""
