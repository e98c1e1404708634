"""What the games and the workbench share: the panels, the camera's keys and the pause menu."""

import math
from functools import partial

from knotdice.render.space import Rect, yawed
from knotdice.rules.game import Refusal
from knotdice.scenes import navigation, panels
from knotdice.scenes.dialogs import AllActions, Choice, Choices
from knotdice.scenes.panels import Prompt
from knotdice.scenes.rules_page import RulesPage
from knotdice.scenes.settings import SettingsDialog
from knotdice.ui import theme
from knotdice.ui.camera_keys import camera_actions
from knotdice.ui.controls import Action
from knotdice.ui.painter import Column, Painter
from knotdice.ui.screen import Scene

_GESTURES = (
    "Mouse: drag the table to orbit, Shift-drag or middle-drag to pan, scroll to zoom, and right-click "
    "to turn a die. Trackpad: scroll sideways to orbit, and Shift-scroll to pan. Gamepad: A confirms, "
    "X turns, Y rolls, the shoulders choose a die, and Back opens this list."
)


class TableScene(Scene):
    has_menu_keys = False
    rules_page = "basics"
    refusal: Refusal | None = None
    title = ""
    subtitle = ""
    explores = False  # It has stacks to walk round, so the panel offers more views.
    banner_height: float = panels.BANNER_HEIGHT

    def prompt(self) -> Prompt:
        raise NotImplementedError

    def paint_status(self, ui: Painter, column: Column) -> None:
        pass

    def table_actions(self) -> list[Action]:
        return []

    def pause_choices(self) -> list[Choice]:
        return []

    def pause_note(self) -> str:
        return ""

    def as_seen(self, cell: tuple[float, float]) -> tuple[float, float]:
        """A flat cell's place on a grid that is turned to the nearest quarter of the camera's view."""
        x, _, z = yawed((cell[0], 0, cell[1]), -round(self.app.camera.yaw / (math.pi / 2)) * math.pi / 2)
        return (round(x, 2), round(z, 2))

    def leave(self) -> None:
        navigation.to_menu(self.app)

    def pause(self) -> None:
        app = self.app
        choices: list[Choice] = [
            ("Resume", None),
            *self.pause_choices(),
            ("Rules", self.show_rules),
            ("Keys and actions", self.show_actions),
            ("Settings", partial(app.open, SettingsDialog(app))),
            ("Main menu", self.leave),
            ("Quit", self.on_close_request),
        ]
        app.open(Choices(app, "Paused", choices, self.pause_note()))

    def show_rules(self) -> None:
        self.app.open(RulesPage(self.app, self.rules_page))

    def show_actions(self) -> None:
        self.app.open(AllActions(self.app, self.actions(), _GESTURES))

    def standing_actions(self) -> list[Action]:
        return [
            Action(("h", "f1"), "Rules", self.show_rules, in_bar=False),
            Action(("escape",), "Pause", self.pause, in_bar=False),
            Action(("f2",), "All keys and actions", self.show_actions, in_bar=False),
        ]

    def actions(self) -> list[Action]:
        scrolling = [
            Action(
                (f"shift+{way}",),
                f"Scroll the panel {way}",
                partial(self.controls.navigate, f"page{way}"),
                False,
            )
            for way in ("up", "down")
        ]
        return [*self.table_actions(), *self.standing_actions(), *camera_actions(self.app.camera), *scrolling]

    def viewport(self, width: float, height: float) -> Rect:
        return panels.table_area(width, height, self.banner_height)

    def paint(self, ui: Painter) -> None:
        actions = self.actions()
        by_key = {action.keys[0]: action for action in actions}
        rows = [
            [("Reset", "c"), ("Top", "t")],
            [("Rules", "h"), ("Pause", "escape")],
            [("All keys and actions", "f2")],
        ]
        if self.explores and ui.height >= theme.USUAL_SCREEN[1]:
            rows[1:1] = [[("Front", "f"), ("Side", "g")], [("Frame", "a"), ("Spin", "o")]]
        buttons = [[(label, by_key[key]) for label, key in row] for row in rows]
        with panels.side_panel(ui, self.title, self.subtitle, buttons, not self.app.text_buffer) as column:
            self.paint_status(ui, column)
        panels.banner(ui, self.prompt(), self.banner_height)
        panels.key_bar(ui, actions)
