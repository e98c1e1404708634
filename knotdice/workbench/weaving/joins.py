"""Joining and cutting: within one layer or wall, or at any seam on the outside of a solid. All are pure."""

from collections.abc import Collection, Iterable

from knotdice.core.build import Build, Position
from knotdice.core.cube import showing, shown
from knotdice.core.errors import KnotDiceError
from knotdice.core.faces import OPEN_SIDES, Face, Side
from knotdice.core.messages import Message, msg, msg_n
from knotdice.core.net import along
from knotdice.core.solid import OuterFace, Rim, Solid, towards
from knotdice.solver.solids import rejoined
from knotdice.workbench.mirrors import Reflection
from knotdice.workbench.shaping import Numbering, glyph_with, oriented

_LAST_SIDE = msg(
    "Every face has an open side, so that is its last. Remove the die, or join another side first."
)


class InTheWayError(KnotDiceError):
    """The refusal of an edit, with the dice that are to blame."""

    def __init__(self, message: Message, dice: Collection[Position]) -> None:
        super().__init__(message)
        self.dice = frozenset(dice)


def next_along(rim: Rim) -> OuterFace:
    """The like face of the place beyond this side, whether or not it has a die."""
    face, side = rim
    return OuterFace(face.position.moved(towards(face.view, side)), face.view)


def joined_flat(
    build: Build, rim: Rim, mirrors: Reflection, corner: Face, number: Numbering, is_open: bool = True
) -> Build:
    """Only the two faces matter, and a die is added where a join needs one."""
    (at, view), _ = rim
    touched: dict[OuterFace, set[Side]] = {}
    for mirror in mirrors.images:
        # A wall that stands in the mirror cannot be its own image.
        if mirror.view(view) == view or along(mirror.position(at), view.normal) != along(at, view.normal):
            face, side = image = mirror.rim(rim)
            touched.setdefault(face, set()).add(side)
            touched.setdefault(next_along(image), set()).add(side.opposite)
    orientations = {}
    for (at, view), sides in touched.items():
        if (die := build.die_at(at)) or is_open:
            old = shown(die.orientation, view) if die else ""
            before = OPEN_SIDES.get(old, frozenset())
            if not (after := before | sides if is_open else before - sides):
                raise InTheWayError(_LAST_SIDE, [at])
            orientations[at] = showing(glyph_with(after, corner, old), view, die.orientation if die else 0)
    for at in orientations.keys() - build.places.keys():
        if at.level < 0:
            raise KnotDiceError(msg("That is under the table."))
        if at.level and not (build.is_glued or at.below in orientations or build.die_at(at.below)):
            raise KnotDiceError(msg("A die there would have nothing under it. Glue would hold it."))
    return oriented(build, orientations, number)


def joined_round(
    build: Build, rims: Iterable[Rim], mirrors: Reflection, corner: Face, is_open: bool = True
) -> Build:
    """On the outside, where a die's other faces turn with it, so that its neighbours may have to turn too."""
    solid = Solid.of(build)
    images = (mirror.rim(rim) for rim in rims for mirror in mirrors.images)
    wanted = {rim: is_open for rim in images if rim in solid.hull.meets}
    locked = {at for at, die in build if die.number in build.locked}
    turns, in_the_way = rejoined(solid, wanted, locked, corner)
    if turns is not None:
        return build.with_dice({at: build.places[at]._replace(orientation=new) for at, new in turns.items()})
    if in_the_way and locked.issuperset(in_the_way):
        why = msg_n(
            "The locked die in red is in the way. Unlock it, and the dice can turn to suit.",
            "The {count} locked dice in red are in the way. Unlock them, and the dice can turn to suit.",
            len(in_the_way),
        )
    else:
        why = msg("No way was found to do that without a new clash. What is in the way is in red.")
    raise InTheWayError(why, in_the_way or {face.position for face, _ in wanted})
