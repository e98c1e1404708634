"""What the two races share."""
