"""Ways of making a move by pointer or by keys. Each owns its own selection."""
