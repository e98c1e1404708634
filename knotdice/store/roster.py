"""The people who play here, each with a colour. `docs/formats.md` describes the file."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from knotdice.core.document import choice_field, field, list_field, read_document, write_document
from knotdice.core.errors import UnreadableError
from knotdice.core.messages import msg
from knotdice.core.words import are_one_name, one_line, quoted
from knotdice.engine.match import COLOURS, Player
from knotdice.store import dates
from knotdice.store.keeper import Keeper
from knotdice.store.kept_file import KeptFile

VERSION = 1


class RosterData(NamedTuple):
    """The contents of the players' file."""

    people: list[Player]  # In the order in which they first played, so that nobody's button moves.
    evening: datetime | None = None  # When the standings were last started afresh.


def write_roster(data: RosterData) -> str:
    people, evening = data
    fields: dict[str, object] = {"players": [{"name": each.name, "colour": each.colour} for each in people]}
    if evening:
        fields["evening"] = evening.isoformat(timespec="seconds")
    return write_document("players", VERSION, fields)


def read_roster(text: str) -> RosterData:
    document = read_document(text, "players", VERSION)
    people: list[Player] = []
    for entry in list_field(document, "players", dict):
        if not (name := _as_typed(field(entry, "name", str))):
            raise UnreadableError(msg('a "name" is blank'))
        if any(are_one_name(name, each.name) for each in people):
            raise UnreadableError(msg("two players are called {name}", name=quoted(name)))
        colour = choice_field(entry, "colour", COLOURS) if "colour" in entry else _rarest_colour(people)
        people.append(Player(name, colour=colour))
    written = field(document, "evening", str, "").strip()
    try:
        return RosterData(people, datetime.fromisoformat(written).astimezone() if written else None)
    except (ValueError, OverflowError, OSError):
        raise UnreadableError(
            msg('"evening" must be a date and time, not {value}', value=quoted(written))
        ) from None


def _as_typed(name: str) -> str:
    """As a field at set-up would hold it, or the two would never match."""
    return one_line(name).strip()


def _rarest_colour(people: Sequence[Player], among: Iterable[str] = COLOURS) -> str:
    return min(among, key=[each.colour for each in people].count)


def _with(people: Sequence[Player], player: Player) -> list[Player]:
    changed = [player if are_one_name(each.name, player.name) else each for each in people]
    return changed if player in changed else [*changed, player]


class Roster:
    """The store of the people who have played here, and of when the evening began."""

    def __init__(self, home: Path, keeper: Keeper, earlier_names: Iterable[str] = ()) -> None:
        """Until there is a file, it starts from the names that the settings remember."""
        self._file, self._keeper = KeptFile(home / "players.json", read_roster, write_roster), keeper
        found = self._file.read()
        self.problem = self._file.problem
        self.people, self._evening = found or RosterData([])
        for name in () if found else map(_as_typed, earlier_names):
            if name and not self.find(name):
                self.people.append(Player(name, colour=self.spare_colour()))

    def find(self, name: str) -> Player | None:
        return next((each for each in self.people if are_one_name(each.name, name)), None)

    def spare_colour(self, among: Iterable[str] = COLOURS) -> str:
        """The first of those that the fewest people have."""
        return _rarest_colour(self.people, among)

    def remember(self, *players: Player) -> None:
        """Each takes the place of anyone of that name, unless this copy already knew them just so."""
        unchanged = [each for each in players if each in self.people]

        def change(data: RosterData) -> RosterData:
            people = data.people
            for player in players:
                # Another copy may since have given them a new colour.
                if player not in unchanged or not any(are_one_name(player.name, p.name) for p in people):
                    people = _with(people, player)
            return data._replace(people=people)

        self._change(change)

    def forget(self, name: str) -> None:
        self._change(
            lambda data: data._replace(
                people=[each for each in data.people if not are_one_name(each.name, name)]
            )
        )

    @property
    def evening(self) -> datetime | None:
        """When the standings were last started afresh. A time to come is forgotten before it can arrive."""
        if self._evening and dates.is_ahead(self._evening):
            self._change(lambda data: data._replace(evening=None))
        return self._evening

    def begin_evening(self, after: datetime) -> None:
        """`after` is when the last game ended, which by a clock that was nudged back may be still to come."""
        start = max(dates.now(), after).replace(microsecond=0)
        self._change(lambda data: data._replace(evening=start))

    def _change(self, change: Callable[[RosterData], RosterData]) -> None:
        """It is made here at once, and again to whatever the file holds when it is written."""
        self._keeper.wait()
        before = (self._file.is_behind and self._file.read()) or RosterData(self.people, self._evening)
        self.people, self._evening = change(before)
        self._file.change(self._keeper, msg("the list of players"), lambda found: change(found or before))
