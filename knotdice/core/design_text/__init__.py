"""Finding a design's rows in text as people type, paste and export it."""
