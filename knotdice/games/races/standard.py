"""The Standard controls: pick a die up, carry it to an open end, turn it, and set it down."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from knotdice.core.board import Cell
from knotdice.core.cube import Die, spun
from knotdice.core.messages import msg
from knotdice.engine.game import Refusal
from knotdice.engine.match import IllegalMoveError, Match
from knotdice.engine.moves import Place, Roll
from knotdice.games.races.mat import TrayDie
from knotdice.games.races.racer import DIRECTIONS, PLACE, ROLL, Press, Racer
from knotdice.games.races.rules import TakeBack
from knotdice.games.races.steering import nearest_the_tray, signposts
from knotdice.games.races.ways import ends_of

# A die has its marks once it has been still so long. Reading a face must be quicker than waiting for them.
SETTLING_MILLISECONDS = 1500


class Grip(NamedTuple):
    """A racer's hand at Standard."""

    slot: int = 0  # The first die in the tray from here on is chosen.
    end: Cell | None = None  # The open end that it is held over, once it is picked up.
    quarters: int = 0  # Clockwise, from how it lay in the tray.

    def die_in(self, tray: Sequence[TrayDie]) -> TrayDie:
        """The tray must not be empty."""
        return next((each for each in tray if each.slot >= self.slot), tray[0])


class StandardRacer(Racer):
    """A racer who chooses each die, its open end and its turn. The last die is the call, true or false."""

    cursor: Grip

    def __init__(self, match: Match[Any], seat: int, calls: bool = True) -> None:
        """Unless it `calls`, as in a warm-up, the knot is just left to lie."""
        super().__init__(match, seat)
        self._calls = calls
        self._settles: dict[int, int] = {}  # By die.
        self.restart()

    @property
    def held(self) -> tuple[Die, Cell] | None:
        """The die in hand as it is turned, and the end that it is over."""
        if self.cursor.end is None:
            return None
        die = self.cursor.die_in(self.mat.tray).die
        return Die(die.number, spun(die.orientation, self.cursor.quarters)), self.cursor.end

    def has_settled(self, die: Die, now: int) -> bool:
        return self._settles.get(die.number, 0) <= now

    def restart(self) -> None:
        self.cursor = Grip()

    def let_go(self) -> None:
        self.cursor = Grip(self.cursor.slot)

    def point_at(self, spot: tuple[float, float], time: int) -> None:
        """With the mouse, carry any die in hand to the nearest open end."""
        if not (held := self.held):
            return
        end = min(ends_of(self.mat.knot, self.mat.goal), key=partial(math.dist, spot))
        if end != held[1]:
            self.cursor = self.cursor._replace(end=end)
            self._settles[held[0].number] = time + SETTLING_MILLISECONDS

    def _act(self, press: Press, time: int) -> None:
        if press in (ROLL, Press.REROLL):
            self.match.play(self.seat, Roll(), time)
            self.restart()
        elif press is Press.CALL:
            if self.mat.tray:
                raise IllegalMoveError(Refusal(msg("The last die calls by itself.")))
            self._call(time)
        elif held := self.held:
            self._carry(press, *held, time)
        elif press is Press.DOWN:
            last = self.mat.spots[-1:]
            self.match.play(self.seat, TakeBack(), time)
            self.cursor = Grip(last[0].slot, last[0].cell)  # In hand, to be turned or carried elsewhere.
        elif press in (Press.LEFT, Press.RIGHT) and (tray := self.mat.tray):
            at = tray.index(self.cursor.die_in(tray)) + (1 if press is Press.RIGHT else -1)
            self.cursor = Grip(tray[at % len(tray)].slot)
        else:
            self._pick_up(time)

    def _pick_up(self, time: int) -> None:
        mat = self.mat
        if not mat.tray or not (ends := ends_of(mat.knot, mat.goal)):
            raise IllegalMoveError(Refusal(msg("Take a die back.")))
        if (chosen := self.cursor.die_in(mat.tray)).lands > time:
            raise IllegalMoveError(Refusal(msg("Your dice are still rolling.")))
        self.cursor = Grip(chosen.slot, nearest_the_tray(ends))
        self._settles[chosen.die.number] = time + SETTLING_MILLISECONDS

    def _carry(self, press: Press, die: Die, end: Cell, time: int) -> None:
        grip = self.cursor
        if press is PLACE:
            self.match.play(self.seat, Place(die.number, end, die.top), time)
            self.let_go()
        elif press not in DIRECTIONS:
            self.cursor = grip._replace(quarters=(grip.quarters + (1 if press is Press.TURN else -1)) % 4)
        elif following := signposts(ends_of(self.mat.knot, self.mat.goal))[end].get(press):
            self.cursor = grip._replace(end=following)
        elif press is Press.DOWN:  # That way lies the tray.
            self.let_go()
        self._settles[die.number] = time + SETTLING_MILLISECONDS
        if self._calls and not self.mat.tray:
            self._call(time)
