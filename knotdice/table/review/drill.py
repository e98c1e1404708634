"""One sitting at a person's mistakes: which comes next, and the reviewing of more games meanwhile."""

from collections.abc import Callable
from typing import Any, NamedTuple

from knotdice.bots.questions import Strategy
from knotdice.core.errors import KnotDiceError
from knotdice.core.words import as_sentence
from knotdice.engine.match import Match
from knotdice.store import dates, files
from knotdice.store.reviews.deck import CardState, Deck, DrillCard
from knotdice.store.reviews.format import DrillTry
from knotdice.store.reviews.store import ReviewStore
from knotdice.store.saves import Saves
from knotdice.store.summary import SavedGame
from knotdice.table.review.game_review import MARKED, GameReview
from knotdice.table.review.weighing import Weighing
from knotdice.ui.shell import Shell

_DUE = (CardState.AGAIN, CardState.NEW)
_BETWEEN = 3  # Other questions, before one that was missed comes back.
_IN_HAND = 10  # With so many of the costliest still to ask, no more games are reviewed.


class DrillQuestion(NamedTuple):
    """A card, with the review of its game."""

    card: DrillCard
    review: GameReview


class Drill:
    """A sitting at one person's mistakes. It outlasts the scenes, of which each question has its own."""

    def __init__(
        self,
        shell: Shell,
        saves: Saves,
        store: ReviewStore,
        deck: Deck,
        strategy_of: Callable[[Match[Any]], Strategy],
    ) -> None:
        self.deck = deck
        self.answers: list[bool] = []
        self.weighing: Weighing | None = None
        self._shell, self._saves, self._store, self._strategy_of = shell, saves, store, strategy_of
        self._asked = 0
        self._last_asked: dict[str, int] = {}  # By position.
        self._skipped: set[str] = set()

    @property
    def due(self) -> list[DrillCard]:
        cards = self.deck.cards.values()
        return [card for card in cards if card.state in _DUE and card.position not in self._skipped]

    def next_question(self) -> DrillQuestion | None:
        """Those that were missed, once others have come between; and then each game's costliest."""

        def order(card: DrillCard) -> tuple[int, int]:
            asked = self._last_asked.get(card.position)
            if asked is not None and self._asked - asked < _BETWEEN:
                return (2, asked)
            return (0, asked or 0) if card.state is CardState.AGAIN else (1, card.rank)

        while due := self.due:
            card = min(due, key=order)
            if order(card)[0] == 2 and self.deck.unreviewed:
                return None  # Another game will soon give something to ask first.
            if not (opened := self._open(card.save)):
                continue
            review = opened.review
            review.findings += review.stored
            if review.is_whole and review.mistake(card.number - 1):
                self._asked += 1
                self._last_asked[card.position] = self._asked
                return DrillQuestion(card, review)
            # Its review has changed on the disk.
            self.deck.leave_out(opened.name)
            self.deck.update(opened.name)
        return None

    def answer(self, card: DrillCard, found: bool) -> None:
        self.answers.append(found)
        self._store.keep_try(card.save.fingerprint, DrillTry(dates.now(), card.number, found))
        self.deck.update(card.save.fingerprint)

    def skip(self, card: DrillCard) -> None:
        """For the rest of this sitting."""
        self._skipped.add(card.position)

    def review_more(self, on_news: Callable[[], object]) -> None:
        """In the background, until there are enough questions in hand. A scene that is left calls `stop`."""
        deck = self.deck

        def take_news() -> None:
            if (weighing := self.weighing) and (weighing.review.is_whole or weighing.has_failed):
                self.weighing = None
                (deck.leave_out if weighing.has_failed else deck.update)(weighing.name)
                self.review_more(on_news)
            on_news()

        if sum(card.rank < MARKED for card in self.due) < _IN_HAND:
            while deck.unreviewed and not self.weighing:
                self.weighing = self._open(next(iter(deck.unreviewed.values())))
        if self.weighing:
            self.weighing.start(take_news)

    def stop(self) -> None:
        if self.weighing:
            self.weighing.stop()

    def _open(self, save: SavedGame) -> Weighing | None:
        try:
            match, _ = self._saves.open(save.path)
        except KnotDiceError as error:
            if files.exists(save.path):  # Otherwise another running copy has deleted it.
                self._shell.notify(as_sentence(error.message), once=True)
        else:
            if (strategy := self._strategy_of(match)).can_review(match):
                return Weighing(self._shell, self._store, save.fingerprint, match, strategy)
        self.deck.leave_out(save.fingerprint)
        return None
