"""Who sits where at set-up, in which colour, and with how much help."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from knotdice.core.words import are_one_name, plain_name
from knotdice.engine.help import Help
from knotdice.engine.kinds import RIVALS
from knotdice.engine.match import COLOURS, HUMAN, Player, colours_of, named_apart
from knotdice.store.roster import Roster
from knotdice.store.summary import SavedGame
from knotdice.ui.text.editing import TextBuffer
from knotdice.ui.text.segments import boundary_before

NAME_LIMIT = 24
NEAREST = "nearest"  # In place of a kind: the rival who suits the people, whoever they turn out to be.


def shortened(name: str) -> str:
    return name[: boundary_before(name, NAME_LIMIT)]


def seats_for(people: int, counts: Sequence[int]) -> int:
    """The fewest that hold them all, or else the most that there are."""
    return next((count for count in counts if count >= people), counts[-1])


def rivals_for(seats: int, offered: Sequence[str], seated: Collection[str] = ()) -> list[str]:
    """So many of the rivals on offer, best first. None of them has a seat already."""
    return [kind for kind in offered if kind not in seated][:seats]


def next_to_play(here: Sequence[str], seats: int, latest: Iterable[SavedGame]) -> list[str]:
    """Those who have waited longest, in their own order. The games come newest first."""
    if len(here) <= seats:
        return list(here)
    tables = [{plain_name(game.players[seat].name) for seat in game.people} for game in latest]
    chosen = sorted(here, key=lambda name: [plain_name(name) in table for table in tables])[:seats]
    return [name for name in here if name in chosen]


@dataclass
class Seat:
    """One seat at set-up, as it has been filled in."""

    name: TextBuffer
    kind: str
    colour: str = ""  # One that was chosen here, for someone who is not yet remembered.
    help: Help | None = None  # Likewise.
    picked: int = 0  # It is greater for those who sat down later.


class Seating:
    """The seats at set-up."""

    def __init__(
        self,
        roster: Roster,
        counts: Sequence[int],
        people: int,
        names: Sequence[str],
        on_names: Callable[[list[str]], None],
        stand_in: str = NEAREST,
        offer: Callable[[Sequence[str]], Sequence[str]] = lambda names: RIVALS,
    ) -> None:
        """With a number of people given, any other seat that must be filled gets a `stand_in`.

        `offer` puts the rivals in order for some people.
        """
        self._offer = offer
        self._roster, self.counts, self._on_names = roster, counts, on_names
        self.count = seats_for(people or 2, counts)
        # A game for fewer may have moved someone to an earlier seat.
        names = [
            "" if any(are_one_name(name, each) for each in names[:at]) else name
            for at, name in enumerate(names)
        ]
        self.seats = [
            Seat(
                TextBuffer(shortened(name), NAME_LIMIT), stand_in if 0 < people <= at < self.count else HUMAN
            )
            for at, name in enumerate([*names, *[""] * counts[-1]][: counts[-1]])
        ]
        for seat in self.seats:
            seat.name.on_change = lambda _: self._on_names([each.name.text.strip() for each in self.seats])

    @property
    def people(self) -> list[int]:
        return [at for at in range(self.count) if self.seats[at].kind == HUMAN]

    @property
    def names(self) -> list[str]:
        """Those of the people."""
        return [self._name(at) or Player.unnamed(HUMAN, at).name for at in self.people]

    def kinds(self) -> list[str]:
        chosen = [seat.kind for seat in self.seats[: self.count]]
        rivals = iter(rivals_for(chosen.count(NEAREST), self._offer(self.names), chosen))
        return [next(rivals) if kind == NEAREST else kind for kind in chosen]

    def choose_kind(self, at: int, kind: str) -> None:
        """A person gives way to the nearest rival first, and the others are a step or two from there."""
        seat = self.seats[at]
        seat.kind = NEAREST if seat.kind == HUMAN != kind else kind

    def players(self) -> tuple[Player, ...]:
        """No two have one colour. A newcomer gets one that nobody here is known by, if there is one."""
        players = list(named_apart(self._wish(at, kind) for at, kind in enumerate(self.kinds())))
        for at in self.people:
            if self._name(at) and not players[at].colour:
                free = [each for each in (COLOURS[at], *COLOURS) if each not in {p.colour for p in players}]
                players[at] = players[at]._replace(colour=self._roster.spare_colour(free))
        return tuple(
            player._replace(colour=player.colour and colour)
            for player, colour in zip(players, colours_of(players), strict=False)
        )

    def seat_of(self, name: str) -> int | None:
        return next((at for at in self.people if are_one_name(self._name(at), shortened(name))), None)

    def is_seated(self, name: str) -> bool:
        return self.seat_of(name) is not None

    def toggle(self, name: str) -> None:
        """Seat someone, or let them get up. At a full table they replace whoever has sat longest."""
        if (at := self.seat_of(name)) is not None:
            self._put(at, "")
            if self.count - 1 in self.counts:
                self.seats.insert(self.count - 1, self.seats.pop(at))
                self.count -= 1
                self._put(self.count, "")
            return
        for at in range(len(self.seats)):  # A seat that is out of use may hold the name still.
            if are_one_name(self._name(at), shortened(name)):
                self._put(at, "")
        at = next((at for at in self.people if not self._name(at)), None)
        if at is None and self.count < self.counts[-1]:
            at, self.count = self.count, next(count for count in self.counts if count > self.count)
        elif at is None:
            at = min(self.people or [0], key=lambda at: self.seats[at].picked)
        self.seats[at].kind, self.seats[at].picked = HUMAN, 1 + max(each.picked for each in self.seats)
        self._put(at, shortened(name))

    def next_colour(self, at: int) -> None:
        """It passes over those that others have chosen, and swaps only if all six are."""
        players = self.players()
        own, taken = colours_of(players)[at], [player.colour for player in players]
        onwards = [COLOURS[(COLOURS.index(own) + step) % len(COLOURS)] for step in range(1, len(COLOURS))]
        colour = next((each for each in onwards if each not in taken), onwards[0])
        for other in self.people:  # A newcomer's colour must not shift as this one's does.
            self.seats[other].colour = players[other].colour
        if colour in taken:
            self._paint(taken.index(colour), own)
        self._paint(at, colour)

    def help_of(self, at: int) -> Help:
        known, chosen = self._known(self._name(at)), self.seats[at].help
        return chosen if chosen and not known else self._roster.help_of(known.name if known else "", at)

    def choose_help(self, at: int, level: Help) -> None:
        if known := self._known(self._name(at)):
            self._roster.keep_help(known.name, at, level)
        else:
            self.seats[at].help = level

    def remember(self) -> None:
        """Newcomers join the roster. Someone whose colour was taken for this game keeps it for the next."""
        players = self.players()
        named = [players[at] for at in self.people if self._name(at)]
        levels = {at: self.help_of(at) for at in self.people if not self._known(self._name(at))}
        if named:
            self._roster.remember(*(self._known(each.name) or each for each in named))
        for at, level in levels.items():
            if level is not self._roster.help_of(players[at].name, at):
                self._roster.keep_help(players[at].name, at, level)

    def announce(self) -> None:
        """Those who start a game are here. With some unnamed, that alone does not say who is."""
        names = [known.name for at in self.people if (known := self._known(self._name(at)))]
        if self._roster.here or len(names) == len(self.people):
            self._roster.arrive(*names)

    def forget(self, name: str) -> None:
        self._roster.forget(name)
        for at in range(len(self.seats)):
            if are_one_name(self._name(at), shortened(name)):
                self._put(at, "")

    def _name(self, at: int) -> str:
        return self.seats[at].name.text.strip()

    def _known(self, name: str) -> Player | None:
        """A name in the file may be longer than a seat can hold."""
        return next((each for each in self._roster.people if are_one_name(shortened(each.name), name)), None)

    def _wish(self, at: int, kind: str) -> Player:
        seat, name = self.seats[at], self._name(at)
        if kind != HUMAN:
            return Player.unnamed(kind, at)
        known = self._known(name)
        return Player(name or Player.unnamed(HUMAN, at).name, HUMAN, known.colour if known else seat.colour)

    def _put(self, at: int, name: str) -> None:
        self.seats[at].colour, self.seats[at].help = "", None
        self.seats[at].name.replace_all(name)

    def _paint(self, at: int, colour: str) -> None:
        self.seats[at].colour = colour
        if known := self._known(self._name(at)):
            self._roster.remember(known._replace(colour=colour))
