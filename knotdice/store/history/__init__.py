"""All finished games in brief, and what they add up to for each player."""
