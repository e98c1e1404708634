"""The exact solver, for puzzles and the workbench. Start from `flat.designs` or `solids.wrappings`."""
