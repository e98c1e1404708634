"""The ways in to a puzzle: the contents, the host that keeps its stars, and the offer from a build."""
