"""A Learner's controls: choose a die, go through the ways that it fits, best first, and place it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from knotdice.core.faces import FACE_OF
from knotdice.core.messages import msg
from knotdice.engine.game import Refusal
from knotdice.engine.match import IllegalMoveError, Match
from knotdice.engine.moves import Place, Roll
from knotdice.games.races.mat import Mat, TrayDie
from knotdice.games.races.racer import PLACE, ROLL, Press, Racer
from knotdice.games.races.rules import TakeBack
from knotdice.games.races.ways import Doom, Way, doom, ways


class Pick(NamedTuple):
    """The cursor in a tray. The first die that fits from `slot` on is chosen, and `way` is its way."""

    slot: int = 0
    way: int = 0


class FittingDie(NamedTuple):
    """A die in the tray that fits."""

    waiting: TrayDie
    ways: Sequence[Way]


def doom_of(mat: Mat) -> Doom | None:
    """With one, no roll can help, and a die has to be taken back."""
    return doom(mat.knot, len(mat.tray), mat.goal)


class SimpleRacer(Racer):
    """A racer whose die is aimed and turned for them, and whose calls are never false."""

    cursor: Pick

    def __init__(self, match: Match[Any], seat: int, calls: bool = True) -> None:
        """Unless it `calls`, as in a warm-up, a closed knot is just left to lie."""
        super().__init__(match, seat)
        self._calls = calls
        self.restart()

    def restart(self) -> None:
        self.cursor = Pick()

    def fitting_dice(self, now: int) -> list[FittingDie]:
        """From the chosen one on, and round to the start."""
        mat = self.mat
        landed = (each for each in mat.tray if each.lands <= now)
        return [
            FittingDie(each, found)
            for each in sorted(landed, key=lambda each: each.slot < self.cursor.slot)
            if (found := ways(mat.knot, FACE_OF[each.die.top], len(mat.tray) - 1, mat.goal))
        ]

    def aim(self, now: int) -> tuple[TrayDie, Way] | None:
        """The chosen die, and where its ghost is."""
        for waiting, found in self.fitting_dice(now)[:1]:
            return waiting, found[self.cursor.way % len(found)]
        return None

    def _act(self, press: Press, time: int) -> None:
        if press is Press.DOWN:
            last = self.mat.spots[-1:]
            self.match.play(self.seat, TakeBack(), time)
            self.cursor = Pick(last[0].slot)
        elif press in (ROLL, Press.REROLL):
            self.match.play(self.seat, Roll(), time)
            self.restart()
        elif press is Press.CALL:
            if not self.mat.is_tied:
                raise IllegalMoveError(Refusal(msg("The last die calls by itself.")))
            self._call(time)
        elif not (found := self.fitting_dice(time)):
            raise IllegalMoveError(self._why_nothing_fits(time))
        elif press is PLACE:
            self._place(found[0], time)
        elif press in (Press.UP, Press.TURN, Press.TURN_BACK):
            onward = -1 if press is Press.TURN_BACK else 1
            self.cursor = Pick(found[0].waiting.slot, (self.cursor.way + onward) % len(found[0].ways))
        else:
            self.cursor = Pick(found[(1 if press is Press.RIGHT else -1) % len(found)].waiting.slot)

    def _place(self, chosen: FittingDie, time: int) -> None:
        way = chosen.ways[self.cursor.way % len(chosen.ways)]
        self.match.play(self.seat, Place(chosen.waiting.die.number, way.cell, way.glyph), time)
        self.cursor = Pick(chosen.waiting.slot)
        if self._calls and self.mat.is_tied:
            self._call(time)

    def _why_nothing_fits(self, time: int) -> Refusal:
        if self.mat.is_rolling(time):
            return Refusal(msg("Your dice are still rolling."))
        return Refusal(msg("Take a die back.") if doom_of(self.mat) else msg("No die fits. Roll."))
