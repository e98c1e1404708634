"""What the games and the workbench share: the pause menu, the rules, the camera's keys and their buttons."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from knotdice.stage.camera import Camera
from knotdice.table import panels
from knotdice.table.panels import Heading
from knotdice.ui import theme
from knotdice.ui.controls import Action, Choice
from knotdice.ui.dialogs import AllActions, Choices
from knotdice.ui.input.camera_keys import camera_actions
from knotdice.ui.painter import Column, Painter
from knotdice.ui.router import Router
from knotdice.ui.screen import Scene
from knotdice.ui.shell import Shell

_GESTURES = (
    "Mouse: drag the table to orbit, Shift-drag or middle-drag to pan, scroll to zoom, and right-click "
    "to turn a die. Trackpad: scroll sideways to orbit, and Shift-scroll to pan. Gamepad: A confirms, "
    "X turns, Y rolls, the shoulders choose a die, and Back opens this list."
)


class TableMenus:
    def __init__(
        self,
        shell: Shell,
        router: Router,
        camera: Camera,
        scene: Scene,
        heading: Heading,
        pause: Callable[[], None],
    ) -> None:
        """`pause` is the scene's own way to pause, which ends in `show_pause`."""
        self.heading, self.open_pause = heading, pause
        self.rules = Action(
            ("h", "f1"), "Rules", partial(router.show_rules, heading.rules_page), in_bar=False
        )
        self.pause = Action(("escape",), "Pause", pause, in_bar=False)
        self._shell, self._router, self._camera, self._scene = shell, router, camera, scene

    def show_pause(self, own_choices: Sequence[Choice], note: str = "") -> None:
        choices = [
            Choice("resume", "Resume"),
            *own_choices,
            Choice("rules", "Rules", self.rules.run),
            Choice("actions", "Keys and actions", self._show_actions),
            Choice("settings", "Settings", self._router.show_settings),
            Choice("menu", "Main menu", self._router.to_menu),
            Choice("quit", "Quit", self._router.quit),
        ]
        self._shell.open(Choices(self._shell, "Paused", choices, note))

    def actions(self) -> list[Action]:
        """Those that work at any table, whatever is on it."""
        scroll = self._scene.controls.navigate
        return [
            self.rules,
            self.pause,
            Action(("f2",), "All keys and actions", self._show_actions, in_bar=False),
            *camera_actions(self._camera),
            *(
                Action((f"shift+{way}",), f"Scroll the panel {way}", partial(scroll, f"page{way}"), False)
                for way in ("up", "down")
            ),
        ]

    @contextmanager
    def side_panel(self, ui: Painter, has_stacks: bool) -> Iterator[Column]:
        """Where there are stacks to walk round, it offers more views."""
        by_key = {action.keys[0]: action for action in self.actions()}
        rows = [[("Reset", "c"), ("Top", "t")]]
        if has_stacks and ui.height >= theme.USUAL_SCREEN[1]:
            rows += [[("Front", "f"), ("Side", "g")], [("Frame", "a"), ("Spin", "o")]]
        rows += [[("Rules", "h"), ("Pause", "escape")], [("All keys and actions", "f2")]]
        buttons = [[(label, by_key[key]) for label, key in row] for row in rows]
        is_typing = not self._shell.dialogs and self._scene.text_buffer is not None
        with panels.side_panel(ui, self.heading, buttons, shows_keys=not is_typing) as column:
            yield column

    def _show_actions(self) -> None:
        self._shell.open(AllActions(self._shell, self._scene.actions(), _GESTURES))
