"""What the computer has found in finished games, and how their players have fared at the mistakes since."""
