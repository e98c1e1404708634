"""Values are whole numbers, so that no rounding can differ between machines."""

WIN = 1_000_000  # Every value lies between -WIN and WIN.
