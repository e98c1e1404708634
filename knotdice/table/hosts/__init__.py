"""Who is in charge at the table: players, a lesson or a replay."""
