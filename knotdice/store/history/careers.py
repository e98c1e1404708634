"""Each person's results, added up. They are worked out from the saved games, so none can count twice."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from knotdice.core.words import plain_name
from knotdice.engine.help import Help
from knotdice.engine.match import HUMAN
from knotdice.store.history.index import PastGame, PastSeat
from knotdice.store.summary import StoredGame

FORM = 10  # Games.
# The medal for a win over each of these, from the hardest. 0 is gold.
MEDALS = {"hard": 0, "high-king": 0, "medium": 1, "abbot": 1, "bard": 1, "mason": 2, "weaver": 2, "easy": 2}


class Went(Enum):
    """How a game went for somebody, or between two."""

    WON = auto()
    LEVEL = auto()
    LOST = auto()


class WinCount(NamedTuple):
    """One person's results at one game, and at one level of help."""

    game: str
    help: Help
    wins: int
    played: int
    hinted_wins: int


class Opponent(NamedTuple):
    """A person by their plain name, or a kind of computer player."""

    kind: str
    name: str = ""


@dataclass
class Career:
    """All that one person has played."""

    name: str
    form: list[Went] = field(default_factory=list)  # Of the latest games, newest first.
    against: dict[Opponent, Counter[Went]] = field(default_factory=lambda: defaultdict(Counter))
    medals: dict[str, str] = field(default_factory=dict)  # In each game, the hardest kind that was beaten.
    won: list[tuple[int, PastGame]] = field(default_factory=list)  # Each with its score.
    _counts: dict[tuple[str, str], list[int]] = field(default_factory=lambda: defaultdict(lambda: [0, 0, 0]))

    @property
    def win_counts(self) -> list[WinCount]:
        """The most played first."""
        rows = (WinCount(game, Help(level), *each) for (game, level), each in self._counts.items())
        return sorted(rows, key=lambda row: (-row.played, row.game, row.help))

    def add(
        self, game: PastGame, own: PastSeat, rivals: Iterable[tuple[Opponent, PastSeat]], went: Went
    ) -> None:
        counts = self._counts[game.game, own.help]
        counts[0] += own.has_won
        counts[1] += 1
        counts[2] += own.has_won and own.had_hints
        if len(self.form) < FORM:
            self.form.append(went)
        if own.has_won:
            self.won.append((own.score, game))
        for who, other in rivals:
            is_ahead = own.place < other.place
            self.against[who][
                Went.WON if is_ahead else Went.LOST if own.place > other.place else Went.LEVEL
            ] += 1
            if is_ahead and own.has_won and not own.had_hints and who.kind in MEDALS:
                best = self.medals.get(game.game, who.kind)
                self.medals[game.game] = min(who.kind, best, key=list(MEDALS).index)


def careers(
    games: Iterable[PastGame], specs: Mapping[str, StoredGame], renamed: Callable[[str, float], str]
) -> dict[str, Career]:
    """By plain name, and given the newest game first, whoever played last is first."""
    found: dict[str, Career] = {}
    plain = cache(plain_name)
    for game in (each for each in games if each.game in specs and not specs[each.game].unwon_unit):
        is_a_team = specs[game.game].rules.info.cooperative
        seats: dict[Opponent, PastSeat] = {}  # Of two seats under one name, the better counts.
        for seat in sorted(game.seats, key=lambda each: each.place):
            who = Opponent(seat.kind)
            if seat.kind == HUMAN:
                who = Opponent(HUMAN, plain(name := renamed(seat.name, game.ended)))
                if who.name not in found:
                    found[who.name] = Career(name)
            seats.setdefault(who, seat)
        is_drawn = not is_a_team and not any(seat.has_won for seat in game.seats)
        for who, seat in seats.items():
            if who.kind == HUMAN:
                rivals = () if is_a_team else [each for each in seats.items() if each[0] != who]
                went = Went.WON if seat.has_won else Went.LEVEL if is_drawn else Went.LOST
                found[who.name].add(game, seat, rivals, went)
    return found
