"""What the games and the workbench share: the pause menu, the rules, the camera's keys and the bar's row."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial

from knotdice.core.messages import Text, msg, msg_in
from knotdice.stage.camera import Camera
from knotdice.stage.space import Rect
from knotdice.table import panels
from knotdice.table.panels import Heading
from knotdice.ui import key_bar, widgets
from knotdice.ui.bindings.in_force import Keys, button_of
from knotdice.ui.controls import Action, Choice
from knotdice.ui.dialogs import AllActions, Choices
from knotdice.ui.input.camera_keys import camera_actions
from knotdice.ui.input.keymap import USUAL_KEYS, Keymap
from knotdice.ui.key_bar import Bar
from knotdice.ui.painter import Painter
from knotdice.ui.router import Router
from knotdice.ui.screen import Scene
from knotdice.ui.shell import Shell

_GESTURES = (
    msg(
        "Mouse: drag the table to orbit, Shift-drag or middle-drag to pan, scroll to zoom, and right-click "
        "to turn a die. Trackpad: scroll sideways to orbit, and Shift-scroll to pan."
    ),
    msg(
        "Gamepad: {list} opens this list, which then shows its buttons. Touch screen: in Settings, choose to "
        "tap once to aim, and again to play.",
        list=button_of("back"),
    ),
)
_MENUS = ("rules", "list actions", "pause")  # The ids of actions, each of which has an icon of that name.
_ICON = 34


class TableMenus:
    """The pause menu, the list of actions and the bar with its icons, for any scene with a table."""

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
            "rules", ("h", "f1"), msg("Rules"), partial(router.show_rules, heading.rules_page), in_bar=False
        )
        self.pause = Action("pause", ("escape",), msg("Pause"), pause, in_bar=False)
        self.list_actions = Action(
            "list actions", ("f2",), msg("All keys and actions"), self._show_actions, in_bar=False
        )
        self.own_gestures: Callable[[], Sequence[Text]] = tuple  # In place of the usual ones, if any.
        self._shell, self._router, self._camera, self._scene = shell, router, camera, scene

    def show_pause(self, own_choices: Sequence[Choice], note: Text = "") -> None:
        choices = [
            Choice("resume", msg("Resume")),
            *own_choices,
            Choice("rules", msg("Rules"), self.rules.run),
            Choice("actions", msg("Keys and actions"), self._show_actions),
            Choice("settings", msg("Settings"), self._router.show_settings),
            Choice("menu", msg("Main menu"), self._router.to_menu),
            Choice("quit", msg("Quit"), self._router.quit),
        ]
        self._shell.open(Choices(self._shell, msg("Paused"), choices, note))

    def actions(self) -> list[Action]:
        """Those that work at any table, whatever is on it."""
        return [self.rules, self.pause, self.list_actions, *self._view_actions]

    @cached_property
    def _view_actions(self) -> list[Action]:
        scroll = self._scene.controls.navigate
        return [
            *camera_actions(self._camera),
            Action("scroll up", ("shift+up",), msg("Scroll the panel up"), partial(scroll, "pageup"), False),
            Action(
                "scroll down",
                ("shift+down",),
                msg("Scroll the panel down"),
                partial(scroll, "pagedown"),
                False,
            ),
        ]

    def paint_bar(
        self,
        ui: Painter,
        bar: Bar,
        actions: Sequence[Action],
        has_stacks: bool = False,
        keymap: Keymap = USUAL_KEYS,
    ) -> Rect:
        """The bar of keys, and the icons at its end. Gives as much of its row as the side panel leaves."""
        by_id, row = {action.id: action for action in self.actions()}, panels.bottom_row(ui)
        always = (*["turntable"] * has_stacks, *_MENUS)
        icons = (*["reset view"] * self._camera.is_moved, *always)
        cluster = row._replace(x=row.right - _ICON * len(icons), width=_ICON * len(icons))
        key_bar.paint(
            ui, bar, actions, row._replace(width=row.width - _ICON * (len(always) + 1) - key_bar.GAP)
        )
        if Keys.pad_in_hand is None:
            widgets.icon_cluster(ui, cluster, [(icon, keymap.action(by_id[icon])) for icon in icons])
        else:  # A gamepad cannot press an icon, and needs to be told of the list.
            width, more = _ICON * (len(always) + 1), msg_in("in a list", "Actions")
            place = row._replace(x=row.right - width, width=width)
            key_bar.paint_key(ui, replace(self.list_actions, label=more), place)
        return row._replace(width=row.width - panels.PANEL_WIDTH - panels.GAP)

    def _show_actions(self) -> None:
        actions = [*self._scene.actions(), *self._shell.actions]
        notes = self.own_gestures() or _GESTURES
        self._shell.open(AllActions(self._shell, actions, notes, self._router.show_keys))
