"""What every game provides. Rules are pure: states are immutable, and chance and time are handed in."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import ClassVar, Generic, Protocol, Self, TypeVar

from knotdice.core.board import Cell
from knotdice.core.cube import SET_SIZE, Die
from knotdice.core.errors import SetupError
from knotdice.core.faces import Side
from knotdice.core.messages import Message, Text, all_of, msg, msg_n, one_of
from knotdice.core.words import quoted
from knotdice.engine.moves import Move
from knotdice.engine.options import TWO_SETS, Option, Variant

State = TypeVar("State")


class Chance(Protocol):
    """The source of a move's luck."""

    def roll(self, die: Die) -> Die:
        """The same die in a random orientation."""

    def below(self, limit: int) -> int:
        """A random number from 0 up to, but not including, the limit."""


@dataclass(frozen=True, slots=True)
class Refusal:
    """The reason why a move is not allowed, and which sides of which cell are at fault."""

    reason: Text
    cell: Cell | None = None
    sides: tuple[Side, ...] = ()


@dataclass(frozen=True, slots=True)
class Outcome:
    """The result of a game. Each game names its own reasons, and `Game.explain` puts one into words."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]
    reason: Enum
    tiebreaks: tuple[int, ...] = ()  # For each seat, what decides between equal scores, if anything does.

    @property
    def places(self) -> tuple[int, ...]:
        return places_of(self.scores, self.winners, self.tiebreaks)


def places_of(scores: Sequence[int], winners: Collection[int], tiebreaks: tuple[int, ...]) -> tuple[int, ...]:
    """Each seat's place, from 1. Those whom nothing parts share one."""
    finishes = [(seat in winners, score, tiebreaks[seat : seat + 1]) for seat, score in enumerate(scores)]
    return tuple(1 + sum(other > own for other in finishes) for own in finishes)


@dataclass(frozen=True, slots=True)
class GameInfo:
    """The facts of a game that hold for every match of it: its name, its seats and its options."""

    id: str
    name: str
    players: tuple[int, ...]
    options: tuple[Option, ...] = ()
    two_sets_from: int | None = None  # This many players, or more, bring in a second set.
    timed: bool = False
    cooperative: bool = False  # An outcome with no winner is then a loss for all, and not a draw.
    has_tiebreaks: bool = False

    def needs_two_sets(self, players: int) -> bool:
        return self.two_sets_from is not None and players >= self.two_sets_from

    def check_players(self, players: int) -> None:
        if players not in self.players:
            raise SetupError(
                msg_n(
                    "{game} is for {counts} player, not {asked}",
                    "{game} is for {counts} players, not {asked}",
                    self.players[-1],
                    game=self.name,
                    counts=one_of(self.players),
                    asked=players,
                )
            )

    def variants(self, players: int) -> list[Variant]:
        return [variant for option in self.options for variant in option.variants(players)]

    def read_options(self, texts: Iterable[str], players: int) -> list[Variant]:
        self.check_players(players)
        chosen, known = set(texts), {str(variant): variant for variant in self.variants(players)}
        if TWO_SETS in self.options and "sets=2" not in chosen and not self.needs_two_sets(players):
            chosen.discard("sets=1")
        if unknown := sorted(chosen.difference(known)):
            listed = [text for option in self.options for text in option.listed(players)]
            raise SetupError(self._no_such_option(quoted(unknown[0]), players, listed))
        return [known[text] for text in chosen]

    def _no_such_option(self, option: str, players: int, known: Sequence[str]) -> Message:
        if known:
            return msg(
                "{game} for {players} has no option {option}; it has {known}",
                game=self.name,
                players=players,
                option=option,
                known=all_of(known),
            )
        return msg(
            "{game} for {players} has no option {option}; it has none",
            game=self.name,
            players=players,
            option=option,
        )


class Game(ABC, Generic[State]):
    """One game's rules for a number of players and a choice of options. Seats count from 0.

    A game fills in the abstract hooks. Each is a pure function of its arguments, and may assume that a state
    came from `start` or `apply`. Callers use `active`, `moves` and `refusal`, which guard the private three.
    """

    info: ClassVar[GameInfo]
    move_kinds: ClassVar[tuple[type[Move], ...]]

    def __init__(self, players: int, options: Iterable[Variant] = (), first: int = 0) -> None:
        """The options must be among those that `info` offers to so many players."""
        info = self.info
        info.check_players(players)
        if not 0 <= first < players:
            raise SetupError(msg("the player who starts must be in one of the {seats} seats", seats=players))
        self.players = players
        self.options = frozenset(
            (*options, *(TWO_SETS.variants(players) if info.needs_two_sets(players) else ()))
        )
        self.first = first
        self._in_use = {variant.option.name for variant in self.options}

    @classmethod
    def read(cls, players: int, options: Iterable[str] = (), first: int = 0) -> Self:
        """The game whose options are written so."""
        return cls(players, cls.info.read_options(options, players), first)

    def has(self, option: Option) -> bool:
        return option.name in self._in_use

    @property
    def dice_count(self) -> int:
        return SET_SIZE * (2 if self.has(TWO_SETS) else 1)

    def seats_from(self, seat: int) -> list[int]:
        """Every seat, clockwise, starting with this one."""
        seat %= self.players
        return [*range(seat, self.players), *range(seat)]

    @abstractmethod
    def start(self, chance: Chance) -> State:
        """The state before the first move. It must be hashable, and take all its luck from `chance`."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """None until the game is over, and then a score for every seat. It is asked often, so be quick."""

    @abstractmethod
    def explain(self, state: State, outcome: Outcome) -> Text:
        """A sentence or two on why the game ended. May assume that the outcome is this state's."""

    @abstractmethod
    def apply(self, state: State, seat: int, move: Move, chance: Chance) -> State:
        """The state after a move. May assume that `refusal` allows it, and must not change the old state.

        Records hold what is drawn from `chance` in order, so a move must always draw the same way.
        """

    @abstractmethod
    def dice(self, state: State) -> Iterable[Die]:
        """Each of the `dice_count` dice exactly once, wherever it is, in an order that the state fixes."""

    @abstractmethod
    def _to_act(self, state: State) -> Iterable[int]:
        """The seats that may act: at least one. May assume that the game is not over."""

    @abstractmethod
    def _moves(self, state: State, seat: int) -> Iterable[Move]:
        """Every move that `_refusal` allows, but for concessions, each once and in an order that repeats.

        May assume that the seat is to act. In a game of turns there must be at least one.
        """

    @abstractmethod
    def _refusal(self, state: State, seat: int, move: Move) -> Refusal | None:
        """Why not, as a sentence for the player, or None if the move is legal.

        May assume that the seat is to act and that the move is of `move_kinds`. Its fields come from files,
        so they may hold any value of their types, and this must not raise.
        """

    def at_time(self, state: State, milliseconds: int) -> State:
        """The state when the clock reads this, which is never before the last move. Only races change."""
        return state

    def seen_by(self, state: State, seat: int) -> State:
        """The state with other players' secrets taken out. This seat's legal moves must stay the same."""
        return state

    def is_secret(self, move: Move) -> bool:
        """Such a move is not shown as it is made, and cannot be taken back."""
        return False

    def concessions(self, state: State, seat: int) -> list[Move]:
        """Legal ways to stop, such as resigning, which are kept out of `moves` so that no bot plays them."""
        return []

    def is_between_rounds(self, state: State) -> bool:
        """A page or a round is done, and the next has not begun. May assume that the game is not over."""
        return False

    def handed_to(self, state: State, seat: int) -> State | None:
        """For a sketch: the state with this seat to move, and no roll due that it could do without.

        None if the seat may not move out of turn. May assume that the game is not over.
        """
        return state if seat in self._to_act(state) else None

    def holder(self, state: State, die: int) -> int | None:
        """The seat that has this die in its hand, in a game where a sketch may take dice from any."""
        return None

    def active(self, state: State) -> frozenset[int]:
        """The seats that may act now."""
        return frozenset(() if self.outcome(state) else self._to_act(state))

    def moves(self, state: State, seat: int) -> list[Move]:
        """The legal moves, in a new list, which is empty for a seat that may not act."""
        return list(self._moves(state, seat)) if seat in self.active(state) else []

    def refusal(self, state: State, seat: int, move: Move) -> Refusal | None:
        """Why any move by any seat is not allowed, or None if it is."""
        if self.outcome(state):
            return Refusal(msg("The game is over."))
        if seat not in self._to_act(state):
            return Refusal(msg("It is not that player's turn."))
        if type(move) not in self.move_kinds:
            return Refusal(msg("{game} has no such move.", game=self.info.name))
        return self._refusal(state, seat, move)
