"""Which key does what at the bench."""

import math
from collections.abc import Callable
from functools import partial

from knotdice.core.knot_faces import KnotFaces
from knotdice.core.messages import Message, msg, msg_in
from knotdice.stage.world import World
from knotdice.table import panels
from knotdice.table.tools.ways import way_actions
from knotdice.ui.controls import ARROWS, Action
from knotdice.workbench.commands import ADD_TOKEN, Commands
from knotdice.workbench.editor import Editor
from knotdice.workbench.files import BenchFiles
from knotdice.workbench.gestures import Blocking, Carrying, Gesture
from knotdice.workbench.picture import BenchPicture
from knotdice.workbench.portrait import COLOURS
from knotdice.workbench.tools import BenchTool
from knotdice.workbench.weaving.drawing import ChoosingSeam

FINISH_KEY, NEXT_TOOL_KEY = "q", "tab"
AID_KEYS = {  # By the ids of their actions.
    "symmetry": "shift+s",
    "glue": "shift+b",
    "patterns": "shift+t",
    "turn over": "z",
    "unfold": "shift+x",
    "cut away": "shift+c",
    "cords": "shift+z",
}
_ENTER = {
    BenchTool.DRAW: msg_in("a stroke", "Start"),
    BenchTool.BLOCK: msg_in("a stroke", "Start"),
    BenchTool.SELECT: msg_in("a die", "Select"),
}
_CURSOR = {
    "up": msg("Cursor up"),
    "right": msg("Cursor right"),
    "down": msg("Cursor down"),
    "left": msg("Cursor left"),
}


class BenchKeys:
    """The bench's list of actions, as it is at the moment."""

    def __init__(
        self, commands: Commands, world: World, editor: Editor, picture: BenchPicture, files: BenchFiles
    ) -> None:
        self._commands, self._world, self._editor = commands, world, editor
        self._picture, self._files = picture, files

    def actions(self) -> list[Action]:
        arrows = [
            Action(
                f"cursor {key}",
                (key,),
                _CURSOR[key],
                partial(self._commands.attempt, self._commands.step, key),
                False,
                repeats=True,
            )
            for key in ARROWS
        ]
        if gesture := self._commands.tools.gesture:
            return [*self._during(gesture), Action("aim", ("arrows",), msg("Where")), *arrows]
        return [
            *self._on_dice(),
            Action("cursor", ("arrows",), msg("Cursor")),
            *arrows,
            *self._on_many(),
            *self._on_the_bench(),
        ]

    def _action(
        self,
        action_id: str,
        keys: str,
        label: Message,
        act: Callable[..., object],
        *arguments: object,
        bar: bool = False,
        listed: bool = True,
        through: Callable[..., object] | None = None,
    ) -> Action:
        return Action(
            action_id,
            tuple(keys.split()),
            label,
            partial(through or self._commands.do, act, *arguments),
            bar,
            listed=listed,
        )

    def _during(self, gesture: Gesture) -> list[Action]:
        action = partial(self._action, through=self._commands.attempt)
        leave = gesture.finish_label if isinstance(gesture, ChoosingSeam) else msg("Leave it as it was")
        actions = [
            Action(
                "confirm",
                ("enter", "m"),
                gesture.finish_label,
                partial(self._commands.attempt, self._commands.tools.finish),
                primary=True,
            ),
            action("cancel", "escape", leave, self._commands.tools.cancel),
        ]
        if isinstance(gesture, Carrying):
            actions.append(action("turn", "r", msg_in("a die", "Turn"), gesture.turn, bar=True))
            actions.append(
                action("mirror", "shift+m", msg_in("a die", "Mirror"), gesture.mirror, self._is_east_to_west)
            )
            if gesture.can_lift:
                actions.append(action("higher", "pageup .", msg("Higher"), gesture.lift, 1))
                actions.append(action("lower", "pagedown ,", msg("Lower"), gesture.lift, -1))
        elif isinstance(gesture, Blocking):
            actions.append(action("higher", "pageup .", msg("Higher"), self._commands.tools.grow_block, 1))
            actions.append(action("lower", "pagedown ,", msg("Lower"), self._commands.tools.grow_block, -1))
        return actions

    def _on_dice(self) -> list[Action]:
        editor, tools, action, aimed = (
            self._editor,
            self._commands.tools,
            self._action,
            self._commands.at_pointer,
        )
        has_die = bool(editor.die or (self._commands.pointing and self._commands.pointing.aim))
        has_any = has_die or bool(editor.selection)
        adding = msg_in("a die", "Glue on") if editor.build.is_glued else msg_in("a die", "Stack")
        on_a_die = msg_in("a die", "Paint") if tools.tool is BenchTool.BRUSH else adding
        return [
            action(
                "use tool",
                "enter",
                _ENTER.get(tools.tool, on_a_die if has_die else msg_in("a die", "Add")),
                self._commands.enter,
                bar=True,
            ),
            action("roll", "space", msg("Roll"), aimed, self._commands.roll, bar=True),
            action("turn", "r", msg_in("a die", "Turn"), aimed, self._commands.turn, bar=True),
            action("turn back", "shift+r", msg_in("a die", "Turn back"), aimed, partial(editor.turn, -1)),
            action(
                "tip",
                "s",
                msg_in("a die", "Tip") if editor.view.normal[1] else msg_in("a die", "Spin"),
                aimed,
                editor.tip,
                bar=has_die,
            ),
            action(
                "move",
                "m",
                msg_in("a die", "Move"),
                aimed,
                tools.carry,
                bar=has_any or bool(editor.tokens_at_cursor()),
            ),
            action(
                "remove",
                "d delete backspace",
                msg("Remove"),
                aimed,
                editor.remove,
                bar=has_any or bool(editor.tokens_at_cursor()),
            ),
            action("seam", "shift+enter", msg("Join or cut a seam"), aimed, tools.choose_seam),
            action(
                "undo", "u ctrl+z", msg("Undo"), editor.undo, bar=bool(editor.past), listed=bool(editor.past)
            ),
            action(
                "redo",
                "y ctrl+y ctrl+shift+z",
                msg("Redo"),
                editor.redo,
                bar=bool(editor.future),
                listed=bool(editor.future),
            ),
            action("files", "p", msg("Files"), self._files.show_menu, bar=True),
            action("up the stack", "pageup .", msg("Up the stack"), self._commands.climb, 1),
            action("down the stack", "pagedown ,", msg("Down the stack"), self._commands.climb, -1),
            *way_actions(self._commands.try_ways),
            action(
                "next face", "shift+v", msg("Next face of this die"), self._commands.by_keys, editor.next_face
            ),
            *panels.face_keys(partial(self._commands.do, self._commands.choose_face)),
            *(
                action(
                    f"add {colour} token", key, ADD_TOKEN[colour], aimed, partial(editor.add_token, colour)
                )
                for key, colour in zip("7890", COLOURS, strict=True)
            ),
            action("flip token", "e", msg("Flip the token"), aimed, editor.flip_token),
        ]

    def _on_many(self) -> list[Action]:
        editor, action, aimed = self._editor, self._action, self._commands.at_pointer
        actions = [
            action("next tool", NEXT_TOOL_KEY, msg("Next tool"), self._commands.tools.take_next, 1),
            action("previous tool", "shift+tab", msg("Previous tool"), self._commands.tools.take_next, -1),
            action("select all", "ctrl+a", msg("Select all"), self._commands.select_all),
            action("copy", "ctrl+c", msg("Copy"), aimed, self._commands.copy),
            action("cut", "ctrl+x", msg("Cut"), aimed, self._commands.cut),
            action("paste", "ctrl+v", msg("Paste"), self._commands.paste),
            action(
                "mirror",
                "shift+m",
                msg_in("a die", "Mirror"),
                aimed,
                partial(editor.mirror_selection, self._is_east_to_west),
            ),
            action("lock", "shift+f", msg("Lock or unlock"), aimed, editor.toggle_lock),
            action(
                "symmetry", AID_KEYS["symmetry"], msg("Mirror what you make"), self._commands.next_mirrors
            ),
            action("glue", AID_KEYS["glue"], msg("Glue"), self._commands.toggle_glue),
            action("patterns", AID_KEYS["patterns"], msg("Words and frames"), self._commands.ask_pattern),
            action("place mirrors", "shift+a", msg("Move the mirrors here"), self._commands.place_mirrors),
        ]
        if self._commands.finisher.is_busy or editor.selection:
            label = msg("Stop looking") if self._commands.finisher.is_busy else msg("Select nothing")
            actions.append(
                action("dismiss", "escape", label, self._commands.let_go, self._commands.finisher.is_busy)
            )
        return actions

    def _on_the_bench(self) -> list[Action]:
        editor, picture, action, way = self._editor, self._picture, self._action, self._picture.way
        flat = KnotFaces.TOP if way is KnotFaces.WALL else KnotFaces.WALL
        whole = KnotFaces.TOP if way is KnotFaces.OUTSIDE else KnotFaces.OUTSIDE
        return [
            Action("finish", (FINISH_KEY,), msg("Finish it for me"), self._commands.finish, False),
            action("one loop", "shift+q", msg("Finish in one loop"), self._commands.toggle_one_loop),
            action(
                "judge wall",
                "v",
                msg("Judge the top") if flat is KnotFaces.TOP else msg("Judge a wall"),
                editor.show_faces,
                flat,
            ),
            action(
                "judge outside",
                "x",
                msg("Judge the top") if whole is KnotFaces.TOP else msg("Judge the whole outside"),
                editor.show_faces,
                whole,
            ),
            action(
                "turn over",
                AID_KEYS["turn over"],
                msg("Turn it back") if editor.is_over else msg("Turn it over"),
                self._commands.turn_over,
            ),
            action(
                "unfold",
                AID_KEYS["unfold"],
                msg("Put the net away") if picture.is_unfolded else msg("Unfold it"),
                self._commands.unfold,
            ),
            action(
                "cut away",
                AID_KEYS["cut away"],
                msg("Cut away the top") if editor.ceiling is None else msg("Show every level"),
                editor.toggle_cut,
            ),
            action("fewer levels", "[", msg("Show a level fewer"), editor.cut, -1),
            action("more levels", "]", msg("Show a level more"), editor.cut, 1),
            action(
                "cords",
                AID_KEYS["cords"],
                msg("Show the dice") if picture.shows_cords else msg("Show the cords alone"),
                self._commands.toggle_cords,
            ),
            action("next clash", "shift+y", msg("Go to the next clash"), self._commands.go_to_clash),
            action("colour loops", "b", msg("Colour the loops"), picture.toggle_colours),
            action("supply", "n", msg("Supply of dice"), self._commands.ask_supply),
            action("open", "ctrl+o", msg_in("a file", "Open"), self._files.open),
            action("gallery", "shift+g", msg("Gallery"), self._files.show_gallery),
            action("export", "ctrl+e", msg("Export"), self._files.export),
            action("tokens", "shift+n", msg("Tokens and score"), self._commands.show_tokens),
            *self._on_a_challenge(),
            action("save", "ctrl+s", msg("Save"), self._files.save),
        ]

    def _on_a_challenge(self) -> list[Action]:
        files = self._files
        if files.challenge:
            return [self._action("give up", "shift+d", msg("Give up the challenge"), files.end_challenge)]
        if files.challenge_made and (name := files.next_challenge):
            return [self._action("next challenge", "shift+d", msg("Next challenge"), files.take_up, name)]
        return []

    @property
    def _is_east_to_west(self) -> bool:
        """Which way left to right runs, as the camera has it."""
        return round(self._world.camera.yaw / (math.pi / 2)) % 2 == 0
