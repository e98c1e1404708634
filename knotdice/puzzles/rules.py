"""How the dice of a puzzle lie, which moves are allowed, and when it is solved."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from knotdice.core.board import Board
from knotdice.core.build import Position
from knotdice.core.cube import Die, showing
from knotdice.core.faces import FACE_OF, turns_of
from knotdice.core.solid import Solid
from knotdice.core.strands import loops
from knotdice.puzzles.moves import Move, Pin, Push, Put, Restart, Take
from knotdice.puzzles.puzzle import Dice, Kind, Puzzle, top_faces
from knotdice.solver.shift import lanes


@dataclass(frozen=True)
class PuzzleState:
    puzzle: Puzzle
    dice: Mapping[Position, Die]
    loose: tuple[Die, ...]  # The hand, or the spare.
    pins: frozenset[Position] = frozenset()
    moves: int = 0  # Whatever is done to one die before the next is touched is one move.
    last_die: int | None = None

    @classmethod
    def start(cls, puzzle: Puzzle) -> "PuzzleState":
        """Dice are numbered in reading order, and then the loose ones."""
        places = [at for at in puzzle.places if at in puzzle.dice]
        glyphs = puzzle.spare or puzzle.hand or "┼" * len(puzzle.holes)
        return cls(
            puzzle,
            {at: Die(number, puzzle.dice[at]) for number, at in enumerate(places)},
            tuple(Die(number, showing(glyph)) for number, glyph in enumerate(glyphs, len(places))),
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

    @cached_property
    def loops(self) -> int:
        return len(self.solid.loops if self.puzzle.kind is Kind.WRAP else loops(self.board))

    @cached_property
    def is_closed(self) -> bool:
        """It is solved but for any number of loops that is asked for."""
        if self.puzzle.kind is Kind.WRAP:
            return self.solid.is_wrapped
        return not self.gaps and self.board.is_complete

    @property
    def is_solved(self) -> bool:
        return self.is_closed and self.puzzle.loops in (None, self.loops)

    def is_sure(self, at: Position) -> bool:
        return at in self.pins or at in self.puzzle.fixed

    def place_of(self, number: int) -> Position | None:
        return next((at for at, die in self.dice.items() if die.number == number), None)

    def refusal(self, move: Move) -> str:
        """Why it is not allowed, if it is not."""
        puzzle = self.puzzle
        if isinstance(move, Restart):
            return ""
        if isinstance(move, Push) != (puzzle.kind is Kind.SHIFT):
            return f"That is no move in a {puzzle.kind} puzzle."
        if isinstance(move, Push):
            is_a_lane = move.lane in lanes(puzzle.extent.width, puzzle.extent.height)
            return "" if is_a_lane and move.glyph in turns_of(self.loose[0].top) else "There is no such push."
        if move.at not in self.dice and not (isinstance(move, Put) and move.at in puzzle.holes):
            return "There is no die there."
        source = self.place_of(move.die.number) if isinstance(move, Put) else None
        if move.at in puzzle.fixed or source in puzzle.fixed:
            return "That die is fixed."
        if not isinstance(move, Pin) and (move.at in self.pins or source in self.pins):
            return "That die is pinned. Unpin it first."
        if puzzle.kind is not Kind.FILL and not isinstance(move, Pin) and source != move.at:
            return "The dice stay where they stand."
        if isinstance(move, Put):
            every = (*self.dice.values(), *self.loose)
            if not (was := next((die for die in every if die.number == move.die.number), None)):
                return "There is no such die."
            if not puzzle.takes_any_face and FACE_OF[was.top] is not FACE_OF[move.die.top]:
                return "A die may be turned here, but not tipped."
        return ""

    def after(self, move: Move) -> "PuzzleState":
        """May assume that the move is allowed."""
        dice = dict(self.dice)
        match move:
            case Restart():
                return PuzzleState.start(self.puzzle)
            case Pin(at):
                return replace(self, pins=self.pins ^ {at})
            case Take(at):
                return replace(self, loose=tuple(sorted((*self.loose, dice.pop(at)))), dice=dice)
            case Push(lane, glyph):
                held = self.loose[0].showing(glyph)
                for cell in lane.cells(self.puzzle.extent.width, self.puzzle.extent.height):
                    dice[Position(*cell)], held = held, dice[Position(*cell)]
                return replace(self, dice=dice, loose=(held,), moves=self.moves + 1)
            case Put(at, die):
                loose = [each for each in self.loose if each.number != die.number]
                if source := self.place_of(die.number):
                    del dice[source]
                if ousted := dice.get(at):
                    if source:
                        dice[source] = ousted
                    else:
                        loose.append(ousted)
                dice[at] = die
                moves = self.moves + (die.number != self.last_die)
                return replace(self, dice=dice, loose=tuple(sorted(loose)), moves=moves, last_die=die.number)
