"""Time that is handed in, and the timers that run on it."""

from collections.abc import Callable


class Timer:
    """A handle on one thing to come. Starting it again replaces what it was going to do."""

    def __init__(self, clock: "Clock", for_held_key: bool) -> None:
        self.for_held_key = for_held_key
        self.due = 0.0
        self._clock = clock

    def start(self, seconds: float, run: Callable[[], object]) -> None:
        self.due = self._clock.now + seconds
        self._clock.pending[self] = run

    def cancel(self) -> None:
        self._clock.pending.pop(self, None)


class Clock:
    """A time in seconds, and the timers that are set on it.

    A scene advances one with the frames, and a simulation jumps from timer to timer.
    """

    def __init__(self) -> None:
        self.now = 0.0
        self.pending: dict[Timer, Callable[[], object]] = {}

    def timer(self, for_held_key: bool = False) -> Timer:
        return Timer(self, for_held_key)

    def after(self, seconds: float, run: Callable[[], object]) -> None:
        """For something that is never called off."""
        self.timer().start(seconds, run)

    @property
    def wait(self) -> float | None:
        """The seconds until the next timer, if one is set."""
        return min((timer.due - self.now for timer in self.pending), default=None)

    def run_next(self, until: float = float("inf"), held_keys: bool = True) -> bool:
        """Go to the moment of the first timer that is due by then, and run it. False if there is none."""
        due = (each for each in self.pending if each.due <= until and (held_keys or not each.for_held_key))
        if (timer := min(due, key=lambda each: each.due, default=None)) is None:
            return False
        self.now = max(self.now, timer.due)
        self.pending.pop(timer)()
        return True

    def release_keys(self) -> None:
        self.pending = {timer: run for timer, run in self.pending.items() if not timer.for_held_key}
