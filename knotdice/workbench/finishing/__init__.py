"""Finish it for me: closing a flat design or wrapping a stack, round the dice that are locked."""
