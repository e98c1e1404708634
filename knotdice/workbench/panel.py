"""The bench's side panel, and its strip of tools."""

from collections.abc import Mapping
from functools import partial

from knotdice.core.faces import TURNS, Face
from knotdice.core.judging import Judged
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.table import panels
from knotdice.table.panels import HeldFace
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action, Control
from knotdice.ui.painter import Column, Painter, split
from knotdice.workbench.commands import Commands
from knotdice.workbench.editor import Editor, is_stacked
from knotdice.workbench.mirrors import NO_MIRRORS
from knotdice.workbench.picture import BenchPicture
from knotdice.workbench.portrait import COLOURS
from knotdice.workbench.tools import BenchTool

STRIP_WIDTH = 60
_BUTTON_HEIGHT, _LEAST_WITH_WORDS = 52, 42
_ICONS = {
    BenchTool.MOVE: "pointer",
    BenchTool.BRUSH: "brush",
    BenchTool.DRAW: "path",
    BenchTool.BLOCK: "block",
    BenchTool.SELECT: "select",
}
_ON_MANY = (
    ("ctrl+c", "Copy"),
    ("ctrl+x", "Cut"),
    ("ctrl+v", "Paste"),
    ("r", "Turn"),
    ("shift+m", "Mirror"),
    ("d", "Remove"),
    ("m", "Move"),
    ("ctrl+a", "All"),
    ("escape", "None"),
)


class BenchPanel:
    """Most of its buttons are actions, found by their keys. They rest while a gesture is under way."""

    def __init__(
        self,
        ui: Painter,
        editor: Editor,
        picture: BenchPicture,
        commands: Commands,
        actions: Mapping[str, Action],
    ) -> None:
        self._ui, self._editor, self._picture, self._commands, self._actions = (
            ui,
            editor,
            picture,
            commands,
            actions,
        )

    def paint(self, column: Column) -> None:
        ui, editor, commands = self._ui, self._editor, self._commands
        self._paint_judgement(column)
        run = self._actions["q"].run if "q" in self._actions else None
        widgets.button(ui, "finish", "Finish it for me", column.take(34, 4), run, "q", primary=True)
        one_loop, lock = split(column.take(28, 2), 1.75, 1)
        flip = partial(commands.do, setattr, commands, "in_one_loop", not commands.in_one_loop)
        widgets.switch(ui, "one loop", "In one loop", one_loop, commands.in_one_loop, flip)
        chosen = editor.selection or ({editor.die.number} if editor.die else set())
        self._button(
            "shift+f", "Unlock" if chosen and chosen <= editor.build.locked else "Lock", lock, bool(chosen)
        )
        widgets.divider(ui, column)
        if commands.tools.tool is BenchTool.SELECT:
            self._paint_selecting(column)
        elif commands.tools.tool in (BenchTool.DRAW, BenchTool.BLOCK):
            self._paint_shaping(column)
        else:
            panels.face_picker(ui, column, editor.glyph, partial(commands.do, commands.load_brush))
        supply, *tokens = split(column.take(30), 4.6, 1, 1, 1, 1, gap=3)
        build = self._picture.build
        label = f"{'Dice: ' * (build.dice < 100)}{build.dice} of {build.supply}"
        widgets.button(ui, "supply", label, supply, partial(commands.do, commands.ask_supply))
        for seat, (colour, place) in enumerate(zip(COLOURS, tokens, strict=True)):
            ui.control(Control(f"{colour} token", place, partial(commands.do, editor.add_token, colour)))
            widgets.emblem(ui, seat, place.x + 1, place.centre[1])

    def paint_strip(self, room: Rect) -> None:
        """The tools, and below them the aids that are on or off."""
        editor, commands, tools = self._editor, self._commands, self._commands.tools
        height = min(_BUTTON_HEIGHT, (room.height - 8) / (len(BenchTool) + 3))
        column = Column(room)
        self._paint_cluster(
            column.take(len(BenchTool) * height, 8),
            [
                (
                    f"tool {tool.name.lower()}",
                    icon,
                    tool.value,
                    tool is tools.tool,
                    Action(
                        f"tool {tool.name.lower()}",
                        ("tab",),
                        tool.value,
                        partial(commands.do, tools.take, tool),
                    ),
                )
                for tool, icon in _ICONS.items()
            ],
        )
        aids = (
            ("shift+s", "mirror", "Mirror", editor.mirrors != NO_MIRRORS),
            ("z", "turn over", "Flip", editor.is_over),
            ("shift+x", "unfold", "Unfold", self._picture.is_unfolded),
        )
        self._paint_cluster(
            column.take(len(aids) * height),
            [
                (icon, icon, word, is_on, self._actions.get(key, Action(icon, (key,), word)))
                for key, icon, word, is_on in aids
            ],
        )

    def _paint_cluster(self, rect: Rect, buttons: list[tuple[str, str, str, bool, Action]]) -> None:
        ui, column = self._ui, Column(rect)
        ui.box(rect, faded(theme.NIGHT, 0.85), 8)
        ui.box(rect, faded(theme.DEEP_GOLD, 0.7), 8, 1)
        for control_id, icon, word, is_on, action in buttons:
            place = column.take(rect.height / len(buttons))
            hovered, _ = ui.control(
                Control(control_id, place, action.run, focusable=False, label=action.label)
            )
            if is_on:
                ui.box(place.inset(3), theme.GOLD, 6)
            colour = theme.INK if is_on else theme.GOLD if hovered else theme.VELLUM
            x, y = place.centre
            if place.height >= _LEAST_WITH_WORDS:
                ui.text(word, Rect(place.x, y + 2, place.width, 18), theme.SMALL_BOLD, colour, 0.5)
                y -= 8
            ui.icon(icon, Rect(x - 10, y - 10, 20, 20), colour)
            if hovered:
                widgets.tip(ui, action, rect.right + 6, place.centre[1])

    def _button(self, key: str, label: str, rect: Rect, is_usable: bool = True) -> None:
        action = self._actions.get(key) if is_usable and not self._commands.tools.gesture else None
        widgets.button(self._ui, f"panel {key}", label, rect, action.run if action else None)

    def _paint_judgement(self, column: Column) -> None:
        ui, editor, picture, commands = self._ui, self._editor, self._picture, self._commands
        top = f"Level {editor.cursor.level + 1}" if is_stacked(picture.build) else "Top"
        labels = {Judged.TOP: top, Judged.WALL: "Wall", Judged.OUTSIDE: "Outside"}
        for (way, label), place in zip(
            labels.items(), split(column.take(28, 5), 1, 0.85, 1.1, gap=4), strict=True
        ):
            run = partial(commands.do, editor.judge, way)
            widgets.button(ui, f"judge {way}", label, place, run, primary=way is picture.way)
        figures = picture.judgement.figures
        for pair in (figures[:2], figures[2:]):
            for (label, value), place in zip(pair, split(column.take(24), 1.2, 1, gap=14), strict=True):
                colour = (
                    theme.RED
                    if label == "Clashes" and value
                    else theme.GREEN
                    if value == "Yes"
                    else theme.INK
                )
                widgets.figure(ui, Column(place), label, value, colour)
        label = "Colour the loops" + (
            "" if picture.way is Judged.OUTSIDE else f": {len(picture.judgement.loops)}"
        )
        flip = partial(commands.do, picture.toggle_colours)
        widgets.switch(ui, "loops", label, column.take(28, 4), picture.colours_loops, flip)

    def _paint_selecting(self, column: Column) -> None:
        editor = self._editor
        widgets.figure(self._ui, column, "Selected", len(editor.selection))
        usable = {"ctrl+v": editor.clipboard is not None, "ctrl+a": bool(editor.build.dice)}
        places = [place for _ in range(3) for place in split(column.take(30, 4), 1, 1, 1, gap=4)]
        for (key, label), place in zip(_ON_MANY, places, strict=True):
            self._button(key, label, place, usable.get(key, bool(editor.selection)))
        column.y += 4

    def _paint_shaping(self, column: Column) -> None:
        ui, editor, commands = self._ui, self._editor, self._commands
        row = column.take(36, 4)
        ui.text("Corners", row, theme.BOLD)
        for at, face in enumerate((Face.SHARP, Face.ROUNDED)):
            choose = partial(commands.do, editor.load, TURNS[face][1])
            rect = Rect(row.right - 36 - 40 * at, row.y + 2, 32, 32)
            panels.face_button(
                ui, rect, HeldFace(TURNS[face][1], choose, face is editor.corner, id=f"corner {face}")
            )
        if commands.tools.tool is BenchTool.BLOCK:
            label, lower, value, higher = split(column.take(30, 6), 3.4, 1, 1.1, 1, gap=2)
            ui.text("Height", label, theme.BOLD)
            ui.text(str(commands.tools.block_height), value, theme.BOLD, align=0.5)
            for name, sign, place, by in (("lower", "−", lower, -1), ("higher", "+", higher, 1)):
                widgets.button(
                    ui, name, sign, place, partial(commands.attempt, commands.tools.grow_block, by)
                )
        self._button(
            "shift+a", "Move the mirror to the cursor", column.take(30, 8), editor.mirrors != NO_MIRRORS
        )
