"""Where a screen can ask to go. It never imports the screen that it leads to."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from knotdice.core.build import Build
from knotdice.core.messages import Text
from knotdice.engine.match import Match
from knotdice.stage.layout import Layout
from knotdice.store.roster import Roster
from knotdice.store.saves import SaveSlot
from knotdice.ui.controls import Choice
from knotdice.ui.screen import Scene

if TYPE_CHECKING:
    from knotdice.bots.questions import Hint


class Router(Protocol):
    """The ways from one screen to another."""

    roster: Roster  # The remembered players, who go from screen to screen.

    def to_menu(self) -> None: ...

    def suggest_a_game(self, ask_which_help: Callable[[Callable[[], None]], None]) -> None:
        """For those who are there. Unless they go on to its lesson, that question comes first."""

    def ask_who_is_here(self) -> None: ...

    def show_cup(self, cup_id: str = "") -> None:
        """With no id, the one under way or else a new one. One that is over shows its podium."""

    def set_up(self, game_id: str, people: int = 0) -> None:
        """For so many people, or else for those who are here. Computer players fill any other seats."""

    def show_the_week(self, game_id: str) -> None: ...

    def side_mode(self, mode_id: str) -> None: ...

    def play(self, match: Match[Any], slot: SaveSlot | None = None) -> None:
        """With no slot given, it is saved as a new game."""

    def play_on(self, match: Match[Any], way_back: Text, advice: "Hint | None") -> None:
        """Play a match that was forked from a replay, unranked. `way_back` labels the return to it."""

    def watch(self, match: Match[Any], back: Scene | None = None) -> None:
        """`back` is the scene that the replay offers to return to."""

    def review(self, match: Match[Any], back: Scene | None = None) -> None:
        """A replay that shows where a finished match turned."""

    def learn(self, lesson_id: str, then: str = "", back: Choice | None = None) -> None:
        """`then` is the game that it is a step towards."""

    def teach(self, game_id: str, back: Choice | None = None) -> None:
        """The game's lesson, or first any that leads to it and has not been done.

        The last of them leads `back`, or else to the game's set-up.
        """

    def workbench(self, build: Build | None = None, doubts: Sequence[Text] = ()) -> None:
        """The doubts are about how the build's file was read."""

    def explore(self, build: Build, upright: bool, way_back: Text = "", is_solid: bool = False) -> None:
        """Open the workbench, with a way back to the present scene."""

    def export(self, layout: Layout, name: str, title: Text, caption: Text = "") -> None:
        """Offer to export the knot on a table. With a caption, its picture is of the whole table."""

    def puzzle_book(self) -> None: ...

    def make_puzzle(self, build: Build) -> None:
        """Offer to turn a build into a puzzle, over the present scene."""

    def back_to(self, scene: Scene) -> None: ...

    def show_rules(self, page: str) -> None: ...

    def show_settings(self) -> None: ...

    def show_keys(self, group: str = "") -> None:
        """The dialog that changes them, at that group's page."""

    def show_saved_games(self, on_change: Callable[[], None]) -> None: ...

    def show_drills(self) -> None:
        """The saved games, at the page of mistakes to drill."""

    def show_players(self) -> None: ...

    def show_scores(self) -> None: ...

    def quit(self) -> None:
        """It asks first if any work cannot be saved."""
