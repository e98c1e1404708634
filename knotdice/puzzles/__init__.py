"""The puzzles: their files, rules, grades, generator and book, and the screens that they are played on."""
