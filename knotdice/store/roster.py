"""The people who play here, with their colours, help and controls. `docs/formats.md` describes the file."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from knotdice.core.document import as_word, choice_field, field, list_field, read_document, write_document
from knotdice.core.errors import UnreadableError
from knotdice.core.messages import msg
from knotdice.core.words import are_one_name, one_line, plain_name, quoted
from knotdice.engine.help import Help
from knotdice.engine.kinds import default_name, default_title
from knotdice.engine.match import COLOURS, HUMAN, Player
from knotdice.engine.notes import Scheme, SeatSetup
from knotdice.engine.record import level_field
from knotdice.store import dates, languages
from knotdice.store.keeper import Keeper
from knotdice.store.kept_file import KeptFile

VERSION = 2
MOST_HERE = len(COLOURS)
_plain = lru_cache(maxsize=1024)(plain_name)
_SEATS = {str(seat + 1): seat for seat in range(MOST_HERE)}


class Renaming(NamedTuple):
    """A change of name. Saved games keep the old one, and are read through these."""

    old: str
    new: str
    when: datetime


class RosterData(NamedTuple):
    """The contents of the players' file."""

    people: list[Player]  # In the order in which they first played, so that nobody's button moves.
    levels: Mapping[str, Help] = {}  # By name, as it is spelt in `people`.
    unnamed: Mapping[int, Help] = {}  # By seat, for those who type no name.
    controls: Mapping[str, SeatSetup] = {}  # By name. Each has only a device and a scheme.
    here: Sequence[str] = ()  # Names, in the order of their seats.
    renamings: Sequence[Renaming] = ()  # The earliest first.


def write_roster(data: RosterData) -> str:
    fields: dict[str, object] = {"players": [_entry(data, each) for each in data.people]}
    if data.here:
        fields["here"] = list(data.here)
    unnamed = data.unnamed
    if unnamed:
        fields["unnamed"] = [
            {"help": unnamed.get(seat, Help.STANDARD).value} for seat in range(max(unnamed) + 1)
        ]
    if data.renamings:
        fields["renamed"] = [
            {"from": each.old, "to": each.new, "when": each.when.isoformat()} for each in data.renamings
        ]
    return write_document("players", VERSION, fields)


def _entry(data: RosterData, player: Player) -> dict[str, object]:
    level, controls = data.levels.get(player.name, Help.STANDARD), data.controls.get(player.name, SeatSetup())
    extras = {"device": controls.device, "scheme": controls.scheme}
    entry: dict[str, object] = {"name": player.name, "colour": player.colour, "help": level.value}
    return entry | {name: value for name, value in extras.items() if value}


def read_roster(text: str) -> RosterData:
    document = read_document(text, "players", VERSION)
    people: list[Player] = []
    levels, controls = {}, {}
    for entry in list_field(document, "players", dict):
        if not (name := _as_typed(field(entry, "name", str))):
            raise UnreadableError(msg('a "name" is blank'))
        if any(are_one_name(name, each.name) for each in people):
            raise UnreadableError(msg("two players are called {name}", name=quoted(name)))
        colour = choice_field(entry, "colour", COLOURS) if "colour" in entry else _rarest_colour(people)
        people.append(Player(name, colour=colour))
        levels[name] = _level(entry)
        scheme = Scheme(choice_field(entry, "scheme", tuple(Scheme))) if "scheme" in entry else None
        controls[name] = SeatSetup(as_word(field(entry, "device", str, "")), scheme)
    unnamed = dict(enumerate(map(_level, list_field(document, "unnamed", dict, optional=True))))
    here = [_as_typed(name) for name in list_field(document, "here", str, optional=True)]
    renamings = [
        Renaming(field(each, "from", str), _as_typed(field(each, "to", str)), dates.date_field(each, "when"))
        for each in list_field(document, "renamed", dict, optional=True)
    ]
    return RosterData(people, levels, unnamed, controls, _known(people, here), renamings)


def _level(entry: Mapping[str, object]) -> Help:
    return level_field(entry, "help") if "help" in entry else Help.STANDARD


def _as_typed(name: str) -> str:
    """As a field at set-up would hold it, or the two would never match."""
    return one_line(name).strip()


def _rarest_colour(people: Sequence[Player], among: Iterable[str] = COLOURS) -> str:
    return min(among, key=[each.colour for each in people].count)


def _find(people: Sequence[Player], name: str) -> Player | None:
    return next((each for each in people if are_one_name(each.name, name)), None)


def _known(people: Sequence[Player], names: Iterable[str]) -> list[str]:
    """Those of the names that are remembered, once each and as they are spelt there, up to a full table."""
    found = (_find(people, name) for name in names)
    return list(dict.fromkeys(each.name for each in found if each))[:MOST_HERE]


def _with(people: Sequence[Player], player: Player) -> list[Player]:
    changed = [player if are_one_name(each.name, player.name) else each for each in people]
    return changed if player in changed else [*changed, player]


def _after(renaming: Renaming, data: RosterData) -> RosterData:
    old, new = _find(data.people, renaming.old), renaming.new
    people, levels, controls = list(data.people), dict(data.levels), dict(data.controls)
    is_a_merger = _find(people, new) not in (None, old)
    if old and is_a_merger:
        people.remove(old)
    elif old:
        people[people.index(old)] = old._replace(name=new)
        levels[new], controls[new] = levels.get(old.name, Help.STANDARD), controls.get(old.name, SeatSetup())
    elif not is_a_merger:
        people.append(Player(new, colour=_rarest_colour(people)))
    here = _known(people, (new if are_one_name(each, renaming.old) else each for each in data.here))
    return RosterData(people, levels, data.unnamed, controls, here, [*data.renamings, renaming])


@lru_cache(maxsize=1024)
def _unnamed_seat(name: str) -> int | None:
    """The seat of a name such as "Player 1", in whichever language it was given."""
    seat = next((_SEATS[each] for each in name if each in _SEATS), None)
    if seat is None or languages.reworded(name, default_title(HUMAN, seat)) != default_name(HUMAN, seat):
        return None
    return seat


def kept_apart(names: Sequence[str], now: Sequence[str]) -> list[str]:
    """The names `now` of people at one table. Of two who were merged, one keeps the old name."""
    if len(set(map(plain_name, now))) == len(now):
        return list(now)
    given: dict[int, str] = {}
    for at in sorted(range(len(names)), key=lambda at: plain_name(names[at]) != plain_name(now[at])):
        given[at] = names[at] if plain_name(now[at]) in map(plain_name, given.values()) else now[at]
    are_apart = len(set(map(plain_name, given.values()))) == len(names)
    return [given[at] for at in range(len(names))] if are_apart else list(names)


class Roster:
    """The store of the people who have played here, and of who is here now."""

    def __init__(self, home: Path, keeper: Keeper, earlier_names: Iterable[str] = ()) -> None:
        """Until there is a file, it starts from the names that the settings remember."""
        self._file, self._keeper = KeptFile(home / "players.json", read_roster, write_roster), keeper
        found = self._file.read()
        self.problem = self._file.problem
        self._data = found or RosterData([])
        for name in () if found else map(_as_typed, earlier_names):
            if name and not self.find(name):
                self.people.append(Player(name, colour=self.spare_colour()))

    @property
    def people(self) -> list[Player]:
        return self._data.people

    def find(self, name: str) -> Player | None:
        return _find(self.people, name)

    def renamed(self, name: str, when: float = math.inf) -> str:
        """The present name of whoever played under this one at a time, in seconds since 1970.

        A game that ended after a renaming may have begun before it, so it follows unless the name is in use.
        """
        name = self._in_this_language(name)
        for each in self._data.renamings:
            if _plain(self._in_this_language(each.old)) == _plain(name) and (
                when <= each.when.timestamp() or not self._is_in_use(name)
            ):
                name = each.new
        return name

    def _in_this_language(self, name: str) -> str:
        """Someone who types no name is one player in every language."""
        seat = _unnamed_seat(name)
        return name if seat is None or self.find(name) else default_name(HUMAN, seat)

    def _is_in_use(self, name: str) -> bool:
        is_remembered = any(_plain(each.name) == _plain(name) for each in self.people)
        return is_remembered or _unnamed_seat(name) is not None

    def name_now(self, name: str, when: float = math.inf) -> str:
        """The same, as it is spelt in the list."""
        return (self.find(name := self.renamed(name, when)) or Player(name)).name

    def rename(self, old: str, new: str) -> None:
        """If somebody has the new name, the two become one, with that one's colour, help and controls."""
        renaming = Renaming(old, _as_typed(new), dates.now().replace(microsecond=0))
        self._change(partial(_after, renaming))

    @property
    def here(self) -> list[Player]:
        """Those whom every game seats."""
        return [known for name in self._data.here if (known := self.find(name))]

    def is_here(self, name: str) -> bool:
        return _find(self.here, name) is not None

    def arrive(self, *names: str) -> None:
        """They must be remembered. Any for whom there is no room are left out."""
        self._change(lambda data: data._replace(here=_known(data.people, [*data.here, *names])))

    def gather(self, names: Sequence[str]) -> None:
        """Just these are here."""
        self._change(lambda data: data._replace(here=_known(data.people, names)))

    def depart(self, name: str) -> None:
        self._change(
            lambda data: data._replace(here=[each for each in data.here if not are_one_name(each, name)])
        )

    def controls_of(self, name: str) -> SeatSetup:
        """The device and the scheme that they last raced with, if any."""
        known = self.find(name)
        return self._data.controls.get(known.name, SeatSetup()) if known else SeatSetup()

    def keep_controls(self, name: str, setup: SeatSetup) -> None:
        """A game that has no choice of controls changes nothing."""
        own = SeatSetup(setup.device, setup.scheme)
        if own.device and (known := self.find(name)) and own != self.controls_of(name):
            self._change(lambda data: data._replace(controls={**data.controls, known.name: own}))

    def help_of(self, name: str, seat: int) -> Help:
        """Someone who is not remembered has the level that was last chosen for that seat with no name."""
        if known := self.find(name):
            return self._data.levels.get(known.name, Help.STANDARD)
        return self._data.unnamed.get(seat, Help.STANDARD)

    def keep_help(self, name: str, seat: int, level: Help) -> None:
        """Nothing is kept for a stranger, such as a player in a game from elsewhere."""

        def change(data: RosterData) -> RosterData:
            if known := _find(data.people, name):
                return data._replace(levels={**data.levels, known.name: level})
            is_unnamed = _unnamed_seat(name) == seat
            return data._replace(unnamed={**data.unnamed, seat: level}) if is_unnamed else data

        self._change(change)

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
                if player not in unchanged or not _find(people, player.name):
                    people = _with(people, player)
            return data._replace(people=people)

        self._change(change)

    def forget(self, name: str) -> None:
        self.depart(name)
        self._change(
            lambda data: data._replace(
                people=[each for each in data.people if not are_one_name(each.name, name)]
            )
        )

    def _change(self, change: Callable[[RosterData], RosterData]) -> None:
        """It is made here at once, and again to whatever the file holds when it is written."""
        self._keeper.wait()
        before = (self._file.is_behind and self._file.read()) or self._data
        self._data = change(before)
        self._file.change(self._keeper, msg("the list of players"), lambda found: change(found or before))
