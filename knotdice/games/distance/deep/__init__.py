"""The parts of Distance's model. Each works on many positions at once, in numpy."""
