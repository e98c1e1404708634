"""The Game protocol, the registry and one module a game. Private."""
