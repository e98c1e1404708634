"""The mouse's wheel, for what goes a step at a time."""


class Wheel:
    """A count of whole notches, since a trackpad sends many small steps."""

    def __init__(self) -> None:
        self._steps = 0.0

    def notches(self, steps: float) -> int:
        self._steps += steps
        whole = int(self._steps)
        self._steps -= whole
        return whole
