"""What the rules of every puzzle share: how the dice lie, and when they are solved."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import ClassVar

from knotdice.core.board import Board, Edge, beside
from knotdice.core.build import Position
from knotdice.core.cube import ORIENTATIONS, VIEWS, Die, showing
from knotdice.core.errors import UnreadableError
from knotdice.core.faces import FACE_OF, SIDES
from knotdice.core.messages import Message, msg, msg_n
from knotdice.core.solid import OuterFace, Rim, Solid
from knotdice.core.strands import loops
from knotdice.engine.game import Chance, Game, Outcome, Refusal
from knotdice.engine.match import Event, Match, Player
from knotdice.engine.moves import Move
from knotdice.puzzles.moves import PinDie, Restart, SetDie
from knotdice.puzzles.pencil import MARKS, PENCIL_MOVES, KeepSupposed, MarkSide, Suppose, WipeSupposed
from knotdice.puzzles.puzzle import Dice, Puzzle, top_faces

SEAT = 0


class PuzzleEnd(Enum):
    """The one way for a puzzle to end."""

    SOLVED = auto()


@dataclass(frozen=True)
class PuzzleState:
    """The dice of a puzzle as they lie now, and the moves that it has taken."""

    puzzle: Puzzle
    dice: Mapping[Position, Die]
    loose: tuple[Die, ...]  # Those that are off the board.
    pins: frozenset[Position] = frozenset()
    moves: int = 0  # As par counts them, in a kind that has one.
    marks: Mapping[Rim, bool] = field(default_factory=dict)  # In pencil, by the first side of each seam.
    before_supposing: "PuzzleState | None" = None

    def __hash__(self) -> int:
        return hash((frozenset(self.dice.items()), self.loose, self.pins, self.moves))

    @classmethod
    def start(cls, puzzle: Puzzle) -> "PuzzleState":
        """Dice are numbered in reading order, and then the loose ones."""
        places = [at for at in puzzle.places if at in puzzle.dice]
        loose = enumerate(puzzle.loose_faces, len(places))
        return cls(
            puzzle,
            {at: Die(number, puzzle.dice[at]) for number, at in enumerate(places)},
            tuple(Die(number, showing(glyph)) for number, glyph in loose),
        )

    @cached_property
    def orientations(self) -> Dice:
        return {at: die.orientation for at, die in self.dice.items()}

    @cached_property
    def board(self) -> Board:
        return top_faces(self.orientations)

    @cached_property
    def solid(self) -> Solid:
        return Solid(self.orientations)

    @property
    def gaps(self) -> int:
        return len(self.puzzle.places) - len(self.dice)

    @property
    def loose_ends(self) -> list[Edge]:
        """Of a flat puzzle. An open side that faces a gap is none yet."""
        board, gaps = self.board, self.puzzle.gaps
        return [*board.clashes, *(end for end in board.open_ends if Position(*beside(*end)) not in gaps)]

    @cached_property
    def loops(self) -> int:
        return len(self.solid.loops if self.puzzle.is_solid else loops(self.board))

    @cached_property
    def is_closed(self) -> bool:
        """It is solved but for any number of loops that is asked for."""
        if self.puzzle.is_solid:
            return self.solid.is_wrapped
        return not self.gaps and self.board.is_complete

    @property
    def is_solved(self) -> bool:
        return self.is_closed and self.puzzle.loops in (None, self.loops)

    def is_sure(self, at: Position) -> bool:
        return at in self.pins or at in self.puzzle.fixed

    def why_held(self, at: Position) -> Message | None:
        if at in self.puzzle.fixed:
            return msg("That die is fixed.")
        return msg("That die is pinned. Unpin it first.") if at in self.pins else None

    def mark_at(self, rim: Rim) -> bool | None:
        """Whether the pencil has that side open. None if it is not marked."""
        return self.marks.get(self.puzzle.seam(rim)[0]) if self.marks else None

    def is_supposed(self, at: Position) -> bool:
        """The die there has been changed or pinned on trial."""
        before = self.before_supposing
        return before is not None and (
            before.dice.get(at) != self.dice.get(at) or at in self.pins - before.pins
        )

    @property
    def supposed_marks(self) -> list[Rim]:
        """In the order in which they were made."""
        before = self.before_supposing
        return [rim for rim, is_open in self.marks.items() if before and before.marks.get(rim) != is_open]

    def place_of(self, number: int) -> Position | None:
        return next((at for at, die in self.dice.items() if die.number == number), None)


class PuzzleGame(Game[PuzzleState]):
    """One puzzle's rules: a game for one seat, with no chance, which ends when it is solved.

    A kind gives `info`, adds its own to `move_kinds`, and has three hooks for them.
    """

    move_kinds: ClassVar[tuple[type[Move], ...]] = (*PENCIL_MOVES, Restart)

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(1)
        self.puzzle = puzzle

    @abstractmethod
    def _candidates(self, state: PuzzleState) -> Iterable[Move]:
        """Every legal move once, among any others."""

    @abstractmethod
    def _objection(self, state: PuzzleState, move: Move) -> Message | None:
        """Why not. The move's fields come from files, so this must not raise."""

    @abstractmethod
    def _after(self, state: PuzzleState, move: Move) -> PuzzleState:
        """May assume that there is no objection."""

    def after(self, state: PuzzleState, move: Move) -> PuzzleState:
        """As `apply`, for callers that have no match."""
        if isinstance(move, MarkSide):
            rim, is_open = self.puzzle.seam(move.rim)[0], MARKS[move.mark]
            others = {each: mark for each, mark in state.marks.items() if each != rim}
            return replace(state, marks=others if is_open is None else {**others, rim: is_open})
        if isinstance(move, Suppose | KeepSupposed):
            return replace(state, before_supposing=state if isinstance(move, Suppose) else None)
        if isinstance(move, WipeSupposed):
            return state.before_supposing or state
        return self._start if isinstance(move, Restart) else self._after(state, move)

    @cached_property
    def _start(self) -> PuzzleState:
        return PuzzleState.start(self.puzzle)

    def check(self, moves: Iterable[Move]) -> None:
        """Raise UnreadableError at a move that is not allowed."""
        state = self._start
        for number, move in enumerate(moves, 1):
            if refusal := self._refusal(state, SEAT, move):
                raise UnreadableError(
                    msg("move {number} is not allowed ({reason})", number=number, reason=refusal.reason)
                )
            state = self.after(state, move)

    def match_after(self, moves: Iterable[Move] = ()) -> Match[PuzzleState]:
        """May assume that the moves have been checked, so no position on the way is judged."""
        match = Match(self, [Player("")], seed=0)
        for move in moves:
            match.log.append(Event(SEAT, move, 0, (), (), self.after(match.state, move)))
        return match

    @property
    def dice_count(self) -> int:
        return len(self.puzzle.dice) + len(self.puzzle.loose_faces)

    def start(self, chance: Chance) -> PuzzleState:
        return self._start

    def outcome(self, state: PuzzleState) -> Outcome | None:
        return Outcome((state.moves,), (SEAT,), PuzzleEnd.SOLVED) if state.is_solved else None

    def explain(self, state: PuzzleState, outcome: Outcome) -> Message:
        if state.loops == 1:
            return msg("The knot is complete, in one single loop.")
        return msg_n(
            "The knot is complete, in {count} loop.", "The knot is complete, in {count} loops.", state.loops
        )

    def apply(self, state: PuzzleState, seat: int, move: Move, chance: Chance) -> PuzzleState:
        return self.after(state, move)

    def dice(self, state: PuzzleState) -> list[Die]:
        return sorted((*state.dice.values(), *state.loose))

    def _to_act(self, state: PuzzleState) -> tuple[int]:
        return (SEAT,)

    def _moves(self, state: PuzzleState, seat: int) -> list[Move]:
        faces = (OuterFace(at, view) for at, views in self.puzzle.views.items() for view in views)
        marks = (
            MarkSide.of((face, side), mark) for face in faces for side in SIDES for mark in MARKS.values()
        )
        every = (*self._candidates(state), *marks, Suppose(), KeepSupposed(), WipeSupposed(), Restart())
        return [move for move in every if not self._refusal(state, seat, move)]

    def _refusal(self, state: PuzzleState, seat: int, move: Move) -> Refusal | None:
        if isinstance(move, MarkSide):
            views = map(VIEWS.index, self.puzzle.views.get(move.at, ()))
            reason = None if move.view in views and move.mark in MARKS else msg("There is no such mark.")
        elif isinstance(move, Suppose):
            reason = msg("Keep or wipe what you have supposed first.") if state.before_supposing else None
        elif isinstance(move, KeepSupposed | WipeSupposed):
            reason = None if state.before_supposing else msg("Nothing has been supposed.")
        else:
            reason = None if isinstance(move, Restart) else self._objection(state, move)
        return Refusal(reason) if reason else None

    def _why_not_lift(self, state: PuzzleState, at: Position) -> Message | None:
        if at not in state.dice:
            return msg("There is no die there.")
        return state.why_held(at)


class DieByDieRules(PuzzleGame):
    """The rules of a puzzle whose dice are set and pinned one at a time. Its moves are not counted."""

    move_kinds: ClassVar[tuple[type[Move], ...]] = (SetDie, PinDie, *PuzzleGame.move_kinds)
    dice_stay: ClassVar[bool] = True  # None may go to another place.

    def _candidates(self, state: PuzzleState) -> Iterator[Move]:
        for at in self.puzzle.places:
            yield PinDie(at)
            for die in [state.dice[at]] if self.dice_stay else self.dice(state):
                yield from (SetDie(at, die.number, orientation) for orientation in ORIENTATIONS)

    def _objection(self, state: PuzzleState, move: Move) -> Message | None:
        if isinstance(move, PinDie):
            return None if move.at in state.pins else self._why_not_lift(state, move.at)
        assert isinstance(move, SetDie)
        source = state.place_of(move.number)
        is_a_gap = move.at in self.puzzle.gaps and move.at not in state.dice
        for at in (None if is_a_gap else move.at, source):
            if at and (reason := self._why_not_lift(state, at)):
                return reason
        if self.dice_stay and source != move.at:
            return msg("The dice stay where they stand.")
        was = (
            state.dice[source] if source else next((d for d in state.loose if d.number == move.number), None)
        )
        if not was or move.orientation not in ORIENTATIONS:
            return msg("There is no such die.")
        if not self.puzzle.takes_any_face and FACE_OF[was.top] is not FACE_OF[move.die.top]:
            return msg("A die may be turned here, but not tipped.")
        return None

    def _after(self, state: PuzzleState, move: Move) -> PuzzleState:
        if isinstance(move, PinDie):
            return replace(state, pins=state.pins ^ {move.at})
        assert isinstance(move, SetDie)
        dice, loose = dict(state.dice), [die for die in state.loose if die.number != move.number]
        if source := state.place_of(move.number):
            del dice[source]
        if ousted := dice.get(move.at):
            if source:
                dice[source] = ousted
            else:
                loose.append(ousted)
        dice[move.at] = move.die
        return replace(state, dice=dice, loose=tuple(sorted(loose)))
