"""Making many dice at once: painting faces, following a path, and filling a rectangle. All are pure."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from itertools import product
from typing import TypeAlias

from knotdice.core.board import Cell, around
from knotdice.core.build import REACH, Build, Position, supply_for
from knotdice.core.cube import SET_SIZE, Die, Orientation, View, showing
from knotdice.core.errors import KnotDiceError
from knotdice.core.faces import FACE_OF, GLYPHS, OPEN_SIDES, SIDES, Face, Glyph, Side
from knotdice.core.messages import msg, msg_n
from knotdice.core.net import along, cell_seen
from knotdice.core.nouns import dice
from knotdice.core.solid import OuterFace
from knotdice.workbench.mirrors import Reflection

Numbering: TypeAlias = Callable[[Position], int]  # Gives a new die its number.
_CORNERS = (Face.ROUNDED, Face.SHARP)


def glyph_with(sides: Collection[Side], corner: Face, old: Glyph = "") -> Glyph:
    """A die that is a corner already keeps its style."""
    style = FACE_OF[old] if old and FACE_OF[old] in _CORNERS else corner
    fitting = [glyph for glyph in GLYPHS if OPEN_SIDES[glyph] == set(sides)]
    return max(fitting, key=lambda glyph: FACE_OF[glyph] is style)


def check_room(build: Build, wanted: int) -> None:
    """Whole sets are added to as they are needed. A number that was asked for is a limit."""
    if wanted > build.most_dice:
        raise KnotDiceError(
            msg_n(
                "That would take {count} die, and the bench holds {most:,}.",
                "That would take {count:,} dice, and the bench holds {most:,}.",
                wanted,
                most=build.most_dice,
            )
        )
    if wanted > build.supply and build.supply not in (SET_SIZE, 2 * SET_SIZE):
        raise KnotDiceError(
            msg("That would take {dice}, and the supply is {supply}.", dice=dice(wanted), supply=build.supply)
        )


def supplied(build: Build) -> Build:
    """With enough dice in its supply, and all of them on the table."""
    check_room(build, build.dice)
    if any(max(map(abs, at)) > REACH for at in build.places):
        raise KnotDiceError(msg("That is beyond the edge of the table."))
    return build if build.dice <= build.supply else replace(build, supply=supply_for(build.dice))


def oriented(build: Build, orientations: Mapping[Position, Orientation], number: Numbering) -> Build:
    """Dice are added where there are none."""
    dice = {
        at: Die(old.number if (old := build.die_at(at)) else number(at), orientation)
        for at, orientation in orientations.items()
    }
    return supplied(build.with_dice(dice))


def painted(build: Build, face: OuterFace, glyph: Glyph, mirrors: Reflection) -> Build:
    for mirror in mirrors.images:
        at, view = mirror.face(face)
        # A die that stands in the mirror cannot be its own image.
        if (die := build.die_at(at)) and (at != face.position or mirror == Reflection()):
            build = build.with_dice({at: die.showing(mirror.glyph(glyph, face.view), view)})
    return build


def plait(cells: Collection[Cell], corner: Face) -> dict[Cell, Glyph]:
    """Every die joined to all its neighbours. One that has none is left out."""
    sides = {
        cell: [side for side, near in zip(SIDES, around(cell), strict=True) if near in cells]
        for cell in cells
    }
    return {cell: glyph_with(own, corner) for cell, own in sides.items() if own}


def block_places(build: Build, one: Position, other: Position, mirrors: Reflection) -> list[Position]:
    """Between two corners. With glue it fills what is free there, and without, it goes on top."""
    xs, zs, levels = (range(min(ends), max(ends) + 1) for ends in zip(one, other, strict=True))
    check_room(build, len(xs) * len(zs) * len(levels) + (0 if build.is_glued else build.dice))
    cells = dict.fromkeys(mirror.cell(cell) for cell, mirror in product(product(xs, zs), mirrors.images))
    if build.is_glued:
        places = (Position(x, z, level) for (x, z), level in product(cells, levels) if level >= 0)
        return [at for at in places if at not in build.places]
    return [Position(x, z, build.height((x, z)) + up) for (x, z), up in product(cells, range(len(levels)))]


def plaited(places: Iterable[Position], view: View, corner: Face, lone: Glyph) -> dict[Position, Orientation]:
    """With a plait on each layer that this view sees. `lone` is for a die with no neighbour."""
    layers: dict[int, dict[Cell, Position]] = {}
    for at in places:
        layers.setdefault(along(at, view.normal), {})[cell_seen(at, view)] = at
    orientations: dict[Position, Orientation] = {}
    for layer in layers.values():
        glyphs = plait(layer, corner)
        orientations |= {at: showing(glyphs.get(cell, lone), view) for cell, at in layer.items()}
    return orientations
