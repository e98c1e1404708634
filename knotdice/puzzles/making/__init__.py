"""What the makers of new puzzles share: repeatable chance, outlines, and designs to fill them."""
