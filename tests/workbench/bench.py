"""Things to put on the bench, and ways to work at it."""

from itertools import product

from knotdice.core.build import Build, Position
from knotdice.core.cube import ORIENTATIONS
from knotdice.core.notation import from_rows, to_rows
from knotdice.core.solid import OuterFace
from knotdice.solver.solids import wrappings
from knotdice.table.solids import Aim


def block(width, depth, height):
    return [Position(*each) for each in product(range(width), range(depth), range(height))]


def wrapped(positions, is_glued=False):
    return Build.of(next(wrappings(dict.fromkeys(positions, ORIENTATIONS))).items(), is_glued=is_glued)


def arch(width=3, height=3):
    sides = (0, width - 1)
    return [at for at in block(width, 1, height) if at.x in sides or at.level == height - 1]


def spot(hand, at, view, east=0.0, north=0.0):
    return hand.scene.picture.stand.spot(Aim(OuterFace(Position(*at), view), east, north))


def flat(*rows):
    return Build.flat(from_rows(rows))


def opened(hand, build):
    hand.router.workbench(build)
    return hand.scene.editor


def rows(editor):
    return to_rows(editor.layer().board)


def stroke(hand, *points):
    """A drag through points in the world."""
    pointer, pixels = hand.app.pointer, [hand.pixel_of(each) for each in points]
    pointer.forget_click()
    pointer.move(*pixels[0])
    pointer.press(*pixels[0])
    for pixel in pixels[1:]:
        pointer.move(*pixel)
        hand.wait(0.1)
    pointer.release(*pixels[-1])
    hand.settle()


def finish(hand):
    hand.key("q")
    while hand.scene.commands.finisher.is_busy:
        hand.wait(0.1)
