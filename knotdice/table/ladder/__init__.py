"""The ladder of rivals, as the table and the screens show it."""
