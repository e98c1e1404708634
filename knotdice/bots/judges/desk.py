"""Kells, the Book and the Abbey, each judged by its learned table."""

from collections.abc import Hashable
from functools import cache
from typing import TYPE_CHECKING

from knotdice.bots.judges.judge import WIN, Judge, distinct
from knotdice.bots.luck import CORNERS_ALIKE, EVERY_FACE
from knotdice.bots.page_features import CERTAIN, Description, DiceKinds, describe, is_promising, worth
from knotdice.core.board import Board, Extent
from knotdice.core.faces import OPEN_BITS
from knotdice.match.chance import Draws
from knotdice.rules.book import Close, kept_and_lost
from knotdice.rules.game import Outcome
from knotdice.rules.illumination import Desk, Illumination
from knotdice.rules.moves import Move, NextRound, Place

if TYPE_CHECKING:
    from knotdice.bots.table import Table

MOST_PAGES = 10  # A good player could go on for ever.
FEWEST_DICE_TO_SCORE = 3
_KELLS_WIN, _KELLS_POINT = WIN * 4 // 5, WIN // 400
_WORTH = 1000
_CLOSING_DICE = 7  # A page is won or lost with its last few dice.


@cache
def _learned(game: type[Illumination]) -> tuple["Table", DiceKinds]:
    # Imported here because numpy is slow to load, and most games have no use for it.
    from knotdice.bots.table import LEARNED, Table

    return Table(LEARNED / f"{game.info.id}.npz"), DiceKinds(game(1))


class DeskJudge(Judge[Desk]):
    game: Illumination
    cooperative = True
    rolls = CORNERS_ALIKE

    def __init__(self, game: Illumination, seat: int, luck: Draws) -> None:
        super().__init__(game, seat, luck)
        self._table, self._kinds = _learned(type(game))
        self._pages: dict[tuple[Board, int], tuple[Description, list[int]]] = {}

    def options(self, state: Desk, mover: int) -> list[Move]:
        def likeness(move: Move) -> Hashable:
            return (move.cell, OPEN_BITS[move.glyph]) if isinstance(move, Place) else move

        return distinct(self.game.moves(state, mover), likeness)

    def between_turns(self, state: Desk) -> bool:
        return not state.has_rolled

    def _forecast(self, state: Desk, discards: int = 0) -> tuple[Description, int]:
        """The page, and the share of what is at stake that the table expects to win, out of CERTAIN."""
        key = (state.page.board, state.unplayed)
        if (known := self._pages.get(key)) is None:
            description = describe(self.game.rule, *key)
            known = self._pages[key] = (description, self._table.shares(description.features))
        description, shares = known
        # The table was learned solo. With partners, every hand counts, and the next to play counts double.
        hands = [hand for hand in (state.hands[state.turn], *state.hands) if hand]
        first = discards * len(self._kinds.hands)
        return description, sum(shares[first + self._kinds.column_of(hand)] for hand in hands) // len(hands)


class KellsJudge(DeskJudge):
    turns = 3
    work = 5000
    width = 3

    def result(self, outcome: Outcome) -> int:
        return _KELLS_WIN + _KELLS_POINT * outcome.scores[0] if outcome.winners else 0

    def estimate(self, state: Desk) -> int:
        board, discards = state.page.board, len(state.box)
        best_score = self.game.dice_count - discards - (Extent.of(board).longest if board else 0)
        return (_KELLS_WIN + _KELLS_POINT * best_score) * self._forecast(state, discards)[1] // CERTAIN


class BookJudge(DeskJudge):
    turns = 2
    work = 300
    width = 2

    def options(self, state: Desk, mover: int) -> list[Move]:
        if not state.unplayed:
            return [NextRound() if is_worth_another_page(state) else Close()]
        rule, board = self.game.rule, state.page.board
        moves = super().options(state, mover)
        return [move for move in moves if not isinstance(move, Place) or is_promising(rule, board, move.cell)]

    def turns_from(self, state: Desk) -> int:
        return self.turns if state.unplayed <= _CLOSING_DICE else 1

    def verdict(self, state: Desk) -> int | None:
        return None if state.unplayed else _WORTH * sum(map(worth, state.page.board.complete_designs))

    def estimate(self, state: Desk) -> int:
        page, share = self._forecast(state)
        return _WORTH * page.banked + _WORTH * page.at_stake * share // CERTAIN


class AbbeyJudge(BookJudge):
    rolls = EVERY_FACE  # The two corners have different side faces.


def is_worth_another_page(state: Desk) -> bool:
    return (
        len(state.earlier_pages) + 1 < MOST_PAGES
        and len(kept_and_lost(state.page)[0]) >= FEWEST_DICE_TO_SCORE
    )
