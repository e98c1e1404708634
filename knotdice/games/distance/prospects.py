"""The journeys that are open to the mover, each with the score that it would leave."""

from collections.abc import Collection, Mapping

from knotdice.core.board import Cell
from knotdice.games.distance.journeys import Route, landing
from knotdice.games.distance.rules import DistanceState, Travel
from knotdice.stage.layout import CLEAR, Colour, Layout, faded
from knotdice.table.furniture import numeral
from knotdice.table.strand_marks import light_ahead
from knotdice.table.surface import FLAT
from knotdice.ui import theme

COUNTER = "counter"  # How the id of each mark that counts a chain begins.
ROUTE: Colour = (1.0, 0.6, 0.2, 1.0)


def best_scores(state: DistanceState, travels: Collection[Travel]) -> dict[Cell, int]:
    scores: dict[Cell, int] = {}
    for travel in travels:
        scores[travel.cell] = max(scores.get(travel.cell, 0), state.distance_after(travel))
    return scores


def mark_scores(layout: Layout, scores: Mapping[Cell, int], chosen: Cell | None) -> None:
    """One stands aside from a child who is in its space."""
    children = {(round(token.at[0]), round(token.at[2])) for token in layout.tokens}
    for cell, score in scores.items():
        (x, y), size = ((cell[0] + 0.42, cell[1] + 0.42), 0.46) if cell in children else (cell, 0.66)
        fill, ink = (ROUTE, theme.NIGHT) if cell == chosen else (faded(theme.NIGHT, 0.72), theme.WHITE)
        layout.marks.append(FLAT.figure(x, y, size, size, fill, ROUTE)._replace(corner=1))
        layout.marks += numeral(str(score), FLAT.at(x, y, 0.52), 0.7 * size, ink)


def mark_route(layout: Layout, state: DistanceState, travel: Travel, route: Route) -> None:
    """It has the dice to itself."""
    layout.marks = [mark for mark in layout.marks if not mark.id.startswith(COUNTER)]
    light_ahead(layout, dict(state.page.placed), (piece for leg in route for piece in leg), ROUTE)
    for cell in (state.children[state.turn][travel.child], *map(landing, route[:-1])):
        mark_child(layout, cell)


def mark_child(layout: Layout, cell: Cell) -> None:
    ring = FLAT.figure(*cell, 0.95, 0.95, CLEAR, ROUTE)._replace(corner=1, thickness=0.07)
    layout.marks.append(FLAT.lowered(ring))
