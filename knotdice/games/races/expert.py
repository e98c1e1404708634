"""The Expert controls: a cursor that picks up, carries, turns and rerolls any die on the mat."""

from typing import Any

from knotdice.core.board import Board, Cell, beside
from knotdice.core.faces import OPEN_SIDES, SIDES, Glyph, turned
from knotdice.core.messages import msg
from knotdice.engine.game import Refusal
from knotdice.engine.match import IllegalMoveError, Match
from knotdice.engine.moves import Reroll
from knotdice.games.races.racer import DIRECTIONS, Press, Racer
from knotdice.games.races.rules import Slide, Turn, TurnBack


def turns_to_fit(board: Board, cell: Cell, glyph: Glyph) -> int:
    """The fewest quarter turns that best suit a die's neighbours: most joins and fewest clashes."""

    def fit(quarters: int) -> int:
        opens = OPEN_SIDES[turned(glyph, quarters)]
        sides = ((side in opens, board.is_open(beside(cell, side), side.opposite)) for side in touching)
        return sum(2 if mine and theirs else -3 * (mine != theirs) for mine, theirs in sides)

    touching = [side for side in SIDES if beside(cell, side) in board]
    return max(range(4), key=fit)


class ExpertRacer(Racer):
    """A racer with the Expert controls. If `aided`, a die turns to fit as it is put down."""

    cursor: Cell

    def __init__(self, match: Match[Any], seat: int, aided: bool = False) -> None:
        super().__init__(match, seat)
        self.aided = aided
        self.held: int | None = None
        self._handled: dict[int, int] = {}  # When each die was last put down or turned.
        for event in match.log:
            if event.seat == seat and isinstance(event.move, Slide | Turn):
                self._handled[event.move.die] = event.time
        self.restart()

    def restart(self) -> None:
        self.held = None
        self.cursor = self.mat.spots[0].cell if self.mat.spots else (0, 0)

    def let_go(self) -> None:
        self.held = None

    @property
    def last_handled(self) -> Cell | None:
        """Where the die that was last put down or turned lies."""
        spot = self.mat.find(max(self._handled, key=self._handled.__getitem__, default=-1))
        return spot.cell if spot else None

    def loose(self, now: int) -> list[int]:
        """The dice with no join that the racer made. Dice land packed, and many join by accident."""
        mat, board = self.mat, self.mat.board(now)

        def is_meant(*cells: Cell) -> bool:
            pair = [mat.by_cell[cell] for cell in cells]
            landed = max(spot.lands for spot in pair)
            return any(self._handled.get(spot.die.number, -1) >= landed for spot in pair)

        return [
            mat.by_cell[cell].die.number
            for cell in board
            if not any(is_meant(cell, other) for other in board.joined_to(cell))
        ]

    def _act(self, press: Press, time: int) -> None:
        """A call or a reroll first puts down a held die."""
        under = self.mat.by_cell.get(self.cursor)
        die = self.held if self.held is not None else under.die.number if under else None
        if press in DIRECTIONS:
            (x, y), (across, down), area = self.cursor, DIRECTIONS[press], self.mat.area
            self.cursor = (
                area.left + (x + across - area.left) % area.width,
                area.top + (y + down - area.top) % area.height,
            )
        elif press is Press.CALL:
            self._drop(time)
            self._call(time)
        elif press is Press.REROLL_LOOSE:
            self._drop(time)
            self._reroll_loose(time)
        elif die is None:
            raise IllegalMoveError(Refusal(msg("There is no die here.")))
        elif press in (Press.TURN, Press.TURN_BACK):
            self.match.play(self.seat, (Turn if press is Press.TURN else TurnBack)(die), time)
            self._handled[die] = time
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

    def _reroll_loose(self, time: int) -> None:
        if not (loose := self.loose(time)):
            raise IllegalMoveError(Refusal(msg("No die is loose.")))
        for number in loose:
            self.match.play(self.seat, Reroll(number), time)

    def _drop(self, time: int) -> None:
        spot = None if self.held is None else self.mat.find(self.held)
        if spot is not None:
            if spot.cell != self.cursor:
                self.match.play(self.seat, Slide(spot.die.number, self.cursor), time)
            for _ in range(
                turns_to_fit(self.mat.board(time), self.cursor, spot.die.top) if self.aided else 0
            ):
                self.match.play(self.seat, Turn(spot.die.number), time)
            self._handled[spot.die.number] = time
        self.held = None
