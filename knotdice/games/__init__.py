"""The registry, a folder for each game, and a folder for each family. Private."""
