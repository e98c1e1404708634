"""The journeys that are open to the mover, each with the score that it would leave."""

from collections.abc import Collection, Mapping

from knotdice.core.board import Cell
from knotdice.games.distance.journeys import Route, landing
from knotdice.games.distance.rules import DistanceState, Travel
from knotdice.stage.layout import CLEAR, Layout, faded
from knotdice.table.strand_marks import light_ahead
from knotdice.table.surface import FLAT
from knotdice.ui import theme

COUNTER = "counter"  # How the id of each mark that counts a chain begins.
_WAITING = faded(theme.NIGHT, 0.6)


def best_scores(state: DistanceState, travels: Collection[Travel]) -> dict[Cell, int]:
    scores: dict[Cell, int] = {}
    for travel in travels:
        scores[travel.cell] = max(scores.get(travel.cell, 0), state.distance_after(travel))
    return scores


def mark_scores(
    layout: Layout, scores: Mapping[Cell, int], chosen: Cell | None, look: theme.SeatLook
) -> None:
    """They are square, as a chain's counters are. One stands aside from a child who is in its space."""
    children = {(round(token.at[0]), round(token.at[2])) for token in layout.tokens}
    for cell, score in scores.items():
        (x, y), size = ((cell[0] + 0.42, cell[1] + 0.42), 0.46) if cell in children else (cell, 0.6)
        square, *digits = FLAT.numbered(x, y, size, look.paint if cell == chosen else _WAITING, score)
        layout.marks += [square._replace(corner=0.08), *digits]
    layout.marks += [FLAT.outline(chosen)] if chosen else []


def mark_route(
    layout: Layout, state: DistanceState, travel: Travel, route: Route, look: theme.SeatLook
) -> None:
    """It has the dice to itself."""
    layout.marks = [mark for mark in layout.marks if not mark.id.startswith(COUNTER)]
    light_ahead(layout, dict(state.page.placed), (piece for leg in route for piece in leg), look.glow)
    for cell in (state.children[state.turn][travel.child], *map(landing, route[:-1])):
        mark_child(layout, cell, look)


def mark_child(layout: Layout, cell: Cell, look: theme.SeatLook) -> None:
    """A ring, edged so that it shows on the sea."""
    for size, colour, thickness in ((1.06, theme.keyline(look.glow), 0.13), (1.0, look.glow, 0.07)):
        ring = FLAT.figure(*cell, size, size, CLEAR, colour)._replace(corner=1, thickness=thickness)
        layout.marks.append(FLAT.lowered(ring))
