"""The ghosts and the numbers that show a line of play, in its players' colours."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from knotdice.engine.moves import Move
from knotdice.engine.sketch import Ply, Sketch
from knotdice.stage.layout import CLEAR, Colour, DieView, Layout, Mark, faded
from knotdice.stage.space import Point, shifted
from knotdice.table.picture import Footprint, Picture, copy_number
from knotdice.table.surface import Surface
from knotdice.ui import theme

_BADGE, _CORNER = 0.36, 0.33  # In cells. It has the near left corner, and other marks have the rest.
_TRIED, _FAINT = 0.8, 0.5  # A ghost's opacity, in the sketch and afterwards.
_GHOST_COPY = 9


def _tint(look: theme.SeatLook) -> Colour:
    return faded(look.glow, 0.42)


def _badge(surface: Surface, x: float, y: float, number: int | None, look: theme.SeatLook) -> list[Mark]:
    return [] if number is None else surface.numbered(x - _CORNER, y + _CORNER, _BADGE, look.paint, number)


def numbered(sketch: Sketch[Any]) -> Iterator[tuple[int, Ply]]:
    """A supposed roll has the number of the move that follows it."""
    number = 1
    for ply in sketch.line:
        yield number, ply
        number += ply.supposed is None


def _footprints(picture: Picture[Any], sketch: Sketch[Any]) -> Iterator[tuple[int, Ply, Footprint | None]]:
    moves = zip(numbered(sketch), sketch.befores, sketch.log[sketch.start :], strict=True)
    for (number, ply), before, event in moves:
        yield number, ply, picture.footprint(before, ply.move, event.state)


def _face_of(view: DieView, upright: bool) -> Surface:
    return Surface(shifted(view.at, y=-0.5), view.yaw, upright)


def mark_tried(layout: Layout, picture: Picture[Any], sketch: Sketch[Any]) -> None:
    """On the table as the sketch leaves it: the dice that it has moved become ghosts."""
    moved: dict[int, tuple[int | None, int, bool]] = {}
    for at, (number, ply, place) in enumerate(_footprints(picture, sketch)):
        look = picture.look(ply.seat)
        if place and place.die:
            moved[place.die.number] = (number, ply.seat, place.surface.upright)
        elif place:
            layout.marks += _badge(place.surface, *place.cell, number, look)
        elif ply.supposed is not None:
            moved[sketch.supposed_dice[at]] = (None, ply.seat, False)
        elif (die := getattr(ply.move, "die", None)) is not None:
            moved[die] = (number, ply.seat, False)
    for die, (label, seat, upright) in moved.items():
        # A die that a previewed push would slide is hidden, and has a ghost in its new place.
        views = (each for each in (*layout.dice, *layout.ghosts) if each.number == die and each.opacity)
        if view := next(views, None):
            look = picture.look(seat)
            if view in layout.dice:
                layout.change_dice([die], tint=_tint(look), opacity=_TRIED)
            layout.marks += _badge(_face_of(view, upright), 0, 0, label, look)


def places_of(picture: Picture[Any], sketch: Sketch[Any]) -> list[tuple[Ply, Footprint]]:
    """The moves that have a place on the table."""
    return [(ply, place) for _, ply, place in _footprints(picture, sketch) if place]


def mark_ahead(
    layout: Layout,
    picture: Picture[Any],
    sketch: Sketch[Any],
    aimed: Move | None = None,
    is_numbered: bool = True,
) -> None:
    """On the table as it is: a faint ghost for each move to come, and what the last would gain.

    A move that is `aimed` has a ghost already.
    """
    taken: Counter[Point] = Counter()
    for number, ply, place in _footprints(picture, sketch):
        look, label = picture.look(ply.seat), number if is_numbered else None
        if not place:
            if ply.supposed is None and (view := layout.die(getattr(ply.move, "die", -1))):
                layout.marks += _badge(_face_of(view, False), 0, 0, label, look)
            continue
        surface, (x, y), die = place
        at = surface.at(x, y)
        if not die:
            layout.marks.append(surface.stand_in((x, y), look.paint))
        elif not (number == 1 and ply.move == aimed) and not any(
            each.at == at and each.opacity for each in (*layout.dice, *layout.ghosts)
        ):
            shaded = surface.opening((x, y))
            layout.marks = [each._replace(fill=CLEAR) if each == shaded else each for each in layout.marks]
            ghost = DieView(copy_number(die.number, _GHOST_COPY + number), at, die.orientation, surface.yaw)
            layout.ghosts.append(ghost._replace(tint=_tint(look), opacity=_FAINT))
            layout.marks.append(surface.figure(x, y, 0.97, 0.97, CLEAR, look.glow)._replace(thickness=0.03))
        layout.marks += _badge(surface, x + taken[at] * _BADGE, y, label, look)
        if die and sketch.game.holder(picture.match.state, die.number) is not None:
            promised = layout.die(die.number)
            layout.marks += _badge(_face_of(promised, surface.upright), 0, 0, label, look) if promised else ()
        taken[at] += 1
    if sketch.line:
        picture.foreshadow(layout, sketch.befores[-1], *sketch.line[-1][:2])
