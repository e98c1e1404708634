"""Files on disk. Private."""
