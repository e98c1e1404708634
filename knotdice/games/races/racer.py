"""A racer's hand: a cursor that turns presses into moves. People and rivals both race through it."""

from enum import StrEnum
from typing import Any

from knotdice.core.board import STEPS, Board, Cell, beside
from knotdice.core.faces import OPEN_SIDES, SIDES, Glyph, turned
from knotdice.engine.game import Refusal
from knotdice.engine.match import IllegalMoveError, Match
from knotdice.engine.moves import Reroll
from knotdice.games.races.rules import Call, Mat, RerollLoose, Slide, Turn


class Press(StrEnum):
    UP = "up"
    RIGHT = "right"
    DOWN = "down"
    LEFT = "left"
    GRAB = "grab"
    TURN = "turn"
    REROLL = "reroll"
    REROLL_LOOSE = "reroll-loose"
    CALL = "call"


DIRECTIONS = dict(zip((Press.UP, Press.RIGHT, Press.DOWN, Press.LEFT), STEPS, strict=True))


def turns_to_fit(board: Board, cell: Cell, glyph: Glyph) -> int:
    """The fewest quarter turns that best suit a die's neighbours: most joins and fewest clashes."""

    def fit(quarters: int) -> int:
        opens = OPEN_SIDES[turned(glyph, quarters)]
        sides = ((side in opens, board.is_open(beside(cell, side), side.opposite)) for side in touching)
        return sum(2 if mine and theirs else -3 * (mine != theirs) for mine, theirs in sides)

    touching = [side for side in SIDES if beside(cell, side) in board]
    return max(range(4), key=fit)


class Racer:
    def __init__(self, match: Match[Any], seat: int, aided: bool = False) -> None:
        self.match = match
        self.seat = seat
        self.aided = aided
        self.held: int | None = None
        self.cursor: Cell = (0, 0)
        self.restart()

    @property
    def mat(self) -> Mat:
        mat: Mat = self.match.state.mats[self.seat]
        return mat

    def restart(self) -> None:
        self.held = None
        self.cursor = self.mat.spots[0].cell if self.mat.spots else (0, 0)

    def press(self, press: Press, time: int) -> Refusal | None:
        """Act on a press, or give the reason why not. A call or a reroll first puts down a held die."""
        try:
            self._act(press, time)
        except IllegalMoveError as error:
            return error.refusal
        return None

    def _act(self, press: Press, time: int) -> None:
        under = self.mat.by_cell.get(self.cursor)
        die = self.held if self.held is not None else under.die.number if under else None
        if press in DIRECTIONS:
            (x, y), (across, down), (width, height) = self.cursor, DIRECTIONS[press], self.mat.size
            self.cursor = ((x + across) % width, (y + down) % height)
        elif press is Press.CALL:
            self._drop(time)
            self.match.play(self.seat, Call(), time)
            if self.match.state.running:
                self.restart()
        elif press is Press.REROLL_LOOSE:
            self._drop(time)
            self.match.play(self.seat, RerollLoose(), time)
        elif die is None:
            raise IllegalMoveError(Refusal("There is no die here."))
        elif press is Press.TURN:
            self.match.play(self.seat, Turn(die), time)
        elif press is Press.REROLL:
            self._drop(time)
            self.match.play(self.seat, Reroll(die), time)
        elif self.held is not None:
            self._drop(time)
        else:
            state = self.match.game.at_time(self.match.state, time)
            if refusal := self.match.game.refusal(state, self.seat, Turn(die)):
                raise IllegalMoveError(refusal)
            self.held = die

    def _drop(self, time: int) -> None:
        spot = None if self.held is None else self.mat.find(self.held)
        if spot is not None:
            if spot.cell != self.cursor:
                self.match.play(self.seat, Slide(spot.die.number, self.cursor), time)
            for _ in range(
                turns_to_fit(self.mat.board(time), self.cursor, spot.die.top) if self.aided else 0
            ):
                self.match.play(self.seat, Turn(spot.die.number), time)
        self.held = None
