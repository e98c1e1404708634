"""The short summary in a saved game, so that lists and scores need not replay it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from knotdice.core.document import field, list_field, number_field
from knotdice.core.errors import UnreadableError
from knotdice.core.messages import Message
from knotdice.core.words import listed
from knotdice.engine.game import Game, places_of
from knotdice.engine.match import Match, Player
from knotdice.engine.record import LONGEST_RACE, hinted_seats

_MOST = 1_000_000  # No game comes near so many points, pages or dice.


class Knot(NamedTuple):
    seat: int
    dice: int
    milliseconds: int


class GameStats(NamedTuple):
    """What a save's summary holds besides the result."""

    pages: int = 0
    knots: tuple[Knot, ...] = ()


class StoredGame(Protocol):
    """What saving needs to know of a game. A game's spec is one."""

    @property
    def rules(self) -> type[Game[Any]]: ...

    @property
    def stats(self) -> Callable[[Match[Any]], GameStats]: ...

    @property
    def unwon_unit(self) -> Callable[[int], Message] | None: ...


@dataclass(frozen=True)
class SavedGame:
    path: Path
    game: str
    title: str
    players: tuple[Player, ...]
    options: tuple[str, ...]
    saved: datetime
    finished: bool
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    places: tuple[int, ...]
    pages: int
    knots: tuple[Knot, ...]
    ranked: bool
    hinted: frozenset[int]  # Seats.

    def name_of(self, seat: int) -> str:
        name = self.players[seat].name
        return f"{name} (with hints)" if seat in self.hinted else name

    @property
    def who(self) -> str:
        return listed(map(self.name_of, range(len(self.players))))

    @property
    def when(self) -> str:
        return f"{self.saved.day} {self.saved:%b %Y, %H:%M}"


class DamagedSave(NamedTuple):
    path: Path
    problem: str


def summarise(match: Match[Any], stats: GameStats, ranked: bool, saved: datetime) -> dict[str, object]:
    outcome = match.outcome
    return {
        "saved": saved.isoformat(timespec="seconds"),
        "ranked": ranked,
        "finished": outcome is not None,
        "scores": list(outcome.scores) if outcome else [],
        "winners": list(outcome.winners) if outcome else [],
        "tiebreaks": list(outcome.tiebreaks) if outcome else [],
        "pages": stats.pages,
        "knots": [knot._asdict() for knot in stats.knots],
    }


def _knot(entry: Mapping[str, object]) -> Knot:
    return Knot(
        field(entry, "seat", int),
        number_field(entry, "dice", 0, _MOST),
        number_field(entry, "milliseconds", 0, LONGEST_RACE),
    )


def described(path: Path, record: Mapping[str, object]) -> SavedGame:
    summary = field(record, "summary", dict)
    try:
        saved = datetime.fromisoformat(field(summary, "saved", str)).astimezone()
    except (ValueError, OverflowError, OSError):
        raise UnreadableError('"saved" is not a date') from None
    players = list_field(record, "players", dict)
    knots = list_field(summary, "knots", dict)
    scores, winners = (tuple(list_field(summary, name, int)) for name in ("scores", "winners"))
    tiebreaks = tuple(list_field(summary, "tiebreaks", int, optional=True))
    if len(tiebreaks) not in (0, len(scores)):
        raise UnreadableError("its summary does not agree with its players")
    if any(abs(score) > _MOST for score in scores):
        raise UnreadableError("its summary has a score that no game could give")
    game = SavedGame(
        path,
        field(record, "game", str),
        field(field(record, "notes", dict, {}), "title", str, ""),
        tuple(Player(field(each, "name", str), field(each, "kind", str)) for each in players),
        tuple(list_field(record, "options", str)),
        saved,
        field(summary, "finished", bool),
        scores,
        winners,
        places_of(scores, winners, tiebreaks),
        number_field(summary, "pages", 0, _MOST),
        tuple(map(_knot, knots)),
        field(summary, "ranked", bool),
        hinted_seats(record),
    )
    seats = {*game.winners, *(knot.seat for knot in game.knots), 0}
    if not seats <= set(range(len(players))) or len(game.scores) != len(players) * game.finished:
        raise UnreadableError("its summary does not agree with its players")
    return game
