"""Who is in charge of a match on the table."""

from typing import TYPE_CHECKING, Any

from knotdice.render.layout import Layout
from knotdice.rules.game import Refusal
from knotdice.rules.moves import Move
from knotdice.scenes import panels
from knotdice.scenes.dialogs import Choice
from knotdice.scenes.panels import Prompt
from knotdice.ui.controls import Action
from knotdice.ui.painter import Column, Painter

if TYPE_CHECKING:
    from knotdice.scenes.game_scene import GameScene


class Host:
    """Players, a lesson and a replay each have a host. This one only lets the match be looked at."""

    banner_height: float = panels.BANNER_HEIGHT
    extra_room: float = 0.0  # Above the bar of keys.
    is_real_game = False  # It is saved, and what players write in it is kept.
    keeps_score = True
    scene: "GameScene[Any]"

    def takes_input(self, seat: int) -> bool:
        return False

    def objection(self, move: Move) -> Refusal | None:
        return None

    def prompt(self, usual: Prompt) -> Prompt:
        return usual

    def actions(self) -> list[Action]:
        return []

    def pause_choices(self) -> list[Choice]:
        return []

    def pause_note(self) -> str:
        return ""

    def decorate(self, layout: Layout) -> None:
        pass

    def paint_status(self, ui: Painter, column: Column) -> bool:
        """True if it takes the place of the game's own panel."""
        return False

    def paint(self, ui: Painter) -> None:
        pass

    def on_enter(self) -> None:
        pass

    def on_leave(self) -> None:
        pass

    def on_change(self) -> None:
        """The match has changed."""

    def on_still(self) -> None:
        """The table has caught up with the match."""

    def save(self) -> None:
        pass
