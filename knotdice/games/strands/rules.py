"""What can be done in the lesson on strands: choose one of a design's ends, or add one die to it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from knotdice.core.board import Cell, Edge, beside
from knotdice.core.cube import Die
from knotdice.core.faces import turns_of
from knotdice.core.messages import msg
from knotdice.core.strands import Strand, strand_through
from knotdice.engine.game import Chance, Game, GameInfo, Outcome, Refusal
from knotdice.engine.moves import Move, Place
from knotdice.engine.pieces import Page


@dataclass(frozen=True, slots=True)
class Answer(Move):
    """The choice of an end."""

    verb = "answer"
    cell: Cell  # The space that an end leads to.


@dataclass(frozen=True, slots=True, kw_only=True)
class StrandsState:
    """A design, its coloured strands, and what is asked of it."""

    page: Page
    # A coloured strand is named by any piece of it: a cell, and the side at which the piece is over.
    gold: tuple[Edge, ...] = ()
    blue: tuple[Edge, ...] = ()
    start: Edge | None = None  # Where gold is to be followed from.
    is_veiled: bool = False  # Until the answer, only the piece that names gold has its colour.
    held: Die | None = None
    asks: bool = True  # An end is to be chosen.
    answer: Cell | None = None

    def strands(self, names: Sequence[Edge]) -> list[Strand]:
        found = (strand_through(self.page.board, *name) for name in names)
        return list({frozenset(each.pieces): each for each in found}.values())

    @property
    def ends(self) -> dict[Cell, Edge]:
        """Each space that an open side leads to, in reading order."""
        ends = {beside(*end): end for end in self.page.board.open_ends if end != self.start}
        return dict(sorted(ends.items(), key=lambda each: each[0][::-1]))


class Strands(Game[StrandsState]):
    """The rules of the lesson on strands. It never ends, since the lesson checks each move."""

    info = GameInfo("strands", "Strands", (1,))
    move_kinds = (Answer, Place)

    def start(self, chance: Chance) -> StrandsState:
        return StrandsState(page=Page())

    def outcome(self, state: StrandsState) -> Outcome | None:
        return None

    def explain(self, state: StrandsState, outcome: Outcome) -> str:
        return ""

    def dice(self, state: StrandsState) -> Iterable[Die]:
        return (*state.page.dice, *filter(None, [state.held]))

    def _to_act(self, state: StrandsState) -> Iterable[int]:
        return (0,)

    def _moves(self, state: StrandsState, seat: int) -> Iterable[Move]:
        if held := state.held:
            return [Place(held.number, cell, glyph) for cell in state.ends for glyph in turns_of(held.top)]
        return map(Answer, state.ends)

    def _refusal(self, state: StrandsState, seat: int, move: Move) -> Refusal | None:
        if move in self._moves(state, seat):
            return None
        reason = msg("Use one of the lit spaces.") if state.held else msg("Choose one of the numbers.")
        return Refusal(reason, getattr(move, "cell", None))

    def apply(self, state: StrandsState, seat: int, move: Move, chance: Chance) -> StrandsState:
        if isinstance(move, Answer):
            return replace(state, answer=move.cell, is_veiled=False)
        assert isinstance(move, Place) and state.held
        page = state.page.with_die(move.cell, state.held.showing(move.glyph), move.glyph)
        return replace(state, page=page, held=None)
