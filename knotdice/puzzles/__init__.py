"""The puzzles: one-seat games with a book, grades, hints and stars. `registry` lists the kinds."""
