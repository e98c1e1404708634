"""The journeys that are open to the mover, each with the score that it would leave."""

from collections.abc import Collection, Mapping

from knotdice.core.board import Cell
from knotdice.engine.match import Player
from knotdice.games.distance.journeys import Route, landing
from knotdice.games.distance.rules import DistanceState, Travel
from knotdice.stage.layout import CLEAR, Colour, Layout, faded
from knotdice.table.furniture import numeral
from knotdice.table.strand_marks import light_ahead
from knotdice.table.surface import FLAT
from knotdice.ui import theme

ROUTE: Colour = (1.0, 0.42, 0.16, 1.0)


def route_colour(players: tuple[Player, ...]) -> Colour:
    """One that no score's line has. Red is too like the usual one, so beside it a spare colour is used."""
    looks = theme.looks_of(players)
    return looks[-1].glow if theme.LOOKS["red"] in looks[: len(players)] else ROUTE


def best_scores(state: DistanceState, travels: Collection[Travel]) -> dict[Cell, int]:
    scores: dict[Cell, int] = {}
    for travel in travels:
        scores[travel.cell] = max(scores.get(travel.cell, 0), state.distance_after(travel))
    return scores


def mark_scores(layout: Layout, scores: Mapping[Cell, int], chosen: Cell | None, colour: Colour) -> None:
    for cell, score in scores.items():
        fill, ink = (colour, theme.NIGHT) if cell == chosen else (faded(theme.NIGHT, 0.72), theme.WHITE)
        layout.marks.append(FLAT.figure(*cell, 0.66, 0.66, fill, colour)._replace(corner=1))
        layout.marks += numeral(str(score), FLAT.at(*cell, 0.52), 0.46, ink)


def mark_route(layout: Layout, state: DistanceState, travel: Travel, route: Route, colour: Colour) -> None:
    light_ahead(layout, dict(state.page.placed), (piece for leg in route for piece in leg), colour)
    for cell in (state.children[state.turn][travel.child], *map(landing, route[:-1])):
        mark_child(layout, cell, colour)


def mark_child(layout: Layout, cell: Cell, colour: Colour) -> None:
    ring = FLAT.figure(*cell, 0.95, 0.95, CLEAR, colour)._replace(corner=1, thickness=0.07)
    layout.marks.append(FLAT.lowered(ring))
