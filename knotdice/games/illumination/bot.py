"""Kells, the Book and the Abbey, each evaluated by its learned network."""

from collections.abc import Hashable
from functools import cache
from typing import TYPE_CHECKING

from knotdice.bots.evaluator import Evaluator, distinct
from knotdice.bots.luck import CORNERS_ALIKE
from knotdice.core.board import Board
from knotdice.core.faces import OPEN_BITS
from knotdice.engine.chance import Draws
from knotdice.engine.moves import Move, NextRound, Place
from knotdice.games.illumination.campaign import Close, kept_and_lost
from knotdice.games.illumination.features import (
    CERTAIN,
    DiceKinds,
    PageFeatures,
    describe,
    is_promising,
    worth,
)
from knotdice.games.illumination.rules import Discard, Illumination, IlluminationState

if TYPE_CHECKING:
    from knotdice.games.illumination.network import ValueNetwork

MOST_PAGES = 10  # A good player could go on for ever.
FEWEST_DICE_TO_SCORE = 3
_WORTH = 1000
_DICE_TO_PROVE = 2  # With more to play, a first knot can nearly always still be closed.
_CLOSING_DICE = 7  # A page is won or lost with its last few dice.


@cache
def _learned(game: type[Illumination]) -> tuple["ValueNetwork", DiceKinds]:
    # Imported here because numpy is slow to load, and most games have no use for it.
    from knotdice.games.illumination.network import LEARNED, ValueNetwork

    return ValueNetwork(LEARNED / f"{game.info.id}.npz"), DiceKinds(game(1))


class IlluminationEvaluator(Evaluator[IlluminationState]):
    """The evaluator that all three games share, round a game's network."""

    game: Illumination
    cooperative = True
    rolls = CORNERS_ALIKE

    def __init__(self, game: Illumination, seat: int, luck: Draws, plain: bool = False) -> None:
        super().__init__(game, seat, luck, plain)
        self._network, self._kinds = _learned(type(game))
        self._pages: dict[tuple[Board, int], tuple[PageFeatures, list[int]]] = {}

    @staticmethod
    def at_random(moves: list[Move]) -> list[Move]:
        """Even a careless player discards only when nothing can be placed."""
        can_place = any(isinstance(move, Place) for move in moves)
        return [move for move in moves if not isinstance(move, Discard)] if can_place else moves

    def options(self, state: IlluminationState, mover: int) -> list[Move]:
        def likeness(move: Move) -> Hashable:
            return (move.cell, OPEN_BITS[move.glyph]) if isinstance(move, Place) else move

        return distinct(self.game.moves(state, mover), likeness)

    def between_turns(self, state: IlluminationState) -> bool:
        return not state.has_rolled

    def _forecast(self, state: IlluminationState, discards: int = 0) -> tuple[PageFeatures, int]:
        """The page, and the share of what is at stake that the network expects to win, out of CERTAIN."""
        key = (state.page.board, state.unplayed)
        if (known := self._pages.get(key)) is None:
            page = describe(self.game.rule, *key)
            known = self._pages[key] = (page, self._network.shares(page.features))
        page, shares = known
        # The network was learned solo. With partners, every hand counts, and the next to play counts double.
        hands = [hand for hand in (state.hands[state.turn], *state.hands) if hand]
        first = discards * len(self._kinds.hands)
        return page, sum(shares[first + self._kinds.column_of(hand)] for hand in hands) // len(hands)


class CampaignEvaluator(IlluminationEvaluator):
    """The evaluator of a Book or an Abbey: the points and the dice that this page will keep."""

    turns = 2
    work = 300
    width = 2
    unit = _WORTH

    def options(self, state: IlluminationState, mover: int) -> list[Move]:
        if not state.unplayed:
            return [NextRound() if is_worth_another_page(state) else Close()]
        rule, board = self.game.rule, state.page.board
        moves = super().options(state, mover)
        return [move for move in moves if not isinstance(move, Place) or is_promising(rule, board, move.cell)]

    def is_lost(self, state: IlluminationState, best: Move) -> bool:
        return state.unplayed <= _DICE_TO_PROVE and super().is_lost(state, best)

    def turns_from(self, state: IlluminationState) -> int:
        return self.turns if state.unplayed <= _CLOSING_DICE else 1

    def verdict(self, state: IlluminationState) -> int | None:
        if state.unplayed:
            return None
        return _WORTH * (self._earlier(state) + sum(map(worth, state.page.board.complete_designs)))

    def estimate(self, state: IlluminationState) -> int:
        page, share = self._forecast(state)
        return _WORTH * (self._earlier(state) + page.banked) + _WORTH * page.at_stake * share // CERTAIN

    def _earlier(self, state: IlluminationState) -> int:
        return sum(page.board.score for page in state.earlier_pages) if self.plain else 0


def is_worth_another_page(state: IlluminationState) -> bool:
    return (
        len(state.earlier_pages) + 1 < MOST_PAGES
        and len(kept_and_lost(state.page)[0]) >= FEWEST_DICE_TO_SCORE
    )
