"""The Book and the Abbey: page after page, with only the dice of complete designs carried on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import ClassVar

from knotdice.core.cube import Die
from knotdice.core.messages import Message, msg
from knotdice.core.nouns import points
from knotdice.engine.game import Chance, Outcome, Refusal
from knotdice.engine.moves import Move, NextRound
from knotdice.engine.pieces import Page
from knotdice.games.illumination.campaign_words import CampaignWords
from knotdice.games.illumination.rules import Illumination, IlluminationState

FEWEST_DICE = 2


@dataclass(frozen=True, slots=True)
class Close(Move):
    verb = "close"


class Reason(Enum):
    """A way for the game to end."""

    CLOSED = auto()
    OUT_OF_DICE = auto()


def kept_and_lost(page: Page) -> tuple[tuple[Die, ...], tuple[Die, ...]]:
    """The dice that are in complete designs, and the rest."""
    complete = frozenset().union(*page.board.complete_designs)
    return (
        tuple(die for cell, die in page.placed if cell in complete),
        tuple(die for cell, die in page.placed if cell not in complete),
    )


def finished_pages(state: IlluminationState) -> tuple[Page, ...]:
    """The pages that count: those played to the end that hold a complete design."""
    just_finished = not state.unplayed and state.page.board.complete_designs
    return (*state.earlier_pages, state.page) if just_finished else state.earlier_pages


def total_score(state: IlluminationState) -> int:
    return sum(page.board.score for page in finished_pages(state))


def can_turn_back(state: IlluminationState) -> bool:
    """A new page has been begun but is still blank, so the work can be finished without it."""
    return bool(state.unplayed and state.earlier_pages and not state.page.placed)


def _turned_back(state: IlluminationState) -> IlluminationState:
    """As the last page left it."""
    *earlier, page = state.earlier_pages
    box = tuple(die for die in state.box if die.number not in page.numbers.values())
    return IlluminationState((), ((),) * len(state.hands), state.turn, box, page, earlier_pages=(*earlier,))


class Campaign(Illumination):
    """The rules that the Book and the Abbey share."""

    move_kinds = (*Illumination.move_kinds, NextRound, Close)
    words: ClassVar[CampaignWords]

    def outcome(self, state: IlluminationState) -> Outcome | None:
        if state.unplayed or not (state.closed or len(kept_and_lost(state.page)[0]) < FEWEST_DICE):
            return None
        winners = tuple(range(self.players)) if finished_pages(state) else ()
        reason = Reason.CLOSED if state.closed else Reason.OUT_OF_DICE
        return Outcome((total_score(state),) * self.players, winners, reason)

    def explain(self, state: IlluminationState, outcome: Outcome) -> Message:
        pages, score = self.words.pages(len(finished_pages(state))), points(total_score(state))
        if outcome.reason is Reason.CLOSED:
            return self.words.finished_with(pages, score)
        # For translators: {pages} is a count of pages or of walls.
        return msg("No dice are left: {pages} and {points}.", pages=pages, points=score)

    def is_between_rounds(self, state: IlluminationState) -> bool:
        return not state.unplayed

    def concessions(self, state: IlluminationState, seat: int) -> list[Move]:
        return [Close()] if can_turn_back(state) and seat in self.active(state) else []

    def _moves(self, state: IlluminationState, seat: int) -> Iterator[Move]:
        return super()._moves(state, seat) if state.unplayed else iter((NextRound(), Close()))

    def _refusal(self, state: IlluminationState, seat: int, move: Move) -> Refusal | None:
        if isinstance(move, Close) and can_turn_back(state):
            return None
        if isinstance(move, NextRound | Close):
            return Refusal(self.words.page_not_done) if state.unplayed else None
        return super()._refusal(state, seat, move) if state.unplayed else Refusal(self.words.page_done)

    def apply(self, state: IlluminationState, seat: int, move: Move, chance: Chance) -> IlluminationState:
        if isinstance(move, Close):
            return replace(_turned_back(state) if state.unplayed else state, closed=True)
        if isinstance(move, NextRound):
            kept, lost = kept_and_lost(state.page)
            dealt = self._deal(kept, state.turn, chance)
            return replace(dealt, box=state.box + lost, earlier_pages=finished_pages(state))
        return super().apply(state, seat, move, chance)
