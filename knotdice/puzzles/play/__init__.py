"""What the kinds share at the table: the presenter, the picture, the panels and a tool."""
