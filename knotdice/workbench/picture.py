"""The bench as it is seen: the build on its mat, with its analysis, the cursor and the net."""

from collections.abc import Collection, Hashable
from dataclasses import replace
from itertools import product

from knotdice.core.board import Cell, Extent
from knotdice.core.build import Build, Position
from knotdice.core.cube import TOP, VIEWS, showing
from knotdice.core.knot_faces import KnotFaces
from knotdice.core.net import along, cell_seen
from knotdice.core.solid import OuterFace, Solid
from knotdice.stage.layout import CLEAR, Colour, DieView, Layout, LitPiece, Mark, Shot, faded
from knotdice.stage.props import Prop
from knotdice.stage.space import Point, Rect
from knotdice.table.furniture import ON_TABLE
from knotdice.table.net_sheet import NetSheet
from knotdice.table.solids import Aim, Stand
from knotdice.ui import theme
from knotdice.ui.painter import Painter
from knotdice.workbench import portrait
from knotdice.workbench.analysis import BuildAnalysis, LayerAnalysis, OutsideAnalysis, Pieces
from knotdice.workbench.cords_view import CordsView
from knotdice.workbench.editor import Editor

_SELECTED: Colour = (0.45, 0.75, 1.0, 1.0)
_TRACED = faded(theme.WHITE, 0.95)
_LEAST_VIEW = (8, 6)  # Of a flat design, in cells beyond the first.
_PIECES_A_SECOND, _RUNNING_SECONDS = 18, (2.6, 7.0)
_LEAST_SPAN, _LEAST_GLUED_SPAN = 3.4, 5.6  # Of a stack. A glued one needs room to reach out.
_SHEET_SHARE = 0.52


class BenchPicture:
    """The maker of the bench's layout. It is asked at each move of the pointer, so it keeps what it can."""

    def __init__(self, editor: Editor) -> None:
        self.angle = portrait.best_angle(editor.build)
        self.is_unfolded = False
        self.shows_cords = False
        self.is_celebrating = False
        self.hides_marks = False  # They cannot follow dice through the air.
        self.in_the_way: frozenset[Position] = frozenset()  # Of the edit that was last refused.
        self.draft: Build | None = None
        self.new_places: Collection[Position] = ()  # Of dice that are being brought.
        self.listed: OuterFace | None = None  # The face whose ways are in the panel.
        self.sheet: NetSheet | None = None
        self._editor = editor
        self._colours_loops = {way: way is KnotFaces.OUTSIDE for way in KnotFaces}
        self._analysed: tuple[Build, Hashable, BuildAnalysis] | None = None
        self._still: tuple[BuildAnalysis, Hashable, Layout] | None = None
        self._tracing: tuple[Pieces, Layout, list[LitPiece]] | None = None
        self._sheet_for: Hashable = None
        self._cords: tuple[object, CordsView] | None = None

    @property
    def build(self) -> Build:
        return self.draft or self._editor.build

    @property
    def way(self) -> KnotFaces:
        return self._editor.judged(self.build)

    @property
    def stand(self) -> Stand:
        return self._editor.stand

    @property
    def colours_loops(self) -> bool:
        return self._colours_loops[self.way]

    def toggle_colours(self) -> None:
        self._colours_loops[self.way] ^= True

    @property
    def analysis(self) -> BuildAnalysis:
        editor, build, view = self._editor, self.build, self._editor.judged_view
        key = None if self.way is KnotFaces.OUTSIDE else (view, along(editor.cursor, view.normal))
        if self._analysed is None or self._analysed[0] is not build or self._analysed[1] != key:
            self._analysed = (
                build,
                key,
                LayerAnalysis(editor.layer(build), build.colours) if key else OutsideAnalysis(build),
            )
        return self._analysed[2]

    def layout(self, aim: Aim | None, offered: Position | None, shows_brush: bool) -> Layout:
        editor, stand, still = self._editor, self.stand, self._still_layout()
        layout = replace(still, dice=still.dice[:], marks=still.marks[:], ghosts=[])
        traced = self._traced(aim)
        if self.shows_cords:
            layout.props = self._cord_props(traced)
        elif traced:
            layout.lights = self._lights_with(traced, still)
        if not (self.hides_marks or self.is_celebrating):
            for face, colour in self._outlined(aim).items():
                # A dark rim keeps it apart from lit strands.
                rim = stand.outline(face, faded(theme.NIGHT, 0.8))._replace(
                    width=1.07, height=1.07, thickness=0.11
                )
                layout.marks += [rim, stand.outline(face, colour)]
        if not (editor.is_over or self.is_celebrating or self.build.die_at(editor.cursor)):
            layout.marks.append(_square(editor.cursor.column, theme.GOLD))
        if self.in_the_way:
            blamed = {die.number for at, die in self.build if at in self.in_the_way}
            layout.change_dice(blamed, tint=faded(theme.BRIGHT_RED, 0.6))
        if offered:
            self._offer(layout, offered, shows_brush)
        return layout

    def shot(self) -> Shot:
        """What is judged has no part in it, so changing that leaves the camera alone."""
        editor, build = self._editor, self._editor.build
        columns = [*build.columns, *(each.column for each in build.tokens.values()), editor.cursor.column]
        left, top, right, bottom = Extent.of([*columns, *(at.column for at in self.new_places)])
        height = max([build.levels, *(at.level + 1 for at in self.new_places)])
        subject: tuple[Point, ...]
        if height > 1 or (self.is_unfolded and build.dice):
            least = _LEAST_GLUED_SPAN if build.is_glued else _LEAST_SPAN
            spare = max(0.9, (least - max(right - left, bottom - top, height - 1)) / 2)
            subject = tuple(
                product((left - spare, right + spare), (0, height + 0.2), (top - spare, bottom + spare))
            )
        else:
            xs, zs = _span(left, right, _LEAST_VIEW[0]), _span(top, bottom, _LEAST_VIEW[1])
            subject = tuple(product(xs, (0.0, 1.0), zs))
        return Shot(subject, *self.angle, portrait.LENS)

    def fit_sheet(self, room: Rect) -> Rect:
        """Gives the room that is left for the build."""
        build = self._editor.build
        if not (self.is_unfolded and build.dice):
            self.sheet = self._sheet_for = None
            return room
        positions = frozenset(at for at, _ in build)
        if self.sheet is None or self._sheet_for != (positions, room):
            self.sheet = NetSheet(positions, room._replace(width=room.width * _SHEET_SHARE))
            self._sheet_for = (positions, room)
        return room._replace(x=self.sheet.rect.right + 8, width=room.right - self.sheet.rect.right - 8)

    def paint_sheet(self, ui: Painter, aim: Aim | None) -> None:
        if self.sheet:
            analysis, editor = self.analysis, self._editor
            if self.build.dice != editor.build.dice:  # The net is laid out afresh when the gesture ends.
                self.sheet.paint(ui, Solid.of(editor.build), (), {})
                return
            solid = analysis.solid if isinstance(analysis, OutsideAnalysis) else Solid.of(self.build)
            lit = [*(self._coloured() if self.colours_loops else ()), (self._traced(aim), _TRACED)]
            self.sheet.paint(ui, solid, lit, self._outlined(aim))

    def _offer(self, layout: Layout, offered: Position, shows_brush: bool) -> None:
        """The place for a new die, and its images."""
        editor, build, view = self._editor, self.build, self._editor.judged_view
        for mirror in editor.mirrors.images:
            at = mirror.position(offered)
            at = at if build.is_glued else at._replace(level=build.height(at.column))
            if not shows_brush and view != TOP and cell_seen(offered, view) in editor.layer().board.border:
                layout.marks.append(self.stand.outline(mirror.face(OuterFace(offered, view)), theme.WHITE))
            elif not at.level:
                layout.marks.append(_square(at.column, theme.WHITE))
            if shows_brush and not build.die_at(at):
                orientation = showing(mirror.glyph(editor.glyph, view), mirror.view(view))
                layout.ghosts.append(DieView(0, self.stand.centre(at), orientation, opacity=0.5))

    def _cord_props(self, traced: Pieces) -> list[Prop]:
        analysis, stand, ceiling = self.analysis, self.stand, self._editor.ceiling
        if self._cords is None or self._cords[0] != (analysis, stand, ceiling):
            self._cords = ((analysis, stand, ceiling), CordsView(analysis.knot, stand, ceiling))
        return self._cords[1].props(
            dict(analysis.loops if self.colours_loops else ()) | {traced: theme.WHITE}
        )

    def _traced(self, aim: Aim | None) -> Pieces:
        """A coloured loop that is the whole knot keeps its colour, as there is nothing to tell it from."""
        analysis = self.analysis
        is_whole = self.colours_loops and len(analysis.loops) == len(analysis.knot.strands) == 1
        return analysis.strand(aim) if aim and not (self.is_celebrating or is_whole) else ()

    def _outlined(self, aim: Aim | None) -> dict[OuterFace, Colour]:
        editor = self._editor
        cursor = {editor.face: theme.GOLD} if self.build.die_at(editor.cursor) else {}
        blamed = {
            OuterFace(at, view): theme.BRIGHT_RED
            for at, view in product(self.in_the_way, VIEWS)
            if not self.build.die_at(at.moved(view.normal))
        }
        pointed = aim.face if aim else None if self.listed == editor.face else self.listed
        return ({pointed: faded(theme.WHITE, 0.85)} if pointed else {}) | cursor | blamed

    def _coloured(self) -> list[tuple[Pieces, Colour]]:
        return [(pieces, faded(colour, 0.88)) for pieces, colour in self.analysis.loops]

    def _lights(self, strands: list[tuple[Pieces, Colour]], running: bool) -> list[LitPiece]:
        numbers, stand = {at: die.number for at, die in self.build}, self.stand
        in_sight = {die.number for die in self._editor.in_sight(self.build).values()}
        return [
            light
            for pieces, colour in strands
            for light in stand.lights(numbers, pieces, colour, running)
            if light.die in in_sight
        ]

    def _lights_with(self, traced: Pieces, still: Layout) -> list[LitPiece]:
        if self._tracing is None or self._tracing[0] is not traced or self._tracing[1] is not still:
            own = {(piece.cell, piece.over_side) for piece in traced}
            others = [
                (pieces, colour)
                for pieces, colour in (self._coloured() if self.colours_loops else ())
                if (pieces[0].cell, pieces[0].over_side) not in own
            ]
            self._tracing = (traced, still, self._lights([*others, (traced, _TRACED)], running=False))
        return self._tracing[2]

    def _still_layout(self) -> Layout:
        """All that does not depend on the pointer."""
        editor, analysis, shot = self._editor, self.analysis, self.shot()
        looks = (editor.ceiling, self.shows_cords, self.colours_loops, self.is_celebrating, self.hides_marks)
        key = (looks, shot, editor.is_over, editor.selection, editor.mirrors, editor.rolls.total())
        if self._still and self._still[0] is analysis and self._still[1] == key:
            return self._still[2]
        stand = self.stand
        layout = portrait.pieces(self.build, stand, editor.rolls)
        layout.by_hand, layout.shot = True, shot
        layout.change_dice(editor.selection, tint=faded(_SELECTED, 0.42))
        if (self.colours_loops or self.is_celebrating) and not self.shows_cords:
            layout.lights = self._lights(self._coloured(), self.is_celebrating)
        longest = max((len(pieces) for pieces, _ in analysis.loops), default=0) / _PIECES_A_SECOND
        layout.light_seconds = min(max(longest, _RUNNING_SECONDS[0]), _RUNNING_SECONDS[1])
        if not self.hides_marks:
            layout.marks = [*analysis.marks(stand), *self._padlocks()]
        self._cut_away(layout)
        area = self._mat_area(shot)
        layout.grounds = [portrait.mat(area)]
        layout.marks += self._mirror_lines(area)
        self._still = (analysis, key, layout)
        return layout

    def _cut_away(self, layout: Layout) -> None:
        """Take out whatever is above the cut, and all the dice if only the cords show."""
        if (ceiling := self._editor.ceiling) is not None:
            in_sight = {die.number for die in self._editor.in_sight(self.build).values()}
            layout.dice = [die for die in layout.dice if die.number in in_sight]
            layout.marks = [mark for mark in layout.marks if mark.at[1] < ceiling + 1.1]
            layout.tokens = [token for token in layout.tokens if token.at[1] < ceiling + 2]
        if self.shows_cords:
            layout.dice, layout.tokens = [], []

    def _padlocks(self) -> list[Mark]:
        """In the corner of every face of a locked die that shows."""
        build, stand, marks = self.build, self.stand, []
        for (at, _), view in product((each for each in build if each[1].number in build.locked), VIEWS):
            face = OuterFace(at, view)
            if stand.shows(face) and not build.die_at(at.moved(view.normal)):
                # Turned over, a side's north is down.
                up = -1 if stand.view(view).north[1] < 0 else 1
                shackle = stand.figure(Aim(face, 0.33 * up, -0.24 * up), 0.15, 0.22, theme.NIGHT, theme.GOLD)
                body = stand.figure(Aim(face, 0.33 * up, -0.34 * up), 0.24, 0.19, theme.GOLD, theme.NIGHT)
                marks += [shackle._replace(thickness=0.035), body._replace(thickness=0.018, corner=0.04)]
        return marks

    def _mat_area(self, shot: Shot) -> Extent:
        xs, ys, zs = zip(*shot.subject, strict=True)
        margin = 1 + 2 * int(max(ys) - 0.5)
        return Extent(
            int(min(xs) // 2) * 2 - margin + 1,
            int(min(zs) // 2) * 2 - margin + 1,
            -int(-max(xs) // 2) * 2 + margin - 1,
            -int(-max(zs) // 2) * 2 + margin - 1,
        )

    def _mirror_lines(self, area: Extent) -> list[Mark]:
        (x, z), middle = self._editor.mirrors, ((area.left + area.right) / 2, (area.top + area.bottom) / 2)
        marks = []
        if x is not None:
            marks.append(Mark((x / 2, ON_TABLE, middle[1]), 0.07, area.height, theme.GOLD, CLEAR))
        if z is not None:
            marks.append(Mark((middle[0], ON_TABLE, z / 2), area.width, 0.07, theme.GOLD, CLEAR))
        return marks


def _span(low: int, high: int, least: int) -> tuple[float, float]:
    """With a cell to spare at each end, and as near to the middle of the table as that allows."""
    length = max(least, high - low + 2)
    first = max(min(-length // 2, low - 1), high + 1 - length)
    return (first - 0.5, first + length + 0.5)


def _square(column: Cell, colour: Colour) -> Mark:
    return Mark((column[0], 0.01, column[1]), 1.04, 1.04, faded(colour, 0.22), colour, corner=0.08)
