"""The people who play here, each with a colour. `docs/formats.md` describes the file."""

import unicodedata
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from knotdice.core.document import choice_field, field, list_field, read_document, write_document
from knotdice.core.errors import UnreadableError
from knotdice.core.words import are_one_name, quoted
from knotdice.engine.match import COLOURS, Player
from knotdice.store.keeper import Keeper
from knotdice.store.kept_file import KeptFile

VERSION = 1


def write_roster(people: Sequence[Player], evening: datetime | None) -> str:
    fields: dict[str, object] = {"players": [{"name": each.name, "colour": each.colour} for each in people]}
    if evening:
        fields["evening"] = evening.isoformat(timespec="seconds")
    return write_document("players", VERSION, fields)


def read_roster(text: str) -> tuple[list[Player], datetime | None]:
    document = read_document(text, "players", VERSION)
    people: list[Player] = []
    for entry in list_field(document, "players", dict):
        if not (name := _as_typed(field(entry, "name", str))):
            raise UnreadableError('a "name" is blank')
        if any(are_one_name(name, each.name) for each in people):
            raise UnreadableError(f"two players are called {quoted(name)}")
        colour = choice_field(entry, "colour", COLOURS) if "colour" in entry else _rarest_colour(people)
        people.append(Player(name, colour=colour))
    written = field(document, "evening", str, "").strip()
    try:
        return people, datetime.fromisoformat(written).astimezone() if written else None
    except (ValueError, OverflowError, OSError):
        raise UnreadableError(f'"evening" must be a date and time, not {quoted(written)}') from None


def _as_typed(name: str) -> str:
    """As a field at set-up would hold it, or the two would never match."""
    return "".join(each for each in " ".join(name.split()) if unicodedata.category(each) not in ("Cc", "Cs"))


def _rarest_colour(people: Sequence[Player], among: Iterable[str] = COLOURS) -> str:
    return min(among, key=[each.colour for each in people].count)


class Roster:
    def __init__(self, home: Path, keeper: Keeper, earlier_names: Iterable[str] = ()) -> None:
        """Until there is a file, it starts from the names that the settings remember."""
        self._file, self._keeper = KeptFile(home / "players.json"), keeper
        found = self._file.read(read_roster)
        self.problem = self._file.problem
        # In the order in which they first played, so that nobody's button moves.
        self.people: list[Player] = found[0] if found else []
        self.evening = found[1] if found else None  # When the standings were last started afresh.
        for name in () if found else map(_as_typed, earlier_names):
            if name and not self.find(name):
                self.people.append(Player(name, colour=self.spare_colour()))

    def find(self, name: str) -> Player | None:
        return next((each for each in self.people if are_one_name(each.name, name)), None)

    def spare_colour(self, among: Iterable[str] = COLOURS) -> str:
        """The first of those that the fewest people have."""
        return _rarest_colour(self.people, among)

    def remember(self, *players: Player) -> None:
        """Each takes the place of anyone of that name."""
        self._catch_up()
        for player in players:
            if known := self.find(player.name):
                self.people[self.people.index(known)] = player
            else:
                self.people.append(player)
        self._keep()

    def forget(self, name: str) -> None:
        self._catch_up()
        self.people = [each for each in self.people if not are_one_name(each.name, name)]
        self._keep()

    def begin_evening(self) -> None:
        self._catch_up()
        self.evening = datetime.now().astimezone().replace(microsecond=0)
        self._keep()

    def _catch_up(self) -> None:
        """Another copy of the program may have met someone."""
        self._keeper.wait()
        is_behind = self._file.was_changed_elsewhere and not self._keeper.holds(self)
        if is_behind and (found := self._file.read(read_roster)):
            self.people, self.evening = found

    def _keep(self) -> None:
        text = write_roster(self.people, self.evening)
        self._keeper.keep(self, "the list of players", partial(self._file.write, text))
