"""A race on the table: its picture, its panels and its input."""
