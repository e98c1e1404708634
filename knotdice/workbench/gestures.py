"""What takes more than one press: it begins, follows the pointer or the arrows, and ends as one change.

Until it ends, the editor's build is untouched, so that a gesture can be given up at any moment.
"""

import math

import numpy as np

from knotdice.core.board import Cell, Extent
from knotdice.core.build import MAX_DICE, Build, Position
from knotdice.core.messages import Text, msg
from knotdice.core.nouns import dice
from knotdice.stage.camera import Camera
from knotdice.stage.layout import DieView, Layout
from knotdice.stage.space import Rect
from knotdice.table.furniture import DULL
from knotdice.table.solids import Aim, Stand
from knotdice.workbench.clump import Clump
from knotdice.workbench.editor import Editor
from knotdice.workbench.pointing import PointerHit
from knotdice.workbench.shaping import joined, painted, with_block

_WELL_INSIDE = 0.44  # Of a cell, so that a path which grazes a corner does not take it in.


class Gesture:
    """An edit that is under way. This one does nothing."""

    prompt: Text = ""
    finish_label = msg("Done")
    is_stroke = False  # What it has made is kept even if the pointer is lost.

    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self.cursor_before = editor.face
        self.draft: Build | None = None  # Shown in place of the build.

    def reach(self, column: Cell) -> None:
        """An arrow key or the pointer has led to this column."""

    def follow(self, pointing: PointerHit) -> None:
        pass

    def show(self, layout: Layout) -> None:
        pass

    def finish(self) -> None:
        if self.draft:
            self.editor.change(self.draft)
            self.editor.go(self.editor.cursor.column)

    def cancel(self) -> None:
        self.editor.cursor, self.editor.view = self.cursor_before


class Carrying(Gesture):
    """A gesture that moves dice, from the build or the clipboard, or else the token at the cursor."""

    prompt = msg("Choose where it goes. On another die, it is stacked.")
    finish_label = msg("Put it here")

    def __init__(self, editor: Editor, pasted: Clump | None = None) -> None:
        super().__init__(editor)
        editor.check_upright()
        tokens = [] if pasted or editor.selection else editor.tokens_at_cursor()
        self._token = tokens[-1] if tokens else None
        self.clump = pasted or (Clump({}) if tokens else editor.clump())
        self._is_pasted, self._first, self._source = pasted is not None, self.clump, editor.cursor.column
        is_held_there = not pasted and (bool(tokens) or editor.cursor in self.clump.dice)
        self._column = editor.cursor.column if is_held_there else self.clump.middle
        self._grip = (
            editor.cursor.level - min(at.level for at in self.clump.dice)
            if is_held_there and not tokens
            else 0
        )
        self.reach(editor.cursor.column if pasted else self._column)

    def reach(self, column: Cell) -> None:
        self.editor.go(column)
        self.clump, self._column = (
            self.clump.moved(self._column, self.editor.cursor.column),
            self.editor.cursor.column,
        )

    def follow(self, pointing: PointerHit) -> None:
        """One die goes on the die that is pointed at. Several would hide it, and keep to their own level."""
        others = [at for at, _ in self.editor.build if at.column != self._source or self._is_pasted]
        aim = Stand().aim(pointing.ray, others) if len(self.clump.dice) <= 1 else None
        if column := (aim.face.position.column if aim else pointing.column(self._grip, is_raised=True)):
            self.reach(column)

    def turn(self) -> None:
        if self.clump.dice:
            self.clump = self.clump.turned()

    def mirror(self, east_to_west: bool) -> None:
        if self.clump.dice:
            self.clump = self.clump.mirrored(east_to_west, self.editor.judged_view)

    def show(self, layout: Layout) -> None:
        if self.clump == self._first and not self._is_pasted:
            return
        numbers, build = self.clump.numbers, self.editor.build
        layout.change_dice(numbers, tint=DULL)
        heights = {
            at.column: sum(die.number not in numbers for die in build.stacks.get(at.column, ()))
            for at in self.clump.dice
        }
        for at in sorted(self.clump.dice, key=lambda each: each.level):
            centre = Stand().centre(Position(*at.column, heights[at.column]))
            layout.ghosts.append(DieView(0, centre, self.clump.dice[at].orientation, opacity=0.7))
            heights[at.column] += 1

    def finish(self) -> None:
        editor, build = self.editor, self.editor.build
        if self._token is not None:
            editor.change(
                build.with_token(self._token, build.tokens[self._token]._replace(column=self._column))
            )
        else:
            editor.change(self.clump.set_down(build))
            if self._is_pasted:
                editor.selection = self.clump.numbers
        editor.go(self._column)


class Painting(Gesture):
    """A stroke of the brush over faces."""

    prompt = msg("Every face that you pass over takes the brush's.")
    is_stroke = True

    def follow(self, pointing: PointerHit) -> None:
        if aim := pointing.aim:
            self.paint(aim)

    def paint(self, aim: Aim) -> None:
        editor = self.editor
        editor.point(aim.face)
        self.draft = painted(self.draft or editor.build, aim.face, editor.glyph, editor.mirrors)

    def finish(self) -> None:
        self.editor.change(self.draft or self.editor.build)


class Drawing(Gesture):
    """A stroke that lays dice along a path, and joins them."""

    prompt = msg("The dice follow your path. Cross it, or come back to it, to weave.")
    is_stroke = True

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        editor.check_upright()
        self._number, self._at, self._level = editor.numbering(), editor.cursor.column, editor.cursor.level

    def reach(self, column: Cell) -> None:
        editor = self.editor
        while self._at != column:
            (x, z), across, down = self._at, column[0] - self._at[0], column[1] - self._at[1]
            step = (x + int(np.sign(across)), z) if abs(across) >= abs(down) else (x, z + int(np.sign(down)))
            self.draft = joined(
                self.draft or editor.build, [(self._at, step)], editor.mirrors, editor.corner, self._number
            )
            self._at = step
            editor.cursor = Position(*step, self.draft.height(step) - 1)

    def follow(self, pointing: PointerHit) -> None:
        if spot := pointing.spot(self._level, is_raised=True):
            column = (round(spot[0]), round(spot[1]))
            offsets = [abs(each - round(each)) for each in spot]
            if max(offsets) < _WELL_INSIDE or math.dist(spot, self._at) > 1.2:
                self.reach(column)


class Blocking(Gesture):
    """A gesture that fills a rectangle with dice, to some height."""

    def __init__(self, editor: Editor, height: int) -> None:
        super().__init__(editor)
        editor.check_upright()
        self._number, self._floor = editor.numbering(), editor.build.height(editor.cursor.column)
        self._from = self._to = editor.cursor.column
        self.height = height
        self._make(self._to, height)

    def reach(self, column: Cell) -> None:
        if column != self._to:
            self._make(column, self.height)

    def follow(self, pointing: PointerHit) -> None:
        if column := pointing.column(self._floor):
            self.reach(column)

    def grow(self, by: int) -> None:
        self._make(self._to, max(1, min(self.height + by, MAX_DICE)))

    def _make(self, column: Cell, height: int) -> None:
        editor, area = self.editor, Extent.of([self._from, column])
        self.draft = with_block(
            editor.build, area, height, editor.mirrors, editor.corner, editor.glyph, self._number
        )
        self._to, self.height = column, height
        editor.cursor = Position(*column, self.draft.height(column) - 1)
        added = dice(self.draft.dice - editor.build.dice)
        self.prompt = msg(
            "{width} × {depth} × {height} high: {dice}. The wheel or Page Up makes it higher.",
            width=area.width,
            depth=area.height,
            height=height,
            dice=added,
        )


class Boxing(Gesture):
    """A gesture that selects. It adds every die whose middle is in the box, hidden or not."""

    prompt = msg("Let go to select the dice in the box.")

    def __init__(self, editor: Editor, start: PointerHit, camera: Camera, stand: Stand) -> None:
        super().__init__(editor)
        self._corner, self._before = start.at, editor.selection
        self._numbers = [die.number for _, die in editor.build]
        self._spots = camera.project(
            np.array([stand.centre(at) for at, _ in editor.build]).reshape(-1, 3)
        ).tolist()
        self.box = Rect(*start.at, 0, 0)

    def follow(self, pointing: PointerHit) -> None:
        (left, right), (top, bottom) = (sorted(each) for each in zip(self._corner, pointing.at, strict=True))
        self.box = Rect(left, top, right - left, bottom - top)
        inside = (
            number for number, spot in zip(self._numbers, self._spots, strict=True) if self.box.holds(*spot)
        )
        self.editor.selection = self._before.union(inside)

    def cancel(self) -> None:
        self.editor.selection = self._before
