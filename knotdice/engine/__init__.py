"""The Game protocol, moves, placing and pushing, chance, the match and its record. Private."""
