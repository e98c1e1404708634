"""What the menu knows of a game. It imports no rules, so that the menu does not wait for them."""

from collections.abc import Callable
from enum import Enum, IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from knotdice.core.messages import Text, msg_in

if TYPE_CHECKING:
    from knotdice.stage.world import World
    from knotdice.store.keeper import Keeper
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


class SideMode(NamedTuple):
    """Another way to play a game, with a screen of its own and a button on the menu."""

    id: str
    label: Text
    screen: Callable[["Shell", "Router", "World", Path, "Keeper"], "Scene"]  # The path is the home folder.


class MenuCard(NamedTuple):
    """The facts that the menu and the set-up give of a game."""

    folder: str  # The package that has its spec.
    id: str
    name: str
    players: tuple[int, ...]
    genre: Genre
    minutes: int | None  # None if it has no limit.
    complexity: Complexity
    pitch: Text
    pictured: Moment
    starter: Text | None = ""  # Who starts by custom. None where all start together.
    first_for: tuple[int, ...] = ()  # The numbers of people to whom the first lesson suggests it.
    has_computers: bool = True  # Otherwise they only stand in for people, in simulations.
    side_modes: tuple[SideMode, ...] = ()
    weekly: Text = ""  # The name of its deal of the week, for one player, if it has one.
