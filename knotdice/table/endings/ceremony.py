"""The moment of a result: the score counts up a reason at a time, and then any record is announced."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from knotdice.core.messages import Text, msg_n
from knotdice.engine.clock import Clock
from knotdice.stage.layout import CLEAR, Layout
from knotdice.table.endings.ending import Ending, Mood, ScoreLine, Tally
from knotdice.table.furniture import QUIET
from knotdice.ui.shell import Shell

_MOST_LINES = 6
_STEPS_A_LINE = 7
_STEP_SECONDS = 0.05
_LINE_PAUSE, _LAST_PAUSE = 0.3, 0.45


class Count(NamedTuple):
    """The point that the count has reached."""

    lines: int
    total: int


def _shortened(tally: Tally) -> Tally:
    """A long list would take too long to count, so its tail is one line."""
    if len(tally.lines) <= _MOST_LINES:
        return tally
    first, rest = tally.lines[: _MOST_LINES - 1], tally.lines[_MOST_LINES - 1 :]
    return tally._replace(
        lines=[
            *first,
            ScoreLine(
                msg_n("{count} more", "{count} more", len(rest)), sum(line.points or 0 for line in rest)
            ),
        ]
    )


def _counts(tally: Tally) -> Iterator[tuple[float, Count]]:
    """Each with the wait before it. Lines with no points share the total out evenly."""
    lines, total = tally.lines or [ScoreLine("")], 0
    for shown, line in enumerate(lines, 1):
        rise = tally.total * shown // len(lines) - total if line.points is None else line.points
        steps = max(1, min(abs(rise), _STEPS_A_LINE))
        for step in range(1, steps + 1):
            yield (
                _LINE_PAUSE if step == 1 else _STEP_SECONDS,
                Count(shown, total + round(rise * step / steps)),
            )
        total += rise


class Ceremony:
    """The showing of a result, with the score counted up.

    It stands finished until it is begun, as for a game that is opened again.
    """

    def __init__(self, ending: Ending[Any], shell: Shell, clock: Clock) -> None:
        self.ending, self.mood = ending, ending.mood
        tally = ending.tally(ending.winner) if self.mood is Mood.WIN else None
        self.tally = tally and _shortened(tally)
        self.setback = "" if ending.loser is None else ending.setback(ending.loser)
        self.records: Sequence[Text] = ()
        self.count: Count | None = None  # While it is counting.
        self._shell, self._timer = shell, clock.timer()
        self._to_come: deque[tuple[float, Count]] = deque()
        self._then: Callable[[], None] = lambda: None
        self._hurried = False

    def begin(self, records: Sequence[Text], then: Callable[[], None]) -> None:
        self.records, self._then = records, then
        self._shell.sound("chime" if self.mood is Mood.WIN else "close")
        if self.tally and not self._shell.settings.reduced_motion:
            self.count, self._to_come = Count(0, 0), deque(_counts(self.tally))
            self._wait()
        else:
            self._finish()

    def hurry(self) -> None:
        self._hurried = True
        if self.count:
            self._finish()

    def cancel(self) -> None:
        self._timer.cancel()

    def decorate(self, layout: Layout) -> None:
        """What won is lit, and the other dice step back."""
        self.ending.decorate(layout)
        if lit := {light.die for light in layout.lights}:
            others = {die.number for die in layout.dice if die.tint == CLEAR} - lit
            layout.change_dice(others, tint=QUIET)
        if self._hurried:
            layout.lights = [light._replace(length=0) for light in layout.lights]

    def _wait(self) -> None:
        pace = 100 / self._shell.settings.animation_speed
        if self._to_come:
            self._timer.start(self._to_come[0][0] * pace, self._step)
        else:
            self._timer.start(_LAST_PAUSE * pace, self._finish)

    def _step(self) -> None:
        _, self.count = self._to_come.popleft()
        self._shell.sound("tick", 0.5)
        self._wait()

    def _finish(self) -> None:
        self.cancel()
        self.count = None
        if self.records:
            self._shell.sound("call")
        self._then()
