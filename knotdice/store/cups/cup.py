"""A cup: a few games between the same people in one evening, and the standings that they give."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from knotdice.core.board import Board
from knotdice.engine.match import Player
from knotdice.store.roster import kept_apart


class Fixture(NamedTuple):
    """One table of a cup. A round has several if its game cannot seat everyone."""

    round: int  # Which of the cup's games it is.
    people: tuple[str, ...]  # By seat. Computer players have any seats after theirs.
    first: int = 0  # The seat that starts.


class BoutScore(NamedTuple):
    """How one person did at one table."""

    score: int
    points: int  # Towards the cup.
    has_won: bool


class Bout(NamedTuple):
    """A fixture that has been dealt. Its seed is how its saved game is found."""

    fixture: Fixture
    seed: int
    finishes: tuple[BoutScore, ...] = ()  # For each person, once it is over.
    knot: Board | None = None  # The best that was on the table then.
    was_conceded: bool = False  # It ended by resigning or by an agreed draw.


class Standing(NamedTuple):
    """One person's row in a cup's table."""

    place: int  # From 1. Those who are level on points and wins share one.
    person: Player
    points: int
    wins: int


class Cup(NamedTuple):
    """One evening's cup, as far as it has got. It is replaced, and never changed."""

    id: str  # Its file's name, less the ending.
    began: datetime
    people: tuple[Player, ...]  # All who have taken part.
    games: tuple[str, ...]  # The id of each round's game.
    gone: frozenset[str] = frozenset()  # Those who have left.
    closed: frozenset[int] = frozenset()  # The rounds that have nothing more to play.
    bouts: tuple[Bout, ...] = ()

    @property
    def present(self) -> list[str]:
        return [each.name for each in self.people if each.name not in self.gone]

    @property
    def is_over(self) -> bool:
        return len(self.closed) == len(self.games)

    @property
    def played(self) -> list[Bout]:
        return [bout for bout in self.bouts if bout.finishes]

    @property
    def dealt(self) -> Bout | None:
        """The bout that is under way."""
        return next((bout for bout in self.bouts if not bout.finishes), None)

    def person(self, name: str) -> Player:
        return next(each for each in self.people if each.name == name)

    def standings(self) -> list[Standing]:
        """The leader first. Someone who left without playing is not in them."""
        totals = dict.fromkeys(() if self.is_over else self.present, (0, 0))
        for bout in self.played:
            for name, finish in zip(bout.fixture.people, bout.finishes, strict=True):
                points, wins = totals.get(name, (0, 0))
                totals[name] = (points + finish.points, wins + finish.has_won)
        rows = (
            Standing(1 + sum(other > own for other in totals.values()), self.person(name), *own)
            for name, own in totals.items()
        )
        return sorted(rows, key=lambda row: row.place)

    @property
    def is_drawn(self) -> bool:
        """Nobody is ahead of anybody, so there are no medals."""
        return all(row.place == 1 for row in self.standings())

    def results_in(self, number: int) -> list[Bout]:
        return [bout for bout in self.played if bout.fixture.round == number]

    def attended_by(self, here: Sequence[Player]) -> "Cup":
        """A game that is under way is given up if one of its players has left."""
        now = {each.name: each for each in here}
        people = {each.name: each for each in self.people} | now
        bouts = (bout for bout in self.bouts if bout.finishes or now.keys() >= set(bout.fixture.people))
        return self._replace(
            people=tuple(people.values()), gone=frozenset(people.keys() - now.keys()), bouts=tuple(bouts)
        )

    def with_bout(self, bout: Bout) -> "Cup":
        """It takes the place of any that is under way. A result that is in already stands."""
        if any(each.seed == bout.seed for each in self.played):
            return self
        return self._replace(bouts=(*self.played, bout))

    def with_game(self, number: int, game_id: str) -> "Cup":
        """In place of a round's that is not over. Any results of that round are struck out."""
        if number in self.closed or self.games[number] == game_id:
            return self
        games = (*self.games[:number], game_id, *self.games[number + 1 :])
        bouts = tuple(bout for bout in self.bouts if bout.fixture.round != number)
        return self._replace(games=games, bouts=bouts)

    def closing(self, rounds: Iterable[int]) -> "Cup":
        closed = self.closed.union(rounds)
        bouts = (bout for bout in self.bouts if bout.finishes or bout.fixture.round not in closed)
        return self._replace(closed=closed, bouts=tuple(bouts))

    def renamed(self, name_now: Callable[[str, float], str]) -> "Cup":
        """Two names that are merged are one from then on, unless that would alter a result or a podium."""
        old = [each.name for each in self.people]
        now = [name_now(name, self.began.timestamp()) for name in old]
        names = dict(zip(old, now, strict=True))
        tables = (bout.fixture.people for bout in self.bouts)
        stays = {names[name] for name in self.present}
        if self.is_over or any(len({names[name] for name in table}) < len(table) for table in tables):
            names = dict(zip(old, kept_apart(old, now), strict=True))
        people = {names[each.name]: each._replace(name=names[each.name]) for each in self.people}
        bouts = (
            bout._replace(
                fixture=bout.fixture._replace(people=tuple(map(names.__getitem__, bout.fixture.people)))
            )
            for bout in self.bouts
        )
        gone = people.keys() - stays
        return self._replace(people=tuple(people.values()), gone=frozenset(gone), bouts=tuple(bouts))
