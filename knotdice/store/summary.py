"""The short summary in a saved game, so that lists and scores need not replay it."""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from knotdice.core.document import field, list_field, number_field
from knotdice.core.errors import UnreadableError
from knotdice.core.messages import Message, Text, all_of, in_a_row, msg
from knotdice.engine.game import Game, places_of
from knotdice.engine.help import Help, most_of
from knotdice.engine.match import HUMAN, Match, Player
from knotdice.engine.notes import Scheme
from knotdice.engine.record import LONGEST_RACE, help_levels, hinted_seats, scheme_in
from knotdice.store import dates, files

_MOST = 1_000_000  # No game comes near so many points, pages or dice.


class Knot(NamedTuple):
    """A knot that a racer tied, and how long it took."""

    seat: int
    dice: int
    milliseconds: int


class GameStats(NamedTuple):
    """The figures in a save's summary besides the result."""

    pages: int = 0
    knots: tuple[Knot, ...] = ()


class StoredGame(Protocol):
    """The part of a game's spec that saving needs."""

    @property
    def rules(self) -> type[Game[Any]]: ...

    @property
    def stats(self) -> Callable[[Match[Any]], GameStats]: ...

    @property
    def unwon_unit(self) -> Callable[[int], Message] | None: ...


@dataclass(frozen=True)
class SavedGame:
    """A saved game as the lists and scores see it, without its moves."""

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
    help: tuple[Help, ...]  # The most that each seat had.
    schemes: tuple[Scheme, ...]  # In a race.
    moves: int = 0
    fingerprint: str = ""
    seed: int = 0
    has_undo: bool = False

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.kind == HUMAN]

    def help_among(self, seats: Iterable[int]) -> Help:
        """Those who win together share the most help that any of them had."""
        return most_of(*(self.help[seat] for seat in seats))

    def with_help(self, words: Text, seats: Sequence[int]) -> Message:
        """A name or a record, and then the help that these people had."""
        level = self.help_among(seats).label
        if self.hinted.intersection(seats):
            return msg("{subject} ({level}, with hints)", subject=words, level=level)
        return msg("{subject} ({level})", subject=words, level=level)

    def name_of(self, seat: int) -> Text:
        name = self.players[seat].name
        return self.with_help(name, [seat]) if seat in self.people else name

    @property
    def who(self) -> Text:
        """People who had the same help are named together, so that it is said once."""
        groups: dict[object, list[int]] = {}
        for seat in self.people:
            groups.setdefault((self.help[seat], seat in self.hinted), []).append(seat)
        people = [
            self.with_help(all_of(self.players[seat].name for seat in seats), seats)
            for seats in groups.values()
        ]
        names = [*people, *(player.name for player in self.players if player.kind != HUMAN)]
        return all_of(names) if len(groups) == len(self.people) else in_a_row(names)

    @property
    def when(self) -> Message:
        return dates.date_and_time(self.saved)


class DamagedSave(NamedTuple):
    """A file among the saved games that cannot be read."""

    path: Path
    cause: Text

    @property
    def problem(self) -> Message:
        return files.cannot_read(self.path, self.cause)

    @property
    def short_problem(self) -> Message:
        """Without the file's folder."""
        return files.cannot_read(self.path.name, self.cause)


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


def fingerprint(record: Mapping[str, object]) -> str:
    """A name for the play in a record, which holds whatever the file, the game and its players are called."""
    play = [record.get(name) for name in ("game", "options", "first", "rolls", "moves")]
    text = json.dumps([*play, record.get("first_seed", record.get("seed"))], default=str)
    return hashlib.sha256(text.encode()).hexdigest()[:20]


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
        raise UnreadableError(msg('"saved" is not a date')) from None
    players = list_field(record, "players", dict)
    knots = list_field(summary, "knots", dict)
    scores, winners = (tuple(list_field(summary, name, int)) for name in ("scores", "winners"))
    tiebreaks = tuple(list_field(summary, "tiebreaks", int, optional=True))
    if len(tiebreaks) not in (0, len(scores)):
        raise UnreadableError(msg("its summary does not agree with its players"))
    if any(abs(score) > _MOST for score in scores):
        raise UnreadableError(msg("its summary has a score that no game could give"))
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
        tuple(most for _, most in help_levels(record)),
        tuple(scheme_in(record, seat) for seat in range(len(players))),
        len(field(record, "moves", list, [])),
        fingerprint(record),
        field(record, "seed", int, 0),
        field(record, "undone", bool, False),
    )
    seats = {*game.winners, *(knot.seat for knot in game.knots), 0}
    if not seats <= set(range(len(players))) or len(game.scores) != len(players) * game.finished:
        raise UnreadableError(msg("its summary does not agree with its players"))
    return game
