"""A fill's file and its rules."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from knotdice.core.board import Board
from knotdice.core.build import Position
from knotdice.core.cube import shown
from knotdice.core.errors import UnreadableError
from knotdice.core.faces import GLYPHS, Glyph, turns_of
from knotdice.core.messages import Message, msg_n
from knotdice.engine.game import GameInfo
from knotdice.engine.moves import Move
from knotdice.puzzles.fields import read_board, read_glyphs
from knotdice.puzzles.logic.puzzle import LogicPuzzle
from knotdice.puzzles.puzzle import GAP, Fields, laid_flat
from knotdice.puzzles.rules import DieByDieRules, PuzzleState


@dataclass(frozen=True)
class FillPuzzle(LogicPuzzle):
    """A board with gaps, and a hand to fill them. All the dice on the board are fixed."""

    kind = "fill"
    own_fields = ("board", "hand")
    has_gaps = True

    hand: str | None = None  # With none, the gaps take any faces.

    @classmethod
    def read(cls, fields: Fields) -> Self:
        cells = read_board(fields, has_gaps=True)
        dice = laid_flat(Board((cell, glyph) for cell, glyph in cells.items() if glyph != GAP))
        gaps = frozenset(Position(*cell) for cell, glyph in cells.items() if glyph == GAP)
        hand = read_glyphs(fields, "hand") if "hand" in fields else None
        if hand is not None and len(hand) != len(gaps):
            raise UnreadableError(
                msg_n(
                    '"hand" has {count} glyph, and the board has {cells} to fill',
                    '"hand" has {count} glyphs, and the board has {cells} to fill',
                    len(hand),
                    cells=msg_n("{count} cell", "{count} cells", len(gaps)),
                )
            )
        return cls(dice, frozenset(dice), gaps, hand=hand)

    def written(self) -> Fields:
        return {"board": self.written_dice(self.dice), "hand": self.hand}

    @property
    def loose_faces(self) -> str:
        return self.hand or "┼" * len(self.gaps)

    @property
    def takes_any_face(self) -> bool:
        return self.hand is None

    def with_free(self, at: Position) -> Self:
        dice = dict(self.dice)
        hand = sorted(f"{self.hand}{turns_of(shown(dice.pop(at)))[0]}", key=GLYPHS.index)
        return replace(self, dice=dice, fixed=frozenset(dice), gaps=self.gaps | {at}, hand="".join(hand))

    def _every_face(self) -> list[Glyph] | None:
        return None if self.hand is None else [*map(shown, self.dice.values()), *self.hand]


@dataclass(frozen=True, slots=True)
class ReturnDie(Move):
    """A move that takes a die back into the hand."""

    verb = "take"
    at: Position


class FillRules(DieByDieRules):
    """The rules of a fill, in which dice go between the hand and the gaps."""

    info = GameInfo(FillPuzzle.kind, "Fill", (1,))
    move_kinds = (*DieByDieRules.move_kinds, ReturnDie)
    dice_stay = False

    def _candidates(self, state: PuzzleState) -> Iterator[Move]:
        yield from super()._candidates(state)
        yield from map(ReturnDie, self.puzzle.places)

    def _objection(self, state: PuzzleState, move: Move) -> Message | None:
        if isinstance(move, ReturnDie):
            return self._why_not_lift(state, move.at)
        return super()._objection(state, move)

    def _after(self, state: PuzzleState, move: Move) -> PuzzleState:
        if not isinstance(move, ReturnDie):
            return super()._after(state, move)
        dice = dict(state.dice)
        loose = tuple(sorted((*state.loose, dice.pop(move.at))))
        return replace(state, dice=dice, loose=loose)
