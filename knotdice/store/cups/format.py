"""A cup as text, and back. `docs/formats.md` describes the format."""

from collections.abc import Collection, Mapping, Sequence

from knotdice.core.document import (
    choice_field,
    field,
    list_field,
    number_field,
    read_document,
    write_document,
)
from knotdice.core.errors import UnreadableError
from knotdice.core.messages import msg
from knotdice.core.notation import read_design, to_rows
from knotdice.core.words import one_line, plain_name
from knotdice.engine.match import COLOURS, Player
from knotdice.store.cups.cup import Bout, BoutScore, Cup, Fixture
from knotdice.store.dates import date_field

VERSION = 1
_MOST = 1_000_000  # No game comes near so many points.


def write_cup(cup: Cup) -> str:
    people = [
        {"name": each.name, "colour": each.colour, "here": each.name not in cup.gone} for each in cup.people
    ]
    fields = {
        "began": cup.began.isoformat(timespec="seconds"),
        "people": people,
        "rounds": [{"game": game, "closed": at in cup.closed} for at, game in enumerate(cup.games)],
        "bouts": list(map(_entry, cup.bouts)),
    }
    return write_document("cup", VERSION, fields)


def _entry(bout: Bout) -> dict[str, object]:
    finishes = [{"score": each.score, "points": each.points, "won": each.has_won} for each in bout.finishes]
    knot = to_rows(bout.knot) if bout.knot else []
    extras = {"finishes": finishes, "knot": knot, "conceded": bout.was_conceded}
    return {**bout.fixture._asdict(), "seed": bout.seed} | {
        name: each for name, each in extras.items() if each
    }


def read_cup(text: str, cup_id: str, game_ids: Collection[str]) -> Cup:
    document = read_document(text, "cup", VERSION)
    entries, rounds = list_field(document, "people", dict), list_field(document, "rounds", dict)
    people = tuple(
        Player(one_line(field(each, "name", str)), colour=choice_field(each, "colour", COLOURS))
        for each in entries
    )
    names = [each.name for each in people]
    gone = frozenset(
        name for name, each in zip(names, entries, strict=True) if not field(each, "here", bool, True)
    )
    if len(set(map(plain_name, names))) < len(names) or len(names) - len(gone) > len(COLOURS):
        raise UnreadableError(msg("a cup has up to six people here, each with a name of their own"))
    return Cup(
        cup_id,
        date_field(document, "began"),
        people,
        tuple(choice_field(each, "game", list(game_ids)) for each in rounds),
        gone,
        frozenset(at for at, each in enumerate(rounds) if field(each, "closed", bool, False)),
        tuple(_bout(each, names, len(rounds)) for each in list_field(document, "bouts", dict, optional=True)),
    )


def _bout(entry: Mapping[str, object], names: Sequence[str], rounds: int) -> Bout:
    people = tuple(map(one_line, list_field(entry, "people", str)))
    finishes = tuple(
        BoutScore(
            number_field(each, "score", -_MOST, _MOST),
            number_field(each, "points", 0, _MOST),
            field(each, "won", bool),
        )
        for each in list_field(entry, "finishes", dict, optional=True)
    )
    if len(people) < 2 or not set(people) <= set(names) or len(finishes) not in (0, len(people)):
        raise UnreadableError(msg("a bout does not agree with the cup's people"))
    fixture = Fixture(
        number_field(entry, "round", 0, rounds - 1), people, number_field(entry, "first", 0, len(people) - 1)
    )
    rows = list_field(entry, "knot", str, optional=True)
    knot = read_design("\n".join(rows)) if rows else None
    return Bout(fixture, field(entry, "seed", int), finishes, knot, field(entry, "conceded", bool, False))
