"""What the two races share: the moves on a mat or from a tray, the timed roll, and the call."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import combinations, product
from typing import ClassVar, NamedTuple, TypeVar

from knotdice.core.board import Board, Cell
from knotdice.core.cube import Die, spun
from knotdice.core.faces import FACE_OF
from knotdice.core.messages import msg
from knotdice.engine.game import Chance, Game, Refusal
from knotdice.engine.moves import Move, Place, Reroll, Roll
from knotdice.engine.pieces import with_item
from knotdice.games.races.mat import Mat, MatDie, TrayDie, fresh_mat, holds
from knotdice.games.races.ways import fits, placements

_STILL_ROLLING = Refusal(msg("Your dice are still rolling."))


@dataclass(frozen=True, slots=True)
class Start(Move):
    """The start of a round, at which everyone who is in it rolls all their dice."""

    verb = "start"


@dataclass(frozen=True, slots=True)
class Deal(Move):
    """A start, in which the dice of these seats land in their trays."""

    verb = "deal"
    trays: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class TakeBack(Move):
    """The return to the tray of the last die that was set down."""

    verb = "take-back"


@dataclass(frozen=True, slots=True)
class Slide(Move):
    """A die's move to another cell. One that is already there swaps with it."""

    verb = "slide"
    die: int
    cell: Cell


@dataclass(frozen=True, slots=True)
class Turn(Move):
    verb = "turn"
    die: int


@dataclass(frozen=True, slots=True)
class RerollLoose(Move):
    """A reroll of every die that is joined to no other, however it came to be joined."""

    verb = "reroll-loose"


@dataclass(frozen=True, slots=True)
class Call(Move):
    verb = "call"


class CallFault(Enum):
    """What made a call false."""

    CLASH = auto()
    OPEN_END = auto()
    SEVERAL_KNOTS = auto()


class KnotCall(NamedTuple):
    """A call of “Knot Done!”, with the dice as they lay. Its times are in milliseconds."""

    seat: int
    board: Board
    time: int
    took: int

    @property
    def correct(self) -> bool:
        return self.board.is_complete

    @property
    def fault(self) -> CallFault:
        """May assume that the call was false."""
        if self.board.clashes:
            return CallFault.CLASH
        return CallFault.OPEN_END if self.board.open_ends else CallFault.SEVERAL_KNOTS


@dataclass(frozen=True, slots=True, kw_only=True)
class RaceState:
    """The mats and the clock, which every race has."""

    mats: tuple[Mat, ...]
    racers: tuple[int, ...]  # The seats in this round, or in the next if none is running.
    running: bool = False
    now: int = 0
    started: int = 0  # When the latest round did.
    last_call: KnotCall | None = None


S = TypeVar("S", bound=RaceState)


class RaceRules(Game[S]):
    """The rules of a round. Each race adds how the dice are shared, and what a call wins."""

    move_kinds = (Start, Deal, Slide, Turn, Reroll, RerollLoose, Place, TakeBack, Roll, Call)
    in_pairs: ClassVar[bool] = False  # Two race at a time, and the pair changes from round to round.

    @abstractmethod
    def _dealt(self, state: S) -> tuple[S, list[Sequence[Die]]]:
        """The state as a round starts, and each seat's dice for it."""

    @abstractmethod
    def _called(self, state: S, call: KnotCall, chance: Chance) -> S:
        """The state after a call, true or false, which is already its `last_call`."""

    def gathered(self, state: S, trays: Collection[int]) -> S:
        """The table for the coming round, before its dice are rolled."""
        state, shares = self._dealt(state)
        mats = tuple(Mat.gathered(dice, seat in trays) for seat, dice in enumerate(shares))
        return replace(state, mats=mats, last_call=None)

    def is_between_rounds(self, state: S) -> bool:
        return not state.running

    def at_time(self, state: S, milliseconds: int) -> S:
        return state if milliseconds == state.now else replace(state, now=milliseconds)

    def _to_act(self, state: S) -> Iterable[int]:
        return state.racers

    def _moves(self, state: S, seat: int) -> Iterator[Move]:
        mat = state.mats[seat]
        moves: list[Move] = [Start(), RerollLoose(), TakeBack(), Roll(), Call()]
        if not state.running:
            seats = sorted(state.racers)
            moves += [Deal(some) for count in range(len(seats)) for some in combinations(seats, count + 1)]
        elif mat.has_tray:
            for _, die, _ in mat.tray:
                moves += [Place(die.number, *each) for each in placements(mat.knot, FACE_OF[die.top])]
        else:
            left, top, right, bottom = mat.reach
            for die in mat.dice:
                moves += [Turn(die.number), Reroll(die.number)]
                cells = product(range(left, right + 1), range(top, bottom + 1))
                moves += [Slide(die.number, cell) for cell in cells]
        return (move for move in moves if not self._refusal(state, seat, move))

    def _refusal(self, state: S, seat: int, move: Move) -> Refusal | None:
        if isinstance(move, Start | Deal):
            if state.running:
                return Refusal(msg("The round has begun."))
            if isinstance(move, Deal) and list(move.trays) != sorted({*move.trays} & {*state.racers}):
                return Refusal(msg("Trays are for seats in this round, each named once and in order."))
            return None
        if not state.running:
            return Refusal(msg("Wait for the round to begin."))
        mat = state.mats[seat]
        if isinstance(move, Call):
            if mat.tray:
                return Refusal(msg("Place all your dice first."))
            return _STILL_ROLLING if mat.is_rolling(state.now) else None
        return (_tray_refusal if mat.has_tray else _mat_refusal)(mat, move, state.now)

    def apply(self, state: S, seat: int, move: Move, chance: Chance) -> S:
        if isinstance(move, Start | Deal):
            state, shares = self._dealt(state)
            trays = move.trays if isinstance(move, Deal) else ()
            mats = tuple(
                fresh_mat(dice, each in trays, state.now, chance)
                if each in state.racers
                else Mat.gathered(dice, state.mats[each].has_tray)
                for each, dice in enumerate(shares)
            )
            return replace(state, mats=mats, running=True, started=state.now, last_call=None)
        mat = state.mats[seat]
        if isinstance(move, Call):
            call = KnotCall(seat, mat.board(state.now), state.now, state.now - mat.began)
            return self._called(replace(state, last_call=call), call, chance)
        worked = (_from_the_tray if mat.has_tray else _worked)(mat, move, state.now, chance)
        return replace(state, mats=with_item(state.mats, seat, worked))


def _tray_refusal(mat: Mat, move: Move, now: int) -> Refusal | None:
    if isinstance(move, TakeBack):
        return None if mat.spots else Refusal(msg("There is no die to take back."))
    if isinstance(move, Roll):
        if not mat.tray:
            return Refusal(msg("Your tray is empty."))
        return _STILL_ROLLING if mat.is_rolling(now) else None
    if not isinstance(move, Place):
        return Refusal(msg("With a tray, dice are placed, taken back or rolled all together."))
    waiting = mat.in_tray(move.die)
    if waiting is None:
        return Refusal(msg("That die is not in your tray."))
    if waiting.lands > now:
        return Refusal(msg("That die is still rolling."))
    if FACE_OF.get(move.glyph) is not FACE_OF[waiting.die.top]:
        return Refusal(msg("A face changes only by rolling."))
    return (
        None if fits(mat.knot, move.cell, move.glyph) else Refusal(msg("It must join an open end, and fit."))
    )


def _mat_refusal(mat: Mat, move: Move, now: int) -> Refusal | None:
    if isinstance(move, RerollLoose):
        return None if mat.unjoined(now) else Refusal(msg("No die is loose."))
    if not isinstance(move, Slide | Turn | Reroll):
        return Refusal(msg("You have no tray in this round."))
    spot = mat.find(move.die)
    if spot is None:
        return Refusal(msg("That die is not yours."))
    if spot.lands > now:
        return Refusal(msg("That die is still rolling."))
    if isinstance(move, Slide):
        if move.cell == spot.cell or not holds(mat.reach, move.cell):
            return Refusal(msg("Slide it to another space on your mat."))
        if mat.by_cell.get(move.cell, spot).lands > now:
            return Refusal(msg("The die there is still rolling."))
    return None


def _from_the_tray(mat: Mat, move: Move, now: int, chance: Chance) -> Mat:
    if isinstance(move, Roll):
        return mat.rolled([each.die.number for each in mat.tray], now, chance)
    if isinstance(move, TakeBack):
        last = mat.spots[-1]
        return replace(
            mat, spots=mat.spots[:-1], tray=tuple(sorted((*mat.tray, TrayDie(last.slot, last.die))))
        )
    assert isinstance(move, Place)
    taken = mat.in_tray(move.die)
    assert taken is not None
    spot = MatDie(move.cell, taken.die.showing(move.glyph), slot=taken.slot)
    return replace(mat, spots=(*mat.spots, spot), tray=tuple(each for each in mat.tray if each != taken))


def _worked(mat: Mat, move: Move, now: int, chance: Chance) -> Mat:
    if isinstance(move, RerollLoose):
        return mat.rolled(mat.unjoined(now), now, chance)
    if isinstance(move, Reroll):
        return mat.rolled((move.die,), now, chance)
    assert isinstance(move, Slide | Turn)
    moving = mat.find(move.die)
    assert moving is not None
    if isinstance(move, Turn):
        changes = {moving.cell: moving._replace(die=Die(move.die, spun(moving.die.orientation)))}
    else:
        changes = {moving.cell: moving._replace(cell=move.cell)}
        if move.cell in mat.by_cell:
            changes[move.cell] = mat.by_cell[move.cell]._replace(cell=moving.cell)
    return Mat(tuple(changes.get(spot.cell, spot) for spot in mat.spots), mat.began)
