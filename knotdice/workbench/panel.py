"""The bench's side panel, and its strip of tools."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from knotdice.core.faces import TURNS, Face, turned
from knotdice.core.knot_faces import KnotFaces
from knotdice.core.messages import Message, Text, msg, msg_in
from knotdice.core.solid import OuterFace
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.table import panels
from knotdice.table.panels import Foot, HeldFace
from knotdice.table.tools.ways import Listed, paint_ways
from knotdice.ui import theme, widgets
from knotdice.ui.bindings.in_force import shown_key
from knotdice.ui.controls import Action, Control
from knotdice.ui.painter import Column, Painter, split
from knotdice.workbench.commands import Commands
from knotdice.workbench.editor import Editor, is_stacked
from knotdice.workbench.keys.actions import AID_KEYS, FINISH_KEY, NEXT_TOOL_KEY
from knotdice.workbench.mirrors import NO_MIRRORS
from knotdice.workbench.picture import BenchPicture
from knotdice.workbench.tools import BenchTool

STRIP_WIDTH = 60
_BUTTON_HEIGHT, _LEAST_WITH_WORDS = 52, 42
_LEAST_FOR_EVERY_TURN = 700  # The height of a window whose panel holds all the turns of the brush's faces.
_CHALLENGE_HEIGHT = 120  # More, for a challenge's words and the notice that may come with it.
_TOOLS = {  # Each with its icon and its label.
    BenchTool.MOVE: ("pointer", msg_in("a tool", "Move")),
    BenchTool.BRUSH: ("brush", msg_in("a tool", "Brush")),
    BenchTool.DRAW: ("path", msg_in("a tool", "Draw")),
    BenchTool.BLOCK: ("block", msg_in("a tool", "Block")),
    BenchTool.SELECT: ("select", msg_in("a tool", "Select")),
}
_ON_SELECTION = {  # By the ids of their actions.
    "copy": msg("Copy"),
    "cut": msg("Cut"),
    "paste": msg("Paste"),
    "turn": msg_in("a die", "Turn"),
    "mirror": msg_in("a die", "Mirror"),
    "remove": msg("Remove"),
    "move": msg_in("a die", "Move"),
    "select all": msg_in("dice to select", "All"),
    "dismiss": msg_in("dice to select", "None"),
}


class _StripButton(NamedTuple):
    """A button in the strip of tools. Its action is also its tooltip."""

    id: str
    icon: str
    label: Message
    is_on: bool
    action: Action


class BenchPanel:
    """The bench's panels. Most buttons are actions, found by id, and rest while a gesture is under way."""

    def __init__(
        self,
        ui: Painter,
        editor: Editor,
        picture: BenchPicture,
        commands: Commands,
        actions: Mapping[str, Action],
    ) -> None:
        self._ui, self._editor, self._picture = ui, editor, picture
        self._commands, self._actions = commands, actions

    def paint(self, column: Column, face: OuterFace) -> None:
        """The face is the one whose ways are listed."""
        ui, editor, commands = self._ui, self._editor, self._commands
        self._paint_analysis(column)
        if editor.ceiling is not None:
            self._paint_stepper(
                column,
                ("fewer levels", "more levels"),
                msg("Cut above level"),
                editor.ceiling + 1,
                editor.cut,
            )
        chosen = editor.selection or ({editor.die.number} if editor.die else set())
        label = msg("Unlock") if chosen and chosen <= editor.build.locked else msg("Lock")
        self._button("lock", label, self._paint_task(column), bool(chosen))
        widgets.divider(ui, column)
        tool = commands.tools.tool
        if tool not in (BenchTool.BLOCK, BenchTool.SELECT):
            self._paint_ways(column, face)
        if tool is BenchTool.SELECT:
            self._paint_selecting(column)
        elif tool in (BenchTool.DRAW, BenchTool.BLOCK):
            self._paint_shaping(column)
        else:
            self._paint_brush(column)

    @property
    def foot(self) -> Foot:
        def paint(column: Column) -> None:
            column.y += 6
            supply, tokens, files = split(column.take(panels.SMALL_ROW), 2.3, 1, 1, gap=4)
            build, commands = self._picture.build, self._commands
            label = msg("Dice: {used}/{supply}", used=build.dice, supply=build.supply)
            widgets.button(self._ui, "supply", label, supply, partial(commands.do, commands.ask_supply))
            self._button("tokens", msg_in("of the bench", "More"), tokens)
            self._button("files", msg("Files"), files)

        return Foot(panels.SMALL_ROW + 6, paint)

    def _paint_task(self, column: Column) -> Rect:
        """A challenge, or else the solver. Gives the place that is left in its last row."""
        ui, commands = self._ui, self._commands
        if challenge := commands.challenge:
            ui.text(challenge.title, column.take(26), theme.SUBHEAD, theme.GREEN, 0.5)
            ui.paragraph(challenge.task, column, theme.SMALL, gap=4, align=0.5)
        elif made := commands.challenge_made:
            plate = column.take(34, 4)
            ui.box(plate, theme.GREEN, 4)
            ui.icon("star", Rect(plate.x + 6, plate.y + 3, 28, 28), theme.GOLD)
            words = plate._replace(x=plate.x + 38, width=plate.width - 44)
            ui.text(made.title, words, theme.SUBHEAD, theme.GOLD, 0.5)
        else:
            finish = self._actions.get("finish")
            run, place = finish.run if finish else None, column.take(34, 4)
            widgets.button(
                ui, "finish", msg("Finish it for me"), place, run, shown_key(FINISH_KEY), primary=True
            )
        own, rest = split(column.take(28), 1.75, 1)
        if challenge:
            self._button("give up", msg("Give it up"), own)
        elif following := self._actions.get("next challenge"):
            widgets.button(ui, following.id, following.label, own, following.run, primary=True)
        elif commands.challenge_made:
            ui.text(msg("All are made."), own, theme.SMALL_BOLD, theme.GREEN)
        else:
            flip = partial(commands.do, commands.toggle_one_loop)
            widgets.switch(ui, "one loop", msg("In one loop"), own, commands.in_one_loop, flip)
        return rest

    def _paint_brush(self, column: Column) -> None:
        """A short window has room for one turn of each face, and there another click turns it."""
        brush, commands, step = self._editor.glyph, self._commands, column.width / len(Face)
        self._ui.text(_TOOLS[BenchTool.BRUSH][1], column.take(20, 2), theme.SMALL_BOLD)
        if self._ui.height >= _LEAST_FOR_EVERY_TURN + _CHALLENGE_HEIGHT * bool(commands.challenge):
            panels.face_picker(self._ui, column, brush, partial(commands.do, commands.load_brush))
            return
        row = column.take(step)
        for at, turns in enumerate(TURNS.values()):
            glyph = brush if brush in turns else turns[0]
            is_in_hand = glyph == brush and commands.tools.tool is BenchTool.BRUSH
            choose = partial(commands.do, commands.load_brush, turned(glyph) if is_in_hand else glyph)
            held = HeldFace(glyph, choose, glyph == brush, id=f"face {glyph}")
            panels.face_button(self._ui, Rect(row.x + at * step, row.y, step, step).inset(2.5), held)

    def paint_strip(self, room: Rect) -> None:
        """The tools, and below them the aids that are on or off."""
        editor, column = self._editor, Column(room)
        tools = [self._tool_button(tool) for tool in BenchTool]
        tools.append(self._aid_button("patterns", "words", msg_in("a tool", "Words"), False))
        aids = [
            self._aid_button("symmetry", "mirror", msg_in("a tool", "Mirror"), editor.mirrors != NO_MIRRORS),
            self._aid_button("glue", "glue", msg("Glue"), editor.build.is_glued),
        ]
        views = [
            self._aid_button("turn over", "turn over", msg_in("a tool", "Flip"), editor.is_over),
            self._aid_button("unfold", "unfold", msg_in("a tool", "Unfold"), self._picture.is_unfolded),
            self._aid_button("cut away", "cut away", msg_in("a view", "Cut"), editor.ceiling is not None),
            self._aid_button("cords", "cords", msg_in("a view", "Cords"), self._picture.shows_cords),
        ]
        clusters = (tools, aids, views)
        height = min(_BUTTON_HEIGHT, (room.height - 6 * (len(clusters) - 1)) / sum(map(len, clusters)))
        for cluster in clusters:
            self._paint_cluster(column.take(len(cluster) * height, 6), cluster)

    def _tool_button(self, tool: BenchTool) -> _StripButton:
        (icon, label), tools = _TOOLS[tool], self._commands.tools
        take = partial(self._commands.do, tools.take, tool)
        action = Action(f"tool {tool.name.lower()}", (NEXT_TOOL_KEY,), label, take)
        return _StripButton(action.id, icon, label, tool is tools.tool, action)

    def _aid_button(self, action_id: str, icon: str, label: Message, is_on: bool) -> _StripButton:
        resting = Action(action_id, (AID_KEYS[action_id],), label)
        return _StripButton(icon, icon, label, is_on, self._actions.get(action_id, resting))

    def _paint_cluster(self, rect: Rect, buttons: list[_StripButton]) -> None:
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
                ui.text(word, Rect(place.x + 3, y + 2, place.width - 6, 18), theme.SMALL_BOLD, colour, 0.5)
                y -= 8
            ui.icon(icon, Rect(x - 10, y - 10, 20, 20), colour)
            if hovered:
                widgets.tip(ui, action, rect.right + 6, place.centre[1])

    def _button(self, action_id: str, label: Text, rect: Rect, is_usable: bool = True) -> None:
        action = self._actions.get(action_id) if is_usable and not self._commands.tools.gesture else None
        widgets.button(self._ui, f"panel {action_id}", label, rect, action.run if action else None)

    def _paint_analysis(self, column: Column) -> None:
        ui, editor, picture, commands = self._ui, self._editor, self._picture, self._commands
        top = (
            msg("Level {number}", number=editor.cursor.level + 1)
            if is_stacked(picture.build)
            else msg_in("what is judged", "Top")
        )
        labels = {
            KnotFaces.TOP: top,
            KnotFaces.WALL: msg_in("what is judged", "Wall"),
            KnotFaces.OUTSIDE: msg_in("what is judged", "Outside"),
        }
        for (way, label), place in zip(
            labels.items(), split(column.take(28, 5), 1, 0.85, 1.1, gap=4), strict=True
        ):
            run = partial(commands.do, editor.show_faces, way)
            widgets.button(ui, f"judge {way}", label, place, run, primary=way is picture.way)
        figures = picture.analysis.figures
        for pair in (figures[:2], figures[2:]):
            for figure, place in zip(pair, split(column.take(24), 1.2, 1, gap=14), strict=True):
                colour = theme.RED if figure.is_fault else theme.GREEN if figure.is_success else theme.INK
                if figure.is_fault:  # It leads to them.
                    self._button("next clash", "", place.inset(-4, 1))
                widgets.figure(ui, Column(place), figure.label, figure.value, colour)
        flip = partial(commands.do, picture.toggle_colours)
        widgets.switch(ui, "loops", msg("Colour the loops"), column.take(28, 4), picture.colours_loops, flip)

    def _paint_ways(self, column: Column, face: OuterFace) -> None:
        commands, listed = self._commands, None
        if fits := commands.fitting.fits(face) if commands.tools.shows_ways else None:
            own = self._editor.build.places[face.position].orientation
            take = partial(commands.do, commands.fitting.take, fits)
            listed = Listed(fits, own, commands.fitting.is_under_way, take)
        paint_ways(self._ui, column, listed, self._picture.way is KnotFaces.OUTSIDE)

    def _paint_selecting(self, column: Column) -> None:
        editor = self._editor
        widgets.figure(self._ui, column, msg("Selected"), len(editor.selection))
        usable = {"paste": editor.clipboard is not None, "select all": bool(editor.build.dice)}
        places = [place for _ in range(3) for place in split(column.take(30, 4), 1, 1, 1, gap=4)]
        for (action_id, label), place in zip(_ON_SELECTION.items(), places, strict=True):
            self._button(action_id, label, place, usable.get(action_id, bool(editor.selection)))
        column.y += 4

    def _paint_shaping(self, column: Column) -> None:
        ui, editor, commands = self._ui, self._editor, self._commands
        row = column.take(36, 4)
        ui.text(msg("Corners"), row, theme.BOLD)
        for at, face in enumerate((Face.SHARP, Face.ROUNDED)):
            choose = partial(commands.do, editor.load, TURNS[face][1])
            rect = Rect(row.right - 36 - 40 * at, row.y + 2, 32, 32)
            panels.face_button(
                ui, rect, HeldFace(TURNS[face][1], choose, face is editor.corner, id=f"corner {face}")
            )
        if commands.tools.tool is BenchTool.BLOCK:
            tools = commands.tools
            self._paint_stepper(
                column, ("lower", "higher"), msg("Height"), tools.block_height, tools.grow_block
            )
        if editor.mirrors != NO_MIRRORS:
            self._button("place mirrors", msg("Move the mirror to the cursor"), column.take(30, 8))

    def _paint_stepper(
        self, column: Column, ids: tuple[str, str], label: Message, value: int, step: Callable[[int], None]
    ) -> None:
        words, less, number, more = split(column.take(30, 6), 4, 1, 1.1, 1, gap=2)
        self._ui.text(label, words, theme.BOLD)
        self._ui.text(str(value), number, theme.BOLD, align=0.5)
        ways = (msg("{name}: less", name=label), msg("{name}: more", name=label))
        for name, sign, place, by, way in zip(ids, "−+", (less, more), (-1, 1), ways, strict=True):
            widgets.button(self._ui, name, sign, place, partial(self._commands.attempt, step, by), spoken=way)
