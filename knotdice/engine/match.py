"""A game in progress: the one place where moves are checked, dice are rolled, and both are logged."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Generic, NamedTuple

from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import Text, msg
from knotdice.core.words import plain_name
from knotdice.engine.chance import Draws, Source, seeded
from knotdice.engine.game import Game, Outcome, Refusal, State
from knotdice.engine.help import Help, most_of
from knotdice.engine.kinds import HUMAN as HUMAN
from knotdice.engine.kinds import default_name
from knotdice.engine.moves import Move
from knotdice.engine.notes import SeatSetup, Writing
from knotdice.engine.pieces import with_item

COLOURS = ("yellow", "blue", "white", "black", "red", "teal")  # By seat, unless players choose.
_HELPS = tuple(Help)
_NUMERALS = ("II", "III", "IV", "V", "VI")


class Player(NamedTuple):
    """The person or computer in a seat."""

    name: str
    kind: str = HUMAN
    colour: str = ""  # The one that they chose, if they did.

    @classmethod
    def unnamed(cls, kind: str, seat: int) -> "Player":
        return cls(default_name(kind, seat), kind)


def named_apart(players: Iterable[Player]) -> tuple[Player, ...]:
    """A computer player whose name is taken gets a numeral, as in "The Bard II"."""
    named = list(players)
    taken = {plain_name(each.name) for each in named if each.kind == HUMAN}
    for seat, player in enumerate(named):
        if player.kind != HUMAN:
            others = (f"{player.name} {each}" for each in _NUMERALS)
            name = next(each for each in (player.name, *others) if plain_name(each) not in taken)
            named[seat] = player._replace(name=name)
            taken.add(plain_name(name))
    return tuple(named)


def titled(players: tuple[Player, ...]) -> tuple[Player, ...]:
    """A computer player who was saved by level and seat, as "Medium 4", gets today's name."""
    now = tuple(
        each._replace(name=default_name(each.kind, seat))
        if each.kind != HUMAN and each.name == f"{each.kind.capitalize()} {seat + 1}"
        else each
        for seat, each in enumerate(players)
    )
    return players if now == players else named_apart(now)


def colours_of(players: Sequence[Player]) -> tuple[str, ...]:
    """Each seat's colour, and then the spare ones. Of two who chose one colour, the first has it."""
    given: dict[int, str] = {}
    chosen = [(seat, player.colour) for seat, player in enumerate(players) if player.colour]
    any_other = [(seat, colour) for seat in range(len(COLOURS)) for colour in COLOURS]
    for seat, colour in (*chosen, *enumerate(COLOURS[: len(players)]), *any_other):
        if seat not in given and colour not in given.values():
            given[seat] = colour
    return tuple(given[seat] for seat in range(len(COLOURS)))


class IllegalMoveError(KnotDiceError):
    """A move, an undo or a redo that the match refused."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.reason)
        self.refusal = refusal


@dataclass(frozen=True, slots=True)
class Event(Generic[State]):
    """One entry of a match's log: a move, its luck, and the state that it led to."""

    seat: int
    move: Move
    time: int  # Milliseconds from the start. It stays 0 in a game of turns.
    draws: tuple[int, ...]
    rolled: tuple[int, ...]  # The dice that were rolled.
    state: State


class Match(Generic[State]):
    """One playing of a game: its players, its dice, and the log of its moves."""

    def __init__(
        self, game: Game[State], players: Sequence[Player], seed: int, source: Source | None = None
    ) -> None:
        """A source, if given, replaces the seed's dice: that is how records replay and tests script them."""
        self.game = game
        self.players = tuple(players)
        self.seed = seed
        self.first_seed = seed  # Computer players keep to it when the dice are given another.
        self.source = source or seeded(seed)
        self.log: list[Event[State]] = []
        self.writing = Writing()
        self.setups = (SeatSetup(),) * len(self.players)
        self.earlier_help: Mapping[int, Help] = {}  # The most that a seat had, if it has changed level.
        self.hinted: frozenset[int] = frozenset()  # The seats that have had a hint.
        self.has_undo = False  # Somebody at the table has taken a move back.
        self.times_rolled: Counter[int] = Counter()
        self._undone: list[Event[State]] = []
        self._drawn = 0
        self._judged: tuple[State, Outcome | None] | None = None  # One painting asks many times.
        draws = Draws(self.source, 0)
        self.first_state = game.start(draws)
        self.setup_draws = self._keep(draws)

    @property
    def state(self) -> State:
        return self.log[-1].state if self.log else self.first_state

    @property
    def previous_state(self) -> State:
        return self.before(max(0, len(self.log) - 1))

    def before(self, index: int) -> State:
        """The state in which a move of the log was made."""
        return self.log[index - 1].state if index else self.first_state

    @property
    def time(self) -> int:
        return self.log[-1].time if self.log else 0

    @property
    def outcome(self) -> Outcome | None:
        state, judged = self.state, self._judged
        if not judged or judged[0] is not state:
            judged = self._judged = (state, self.game.outcome(state))
        return judged[1]

    @property
    def ending(self) -> Text:
        """Why the game ended, in words. It is empty until then."""
        outcome = self.outcome
        return self.game.explain(self.state, outcome) if outcome else ""

    def most_help(self, seat: int) -> Help:
        """The level that the seat's result counts as made at."""
        return most_of(self.setups[seat].help, self.earlier_help.get(seat, Help.BOX))

    @property
    def least_help(self) -> Help:
        """Of the people who play: what all of them may be shown."""
        levels = (self.setups[seat].help for seat, each in enumerate(self.players) if each.kind == HUMAN)
        return max(levels, key=_HELPS.index, default=Help.LEARNER)

    def change_help(self, seat: int, level: Help) -> None:
        """Before the first move, the level that is given up leaves no trace."""
        if self.log:
            self.earlier_help = {**self.earlier_help, seat: self.most_help(seat)}
        self.setups = with_item(self.setups, seat, self.setups[seat]._replace(help=level))

    def refusal(self, seat: int, move: Move) -> Refusal | None:
        return self.game.refusal(self.state, seat, move)

    def play(self, seat: int, move: Move, time: int | None = None) -> None:
        """Make a move, or raise IllegalMoveError and change nothing."""
        time = self.time if time is None else time
        if time < self.time:
            raise IllegalMoveError(Refusal(msg("A move cannot be earlier than the one before it.")))
        state = self.game.at_time(self.state, time)
        if refusal := self.game.refusal(state, seat, move):
            raise IllegalMoveError(refusal)
        draws = Draws(self.source, self._drawn)
        state = self.game.apply(state, seat, move, draws)
        self.log.append(Event(seat, move, time, self._keep(draws), tuple(draws.rolled), state))
        self._undone.clear()

    @property
    def undoable(self) -> list[Event[State]]:
        """The moves since the last roll, newest first. Going further back would let players fish for luck."""
        events = []
        for event in reversed(self.log):
            if event.draws or self.game.info.timed or self.game.is_secret(event.move):
                break
            events.append(event)
        return events

    @property
    def redoable(self) -> list[Event[State]]:
        """The moves that were undone, next first."""
        return self._undone[::-1]

    def undo(self) -> None:
        if not self.undoable:
            raise IllegalMoveError(Refusal(msg("A roll cannot be taken back.")))
        self._undone.append(self.log.pop())

    def redo(self) -> None:
        if not self._undone:
            raise IllegalMoveError(Refusal(msg("There is nothing to redo.")))
        self.log.append(self._undone.pop())

    def until(self, moves: int) -> "Match[State]":
        """A separate match, as this one stood after so many moves."""
        earlier = copy(self)
        earlier.log, earlier._undone = self.log[:moves], []
        earlier.times_rolled = self.times_rolled - Counter(
            die for event in self.log[moves:] for die in event.rolled
        )
        earlier._drawn = self._drawn - sum(len(event.draws) for event in self.log[moves:])
        return earlier

    def with_new_dice(self, seed: int, players: Sequence[Player]) -> "Match[State]":
        """A separate match that goes on from here, perhaps with others in its seats."""
        fork = self.until(len(self.log))
        fork.seed, fork.source, fork.players = seed, seeded(seed), tuple(players)
        return fork

    def _keep(self, draws: Draws) -> tuple[int, ...]:
        self._drawn += len(draws.numbers)
        self.times_rolled.update(draws.rolled)
        return tuple(draws.numbers)
