"""Minarets on the table: one street of buildings, face on, with the builders' pools in front.

Each seat has a carpet in its colour, which runs under half of each of its two buildings. The row is the
circle of players cut open, so the first seat has a piece at both ends.
"""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import accumulate, pairwise
from operator import sub
from typing import NamedTuple, TypeAlias

from knotdice.core.board import Board, Extent
from knotdice.core.cube import FRONT, shown
from knotdice.core.faces import FACE_OF
from knotdice.core.messages import Text, figures
from knotdice.core.nouns import a_face
from knotdice.engine.moves import Move
from knotdice.engine.placement import GROUND
from knotdice.games.minarets.builders import builders, building_name, short_name
from knotdice.games.minarets.rules import (
    AddToBuilding,
    BuildingScore,
    Minarets,
    MinaretsState,
    score_buildings,
)
from knotdice.stage.finishes import MAKES, Finish
from knotdice.stage.layout import CLEAR, Colour, DieView, Ground, Layout, Mark, Shape, Shot, Tag, faded
from knotdice.stage.space import Point
from knotdice.table.furniture import HAND_SPACING, UNDER_TRAYS, Tray, plinth, tray_length
from knotdice.table.picture import Footprint, Picture
from knotdice.table.surface import Surface
from knotdice.ui import theme

FOUNDATION_COLOUR = theme.GOLD  # As the spires are. Any other colour would be some player's.
_PITCH, _LENS = math.radians(23), math.radians(5)  # So long a lens shows the ends of the row face on too.
_LEAST_WIDTH = 2  # Of a building's own ground, in dice.
_LEAST_HEIGHT = 2
_ALLEY = 0.14
_NARROW_GAP, _WIDE_GAP = 1.24, 2.14  # Between buildings: for a die that is added to one, and to either.
_OWN_SHARE = 0.36
_CARPET_BACK, _CARPET_FRONT = -1.3, 1.9
_CARPET_LEVEL = -0.025  # Low enough that their hems pass under the plinths.
_POOL_ROW_SPACING = 3.3  # Enough for a die to be seen over the one in front of it.
_POOL_ROWS = 2
_POOL_SHARE = 0.65  # Of the height that a window has to spare.
_POOL_STEP, _FARTHEST_POOL = 2, 4  # In dice. The step is long, so that the pools seldom move.
_OUT_OF_SIGHT = 30  # So far forward are the pools, in a view of the buildings alone.
_APART = 14  # Between the buildings in a close-up, so that no sliver of a neighbour shows.
_GLOW = 0.2
_NICHE_Z, _STONE, _MOULDING = -0.66, (0.7, 0.59, 0.43, 1.0), (0.7, 0.62, 0.48, 1.0)
_COURT_BEHIND, _COURT_BESIDE = 34, 26  # It runs out of the picture.


class Overview(Enum):
    """A view of all the buildings."""

    TABLE = auto()
    SKYLINE = auto()  # The buildings without the pools.


class CloseUp(NamedTuple):
    """A view of one building."""

    building: int


View: TypeAlias = Overview | CloseUp


class Site(NamedTuple):
    """The stretch of the street that one building stands on."""

    middle: float
    width: float
    surface: Surface

    @property
    def left(self) -> float:
        return self.middle - self.width / 2

    @property
    def right(self) -> float:
        return self.middle + self.width / 2


def pool_id(seat: int) -> str:
    return f"pool {seat}"


def site_id(building: int) -> str:
    return f"site {building}"


def _felt(look: theme.SeatLook) -> Colour:
    """As near to the seat's own colour as felt comes."""
    red, green, blue = (0.04 + 0.82 * each for each in look.paint[:3])
    return (red, green, blue, 1.0)


def _niche(site: Site, height: float) -> Mark:
    """The arch that a building rises in. It shows a site that is still empty, and keeps the tiles quiet."""
    at = (site.middle, height / 2, _NICHE_Z)
    return Mark(at, site.width, height, _STONE, _MOULDING, 0.15, shape=Shape.NICHE, upright=True)


def mark_score(layout: Layout, surface: Surface, score: BuildingScore, building: int) -> None:
    """In place of any marks that the building has, so that an aimed die can show its own."""
    marks = []
    for x, y in score.foundations:
        strip = surface.figure(x, y + 0.42, 0.9, 0.15, FOUNDATION_COLOUR, theme.NIGHT)
        marks.append(strip._replace(thickness=0.015, id=f"foundation {x}"))
    for x, y in (cell for cell in score.minarets if cell[1] < GROUND):
        spire = surface.figure(x, y - 0.72, 0.36, 0.42, theme.GOLD, faded(theme.NIGHT, 0.7))
        marks.append(spire._replace(shape=Shape.ARROW, thickness=0.02, id=f"spire {x}"))
    marks += [surface.cross(edge)._replace(id=f"unfinished {edge}") for edge in score.unfinished]
    # With ids, they go with a building that makes room for another.
    own = f"{site_id(building)} "
    layout.marks = [mark for mark in layout.marks if not str(mark.id).startswith(own)]
    layout.marks += [mark._replace(id=f"{own}{mark.id}") for mark in marks]


@dataclass(frozen=True)
class MinaretsPicture(Picture[MinaretsState]):
    """The picture of Minarets, in one of its views."""

    view: View = Overview.TABLE

    @property
    def game(self) -> Minarets:
        assert isinstance(self.match.game, Minarets)
        return self.match.game

    def boards(self, state: MinaretsState) -> dict[int, tuple[Surface, Board]]:
        pairs = zip(self.sites(state), state.buildings, strict=True)
        return {number: (site.surface, building.board) for number, (site, building) in enumerate(pairs)}

    def board_name(self, board: int) -> Text:
        return building_name(self.match, board)

    def held_in_words(self, die: DieView) -> Text:
        return a_face(FACE_OF[shown(die.orientation, FRONT)])

    def footprint(self, before: MinaretsState, move: Move, after: MinaretsState) -> Footprint | None:
        if not isinstance(move, AddToBuilding):
            return None
        surface = self.sites(self.match.state)[move.building].surface
        return Footprint(surface, *after.buildings[move.building].placed[-1])

    def sites(self, state: MinaretsState) -> list[Site]:
        """The mover's two have room for one more die on either side. The others share their gaps."""
        extents = [Extent.of(building.board or [(0, 0)]) for building in state.buildings]
        own = () if state.round_over else self.game.buildings_of(state.turn)
        widths = [max(extent.width, _LEAST_WIDTH) for extent in extents]
        # The row is cut open between the first seat's two, so their wide gap is half at each end.
        gaps = [_WIDE_GAP if {at - 1, at} <= {*own} else _NARROW_GAP for at in range(1, len(widths))]
        end = (_WIDE_GAP + _NARROW_GAP * (len(widths) - 2) - sum(gaps)) / 2 + (0.4 if state.round_over else 1)
        # One of the mover's has most of a narrow gap, so that its legal spaces lie within its own arch.
        shares = [gap / 2 + _OWN_SHARE * ((at in own) - (at + 1 in own)) for at, gap in enumerate(gaps)]
        margins = list(zip((end, *map(sub, gaps, shares)), (*shares, end), strict=True))
        lengths = [left + width + right for width, (left, right) in zip(widths, margins, strict=True)]
        apart = _APART * isinstance(self.view, CloseUp)
        steps = [length + apart for length in lengths]
        lefts = accumulate(steps, initial=(apart - sum(steps)) / 2)
        return [
            Site(
                left + length / 2,
                length,
                Surface((left + margin + (width - extent.left - extent.right) / 2, 0, 0), upright=True),
            )
            for left, length, (margin, _), width, extent in zip(
                lefts, lengths, margins, widths, extents, strict=False
            )
        ]

    def layout(self, state: MinaretsState) -> Layout:
        layout, sites, scores = Layout(), self.sites(state), score_buildings(state.buildings)
        frontages: list[list[Point]] = []
        for number, (site, building, score) in enumerate(zip(sites, state.buildings, scores, strict=True)):
            layout.dice += self.on_board(site.surface, building.placed)
            layout.grounds.append(plinth(site_id(number), (site.middle, 0, 0), site.width - 2 * _ALLEY))
            if self.keeps_books or state.round_over:
                mark_score(layout, site.surface, score, number)
            # Above a spire, or above the next die.
            top = max(score.height + 1.1, _LEAST_HEIGHT)
            layout.marks.append(_niche(site, top)._replace(id=f"niche {number}"))
            first, second = builders(number, len(sites))
            at = (site.middle, 0, 0.75)
            layout.tags.append(Tag(figures(score.points), at, first, id=site_id(number), partner=second))
            corners = ((top, _NICHE_Z), (0.0, _CARPET_BACK), (0.0, _CARPET_FRONT + 0.6))
            frontages.append([(x, y, z) for x in (site.left, site.right) for y, z in corners])
        self._lay_carpets(layout, sites)
        height = max(y for frontage in frontages for _, y, _ in frontage)
        pools = [] if state.round_over else self._lay_pools(layout, state, sites, height)
        if isinstance(self.view, CloseUp):
            subject = frontages[self.view.building]
            layout.tags = [tag for tag in layout.tags if tag.id == site_id(self.view.building)]
        else:
            subject = [at for frontage in frontages for at in frontage]
            subject += pools if self.view is Overview.TABLE else []
        front = max((z for _, _, z in pools), default=_COURT_BEHIND) + 0.6
        court = (0, _CARPET_LEVEL + UNDER_TRAYS, (front - _COURT_BEHIND) / 2)
        layout.grounds.append(
            Ground("court", Finish.TILES, court, 2 * sites[-1].right + _COURT_BESIDE, front + _COURT_BEHIND)
        )
        street = None if isinstance(self.view, CloseUp) else (0.0, 0.0, 1.0)
        layout.shot = Shot(tuple(subject), 0.0, _PITCH, _LENS, focus=street)
        return layout

    def landing(self) -> Layout:
        """What was rolled lies on top, until it is tipped towards the players."""
        match, layout = self.match, self.layout(self.match.state)
        for die in (die for pool in match.state.pools for die in pool):
            if die.number in (match.log[-1].rolled if match.log else match.times_rolled):
                layout.change_dice([die.number], orientation=die.orientation)
        return replace(layout, hold=0.15)

    def _lay_carpets(self, layout: Layout, sites: list[Site]) -> None:
        """Those of buildings that stand apart are cut between them."""
        hem, depth = 2 * MAKES[Finish.FELT].border, _CARPET_FRONT - _CARPET_BACK
        rows = [[site] for site in sites] if isinstance(self.view, CloseUp) else [sites]
        for first, row in enumerate(rows):
            seams = [row[0].left, *(site.middle for site in row), row[-1].right]
            for piece, (left, right) in enumerate(pairwise(seams), first):
                at = ((left + right) / 2, _CARPET_LEVEL, _CARPET_BACK + depth / 2)
                size, dye = (right - left - hem, depth - hem), _felt(self.look(piece % self.game.players))
                is_cut_off = first > 0 and piece == first  # The rest of it lies under the one before.
                name = f"carpet {piece} cut" if is_cut_off else f"carpet {piece}"
                layout.grounds.append(Ground(name, Finish.FELT, at, *size, tint=dye))

    def _pool(self, seat: int, x: float) -> Tray:
        size = self.game.pool_size
        rows = _POOL_ROWS if size <= 6 else _POOL_ROWS + 1
        z = _CARPET_FRONT + 2.5 + (rows - 1) * _POOL_ROW_SPACING / 2 + tray_length(1, HAND_SPACING) / 2
        return Tray(
            pool_id(seat),
            x,
            z,
            size // rows,
            rows,
            HAND_SPACING,
            is_shallow=True,
            row_spacing=_POOL_ROW_SPACING,
            lining=_felt(self.look(seat)),
        )

    def _room_to_spare(self, sites: list[Site], height: float) -> float:
        """While the buildings are low, the pools lie further forward, which lifts the street."""
        tray = self._pool(0, 0)
        width = max(sites[-1].right - sites[0].left, len(sites) * tray.width)
        used = height * math.cos(_PITCH) + (tray.z + tray.depth / 2 + 2) * math.sin(_PITCH)
        forward = max(width / self.aspect - used, 0) * _POOL_SHARE / math.sin(_PITCH)
        return min(_POOL_STEP * round(forward / _POOL_STEP), _FARTHEST_POOL)

    def _lay_pools(
        self, layout: Layout, state: MinaretsState, sites: list[Site], height: float
    ) -> list[Point]:
        """Evenly along the street. Gives the points to keep in view."""
        subject: list[Point] = []
        share = 0.85 * (sites[-1].right - sites[0].left) / len(sites)  # Being nearer, they look wider.
        may_take = {state.owner(die.number) for die in self.game.available(state)}
        step, apart = max(share, self._pool(0, 0).width + 0.3), self._room_to_spare(sites, height)
        apart = apart if self.view is Overview.TABLE else _OUT_OF_SIGHT
        for seat, pool in enumerate(state.pools):
            tray = self._pool(seat, (seat - (len(sites) - 1) / 2) * step)
            tray = replace(tray, z=tray.z + apart)
            tray.lay(layout, short_name(self.match, seat), seat, seat in may_take)
            if seat in may_take:  # A lit rim alone is lost among the tiles.
                size, glow = (tray.width + _GLOW, tray.depth + 3 * _GLOW), faded(theme.GOLD, 0.85)
                layout.marks.append(
                    Mark((tray.x, 0.0, tray.z), *size, CLEAR, glow, 0.2, 0.3, id=f"glow {seat}")
                )
            layout.change_tag(tray.id, strong=seat == state.turn)
            for index, die in enumerate(pool):
                # The front row fills first, to keep the pools apart from the buildings.
                x, y, z = tray.place(index)
                layout.dice.append(self.die_view(die.showing(die.top, FRONT), (x, y, 2 * tray.z - z)))
            subject += [*tray.corners(), (tray.x, -0.3, tray.z + tray.depth / 2)]
        return subject
