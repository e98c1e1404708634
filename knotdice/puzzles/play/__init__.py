"""The two screens: the book's contents, and the table with a puzzle on it."""
