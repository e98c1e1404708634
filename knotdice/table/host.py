"""Who is in charge of a match on the table."""

from collections.abc import Callable, Sequence
from typing import Any

from knotdice.core.messages import Text
from knotdice.engine.game import Refusal
from knotdice.engine.help import Help
from knotdice.engine.moves import Move
from knotdice.engine.sketch import Sketch
from knotdice.stage.layout import Layout
from knotdice.stage.space import Ray, Rect
from knotdice.table import panels
from knotdice.table.panels import Foot, Heading, Prompt
from knotdice.ui.controls import Action, Choice
from knotdice.ui.key_bar import Bar
from knotdice.ui.painter import Column, Painter


class Host:
    """The part that is in charge of a match: play, a lesson or a replay. This one only lets it be seen."""

    banner_height: float = panels.BANNER_HEIGHT
    extra_room: float = 0.0  # Above the bar of keys.
    is_real_game = False  # It is saved, and what players write in it is kept.
    is_replay = False  # It shows a match that is kept elsewhere, so nothing can be added to it.
    keeps_score = True
    shows_card = True  # The result takes the side panel's place.
    is_halted = False  # Nobody is to move, whatever the rules say.
    lists_moves = True
    foretells = True  # The table may show what a move would score before it is made.
    is_scripted = False  # It says which moves are wanted, so the table readies no turn and warns of none.

    @property
    def ahead(self) -> Sketch[Any] | None:
        """Moves to come, which the table shows faintly."""
        return None

    @property
    def advises_a_line(self) -> bool:
        """What is `ahead` is advice, and not the players' own sketch."""
        return self.ahead is not None

    @property
    def mover(self) -> int | None:
        """The seat whose move it is about, for a game in which several may act."""
        return None

    def help_for(self, seat: int) -> Help:
        """How much the table shows while this seat is to move."""
        return Help.LEARNER

    def takes_input(self, seat: int) -> bool:
        """A person at the table moves for this seat."""
        return False

    def objection(self, move: Move) -> Refusal | None:
        """Why a legal move is not wanted."""
        return None

    def takes_over(self, move: Move) -> bool:
        """It sees to this legal move itself, in place of the table."""
        return False

    def reaching_for(self, die: int) -> Callable[[], None] | None:
        """What a click does on a die in the hand of someone who is not to move."""
        return None

    def as_offered(self, action: Action) -> Action:
        """One of the game's own, as this host labels it and shows it in the bar."""
        return action

    def heading(self, usual: Heading) -> Heading:
        return usual

    def prompt(self, usual: Prompt) -> Prompt:
        return usual

    def bar(self, usual: Bar) -> Bar:
        """The game's places in the bar of keys, with places for the host's own actions."""
        return usual

    def actions(self) -> list[Action]:
        return []

    def pause_choices(self) -> list[Choice]:
        return []

    def pause_note(self) -> Text:
        return ""

    def records(self, amount: Callable[[int], Text] | None) -> Sequence[Text]:
        """Those that the match has just set. `amount` puts a score into words, if the game has scores."""
        return []

    def decorate(self, layout: Layout) -> None:
        pass

    def paint_status(self, ui: Painter, column: Column) -> bool:
        """True if it takes the place of the game's own panel."""
        return False

    def foot(self, ui: Painter) -> Foot | None:
        """What it adds under the game's panel, or under the result."""
        return None

    def paint(self, ui: Painter, key_bar: Rect) -> None:
        """Anything of its own, in its `extra_room` above the bar's top row."""

    def on_enter(self) -> None:
        pass

    def on_leave(self) -> None:
        pass

    def on_change(self) -> None:
        """The match has changed."""

    def on_still(self) -> None:
        """The table has caught up with the match."""

    def on_click(self, ray: Ray, button: str) -> bool:
        """The table has been clicked. True keeps that from the tools."""
        return False

    def give_way(self) -> None:
        """The players turn to something that belongs to the game itself, such as its pause menu."""

    def unrank(self) -> None:
        """The match is to count in no score."""

    def save(self) -> None:
        pass
