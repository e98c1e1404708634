"""The workbench: free play with dice and tokens, judged as you go."""

import math
from collections.abc import Callable
from functools import partial
from itertools import cycle, product

from knotdice.core.board import Cell, Extent
from knotdice.core.build import MAX_DICE, TOKEN_COLOURS, Build, Position
from knotdice.core.cube import FRONT, TOP, showing, shown
from knotdice.core.errors import KnotDiceError
from knotdice.core.faces import FACE_OF, TURNS, Face, turned
from knotdice.core.strands import Strand, loops
from knotdice.engine.game import Refusal
from knotdice.stage.layout import TOKEN_HEIGHT, DieView, Layout, Mark, Shot, TokenView, faded
from knotdice.stage.space import Point, Ray, Rect, shifted
from knotdice.stage.world import World
from knotdice.store.bench import Bench
from knotdice.table import panels, slots
from knotdice.table.furniture import ON_TABLE
from knotdice.table.menus import TableMenus
from knotdice.table.panels import Heading, Prompt
from knotdice.table.surface import FLAT_PITCH, UPRIGHT_PITCH, Surface
from knotdice.ui import theme, widgets
from knotdice.ui.controls import ARROWS, Action, Choice, Control
from knotdice.ui.dialogs import AskText
from knotdice.ui.key_bar import Bar, Slot
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.router import Router
from knotdice.ui.screen import Scene
from knotdice.ui.shell import Shell
from knotdice.workbench.editor import Editor
from knotdice.workbench.files import BenchFiles

_TITLE = "Workbench"
_LENS = math.radians(26)  # Shorter than a game's, since depth is what a builder wants to see.
_COLOURS = tuple(dict.fromkeys(TOKEN_COLOURS))
_SLOTS = (
    Slot("enter", "Add", "Put it here"),
    Slot("arrows", "Cursor"),
    Slot("space", "Roll"),
    Slot("r", "Turn"),
    Slot("s", "Tip", "Spin"),
    Slot("m", "Move"),
    Slot("d", "Remove"),
    Slot("p", "Files"),
)


def _centre(position: Position) -> Point:
    return (position.x, position.level + 0.5, position.z)


class Workbench(Scene):
    def __init__(
        self,
        shell: Shell,
        router: Router,
        world: World,
        bench: Bench,
        build: Build | None = None,
        upright: bool = False,
        back: Scene | None = None,
    ) -> None:
        super().__init__()
        self._shell, self._router, self._world = shell, router, world
        self._menus = TableMenus(shell, router, world.camera, self, Heading(_TITLE), self._pause)
        self.refusal: Refusal | None = None
        self.editor = Editor(Build())
        self.files = BenchFiles(shell, bench, self.editor, self._portrait)
        if build:
            self.files.opened(build)
            self.editor.upright |= upright
        self.colours_loops = False
        self._back = back
        self._carrying: Position | None = None
        self._hover: Cell | None = None
        self._traced: Strand | None = None

    @property
    def has_menu_keys(self) -> bool:
        return False

    @property
    def surface(self) -> Surface:
        """The layer that is judged: the cursor's level, or its row."""
        _, z, level = self.editor.cursor
        return Surface((0, 0, z), upright=True) if self.editor.upright else Surface((0, level, 0))

    def do(self, act: Callable[..., object], *arguments: object) -> None:
        self.refusal = self._traced = None
        try:
            act(*arguments)
        except KnotDiceError as error:
            self.refusal = Refusal(str(error))
        self.files.keep()

    def _portrait(self) -> Layout:
        """The build with no cursor or marks, from where the camera is."""
        editor, build = self.editor, self.editor.build
        layout = Layout(
            [
                DieView(die.number, _centre(at), die.orientation, rolls=editor.rolls[die.number])
                for at, die in build
            ]
        )
        for number, (column, face_up) in build.tokens.items():
            height = build.height(column) + build.tokens_on(column).index(number) * TOKEN_HEIGHT
            paint = theme.SEATS[_COLOURS.index(TOKEN_COLOURS[number])].paint
            layout.tokens.append(
                TokenView(f"token {number}", (column[0], height, column[1]), paint, face_up, hops=True)
            )
        board, numbers = build.layer(editor.cursor, editor.upright)
        for loop, colour in zip(loops(board) if self.colours_loops else (), cycle(theme.LOOP_COLOURS)):
            layout.lights += self.surface.lights(numbers, loop.pieces, faded(colour, 0.9))
        places = [die.at for die in layout.dice] + [token.at for token in layout.tokens] or [(0, 0.5, 0)]
        subject = tuple(shifted(at, *corner) for at in places for corner in product((-0.6, 0.6), repeat=3))
        layout.shot = Shot(subject, self._world.camera.yaw, self._world.camera.pitch, _LENS)
        return layout

    def layout(self) -> Layout:
        editor, surface = self.editor, self.surface
        build, cursor = editor.build, editor.cursor
        layout = self._portrait()
        board, numbers = build.layer(cursor, editor.upright)
        layout.marks += [*map(surface.bead, board.open_ends), *map(surface.cross, board.clashes)]
        if self._traced and self._traced.cells <= numbers.keys():
            layout.lights += surface.lights(numbers, self._traced.pieces, faded(theme.WHITE, 0.92))
        if editor.die:
            layout.marks.append(
                surface.outline((cursor.x, -cursor.level) if editor.upright else cursor.column)
            )
            layout.dice = [
                die._replace(tint=faded(theme.GOLD, 0.16)) if die.number == editor.die.number else die
                for die in layout.dice
            ]
        layout.marks.append(Mark((cursor.x, 0.01, cursor.z), 1.16, 1.16, faded(theme.GOLD, 0.25), theme.GOLD))
        carried = build.die_at(self._carrying) if self._carrying else None
        if column := (cursor.column if self._carrying else self._hover):
            orientation = carried.orientation if carried else showing(editor.glyph, editor.view)
            if not self._carrying or column != self._carrying.column:
                layout.ghosts.append(
                    DieView(0, _centre(Position(*column, build.height(column))), orientation, opacity=0.5)
                )
        layout.shot = self._shot(layout)
        return layout

    def _shot(self, layout: Layout) -> Shot:
        """The view grows two dice at a time, and the grid is ruled as far as it goes."""
        build, upright = self.editor.build, self.editor.upright
        left, top, right, bottom = Extent.of(
            [*build.stacks, *(each.column for each in build.tokens.values()), self.editor.cursor.column]
        )
        left, top, right, bottom = (
            (left - 1) // 2 * 2,
            (top - 1) // 2 * 2,
            (right + 2) // 2 * 2,
            (bottom + 2) // 2 * 2,
        )
        if right - left < 8:
            left, right = min(left, (left + right) // 4 * 2 - 2), max(right, (left + right) // 4 * 2 + 4)
        ruled = faded(theme.VELLUM, 0.16)
        if (right - left) + (bottom - top) < 2 * MAX_DICE:
            layout.marks += [
                Mark((x - 0.5, ON_TABLE, (top + bottom) / 2), 0.025, bottom - top + 1, ruled)
                for x in range(left, right + 2)
            ]
            layout.marks += [
                Mark(((left + right) / 2, ON_TABLE, z - 0.5), right - left + 1, 0.025, ruled)
                for z in range(top, bottom + 2)
            ]
        height = (max(map(len, build.stacks.values()), default=0) + 2) // 2 * 2
        corners = product(
            (left - 0.5, right + 0.5),
            (0, max(height, 4) if upright else height - 1),
            (top - 0.5, bottom + 0.5),
        )
        return Shot(tuple(corners), 0.0, UPRIGHT_PITCH if upright else FLAT_PITCH, _LENS)

    def prompt(self) -> Prompt:
        if self.refusal:
            return Prompt(_TITLE, self.refusal.reason, colour=theme.RED)
        if self._carrying:
            return Prompt(_TITLE, "Choose where it goes. On another die, it is stacked.")
        return Prompt(
            _TITLE, "Click the table to add a die. Drag one to move it, or on to another to stack it."
        )

    def _step(self, key: str) -> None:
        editor = self.editor
        across, down = next(way for way in ARROWS.values() if self._world.as_seen(way) == ARROWS[key])
        editor.go(
            (editor.cursor.x + across, editor.cursor.z + down),
            editor.cursor.level if editor.upright else MAX_DICE,
        )
        self._hover = None

    def _climb(self, by: int) -> None:
        self.editor.go(self.editor.cursor.column, self.editor.cursor.level + by)

    def _carry(self) -> None:
        source, editor = self._carrying, self.editor
        if source:
            self._carrying = None
            editor.move(source, editor.cursor.column)
        elif editor.die or editor.build.tokens_on(editor.cursor.column):
            self._carrying = editor.cursor
        else:
            raise KnotDiceError("There is nothing here to move.")

    def _roll(self) -> None:
        if self.editor.die is None:
            self.editor.add()
            self._world.stage.show(self.layout())
        self.editor.roll()

    def _choose_face(self, face: Face) -> None:
        glyph = self._glyph()
        self.do(self.editor.set_face, turned(glyph) if FACE_OF[glyph] is face else TURNS[face][0])

    def _glyph(self) -> str:
        editor = self.editor
        return shown(editor.die.orientation, editor.view) if editor.die else editor.glyph

    def _ask_supply(self) -> None:
        text = f"One set is 18 dice and two are 36. Any number up to {MAX_DICE} will do."
        self._shell.open(
            AskText(
                self._shell,
                "How many dice?",
                text,
                str(self.editor.build.supply),
                partial(self.do, self.editor.set_supply),
                6,
            )
        )

    def _bench_actions(self) -> list[Action]:
        editor, has_die = self.editor, self.editor.die is not None

        def act(
            keys: str, label: str, run: Callable[..., object], *arguments: object, bar: bool = False
        ) -> Action:
            return Action(tuple(keys.split()), label, partial(self.do, run, *arguments), bar)

        moving = [
            Action((key,), f"Cursor {key}", partial(self.do, self._step, key), False, repeats=True)
            for key in ARROWS
        ]
        if self._carrying:
            return [
                Action(("enter", "m"), "Put it here", partial(self.do, self._carry), primary=True),
                Action(("arrows",), "Where"),
                *moving,
            ]
        back = (
            [Action(("w",), "Back to the game", partial(self._router.back_to, self._back), primary=True)]
            if self._back
            else []
        )
        return [
            *back,
            act("enter", "Stack" if has_die else "Add", editor.add, bar=True),
            act("space", "Roll", self._roll, bar=True),
            act("r", "Turn", editor.turn, bar=has_die),
            act(
                "s",
                "Spin" if editor.upright else "Tip",
                editor.turn,
                TOP if editor.upright else FRONT,
                bar=has_die,
            ),
            act("m", "Move", self._carry, bar=has_die),
            act("d delete", "Remove", editor.remove, bar=has_die),
            act("u ctrl+z", "Undo", editor.undo, bar=bool(editor.past)),
            act("y ctrl+y ctrl+shift+z", "Redo", editor.redo, bar=bool(editor.future)),
            act("p", "Files", self.files.show_menu, bar=True),
            Action(("arrows",), "Cursor"),
            *moving,
            act("pageup .", "Up the stack", self._climb, 1),
            act("pagedown ,", "Down the stack", self._climb, -1),
            act(
                "v",
                "Judge the top" if editor.upright else "Judge the front",
                setattr,
                editor,
                "upright",
                not editor.upright,
            ),
            act("b", "Colour the loops", setattr, self, "colours_loops", not self.colours_loops),
            act("n", "Supply of dice", self._ask_supply),
            *panels.face_keys(self._choose_face),
            *(
                act(key, f"Add a {colour} token", editor.add_token, colour)
                for key, colour in zip("7890", _COLOURS, strict=True)
            ),
            act("e", "Flip the token", editor.flip_token),
            act("ctrl+o", "Open", self.files.open),
            act("ctrl+s", "Save", self.files.save),
        ]

    def actions(self) -> list[Action]:
        return [*self._bench_actions(), *self._menus.actions()]

    def _pause(self) -> None:
        self._menus.show_pause([Choice("files", "Files", self.files.show_menu)])

    def _under(self, ray: Ray, ignoring: Position | None = None) -> Position | None:
        places = {
            die.number: at for at, die in self.editor.build if not ignoring or at.column != ignoring.column
        }
        if hit := self._world.stage.pick(ray, lambda die: die.number in places):
            return places[hit.die.number]
        spot = ray.meets_plane((0, 0, 0))
        near = spot is not None and math.dist(spot, self._world.camera.target) < 4 * self._world.camera.reach
        return Position(round(spot[0]), round(spot[2])) if spot is not None and near else None

    def on_point(self, ray: Ray) -> None:
        editor, at = self.editor, self._under(ray)
        self._hover = (
            at.column
            if at and not editor.build.height(at.column) and not editor.build.tokens_on(at.column)
            else None
        )
        self._traced = self.surface.strand_under(editor.build.layer(editor.cursor, editor.upright)[0], ray)
        if self._carrying and at:
            editor.go(at.column)

    def on_press(self, ray: Ray) -> bool:
        build, at = self.editor.build, self._under(ray)
        if self._carrying or at is None or not (build.die_at(at) or build.tokens_on(at.column)):
            return False
        self.do(self.editor.go, at.column, at.level)
        return True

    def on_drag(self, ray: Ray) -> None:
        self._carrying = self._carrying or self.editor.cursor
        if at := self._under(ray, self._carrying):
            self.editor.go(at.column)

    def on_drop(self, ray: Ray | None) -> None:
        if ray and self._carrying:
            self.do(self._carry)
        elif self._carrying:
            self.editor.cursor = self._carrying
        self._carrying = None

    def on_click(self, ray: Ray, button: str) -> None:
        if at := self._under(ray):
            self.editor.go(at.column, at.level)
            self._hover = None
            if self._carrying:
                self.do(self._carry)
            elif button != "middle":
                self.do(self.editor.add if button == "left" else self.editor.turn)

    def viewport(self, width: float, height: float) -> Rect:
        return panels.table_area(width, height, self._bar)

    def paint(self, ui: Painter) -> None:
        with panels.side_panel(ui, self._menus.heading) as column:
            self._paint_status(ui, column)
        panels.banner(ui, self.prompt())
        self._menus.paint_corner(ui, self._bar, has_stacks=True)
        panels.keys(ui, self._bar, self.actions())

    @property
    def _bar(self) -> Bar:
        back = (Slot("w", "Back to the game"),) if self._back else ()
        return Bar(_SLOTS, back, slots.UNDO)

    def _paint_status(self, ui: Painter, column: Column) -> None:
        editor = self.editor
        board, _ = editor.build.layer(editor.cursor, editor.upright)
        sides = {False: f"Top faces, level {editor.cursor.level + 1}", True: "Front of this wall"}
        widgets.chooser(
            ui,
            "layer",
            column.take(30, 4),
            (False, True),
            editor.upright,
            partial(setattr, editor, "upright"),
            sides.__getitem__,
        )
        figures = (
            ("Open ends", len(board.open_ends)),
            ("Clashes", len(board.clashes)),
            ("Complete", "Yes" if board.is_complete else "No"),
            ("Score", board.score),
        )
        for pair in (figures[:2], figures[2:]):
            for (label, value), place in zip(pair, split(column.take(24), 1.2, 1, gap=14), strict=True):
                widgets.figure(ui, Column(place), label, value)
        flip = partial(setattr, self, "colours_loops", not self.colours_loops)
        widgets.switch(
            ui,
            "loops",
            f"Colour the loops: {len(loops(board))}",
            column.take(30, 2),
            self.colours_loops,
            flip,
        )
        panels.face_picker(ui, column, self._glyph(), partial(self.do, editor.set_face))
        supply, *tokens = split(column.take(30), 4.6, 1, 1, 1, 1, gap=3)
        widgets.button(
            ui, "supply", f"Dice: {editor.build.dice} of {editor.build.supply}", supply, self._ask_supply
        )
        for seat, (colour, place) in enumerate(zip(_COLOURS, tokens, strict=True)):
            ui.control(Control(f"{colour} token", place, partial(self.do, editor.add_token, colour)))
            widgets.emblem(ui, seat, place.x + 1, place.centre[1])
