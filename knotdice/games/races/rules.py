"""What the two races share: the moves on a mat or from a tray, the timed roll, and the call."""

import math
from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import ClassVar, NamedTuple, TypeVar

from knotdice.core.board import Board, Cell
from knotdice.core.cube import Die, spun
from knotdice.core.errors import SetupError
from knotdice.core.faces import FACE_OF
from knotdice.core.messages import msg
from knotdice.engine.game import Chance, Game, Refusal
from knotdice.engine.moves import Move, Place, Reroll, Roll
from knotdice.engine.options import Variant
from knotdice.engine.pieces import with_item
from knotdice.games.races.goal import CallFault, Goal, outline_of, shape_of
from knotdice.games.races.mat import ROLL_MILLISECONDS, SLOW_ROLL_MILLISECONDS, Mat, MatDie, TrayDie, holds
from knotdice.games.races.options import HANDICAP, ONE_LOOP, SHAPES, SLOW
from knotdice.games.races.ways import fits, open_cells, placements

_STILL_ROLLING = Refusal(msg("Your dice are still rolling."))
_OUTLINE_SEEDS = 2**31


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
class TurnBack(Turn):
    """A quarter turn anticlockwise."""

    verb = "turn-back"


@dataclass(frozen=True, slots=True)
class RerollLoose(Move):
    """A reroll of every die that is joined to no other, however it came to be joined."""

    verb = "reroll-loose"


@dataclass(frozen=True, slots=True)
class Call(Move):
    verb = "call"


class KnotCall(NamedTuple):
    """A call of “Knot Done!”, with the dice as they lay. Its times are in milliseconds."""

    seat: int
    board: Board
    time: int
    took: int
    fault: CallFault | None = None
    is_last: bool = True  # Otherwise it was true, but the racer's handicap asks for another knot.

    @property
    def correct(self) -> bool:
        return self.fault is None


@dataclass(frozen=True, slots=True, kw_only=True)
class RaceState:
    """The mats and the clock, which every race has."""

    mats: tuple[Mat, ...]
    racers: tuple[int, ...]  # The seats in this round, or in the next if none is running.
    running: bool = False
    now: int = 0
    started: int = 0  # When the latest round did.
    last_call: KnotCall | None = None
    rounds: int = 0  # That have begun.
    outline_seed: int = 0


S = TypeVar("S", bound=RaceState)


class RaceRules(Game[S]):
    """The rules of a round. Each race adds how the dice are shared, and what a call wins."""

    move_kinds = (Start, Deal, Slide, Turn, TurnBack, Reroll, RerollLoose, Place, TakeBack, Roll, Call)
    in_pairs: ClassVar[bool] = False  # Two race at a time, and the pair changes from round to round.

    def __init__(self, players: int, options: Iterable[Variant] = (), first: int = 0) -> None:
        super().__init__(players, options, first)
        given = [(each.seat, each.number) for each in self.options if each.option is HANDICAP]
        if len(dict(given)) < len(given):
            raise SetupError(msg("a seat can have only one handicap"))
        self.handicaps = [(dict(given).get(seat) or 10) / 10 for seat in range(players)]
        self.roll_time = SLOW_ROLL_MILLISECONDS if self.has(SLOW) else ROLL_MILLISECONDS

    @abstractmethod
    def _dealt(self, state: S) -> tuple[S, list[Sequence[Die]]]:
        """The state as a round starts, and each seat's dice for it."""

    @abstractmethod
    def _called(self, state: S, call: KnotCall, chance: Chance) -> S:
        """The state after a false call, or the last true one of a round. It is already its `last_call`."""

    def _new_mat(self, state: S, seat: int, gathered: Mat, number: int, chance: Chance) -> Mat:
        """With its dice rolled, for the seat's `number`th round.

        A handicap of 2.5 asks for three knots and two by turns. It is set against the least among the racers.
        """
        knots = self.handicaps[seat] / min(self.handicaps[each] for each in state.racers)
        asked = math.floor(knots * number + 0.5) - math.floor(knots * (number - 1) + 0.5)
        goal = Goal(self._outline(gathered, state.outline_seed), self.has(ONE_LOOP))
        mat = replace(gathered, began=state.now, goal=goal, roll_time=self.roll_time, knots_asked=asked)
        return mat.afresh(state.now, chance)

    def _outline(self, mat: Mat, seed: int) -> frozenset[Cell]:
        return outline_of(mat.count, seed, mat.home) if self.has(SHAPES) else frozenset()

    def _started(self, before: S, trays: Collection[int], chance: Chance) -> S:
        state = replace(
            self.gathered(before, trays), running=True, started=before.now, rounds=before.rounds + 1
        )
        last, sample = {shape_of(mat.goal.outline) for mat in before.mats}, state.mats[state.racers[0]]
        while self.has(SHAPES):
            state = replace(state, outline_seed=chance.below(_OUTLINE_SEEDS))
            if shape_of(self._outline(sample, state.outline_seed)) not in last:
                break
        mats = (
            self._new_mat(state, seat, mat, state.rounds, chance)
            if seat in state.racers
            else Mat.gathered(mat.dice, before.mats[seat].has_tray)
            for seat, mat in enumerate(state.mats)
        )
        return replace(state, mats=tuple(mats))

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
                moves += [
                    Place(die.number, *each) for each in placements(mat.knot, FACE_OF[die.top], mat.goal)
                ]
        else:
            left, top, right, bottom = mat.reach
            for die in mat.dice:
                moves += [Turn(die.number), TurnBack(die.number), Reroll(die.number)]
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
            return self._started(state, move.trays if isinstance(move, Deal) else (), chance)
        mat = state.mats[seat]
        if isinstance(move, Call):
            fault = mat.goal.fault(mat.knot)
            is_last = bool(fault) or mat.is_on_the_last_knot
            call = KnotCall(seat, mat.knot, state.now, state.now - mat.began, fault, is_last)
            if is_last:
                return self._called(replace(state, last_call=call), call, chance)
            following = replace(mat, began=state.now, knots_tied=mat.knots_tied + 1).afresh(state.now, chance)
            return replace(state, last_call=call, mats=with_item(state.mats, seat, following))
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
    if fits(mat.knot, move.cell, move.glyph, mat.goal):
        return None
    if mat.goal.outline and (not mat.knot or fits(mat.knot, move.cell, move.glyph, Goal())):
        return Refusal(msg("No path may leave the outline."))
    if move.cell in open_cells(mat.knot):
        return Refusal(msg("A path would run into a closed side."))
    return Refusal(msg("It must join an open end, and fit."))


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
        quarters = 3 if isinstance(move, TurnBack) else 1
        changes = {moving.cell: moving._replace(die=Die(move.die, spun(moving.die.orientation, quarters)))}
    else:
        changes = {moving.cell: moving._replace(cell=move.cell)}
        if move.cell in mat.by_cell:
            changes[move.cell] = mat.by_cell[move.cell]._replace(cell=moving.cell)
    return replace(mat, spots=tuple(changes.get(spot.cell, spot) for spot in mat.spots))
