"""Kells: The Book. Page after page, with only the dice of complete designs carried on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from knotdice.core.cube import Die
from knotdice.core.words import counted
from knotdice.rules.game import Chance, GameInfo, Outcome, Refusal
from knotdice.rules.illumination import OPTIONS, Desk, Illumination
from knotdice.rules.moves import Move, NextRound
from knotdice.rules.pieces import Page
from knotdice.rules.placement import PAGE

FEWEST_DICE = 2


@dataclass(frozen=True, slots=True)
class Close(Move):
    pass


def kept_and_lost(page: Page) -> tuple[tuple[Die, ...], tuple[Die, ...]]:
    """The dice that are in complete designs, and the rest."""
    complete = frozenset().union(*page.board.complete_designs)
    return (
        tuple(die for cell, die in page.placed if cell in complete),
        tuple(die for cell, die in page.placed if cell not in complete),
    )


def finished_pages(state: Desk) -> tuple[Page, ...]:
    """The pages that count: those played to the end that hold a complete design."""
    just_finished = not state.unplayed and state.page.board.complete_designs
    return (*state.earlier_pages, state.page) if just_finished else state.earlier_pages


def total_score(state: Desk) -> int:
    return sum(page.board.score for page in finished_pages(state))


class Book(Illumination):
    info = GameInfo("book", "Kells: The Book", (1, 2, 3, 4), OPTIONS, two_sets_from=4, cooperative=True)
    rule = PAGE
    move_kinds = (*Illumination.move_kinds, NextRound, Close)
    whole, part = "book", "page"

    def outcome(self, state: Desk) -> Outcome | None:
        if state.unplayed or not (state.closed or len(kept_and_lost(state.page)[0]) < FEWEST_DICE):
            return None
        pages, score = len(finished_pages(state)), total_score(state)
        ending = f"You finished the {self.whole}" if state.closed else "No dice are left"
        reason = f"{ending}: {counted(pages, self.part)} and {counted(score, 'point')}."
        return Outcome((score,) * self.players, tuple(range(self.players)) if pages else (), reason)

    def _moves(self, state: Desk, seat: int) -> Iterator[Move]:
        return super()._moves(state, seat) if state.unplayed else iter((NextRound(), Close()))

    def _refusal(self, state: Desk, seat: int, move: Move) -> Refusal | None:
        if isinstance(move, NextRound | Close):
            return Refusal(f"Play out this {self.part} first.") if state.unplayed else None
        return (
            super()._refusal(state, seat, move) if state.unplayed else Refusal(f"This {self.part} is done.")
        )

    def apply(self, state: Desk, seat: int, move: Move, chance: Chance) -> Desk:
        if isinstance(move, Close):
            return replace(state, closed=True)
        if isinstance(move, NextRound):
            kept, lost = kept_and_lost(state.page)
            dealt = self._deal(kept, state.turn, chance)
            return replace(dealt, box=state.box + lost, earlier_pages=finished_pages(state))
        return super().apply(state, seat, move, chance)
