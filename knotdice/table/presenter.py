"""A game's part in the table scene: which picture and tools it uses, and what it says."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple

from knotdice.core.messages import Text, msg
from knotdice.engine.game import Game, State
from knotdice.engine.match import Match
from knotdice.engine.moves import Move
from knotdice.engine.notes import SeatSetup
from knotdice.engine.options import Option, Variant
from knotdice.engine.sketch import Line
from knotdice.stage.layout import Layout
from knotdice.stage.space import Rect
from knotdice.store.history.index import History
from knotdice.table.endings.ending import Ending
from knotdice.table.history.move_list import MoveList
from knotdice.table.history.narrator import Narrator
from knotdice.table.panels import Prompt
from knotdice.table.picture import Picture
from knotdice.table.table import Table
from knotdice.table.tools.tool import Tool
from knotdice.ui.bindings.in_force import GAMES_GROUP
from knotdice.ui.controls import Action, Choice, Writer
from knotdice.ui.input.keymap import USUAL_KEYS
from knotdice.ui.painter import Column, Painter
from knotdice.ui.shell import Shell


class Query(NamedTuple):
    """A question for a person, before a move that they may regret."""

    title: Text
    text: Text
    no: Text
    yes: Text
    line: Line = ()  # How it would go wrong, starting with that move.


class Presenter(ABC, Generic[State]):
    """A game's picture, tools and words at the table. A game of turns starts from `TurnPresenter`."""

    ending: ClassVar[type[Ending[Any]]] = Ending
    narrator: ClassVar[type[Narrator[Any]]] = Narrator
    keymap = USUAL_KEYS
    key_group = GAMES_GROUP

    def __init__(self, table: Table[State]) -> None:
        self.table = table
        self.game = table.match.game
        self.moves = MoveList(table, self.narrator, lambda: table.world.stage.cut(table.layout()))

    @property
    def state(self) -> State:
        return self.table.state

    @property
    @abstractmethod
    def picture(self) -> Picture[State]:
        """The game's picture of the match, as the players have chosen to look at it just now."""

    @property
    def fitted_picture(self) -> Picture[State]:
        """With its trays laid out for the shape of the window."""
        return self.picture

    @property
    @abstractmethod
    def tools(self) -> Sequence[Tool]:
        """Those in use now. Input goes to them in this order, until one takes it."""

    @abstractmethod
    def actions(self) -> list[Action]: ...

    @abstractmethod
    def viewport(self, width: float, height: float) -> Rect:
        """The part of the window that its panels leave for the table."""

    @abstractmethod
    def paint(self, ui: Painter) -> Rect:
        """Paint the panels, and give the top row of the bar of keys."""

    def paint_on_table(self, ui: Painter) -> None:
        """Anything that it writes on the table itself, and so paints again as the camera moves."""

    @property
    def seat(self) -> int:
        """Who is to move. When several may, they take the keyboard in the order of their seats."""
        return min(self.game.active(self.state), default=0)

    @property
    def movers(self) -> Sequence[int]:
        """Those who need not wait for one another just now."""
        return (self.seat,)

    @property
    def is_busy(self) -> bool:
        """The players are reading or writing, and no move is made for them meanwhile."""
        return False

    @property
    def is_typing(self) -> bool:
        """The keys belong to a text field."""
        return False

    @property
    def writer(self) -> Writer | None:
        """What takes the letters, in a game where they are not commands."""
        return None

    @property
    def may_show_result(self) -> bool:
        return True

    @property
    def marks_moves(self) -> bool:
        """The last move is marked, and earlier ones can be looked at."""
        return True

    @property
    def shows_card(self) -> bool:
        """The result is what the players are looking at, and not some earlier part of the game."""
        return self.table.ceremony is not None and not self.is_busy

    def reset(self) -> None:
        """Forget the selection, because the match has changed."""
        for tool in self.tools:
            tool.reset()

    def decorate(self, layout: Layout) -> None:
        """Add to the layout, after the tools have."""

    def beats(self, before: State, seat: int, move: Move) -> list[Layout]:
        return self.fitted_picture.beats(before, seat, move)

    def query(self, move: Move) -> Query | None:
        """May assume that the move is legal."""
        return None

    def merit(self, move: Move) -> float:
        """How good a legal move is, beside its die's other turns there. A Learner gets the best ready."""
        return 0

    def may_repeat(self, move: Move) -> bool:
        """A double-click or a held key may follow this move, which has just been made, with another."""
        return False

    def forced_move(self, state: State, seat: int) -> Move | None:
        """A person's move that makes itself after a pause, since there is nothing to decide."""
        return None

    def reading_time(self, forced: Move) -> float:
        """The seconds that are added to that pause, for words that explain it."""
        return 0

    def play_actions(self) -> list[Action]:
        """The keys that make or aim a move, for when a person is to move."""
        return []

    def pause_choices(self) -> list[Choice]:
        return []

    def caption(self) -> Text:
        """What the players wrote for the latest move."""
        return ""

    def for_export(self, layout: Layout) -> tuple[Layout, Text, Text]:
        """What a saved picture shows, with its title and its caption."""
        match = self.table.match
        caption = msg("{headline}. {how}", headline=match.game.info.name, how=match.ending)
        return layout, self.ending(match).headline(), caption

    def aim_in_words(self) -> list[Text]:
        """For the voice: whatever is aimed that no tool's `aiming` gives."""
        return []

    def table_in_words(self) -> list[Text]:
        """For the voice, where the picture's boards and trays would not describe the table."""
        return []

    def next_setups(self) -> tuple[SeatSetup, ...]:
        """For when the same people play again."""
        return self.table.match.setups

    def play_again(self, begin: Callable[[Game[State]], None]) -> None:
        """Begin a rematch, perhaps after a question and by other rules."""
        begin(self.game)

    def game_over(self) -> Prompt:
        """It says how. Who won is on the card, if that is on show."""
        ceremony, host = self.table.ceremony, self.table.host
        if not ceremony:
            return Prompt(msg("The last move"), "")
        has_card = self.shows_card and host.keeps_score and host.shows_card
        return Prompt("" if has_card else ceremony.ending.headline(), self.table.match.ending)

    def on_enter(self) -> None:
        """The scene has come on show, perhaps not for the first time."""

    def save_work(self) -> None:
        """Save what the host has not been told of. It is asked on pausing, leaving and quitting."""

    def on_played(self, move: Move) -> None:
        """A move has been made afresh, and not by a redo or a replay."""

    def on_still(self) -> None:
        """The dice have caught up with the match."""

    def on_result_shown(self) -> None:
        """The score has been counted."""

    def on_help_change(self) -> None:
        """Someone's level of help has been changed."""

    def on_interrupt(self) -> None:
        """The window has lost the focus."""


class SeatChoices:
    """The choices that a game offers each person at set-up, besides a name. Most offer none."""

    has_controls = False

    def __init__(self, shell: Shell, rules: type[Game[Any]], history: History | None = None) -> None:
        """The history is for a screen that paints the options."""
        self.shell, self.rules = shell, rules

    def paint_controls(self, ui: Painter, row: Rect, seat: int) -> None:
        """One person's, if the game has any to choose."""

    def paint_options(self, ui: Painter, column: Column, match: Match[Any]) -> None:
        """Those that are worked out for the match that would be played without them."""

    def has(self, option: Option) -> bool:
        """It is one of those, and is switched on."""
        return False

    def options(self, match: Match[Any]) -> set[Variant]:
        return set()

    def when_ready(self, start: Callable[[], None]) -> None:
        """Calls it once the options are known."""
        start()

    def start_from(self, wishes: Mapping[int, SeatSetup]) -> None:
        """Give the people in these seats what they are used to, as far as this game allows."""

    def check(self, people: Sequence[int]) -> None:
        """Raise SetupError if the choices of the people in these seats do not go together."""

    def setups(self, people: Sequence[int], seats: int) -> tuple[SeatSetup, ...]:
        """For each seat, with the choices of the people in these."""
        return (SeatSetup(),) * seats


class SceneParts(NamedTuple):
    """The parts of a game that need the interface. Its spec loads them when they are first wanted."""

    picture: Callable[[Match[Any]], Picture[Any]]
    presenter: Callable[[Table[Any]], Presenter[Any]]
    seat_choices: type[SeatChoices] = SeatChoices
