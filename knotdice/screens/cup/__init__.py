"""A cup: its plan, its schedule, the screen between its games, its podium and the season."""
