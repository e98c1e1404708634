"""The workbench: free play with dice and tokens, judged as you go."""

import math
from functools import partial

from knotdice.core.board import STEPS, Board
from knotdice.core.build import Build
from knotdice.core.cube import shown
from knotdice.core.knot_faces import KnotFaces, design_in
from knotdice.core.messages import Message, Text, msg, msg_in, msg_n, sentences
from knotdice.core.solid import OuterFace
from knotdice.core.spoken import board_in_words, from_the_centre, turned_face
from knotdice.stage.layout import Layout, faded
from knotdice.stage.space import Ray, Rect
from knotdice.stage.world import World
from knotdice.store.bench import Bench
from knotdice.table import panels, slots
from knotdice.table.menus import TableMenus
from knotdice.table.net_sheet import NetSheet
from knotdice.table.panels import GAP, Heading, Prompt
from knotdice.table.solids import Aim
from knotdice.ui import theme
from knotdice.ui.bindings.in_force import for_the_device, key_of
from knotdice.ui.controls import Action, Choice
from knotdice.ui.input.journey import Journey
from knotdice.ui.input.wheel import Wheel
from knotdice.ui.key_bar import Bar, KeySlot
from knotdice.ui.painter import Painter
from knotdice.ui.router import Router
from knotdice.ui.screen import Scene
from knotdice.ui.shell import Shell
from knotdice.workbench import portrait
from knotdice.workbench.commands import Commands
from knotdice.workbench.editor import Editor
from knotdice.workbench.files import BenchFiles
from knotdice.workbench.gestures import Blocking, Boxing, Carrying
from knotdice.workbench.keys.actions import BenchKeys
from knotdice.workbench.keys.group import BENCH_KEYS
from knotdice.workbench.panel import STRIP_WIDTH, BenchPanel
from knotdice.workbench.picture import BenchPicture
from knotdice.workbench.pointing import PointerHit
from knotdice.workbench.tools import BenchTool

_TITLE = msg("Workbench")
_RULES_PAGE = "workbench"
_SLACK = 7
_SLOTS = (
    KeySlot.shared("enter", msg_in("a die", "Add"), msg("Put it here")),
    KeySlot("roll", "space", msg("Roll")),
    KeySlot("turn", "r", msg_in("a die", "Turn")),
    KeySlot("tip", "s", msg_in("a die", "Tip"), msg_in("a die", "Spin")),
    KeySlot("move", "m", msg_in("a die", "Move")),
    KeySlot("remove", "d", msg("Remove")),
)
_ADVICE = {
    BenchTool.MOVE: msg(
        "Click the table to add a die. Drag one to move or stack it. Right-click turns any face."
    ),
    BenchTool.BRUSH: (
        msg("Click or drag over faces to paint them with the one in the panel. Right-click turns one.")
    ),
    BenchTool.DRAW: msg(
        "Drag a path, and the dice follow. Click a die near its edge to join or cut it there."
    ),
    BenchTool.BLOCK: (
        msg("Drag out a row, a carpet or a block, on the table or on dice. The panel sets its height.")
    ),
    BenchTool.SELECT: msg("Click dice, or drag a box round them. Right-drag turns the view."),
}
_BY_TAPS = {
    BenchTool.MOVE: msg("Tap the table twice to add a die. Tap a die, and the bar turns, tips or moves it."),
    BenchTool.BRUSH: msg("Tap a face twice to paint it with the one in the panel."),
    BenchTool.DRAW: msg(
        "Tap the table to start a path, or a die and then the bar. Tap an edge twice to join or cut it."
    ),
    BenchTool.BLOCK: msg("Tap one corner of a block, and then the other. The panel sets its height."),
    BenchTool.SELECT: msg("Tap dice to select them."),
}
_WITH_A_PAD = msg(
    "Move the cursor, and use the buttons in the bar. Press {key} for every tool and action.",
    key=key_of("f2"),
)
_TAP_ON = msg("Tap the same place again to end.")
_EMPTY = msg(
    "Click the table to add a die, or take Draw and drag a path. Files has a gallery and challenges."
)
_ROUND_A_SOLID = msg(
    "Drag the table to look round. Scroll over a die to try the ways that it fits. Right-click turns it."
)
_OUT_FROM_A_FACE = msg(
    "Click or drag on any face to build out from it. Drag from a top face to bridge a gap."
)
_ON_A_SOLID = msg(
    "Drag over the faces. Click a seam to join or cut it, or a cross to mend it. Right-drag looks round."
)
_OUT_OF_SIGHT = msg(
    "No clash can be seen from here. Click Clashes in the panel, or press {key}, to go to one.",
    key=key_of("shift+y"),
)
_OVER = msg(
    "This is the underside. Turn and paint its faces like any others, and press {key} to stand it up again.",
    key=key_of("z"),
)


class Workbench(Scene):
    """The scene of free building."""

    def __init__(
        self,
        shell: Shell,
        router: Router,
        world: World,
        bench: Bench,
        build: Build | None = None,
        upright: bool = False,
        back: Scene | None = None,
        way_back: Text = "",
    ) -> None:
        super().__init__()
        self._shell, self._router, self._world, self._back = shell, router, world, back
        self._way_back = way_back or msg("Back to the game")
        heading = Heading(_TITLE, rules_page=_RULES_PAGE)
        self._menus = TableMenus(shell, router, world.camera, self, heading, self._pause)
        self.editor = Editor(Build())
        self.picture = BenchPicture(self.editor)
        self.files = BenchFiles(
            shell, bench, self.editor, self.picture, world.camera, self._on_opened, router.make_puzzle
        )
        self.commands = Commands(shell, world, self.clock, self.editor, self.picture, self.files)
        self._keys = BenchKeys(self.commands, world, self.editor, self.picture, self.files)
        self.tools = self.commands.tools
        if build:
            self.files.opened(build)
            if upright and len({z for _, z in build.columns}) == 1:
                self.editor.show_faces(KnotFaces.WALL)
            elif upright:
                self.editor.go_to_best_wall()
        self.picture.angle = portrait.best_angle(self.editor.build)
        self._aimed_at: object = None
        self._wheel = Wheel()
        self._journey = Journey[OuterFace](self.clock)
        self._pointed: OuterFace | None = None
        self._cursor = self.editor.face  # As it was when that face was pointed at.

    @property
    def has_menu_keys(self) -> bool:
        return False

    @property
    def key_group(self) -> str:
        return BENCH_KEYS.id

    def aims_in_words(self) -> dict[str, list[Text]]:
        editor = self.editor
        what = turned_face(shown(editor.die.orientation, editor.view)) if editor.die else msg("no die")
        level = [msg("Level {number}", number=editor.cursor.level + 1)] if editor.cursor.level else []
        return {"aim": [from_the_centre(editor.cursor.column), *level, what]}

    def table_in_words(self) -> list[Text]:
        """As it is seen from above."""
        places = sorted(self.editor.build.places.items(), key=lambda each: each[0].level)
        tops = {at.column: die.top for at, die in places}
        return board_in_words(Board(tops), from_the_centre, has_ends=False)

    def on_leave(self) -> None:
        self.commands.finisher.stop()

    def layout(self) -> Layout:
        picture, gesture, pointing = self.picture, self.tools.gesture, self._pointing()
        self.awaits_stage = picture.hides_marks
        aim, tool = pointing and pointing.aim, self.tools.tool
        offered = pointing and self.tools.place_offered(pointing)
        picture.new_places = gesture.new_places if gesture else ()
        picture.listed = self._listed() if self.tools.shows_ways and not pointing else None
        layout = picture.layout(None if gesture else aim, offered, tool is not BenchTool.DRAW)
        if aim and tool is BenchTool.DRAW and not gesture:
            layout.marks.append(picture.stand.bead(aim.nearest_rim, theme.WHITE, 0.5))
        if gesture:
            gesture.show(layout)
            if self.tools.is_dragging or pointing:  # The table must not slide under the pointer.
                layout.shot, layout.grounds = self._world.stage.layout.shot, self._world.stage.layout.grounds
        return layout

    def on_still(self) -> None:
        self.picture.hides_marks = False

    def prompt(self) -> Prompt:
        commands, editor = self.commands, self.editor
        if commands.refusal:
            return Prompt(_TITLE, commands.refusal, colour=theme.RED)
        if commands.note:
            return Prompt(_TITLE, commands.note, colour=theme.GREEN)
        if commands.finisher.is_busy:
            return Prompt(_TITLE, msg("Looking for a way… {key} stops.", key=key_of("escape")))
        by_taps = self._shell.settings.two_taps
        if (gesture := self.tools.gesture) and gesture.prompt:
            return Prompt(
                _TITLE, sentences(gesture.prompt, _TAP_ON if by_taps and self.tools.is_led else None)
            )
        if editor.selection:
            return Prompt(
                _TITLE,
                msg_n(
                    "{count} die selected. Drag one to move them all, or use the panel.",
                    "{count} dice selected. Drag one to move them all, or use the panel.",
                    len(editor.selection),
                ),
            )
        if self.picture.analysis.has_clashes_only_below and not (editor.is_over or self.picture.sheet):
            return Prompt(_TITLE, msg("It clashes only on the underside. Flip or Unfold shows where."))
        if not self.tools.gesture and commands.are_clashes_hidden:
            return Prompt(_TITLE, _OUT_OF_SIGHT)
        by_finger = None if editor.is_over else _BY_TAPS[self.tools.tool]
        return Prompt(_TITLE, for_the_device(self._advice(), by_finger, pad=_WITH_A_PAD))

    def _advice(self) -> Message:
        """How to use the tool with a mouse."""
        editor, tool = self.editor, self.tools.tool
        is_round_a_solid = self.picture.way is KnotFaces.OUTSIDE and editor.build.dice
        if tool is BenchTool.MOVE and not editor.is_over and is_round_a_solid:
            return _ROUND_A_SOLID
        if tool is BenchTool.BLOCK and editor.build.is_glued:
            return _OUT_FROM_A_FACE
        if tool is BenchTool.DRAW and is_round_a_solid:
            return _ON_A_SOLID
        is_bare = not (editor.build.dice or self.commands.challenge) and tool is BenchTool.MOVE
        return _OVER if editor.is_over else _EMPTY if is_bare else _ADVICE[tool]

    def actions(self) -> list[Action]:
        back = []
        if self._back and not self.tools.gesture:
            back = [
                Action(
                    "go back",
                    ("w",),
                    self._way_back,
                    partial(self._router.back_to, self._back),
                    primary=True,
                )
            ]
        return [*back, *self._keys.actions(), *self._menus.actions()]

    def on_point(self, ray: Ray) -> None:
        self.commands.pointing = pointing = self._point(ray)
        if isinstance(self.tools.gesture, Carrying):
            self.tools.gesture.follow(pointing)
        self._pointed = self._journey.cross(self._listed(), pointing.aim and pointing.aim.face)

    def on_point_away(self) -> None:
        self.commands.pointing = None
        self._pointed = self._journey.arrive(self._listed())

    def on_aim(self, ray: Ray) -> bool:
        self.commands.take_hold()
        return self.commands.aim(self._point(ray))

    def on_press(self, ray: Ray) -> bool:
        self.commands.take_hold()
        self._journey.end()
        return self.tools.press(self._point(ray))

    def on_tap(self, ray: Ray) -> None:
        self.on_click(ray, "left")

    def on_drag(self, ray: Ray) -> None:
        refusal = "" if self.tools.gesture else self.commands.refusal
        self.commands.pointing = pointing = self._point(ray)
        self.commands.attempt(self.tools.drag, pointing)
        if not self.tools.gesture:  # It could not begin, and the reason should stay.
            self.commands.refusal = self.commands.refusal or refusal

    def on_drop(self, ray: Ray | None) -> None:
        if (gesture := self.tools.gesture) and self.tools.is_dragging:
            self.commands.attempt(self.tools.finish if ray or gesture.is_stroke else self.tools.cancel)
        self.commands.pointing = None

    def on_click(self, ray: Ray, button: str) -> None:
        if button == "middle":  # As it pins a die in a puzzle.
            if (aim := self._point(ray).aim) and not self.tools.gesture:
                self.editor.point(aim.face)
                self.commands.do(self.editor.toggle_lock)
        else:
            pointing, count = self._point(ray), self.editor.build.dice
            self.commands.attempt(self.tools.click if button == "left" else self.tools.right_click, pointing)
            # The pointer has not chosen any face of a die that has just appeared under it.
            self.commands.pointing = pointing if self.editor.build.dice == count else None

    def on_wheel(self, ray: Ray, steps: float) -> bool:
        """As in the wrap puzzles, it tries a die's ways, and zooms over one that is locked."""
        is_blocking, pointing = isinstance(self.tools.gesture, Blocking), self._point(ray)
        die = pointing.aim and self.editor.build.die_at(pointing.aim.face.position)
        is_free = die and die.number not in self.editor.build.locked and self.tools.shows_ways
        if not (steps and (is_blocking or is_free)):
            return pointing.is_on_sheet
        if notches := self._wheel.notches(steps):
            self.commands.pointing = pointing
            if is_blocking:
                self.commands.attempt(self.tools.grow_block, notches)
            else:
                self.commands.try_ways(1 if notches < 0 else -1)
        return True

    def viewport(self, width: float, height: float) -> Rect:
        room = panels.table_area(width, height)
        return self.picture.fit_sheet(
            room._replace(x=room.x + STRIP_WIDTH + GAP, width=room.width - STRIP_WIDTH - GAP)
        )

    def paint(self, ui: Painter) -> None:
        actions, pointing = self.actions(), self._pointing()
        self.picture.paint_sheet(ui, pointing and pointing.aim)
        if isinstance(self.tools.gesture, Boxing):
            ui.box(self.tools.gesture.box, faded(theme.WHITE, 0.14), 2)
            ui.box(self.tools.gesture.box, theme.WHITE, 2, 1.5)
        by_id = {action.id: action for action in actions}
        panel = BenchPanel(ui, self.editor, self.picture, self.commands, by_id)
        ways_out = [
            each for each in actions if each.id == "go back" or (each.id == "cancel" and self.tools.is_led)
        ]
        back = panels.buttons(ui, ways_out, panels.SMALL_ROW)
        foot = panels.stacked(panel.foot, back)
        with panels.side_panel(ui, self._menus.heading, foot) as column:
            panel.paint(column, pointing.aim.face if pointing and pointing.aim else self._listed())
        panels.banner(ui, self.prompt())
        self._menus.paint_bar(ui, Bar(_SLOTS, (slots.UNDO,)), actions, has_stacks=True)
        room = panels.table_area(ui.width, ui.height)
        panel.paint_strip(room._replace(x=GAP, width=STRIP_WIDTH))

    def _listed(self) -> OuterFace:
        """The face that was last pointed at, until the cursor moves."""
        editor = self.editor
        if editor.face != self._cursor or not (self._pointed and self._pointed.position in editor.in_sight()):
            self._cursor, self._pointed = editor.face, None
        return self._pointed or editor.face

    def _pause(self) -> None:
        self.commands.do(self._menus.show_pause, [Choice("files", msg("Files"), self.files.show_menu)])

    def _on_opened(self) -> None:
        """From a dialog, while the bench is on show."""
        self.commands.do(self.tools.take, BenchTool.MOVE)
        design = None if self.picture.way is KnotFaces.OUTSIDE else design_in(self.editor.build)
        self.picture.angle = portrait.angle_for(self.editor.build, design)
        self.picture.shows_cords = False
        self.picture.is_unfolded &= self.picture.way is KnotFaces.OUTSIDE
        self._world.camera.follow(self.picture.shot())
        self._world.camera.reset()
        if self.picture.way is KnotFaces.OUTSIDE:
            self.commands.celebrate()

    def _point(self, ray: Ray, at: tuple[float, float] | None = None) -> PointerHit:
        camera, picture, sheet = self._world.camera, self.picture, self.picture.sheet
        if at is None:
            x, y = camera.project(ray.origin + ray.direction).tolist()
            at = (x, y)
        is_on_sheet = sheet is not None and sheet.rect.holds(*at)
        positions = self.editor.in_sight()
        aim = self._aim_on(sheet, *at) if sheet and is_on_sheet else picture.stand.aim(ray, positions)
        self._aimed_at = (self.editor.build, self.editor.is_over, self.editor.ceiling)
        reach = math.dist(camera.eye, camera.target) + 3 * camera.reach
        return PointerHit(
            ray, at, aim if aim and aim.face.position in positions else None, is_on_sheet, reach
        )

    def _aim_on(self, sheet: NetSheet, x: float, y: float) -> Aim | None:
        """For Draw, a little beyond a face will do, since half of a cross may lie there."""
        ways = ((0, 0), *STEPS) if self.tools.tool is BenchTool.DRAW else ((0, 0),)
        return next(
            filter(None, (sheet.aim(x + _SLACK * across, y + _SLACK * down) for across, down in ways)), None
        )

    def _pointing(self) -> PointerHit | None:
        """What is under the pointer changes when the build does."""
        pointing = self.commands.pointing
        if pointing and self._aimed_at != (self.editor.build, self.editor.is_over, self.editor.ceiling):
            self.commands.pointing = self._point(pointing.ray, pointing.at)
        return self.commands.pointing
