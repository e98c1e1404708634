"""What the app shows: one scene, which owns the table, and any dialogs on top of it."""

from knotdice.core.messages import Text
from knotdice.engine.clock import Clock
from knotdice.engine.match import Player
from knotdice.stage.layout import Layout
from knotdice.stage.space import Ray, Rect
from knotdice.ui.bindings.in_force import GAMES_GROUP
from knotdice.ui.controls import Action, Controls, Writer
from knotdice.ui.painter import Painter
from knotdice.ui.text.editing import TextBuffer


class Screen:
    """A scene or a dialog: something that paints itself and has actions."""

    def __init__(self) -> None:
        self.controls = Controls()

    @property
    def has_menu_keys(self) -> bool:
        """Arrows and Tab move a focus, and Enter presses what has it."""
        return True

    @property
    def text_buffer(self) -> TextBuffer | None:
        """The text that is being typed into, if any is."""
        focused = self.controls.focused if self.has_menu_keys else None
        return focused.buffer if focused else None

    @property
    def writer(self) -> Writer | None:
        """With one, every letter is written. Without one, every letter is a command."""
        return None

    def paint(self, ui: Painter) -> None:
        pass

    def actions(self) -> list[Action]:
        return []

    @property
    def is_settled(self) -> bool:
        """Its words are not about to change, and so may be read aloud."""
        return True

    @property
    def awaits_player(self) -> bool:
        """No move is about to make itself, so the voice may name a key to press."""
        return True

    def aims_in_words(self) -> dict[str, list[Text]]:
        """For the voice, by topic: what is picked and where it is aimed. Each part is said as it changes."""
        return {}

    def on_leave(self) -> None:
        """The scene is going, with any dialogs on it, or the program is."""

    def on_all_saved(self) -> None:
        """The keeper has at last written what it could not."""

    def on_hands_elsewhere(self) -> None:
        """A mouse button has gone down, wherever it points, or the window has lost the focus."""

    def catch_key(self, key: str, position: str) -> bool:
        """A press, before it means anything. True if it is used up."""
        return False

    def on_raw_key(self, position: str, down: bool) -> bool:
        """A key by its place on the keyboard, or a gamepad's button as in `pad0:a`. True if it is used up."""
        return False


class Scene(Screen):
    """A screen that owns the table. Its clock stops while a dialog is open."""

    def __init__(self) -> None:
        super().__init__()
        self.clock = Clock()
        self.awaits_stage = False
        self.moves_made = 0  # A double-click or a held key never makes two.

    @property
    def players(self) -> tuple[Player, ...]:
        """Whose colours the seats' emblems take."""
        return ()

    @property
    def fears_double_tap(self) -> bool:
        """The key that has just made a move would do harm if it came again. Elsewhere keys may run ahead."""
        return False

    @property
    def key_group(self) -> str:
        """The page of the dialog of keys that has its own keys."""
        return GAMES_GROUP

    def claims(self, key: str) -> bool:
        """The key types, or is someone's own, so no action can have it just now."""
        return False

    def news(self) -> list[Text]:
        """For the voice: what has happened since this was last asked."""
        return []

    def table_in_words(self) -> list[Text]:
        return []

    def layout(self) -> Layout:
        return Layout()

    def viewport(self, width: float, height: float) -> Rect:
        """The part of the window that panels leave for the table."""
        return Rect(0, 0, width, height)

    def paint_on_table(self, ui: Painter) -> None:
        """What follows the table, under the panels. It is painted again whenever the camera moves."""

    def on_enter(self) -> None:
        pass

    def save_work(self) -> None:
        """Give the keeper anything that it has not been given as it was made."""

    def on_still(self) -> None:
        """Everything has arrived, after `awaits_stage` was set."""

    def on_hurry(self) -> None:
        """A key or a click has come, and is not to be kept waiting."""

    def on_interrupt(self) -> None:
        """The window has lost the focus or been minimised."""

    def on_point(self, ray: Ray) -> None:
        pass

    def on_hover(self, control_id: str) -> None:
        """The pointer has moved over this control, or over none."""

    def on_key(self, action: Action) -> None:
        """A key is about to run this action."""

    def on_point_away(self) -> None:
        """The pointer is over a panel."""

    def on_aim(self, ray: Ray) -> bool:
        """A press, where a move takes two. True if it only showed a move, which the next will make."""
        return False

    def on_press(self, ray: Ray) -> bool:
        """True if the scene takes hold of something, so that dragging is not the camera's."""
        return False

    def on_tap(self, ray: Ray) -> None:
        """What was taken hold of has been let go with no drag."""

    def on_drag(self, ray: Ray) -> None:
        pass

    def on_drop(self, ray: Ray | None) -> None:
        """The end of a drag. There is no ray if it ended off the table."""

    def on_click(self, ray: Ray, button: str) -> None:
        pass

    def on_wheel(self, ray: Ray, steps: float) -> bool:
        return False
