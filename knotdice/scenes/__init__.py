"""The menu, set-up, the workbench and one scene a game. Private."""
