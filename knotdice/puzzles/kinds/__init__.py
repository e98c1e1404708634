"""A folder for each kind of puzzle, which gives its `PuzzleSpec`. Only the registry imports them."""
