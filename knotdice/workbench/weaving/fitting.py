"""The ways that a die fits where it is: what the panel lists, and the wheel goes through."""

from knotdice.core.build import Build, Position
from knotdice.core.cube import Die, shown
from knotdice.core.errors import KnotDiceError
from knotdice.core.knot_faces import KnotFaces, Layer
from knotdice.core.messages import msg
from knotdice.core.solid import OuterFace, Solid
from knotdice.solver.fits import Fits, fits_in_layer, fits_on_solid
from knotdice.workbench.editor import Editor
from knotdice.workbench.shaping import painted


class Fitting:
    """The ways of the die that was last asked about. They keep their order while they are gone through."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._last: tuple[object, Fits] | None = None
        self._before = editor.build  # That they were worked out for.
        self._made: Build | None = None  # By the last way that was taken.

    @property
    def is_under_way(self) -> bool:
        """The last change was to take one of them."""
        return self._made is self._editor.build

    def fits(self, face: OuterFace) -> Fits | None:
        """None where there is no die, or none of it is judged."""
        editor, build = self._editor, self._editor.build
        if (die := build.die_at(face.position)) is None:
            return None
        is_outside = editor.judged() is KnotFaces.OUTSIDE
        if not is_outside:
            is_a_wall = editor.judged() is KnotFaces.WALL and not face.view.normal[1]
            face = face if is_a_wall else face._replace(view=editor.judged_view)
        key = (face, is_outside, editor.corner)
        if self._last and self._last[0] == key and (self._before is build or self.is_under_way):
            return self._last[1]

        def is_locked(at: Position) -> bool:
            return at in build.places and build.places[at].number in build.locked

        if not is_outside:
            layer = Layer.through(build, *face)
            fits = fits_in_layer(layer, face.position, die.orientation, is_locked, editor.corner)
        elif face in (solid := Solid.of(build)).glyphs:
            fits = fits_on_solid(solid, face, is_locked, editor.corner)
        else:
            return None
        self._last, self._before, self._made = (key, fits), build, None
        return fits

    def step(self, by: int) -> None:
        """At the cursor."""
        editor = self._editor
        if not (editor.die and (fits := self.fits(editor.face))):
            raise KnotDiceError(msg("Point at a die, on a face that is judged, to try its ways."))
        self.take(fits, fits.after(editor.die.orientation, by, not self.is_under_way))

    def take(self, fits: Fits, number: int) -> None:
        """A run of these is one change, for Undo."""
        editor, (at, view) = self._editor, fits.face
        die = Die(self._before.places[at].number, fits.ways[number].orientation)
        build = painted(
            self._before.with_dice({at: die}), fits.face, shown(die.orientation, view), editor.mirrors
        )
        if self.is_under_way and editor.past and editor.past[-1] is self._before:
            editor.undo()
            editor.future.clear()
        editor.change(build)
        self._made = editor.build
