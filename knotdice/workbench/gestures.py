"""What takes more than one press: it begins, follows the pointer or the arrows, and ends as one change.

Until it ends, the editor's build is untouched, so that a gesture can be given up at any moment.
"""

from collections.abc import Collection

import numpy as np

from knotdice.core.board import Cell, Extent
from knotdice.core.build import MAX_DICE, REACH, Build, Position
from knotdice.core.cube import ROUND, TOP, Vector, View
from knotdice.core.knot_faces import KnotFaces
from knotdice.core.messages import Text, msg, sentences
from knotdice.core.nouns import dice
from knotdice.core.solid import OuterFace
from knotdice.stage.camera import Camera
from knotdice.stage.layout import DieView, Layout
from knotdice.stage.space import Rect
from knotdice.table.furniture import DULL
from knotdice.table.solids import Aim, Stand
from knotdice.ui.bindings.in_force import key_of
from knotdice.workbench.clump import Clump
from knotdice.workbench.editor import Editor
from knotdice.workbench.mirrors import Reflection
from knotdice.workbench.pointing import PointerHit
from knotdice.workbench.shaping import block_places, oriented, painted, plaited


def heading(view: View, on_the_table: Cell, on_the_screen: Cell) -> Vector:
    """The way that an arrow key leads over faces that look this way. On a wall, up is up."""
    if view.normal[1]:
        return (on_the_table[0], 0, on_the_table[1])
    if on_the_screen[1]:
        return (0, -on_the_screen[1], 0)
    east = View(view.normal, (0, 1, 0)).east  # The wall may be upside down.
    sign = east[0] * on_the_table[0] + east[2] * on_the_table[1] or on_the_screen[0]
    return (sign * east[0], 0, sign * east[2])


class Gesture:
    """An edit that is under way. This one does nothing."""

    prompt: Text = ""
    finish_label = msg("Done")
    is_stroke = False  # What it has made is kept even if the pointer is lost.

    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self.cursor_before = editor.face
        self.draft: Build | None = None  # Shown in place of the build.

    @property
    def new_places(self) -> Collection[Position]:
        """Of dice that are being brought to the table, which the camera should take in."""
        return ()

    @property
    def extent(self) -> object:
        """It changes whenever the gesture has been led somewhere."""
        return self.draft

    def reach(self, column: Cell) -> None:
        """An arrow key or the pointer has led to this column."""

    def step(self, on_the_table: Cell, on_the_screen: Cell) -> None:
        """An arrow key, as the way that it points on each."""
        x, z = self.editor.cursor.column
        self.reach((x + on_the_table[0], z + on_the_table[1]))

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
        self._grip = editor.cursor.level - self.clump.floor if is_held_there and not tokens else 0
        self.can_lift = editor.build.is_glued and not tokens
        self.prompt = (
            msg(
                "Choose where it goes. It sticks to any face, and {up} and {down} lift and lower it.",
                up=key_of("pageup"),
                down=key_of("pagedown"),
            )
            if self.can_lift
            else msg("Choose where it goes. On another die, it is stacked.")
        )
        self.reach(editor.cursor.column if pasted else self._column)

    @property
    def new_places(self) -> Collection[Position]:
        return self.clump.dice.keys() if self._is_pasted else ()

    @property
    def extent(self) -> object:
        return self.clump

    @property
    def _exact_view(self) -> View:
        """That of the faces which a mirror must get right."""
        return self.editor.judged_view

    def reach(self, column: Cell) -> None:
        self.editor.go(column)
        (x, z), self._column = self._column, self.editor.cursor.column
        self.clump = self.clump.moved((self._column[0] - x, 0, self._column[1] - z))

    def follow(self, pointing: PointerHit) -> None:
        """One die goes on the die that is pointed at. Several would hide it, and keep to their own level."""
        editor, numbers, is_one = self.editor, self.clump.numbers, len(self.clump.dice) <= 1
        others = [
            at
            for at, die in editor.in_sight().items()
            if (die.number not in numbers if self.can_lift else at.column != self._source or self._is_pasted)
        ]
        aim = Stand().aim(pointing.ray, set(others)) if is_one else None
        floor = self.clump.floor if self.can_lift and not is_one else 0
        if aim and self.can_lift:
            place = aim.face.position.moved(aim.face.view.normal)
            self.reach(place.column)
            self.lift(place.level - self.clump.floor)
        elif aim:
            self.reach(aim.face.position.column)
        elif column := pointing.column(floor + self._grip, is_raised=True):
            self.reach(column)
            self.lift(floor - self.clump.floor if self.can_lift else 0)

    def lift(self, by: int) -> None:
        self.clump = self.clump.moved((0, max(by, -self.clump.floor), 0))

    def turn(self) -> None:
        if self.clump.dice:
            self.clump = self.clump.turned()

    def mirror(self, east_to_west: bool) -> None:
        if self.clump.dice:
            self.clump = self.clump.mirrored(east_to_west, self._exact_view)

    def show(self, layout: Layout) -> None:
        if self.clump == self._first and not self._is_pasted:
            return
        layout.change_dice(self.clump.numbers, tint=DULL)
        for at, die in self._whole().landing(self.editor.build).items():
            layout.ghosts.append(DieView(0, Stand().centre(at), die.orientation, opacity=0.7))

    def finish(self) -> None:
        editor, build, level = self.editor, self.editor.build, REACH
        if self._token is not None:
            editor.change(
                build.with_token(self._token, build.tokens[self._token]._replace(column=self._column))
            )
        else:
            whole = self._whole()
            level = max((at.level for at in whole.landing(build) if at.column == self._column), default=level)
            editor.change(whole.set_down(build))
            if self._is_pasted:
                editor.selection = whole.numbers
        editor.go(self._column, level)

    def _whole(self) -> Clump:
        """What is pasted is made anew, so it appears in the mirrors too."""
        editor = self.editor
        if not self._is_pasted:
            return self.clump
        return self.clump.with_images(editor.mirrors, self._exact_view, editor.new_number)


class CarryingPattern(Carrying):
    """A gesture that finds a place for a word or a frame, which starts clear of the build."""

    def __init__(self, editor: Editor, clump: Clump, view: View, may_surround: bool) -> None:
        super().__init__(editor, clump)
        self._view, own, built = view, self.clump.extent, Extent.of(editor.build.columns)
        if not may_surround or any(at.column in editor.build.columns for at in self.clump.dice):
            # In front of it; and one that stands goes to the right too, so as to hide nothing.
            x, z = self.clump.middle
            across = (built.left + built.right) // 2 if view == TOP else x + built.right + 2 - own.left
            self.reach((across, z + built.bottom + 2 - own.top))

    @property
    def _exact_view(self) -> View:
        return self._view

    def turn(self) -> None:
        super().turn()
        self._view = TOP if self._view == TOP else ROUND[ROUND.index(self._view) - 1]

    def mirror(self, east_to_west: bool) -> None:
        super().mirror(east_to_west)
        self._view = (Reflection(0, None) if east_to_west else Reflection(None, 0)).view(self._view)

    def finish(self) -> None:
        """It is then what is judged."""
        super().finish()
        editor = self.editor
        editor.point(
            OuterFace(min(at for at, die in editor.build if die.number in editor.selection), self._view)
        )
        editor.show_faces(KnotFaces.TOP if self._view == TOP else KnotFaces.WALL)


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


class Blocking(Gesture):
    """A gesture that fills a rectangle with dice, to some height. With glue, it stands out from any face."""

    def __init__(self, editor: Editor, height: int) -> None:
        super().__init__(editor)
        editor.check_upright()
        self._number, self.height = editor.numbering(), height
        self._from = self._to = editor.place_beyond(editor.face)
        is_out_from_a_face = (
            editor.build.is_glued and editor.die and self._from.column != editor.cursor.column
        )
        self._view = editor.view if is_out_from_a_face or self._from.level < editor.cursor.level else TOP
        self._make(self._to, height)

    def step(self, on_the_table: Cell, on_the_screen: Cell) -> None:
        way = heading(self._view, on_the_table, on_the_screen)
        self._make(self._to.moved(way), self.height)

    def follow(self, pointing: PointerHit) -> None:
        east, up, south = out = self._view.normal
        footing = pointing.place_on(OuterFace(self._from.moved((-east, -up, -south)), self._view))
        if footing and footing.moved(out) != self._to:
            self._make(footing.moved(out), self.height)

    def grow(self, by: int) -> None:
        self._make(self._to, max(1, min(self.height + by, MAX_DICE)))

    def finish(self) -> None:
        place = self.editor.cursor
        self.editor.change(self.draft or self.editor.build)
        self.editor.go(place.column, place.level)

    def _make(self, corner: Position, height: int) -> None:
        editor, (east, up, south) = self.editor, self._view.normal
        corner = corner._replace(level=max(0, corner.level))
        far = corner.moved((east * (height - 1), up * (height - 1), south * (height - 1)))
        places = block_places(editor.build, self._from, far, editor.mirrors)
        orientations = plaited(places, editor.judged_view, editor.corner, editor.glyph)
        self.draft = oriented(editor.build, orientations, self._number)
        self._to, self.height = corner, height
        level = max(0, far.level) if editor.build.is_glued else self.draft.height(far.column) - 1
        editor.cursor = Position(*far.column, level)
        width, depth, levels = (abs(one - other) + 1 for one, other in zip(self._from, far, strict=True))
        size = msg(
            "{width} × {depth} × {height} high: {dice}.",
            width=width,
            depth=depth,
            height=levels,
            dice=dice(len(places)),
        )
        if self._view == TOP:
            self.prompt = sentences(size, msg("The wheel or {key} makes it higher.", key=key_of("pageup")))
        else:
            self.prompt = sentences(
                size, msg("The wheel or {key} makes it stand out further.", key=key_of("pageup"))
            )


class Boxing(Gesture):
    """A gesture that selects. It adds every die whose middle is in the box, hidden or not."""

    prompt = msg("Let go to select the dice in the box.")

    def __init__(self, editor: Editor, start: PointerHit, camera: Camera, stand: Stand) -> None:
        super().__init__(editor)
        self._corner, self._before = start.at, editor.selection
        in_sight = editor.in_sight()
        self._numbers = [die.number for die in in_sight.values()]
        self._spots = camera.project(np.array([stand.centre(at) for at in in_sight]).reshape(-1, 3)).tolist()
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
