"""Whether large changes are drawn rough: by the player's setting, or by how long frames have been taking."""

import statistics

_SAMPLE = 15  # Frames.
_TOO_SLOW = 1 / 45  # Seconds from one frame to the next.
_A_GAIN, _MUCH_SLOWER = 0.85, 1.3


class Quality:
    """The choice between smoothing every frame, and smoothing when the table is still."""

    def __init__(self, setting: str, in_software: bool) -> None:
        """The setting is `auto`, `fast` or `best`. A software renderer is known to be slow."""
        self.is_fast = setting == "fast" or (setting == "auto" and in_software)
        self._is_settled = self.is_fast or setting == "best"
        self._too_slow, self._slow_at = _TOO_SLOW, 0.0
        self._intervals: list[float] = []

    def note_frame(self, seconds: float) -> None:
        """The time since the frame before, in an animation."""
        if self._is_settled:
            return
        self._intervals.append(seconds)
        if len(self._intervals) < _SAMPLE:
            return
        usual = statistics.median(self._intervals)
        self._intervals.clear()
        if not self.is_fast:
            self.is_fast, self._slow_at = usual > self._too_slow, usual
        elif usual < _A_GAIN * self._slow_at:
            self._is_settled = True
        else:  # Drawing was not what held it back. The display may have only 30 frames a second.
            self.is_fast, self._too_slow = False, _MUCH_SLOWER * self._slow_at
