"""One person's mistakes in all their saved games, and which of them are due to be drilled."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple

from knotdice.core.words import plain_name
from knotdice.jobs.stopping import stop_if_unwanted
from knotdice.store import dates
from knotdice.store.reviews.format import DrillTry, StoredReview
from knotdice.store.summary import SavedGame

_FINDS_AFTER_A_MISS = 2


class CardState(Enum):
    """Where a mistake stands in its drill."""

    AGAIN = auto()  # It was missed, and is due.
    NEW = auto()
    RESTING = auto()  # It was missed and then found, and comes back on another day.
    LEARNED = auto()


class DrillCard(NamedTuple):
    """One mistake to drill."""

    save: SavedGame
    number: int  # Of the move, from 1.
    position: str
    rank: int  # Among this person's mistakes in the game, from 0 for the worst.
    state: CardState


def state_after(tries: Iterable[DrillTry], now: datetime) -> CardState:
    """One that is found at first sight is learned. One that is missed must be found on two days."""
    in_order = sorted(tries, key=lambda each: each.when)
    misses = [at for at, each in enumerate(in_order) if not each.found]
    if not misses:
        return CardState.LEARNED if in_order else CardState.NEW
    days = {each.when.date() for each in in_order[misses[-1] + 1 :]}
    if len(days) >= _FINDS_AFTER_A_MISS:
        return CardState.LEARNED
    return CardState.RESTING if now.date() in days else CardState.AGAIN


class Deck:
    """The mistakes of one person. One that a game shares with another, played on from it, is there once."""

    def __init__(self, name: str, review_of: Callable[[str], StoredReview | None]) -> None:
        self.name = name
        self.cards: dict[str, DrillCard] = {}  # By position.
        self.unreviewed: dict[str, SavedGame] = {}  # By fingerprint, in the order in which to review them.
        self._review_of = review_of
        self._games: dict[str, tuple[SavedGame, Sequence[int]]] = {}
        self._tries: dict[str, set[DrillTry]] = {}

    def add(self, save: SavedGame, seats: Sequence[int]) -> None:
        """A game in which the person had these seats."""
        if save.fingerprint not in self._games:
            self._games[save.fingerprint] = (save, seats)
            self.update(save.fingerprint)

    def update(self, name: str) -> None:
        """Take in what has changed in one game's review."""
        (save, seats), review, now = self._games[name], self._review_of(name), dates.now()
        if not (review and review.is_whole):
            self.unreviewed[name] = save
            return
        self.unreviewed.pop(name, None)
        for rank, (number, _, at, _) in enumerate(each for each in review.mistakes if each.seat in seats):
            state = CardState.NEW
            if tries := {each for each in review.tries if each.number == number}.union(
                self._tries.get(at, ())
            ):
                self._tries[at], state = tries, state_after(tries, now)
            self.cards[at] = DrillCard(save, number, at, rank, state)

    def leave_out(self, name: str) -> None:
        """A game that is gone, or cannot be read or reviewed."""
        self.unreviewed.pop(name, None)
        self.cards = {at: card for at, card in self.cards.items() if card.save.fingerprint != name}


def decks_of(games: Sequence[SavedGame], review_of: Callable[[str], StoredReview | None]) -> list[Deck]:
    """Given the newest game first, whoever played last is first."""

    def was_drilled(save: SavedGame) -> bool:
        return bool((review := review_of(save.fingerprint)) and review.tries)

    decks: dict[str, Deck] = {}
    for save in games:
        stop_if_unwanted()
        seats: dict[str, list[int]] = {}
        for seat in save.people:
            seats.setdefault(plain_name(save.players[seat].name), []).append(seat)
        for name, own in seats.items():
            decks.setdefault(name, Deck(save.players[own[0]].name, review_of)).add(save, own)
    for deck in decks.values():
        # A new release reviews every game again, and what was missed should not wait for all the rest.
        deck.unreviewed = dict(sorted(deck.unreviewed.items(), key=lambda each: not was_drilled(each[1])))
    return list(decks.values())
