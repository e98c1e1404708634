"""One spec says all about a game. Importing one loads its rules, and nothing that draws."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from knotdice.bots.players import BOTS
from knotdice.bots.questions import Strategy
from knotdice.bots.simulate import MOVE_CAP, Summary, play_out, simulate
from knotdice.core.messages import Message, Text, msg_in
from knotdice.engine.game import Game, GameInfo
from knotdice.engine.kinds import RIVALS
from knotdice.engine.match import Match, Player, named_apart
from knotdice.store.scores import ScoreTable
from knotdice.store.summary import GameStats
from knotdice.table.lesson import Lesson

if TYPE_CHECKING:
    from knotdice.stage.world import World
    from knotdice.store.keeper import Keeper
    from knotdice.table.presenter import SceneParts
    from knotdice.ui.bindings.group import KeyGroup
    from knotdice.ui.router import Router
    from knotdice.ui.screen import Scene
    from knotdice.ui.shell import Shell


class Complexity(IntEnum):
    """The weight of a game's rules."""

    LOW = 1
    MEDIUM = 2
    HIGH = 3


class Genre(Enum):
    """The sort of game that a card says it is. The name is its id, and the value is its label."""

    TEAM = msg_in("a sort of game", "Team")
    RACE = msg_in("a sort of game", "Race")
    DUEL = msg_in("a sort of game", "Duel")
    LUCK = msg_in("a sort of game", "Luck")
    STORY = msg_in("a sort of game", "Story")
    TACTICS = msg_in("a sort of game", "Tactics")


class Moment(NamedTuple):
    """A point in a game between computer players."""

    players: int
    seed: int
    moves: int


class MenuCard(NamedTuple):
    """The facts that the menu and the set-up give of a game."""

    genre: Genre
    minutes: int | None  # None if it has no limit.
    complexity: Complexity
    pitch: Text
    pictured: Moment
    starter: Text | None = ""  # Who starts by custom. None where all start together.
    first_for: tuple[int, ...] = ()  # The numbers of people to whom the first lesson suggests it.


class LibraryEntry(NamedTuple):
    """The library's words for a finished game that it keeps."""

    name: Message  # As in "Finish a Book".
    visit: Message  # The button that opens it.
    parts: Callable[[int], Message]  # As in "3 pages".


class SideMode(NamedTuple):
    """Another way to play a game, with a screen of its own and a button on the menu."""

    id: str
    label: Text
    screen: Callable[["Shell", "Router", "World", Path, "Keeper"], "Scene"]  # The path is the home folder.


@dataclass(frozen=True, kw_only=True)
class GameSpec:
    """All that the program knows of one game."""

    rules: type[Game[Any]]
    card: MenuCard
    lesson: Lesson
    parts: Callable[[], "SceneParts"]  # It imports the scene, which the command line has no use for.
    strategy: Strategy = field(default_factory=Strategy)
    runner: Callable[..., float] | None = None  # In place of `play_out`, for a game that is not one of turns.
    has_computers: bool = True  # Otherwise they only stand in for people, in simulations.
    computers: tuple[str, ...] = (*RIVALS, *BOTS)  # The kinds of computer player.
    line_up: tuple[str, ...] = RIVALS  # Those that set-up offers, from the weakest.
    unwon_unit: Callable[[int], Message] | None = None  # Where nobody wins, a score as in "3 parts".
    stats: Callable[[Match[Any]], GameStats] = lambda match: GameStats()
    library_entry: LibraryEntry | None = None
    score_tables: tuple[ScoreTable, ...] = ()
    own_keys: Callable[[], "KeyGroup"] | None = None  # It imports a page for the dialog of keys.
    side_modes: tuple[SideMode, ...] = ()
    weekly: Text = ""  # The name of its deal of the week, for one player, if it has one.

    @property
    def info(self) -> GameInfo:
        return self.rules.info

    def new_match(self, kinds: Sequence[str], seed: int, options: Sequence[str] = ()) -> Match[Any]:
        players = named_apart(Player.unnamed(kind, seat) for seat, kind in enumerate(kinds))
        return Match(self.rules.read(len(kinds), options), players, seed)

    def play_out(self, match: Match[Any], cap: int | None = None) -> float:
        """Let computer players play to the end or to a cap. Returns the seconds of the slowest choice."""
        if self.runner:
            return self.runner(match) if cap is None else self.runner(match, cap)
        return play_out(match, self.strategy.evaluator, MOVE_CAP if cap is None else cap)

    def simulate(
        self,
        kinds: Sequence[str],
        games: int,
        seed: int,
        options: Sequence[str] = (),
        each_game: Callable[[int, Match[Any]], None] = lambda number, match: None,
    ) -> Summary:
        return simulate(self.rules.read(len(kinds), options), self.play_out, kinds, games, seed, each_game)
