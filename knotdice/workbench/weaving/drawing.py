"""The Draw tool: a path over whatever is pointed at, and a click on a seam."""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from knotdice.core.board import STEPS, Cell
from knotdice.core.build import Build
from knotdice.core.cube import TOP, shown
from knotdice.core.errors import KnotDiceError
from knotdice.core.faces import OPEN_SIDES, SIDES, Side
from knotdice.core.knot_faces import KnotFaces
from knotdice.core.messages import Text, msg, msg_n
from knotdice.core.net import along, cell_seen
from knotdice.core.solid import OuterFace, Rim, Solid, side_towards
from knotdice.table.solids import Aim, Stand
from knotdice.ui.bindings.in_force import key_of
from knotdice.workbench.editor import Editor, is_stacked
from knotdice.workbench.gestures import Gesture, heading
from knotdice.workbench.pointing import PointerHit
from knotdice.workbench.weaving.joins import InTheWayError, joined_flat, joined_round, next_along

_WELL_INSIDE = 0.44  # Of a face, so that a path which grazes a corner does not take it in.
_LONGEST_LEAP = 3  # Faces that a quick hand may skip.
_BEAD_OUT, _BEAD_REACH = 0.6, 0.17
_INSIDE = msg("That face is inside the build, and the knot is on the outside.")


def is_drawn_flat(editor: Editor) -> bool:
    """The build is one design on the table, whose sides count for nothing."""
    return editor.judged() is KnotFaces.TOP and not is_stacked(editor.build)


def _is_in_the_layer(editor: Editor) -> bool:
    """The cursor's face belongs to a layer or a wall that is judged."""
    return editor.judged() is not KnotFaces.OUTSIDE and editor.view == editor.judged_view


def open_end_under(editor: Editor, pointing: PointerHit) -> Aim | None:
    """The side whose bead is pointed at. A bead lies beyond its die, so it is on no face."""
    if editor.judged() is KnotFaces.OUTSIDE or not (layer := editor.layer()).board.open_ends:
        return None
    if spot := pointing.spot_on(OuterFace(editor.cursor, layer.view)):
        for (x, y), side in layer.board.open_ends:
            across, down = STEPS[side]
            if math.dist(spot, (x + _BEAD_OUT * across, y + _BEAD_OUT * down)) < _BEAD_REACH:
                return Aim(layer.face((x, y)), across / 2, -down / 2)
    return None


class Seams:
    """The joining and cutting of one seam at a time. The same seam again puts the dice back as they were."""

    def __init__(self, editor: Editor) -> None:
        self.note: Text = ""  # On the last that was done.
        self._editor = editor
        self._last: tuple[object, Build, Build] | None = None  # The seam, and the builds before and after.

    def toggle(self, aim: Aim) -> None:
        """Cut the seam that is nearest to a click if it is joined, and otherwise join it."""
        editor, rim = self._editor, aim.nearest_rim
        editor.point(aim.face)
        before, is_flat = editor.build, _is_in_the_layer(editor)
        far = (next_along(rim), rim[1].opposite) if is_flat else self._far_side(rim)
        seam, is_clash = ({rim, far}, editor.mirrors), _is_open(before, rim) != _is_open(before, far)
        if self._last and self._last[0] == seam and self._last[2] is before:
            after = self._last[1]
        elif is_flat:
            joins = not _is_open(before, rim)
            after = joined_flat(before, rim, editor.mirrors, editor.corner, editor.numbering(), joins)
        else:
            after = self._rejoined(rim, is_clash)
        editor.change(after)
        if not is_flat:
            editor.show_faces(KnotFaces.OUTSIDE)
        self._last = None if is_clash or after.dice != before.dice else (seam, before, editor.build)
        count = sum(after.die_at(at) != die for at, die in before)
        self.note = (
            msg_n("Joined, by turning {count} die.", "Joined, by turning {count} dice.", count)
            if _is_open(after, rim)
            else msg_n("Cut, by turning {count} die.", "Cut, by turning {count} dice.", count)
        )

    def _far_side(self, rim: Rim) -> Rim:
        if is_drawn_flat(self._editor):
            raise KnotDiceError(msg("Only the top is judged. Choose Outside to draw on the sides too."))
        if (far := Solid.of(self._editor.build).hull.meets.get(rim)) is None:
            raise KnotDiceError(_INSIDE)
        return far

    def _rejoined(self, rim: Rim, is_clash: bool) -> Build:
        """A clash is mended: by a join, or failing that by a cut."""
        editor = self._editor
        join_or_cut = partial(joined_round, editor.build, [rim], editor.mirrors, editor.corner)
        try:
            return join_or_cut(is_clash or not _is_open(editor.build, rim))
        except InTheWayError:
            if not is_clash:
                raise
            return join_or_cut(False)


def _is_open(build: Build, rim: Rim) -> bool:
    (at, view), side = rim
    return (die := build.die_at(at)) is not None and side in OPEN_SIDES[shown(die.orientation, view)]


def _side_for(face: OuterFace, stand: Stand, on_the_table: Cell, on_the_screen: Cell) -> Side:
    """The one that an arrow key points to."""
    return side_towards(
        face.view, stand.direction(heading(stand.view(face.view), on_the_table, on_the_screen))
    )


class ChoosingSeam(Gesture):
    """The keys' way to click a seam: an arrow names a side of the cursor's face."""

    prompt = msg(
        "{up}, {left}, {down} and {right} each join or cut that side of this face.",
        up=key_of("up"),
        left=key_of("left"),
        down=key_of("down"),
        right=key_of("right"),
    )

    def __init__(self, editor: Editor, seams: Seams) -> None:
        super().__init__(editor)
        self._seams = seams
        if not editor.die:
            raise KnotDiceError(msg("There is no die here."))

    def step(self, on_the_table: Cell, on_the_screen: Cell) -> None:
        editor = self.editor
        across, down = STEPS[_side_for(editor.face, editor.stand, on_the_table, on_the_screen)]
        self._seams.toggle(Aim(editor.face, across / 2, -down / 2))


class _Stitch(NamedTuple):
    """One step of a path: the side that it crossed, the face that it came to, and the build by then."""

    rim: Rim | None
    face: OuterFace
    build: Build


class Drawing(Gesture):
    """A stroke that joins each face to the next. Off the edge of a layer or a wall, it lays more dice."""

    is_stroke = True

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        if not editor.die:
            editor.check_upright()
        start = editor.face if editor.die or _is_in_the_layer(editor) else OuterFace(editor.cursor, TOP)
        self._plane = start if _is_in_the_layer(editor) or not editor.die else None
        if not self._plane and start not in Solid.of(editor.build).glyphs:
            raise KnotDiceError(_INSIDE)
        self._may_go_round = not is_drawn_flat(editor)
        self._path, self._stand, self._number = (
            [_Stitch(None, start, editor.build)],
            editor.stand,
            editor.numbering(),
        )
        self._arrows_turn: int | None = None  # From an arrow to the side that it leads over.
        self._refused: tuple[int, Rim, KnotDiceError] | None = None
        self.prompt = (
            msg("The dice follow your path. Cross it, or come back to it, to weave.")
            if self._plane
            else msg("The dice turn to carry your path, and it goes on round the edges.")
        )

    def step(self, on_the_table: Cell, on_the_screen: Cell) -> None:
        """Round an edge, the same arrow goes straight on."""
        face, arrow = self._face, STEPS.index(on_the_screen)
        if self._arrows_turn is None:
            self._arrows_turn = _side_for(face, self._stand, on_the_table, on_the_screen) - arrow
        rim = (face, SIDES[(arrow + self._arrows_turn) % len(SIDES)])
        if self._plane and self._is_in_plane(face):
            self._go_flat(rim)
        else:
            self._arrows_turn = self._go_round(rim).opposite - arrow

    def follow(self, pointing: PointerHit) -> None:
        aim = pointing.aim if self._may_go_round else None
        if aim and not (self._is_in_plane(aim.face) and self._is_flat) and (route := self._route(aim.face)):
            if max(abs(aim.east), abs(aim.north)) < _WELL_INSIDE:
                for rim in route:
                    self._go_round(rim)
        elif self._plane and not (aim and aim.face == self._face):
            self._follow_in_plane(pointing, self._plane)

    def finish(self) -> None:
        editor = self.editor
        if self.draft:
            editor.change(self.draft)
            if not self._is_flat:
                editor.show_faces(KnotFaces.OUTSIDE)
            editor.point(self._face)

    @property
    def _face(self) -> OuterFace:
        return self._path[-1].face

    @property
    def _is_flat(self) -> bool:
        return all(self._is_in_plane(each.face) for each in self._path)

    def _is_in_plane(self, face: OuterFace) -> bool:
        plane, way = self._plane, face.view.normal
        return (
            plane is not None
            and face.view == plane.view
            and along(face.position, way) == along(plane.position, way)
        )

    def _follow_in_plane(self, pointing: PointerHit, plane: OuterFace) -> None:
        if pointing.aim and self._is_in_plane(pointing.aim.face) and self._may_go_round:
            (x, y), aim = cell_seen(pointing.aim.face.position, plane.view), pointing.aim
            spot: tuple[float, float] | None = (x + aim.east, y - aim.north)
        elif plane.view == TOP:
            spot = pointing.spot(plane.position.level, is_raised=True)
        else:
            spot = pointing.spot_on(plane)
        last = next(each for each in reversed(self._path) if self._is_in_plane(each.face))
        if spot is None or not (
            max(abs(each - round(each)) for each in spot) < _WELL_INSIDE
            or math.dist(spot, cell_seen(last.face.position, plane.view)) > 1.2
        ):
            return
        goal = (round(spot[0]), round(spot[1]) if plane.view == TOP else min(0, round(spot[1])))
        if goal != cell_seen(last.face.position, plane.view):
            while self._path[-1] is not last:  # The pointer only passed over those faces, on its way out.
                self._path.pop()
            self._show()
        while self._is_in_plane(self._face) and (at := cell_seen(self._face.position, plane.view)) != goal:
            across, down = goal[0] - at[0], goal[1] - at[1]
            sideways, upright = (Side.E if across > 0 else Side.W), (Side.S if down > 0 else Side.N)
            self._go_flat((self._face, sideways if abs(across) >= abs(down) else upright))

    def _route(self, goal: OuterFace) -> list[Rim]:
        """The sides to cross to come to a face nearby, if there is one."""
        meets = Solid.of(self._path[-1].build).hull.meets

        def longer(route: list[Rim]) -> Iterator[list[Rim]]:
            face = meets[route[-1]][0] if route else self._face
            return ([*route, (face, side)] for side in SIDES if (face, side) in meets)

        routes: list[list[Rim]] = [[]]
        for _ in range(_LONGEST_LEAP if goal != self._face else 0):
            routes = [each for route in routes for each in longer(route)]
            if found := next((route for route in routes if meets[route[-1]][0] == goal), None):
                return found
        return []

    def _go_flat(self, rim: Rim) -> None:
        editor = self.editor
        build = joined_flat(self._path[-1].build, rim, editor.mirrors, editor.corner, self._number)
        self._path.append(_Stitch(rim, next_along(rim), build))
        self._show()

    def _go_round(self, rim: Rim) -> Side:
        """Gives the side by which it enters the next face."""
        editor, build = self.editor, self._path[-1].build
        if self._refused and self._refused[:2] == (len(self._path), rim):  # The pointer has hardly moved.
            raise self._refused[2]
        try:
            rims = [*(each.rim for each in self._path if each.rim), rim]
            build = joined_round(build, rims, editor.mirrors, editor.corner)
        except InTheWayError as error:
            self._refused = (len(self._path), rim, error)
            raise
        face, side = Solid.of(build).hull.meets[rim]
        self._path.append(_Stitch(rim, face, build))
        self._show()
        return side

    def _show(self) -> None:
        self.draft = self._path[-1].build
        self.editor.cursor, self.editor.view = self._face
