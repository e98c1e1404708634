"""A subject set out for its photograph: on its ground, in its colours, and from its best side."""

from dataclasses import replace

from knotdice.core.build import Build
from knotdice.core.knot_faces import KnotOnDice, Layer
from knotdice.stage.colours import coloured_loops
from knotdice.stage.finishes import Finish
from knotdice.stage.layout import Layout, faded
from knotdice.table.solids import Stand
from knotdice.workbench import portrait
from knotdice.workbench.cords_view import CordsView
from knotdice.workbench.exporting.choices import Backdrop, ExportChoices
from knotdice.workbench.exporting.subject import ExportSubject


def picture_layout(subject: ExportSubject, choices: ExportChoices) -> Layout:
    seen = subject.view if choices.is_as_seen else None
    if table := subject.table:
        return replace(table, shot=table.shot._replace(yaw=seen[0], pitch=seen[1]) if seen else table.shot)
    build, faces = subject.build, subject.faces
    stand = Stand.turned_over(build.places) if seen and subject.is_over else Stand()
    layout = portrait.framed(portrait.pieces(build, stand), *(seen or _best_angle(subject)))
    if faces and not choices.is_bare:
        numbers = {at: die.number for at, die in build}
        for loop, colour in coloured_loops(KnotOnDice.of(faces).strands, choices.style.colours):
            layout.lights += stand.lights(numbers, loop.pieces, faded(colour, 0.88))
    if choices.backdrop is Backdrop.VELLUM:
        layout.grounds = [ground._replace(finish=Finish.LEAF) for ground in layout.grounds]
    elif choices.backdrop is Backdrop.WOOD:
        layout.grounds = []
    layout.is_cut_out = choices.backdrop is Backdrop.CLEAR
    return layout


def model_layout(subject: ExportSubject, choices: ExportChoices) -> Layout:
    """As near as the table can show it."""
    assert subject.faces
    knot, build = KnotOnDice.of(subject.faces), subject.build
    places = knot.hull.positions if knot.hull else {face.position for face in knot.glyphs}
    modelled = Build({at: build.places[at] for at in places}, is_glued=True)
    layout = portrait.framed(portrait.pieces(modelled), *_best_angle(subject))
    if choices.is_cords:
        colours = {
            loop.pieces: colour for loop, colour in coloured_loops(knot.strands, choices.style.colours)
        }
        layout.dice, layout.props = [], CordsView(knot, Stand()).props(colours)
    return layout


def _best_angle(subject: ExportSubject) -> tuple[float, float]:
    """A layer is seen face on only if it is all that there is."""
    faces = subject.faces
    design = faces if isinstance(faces, Layer) and len(faces.board) == subject.build.dice else None
    return portrait.angle_for(subject.build, design)
