"""Picking a die, aiming its ghost at a space, turning it and setting it down, by pointer or by keys."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from knotdice.core.board import Board, Cell, Extent
from knotdice.core.cube import Die
from knotdice.core.faces import FACE_OF, Glyph, turns_of
from knotdice.core.messages import Text, msg, msg_in, msg_n, sentences
from knotdice.core.nouns import face_name
from knotdice.core.spoken import Aiming
from knotdice.engine.game import Refusal
from knotdice.engine.moves import Move, Place, Roll
from knotdice.engine.pieces import find_die
from knotdice.engine.placement import GROUND, ORIGIN
from knotdice.stage.layout import DieView, Layout, Mark, faded
from knotdice.stage.space import Point, Ray, point, shifted, yawed
from knotdice.table.furniture import QUIET, halo
from knotdice.table.panels import HeldFace
from knotdice.table.surface import Surface
from knotdice.table.tool_table import ToolTable
from knotdice.table.tools.tool import ClickHandler, Tool
from knotdice.ui import theme
from knotdice.ui.controls import Action, aim_keys, neighbour

_CARRY_HEIGHT = 2.0
_CARRY_OUT = 1.3  # How far in front of a wall a die is carried.
_PALE = faded(theme.WHITE, 0.7)
_NEARBY = 2  # A click this many cells from a board is taken as an attempt to place there.
_NEAR_FIRST_SPACE = {False: 2.3, True: 1.5}  # In cells, by whether the board is upright.


class Spot(NamedTuple):
    """A cell on one of the boards."""

    board: int
    cell: Cell


class Placement(NamedTuple):
    """A die at a spot, with the turn that it has there."""

    die: int
    spot: Spot
    glyph: Glyph


class Placements:
    """A game's way of placing dice. These answers suit `Place` moves of the top face, on one board."""

    held_upright = False  # The face that counts is at the front of a die that has yet to be placed.
    only_turn: Text = msg("Only this turn fits there.")

    def first_glyph(self, die: Die, fits: Collection[Mapping[Glyph, Move]]) -> Glyph:
        """How a die is turned when it is picked, given its turns for each space."""
        return self.glyphs(die)[0]

    def spaces(self, index: int, board: Board, upright: bool) -> Iterable[Cell]:
        """Where a hand could set a die on this board, whether or not it would fit."""
        border = board.border or (ORIGIN,)
        return [(x, y) for x, y in border if not upright or y == GROUND or (x, y + 1) in board]

    def offers(self, board: Board, cell: Cell) -> bool:
        """A die can be aimed there."""
        return True

    def opening(self, surface: Surface, board: Board, cell: Cell) -> Mark:
        """The mark on a space that the picked die fits."""
        return surface.opening(cell)

    def turn_fits_nowhere(self, glyph: Glyph) -> Text:
        return msg("It fits nowhere in that turn.")

    def nowhere(self, die: Die) -> Text:
        return msg("That {face} fits nowhere.", face=face_name(FACE_OF[die.top]))

    def where(self, die: Die, glyph: Glyph) -> Text:
        return msg("Choose a lit space for the {face}.", face=face_name(FACE_OF[die.top]))

    def here(self, glyph: Glyph, turns: int) -> Text:
        if turns > 1:
            return msg_n(
                "Place it here, or turn it: it fits {count} way.",
                "Place it here, or turn it: it fits {count} ways.",
                turns,
            )
        return msg("Place it here.")

    def glyphs(self, die: Die) -> Sequence[Glyph]:
        return turns_of(die.top)

    def set_down(self, die: Die, glyph: Glyph, surface: Surface) -> Die:
        return die.showing(glyph, surface.view)

    def move_for(self, placement: Placement) -> Move:
        return Place(placement.die, placement.spot.cell, placement.glyph)

    def of_move(self, move: Move) -> Placement | None:
        return Placement(move.die, Spot(0, move.cell), move.glyph) if isinstance(move, Place) else None


def roll_if_only_move(table: ToolTable[Any], ray: Ray, die: int | None) -> bool:
    """A click on any die rolls, when there is nothing else to do."""
    rolls = die is not None and table.moves() == [Roll()]
    if rolls:
        table.attempt(Roll())
    return rolls


class Placing(Tool):
    """The tool for picking a die and setting it down.

    It offers only what fits. As the box it offers every space and turn, and the rules refuse the wrong ones.
    """

    def __init__(
        self,
        table: ToolTable[Any],
        boards: Callable[[], dict[int, tuple[Surface, Board]]],
        holdable: Callable[[], Sequence[Die]],
        remind: Callable[[], None],
        elsewhere: ClickHandler | None = None,
        placements: Placements | None = None,
    ) -> None:
        """`elsewhere` is offered each click or drop away from the offered spaces. With no die to pick, a
        click on a board calls `remind`.
        """
        super().__init__(table)
        self.boards, self.holdable, self.placements = boards, holdable, placements or Placements()
        self._remind, self._elsewhere = remind, elsewhere or partial(roll_if_only_move, table)

    def reset(self) -> None:
        self.picked: Die | None = None
        self.spot: Spot | None = None
        self.glyph: Glyph = ""
        self._refused: tuple[Spot, Glyph] | None = None
        self._turned_for: tuple[Die | None, Spot] | None = None  # The ghost keeps its turn while it is there.
        self._shown: Placement | None = None  # A hint's turn is found again by whoever comes back to it.
        self.keeps_turn = False  # Only the spaces that take the die as it is turned are offered.
        self._dragging = False
        legal = self.table.moves()
        self.fits = self._by_die(legal)
        self.offered = (
            self.fits if self.table.help.keeps_books else self._by_die([*self._every_way(), *legal])
        )
        if len(self.fits) == 1 and len(self.holdable()) == 1:
            self.pick(self.holdable()[0])

    def _by_die(self, moves: Iterable[Move]) -> dict[int, dict[Spot, dict[Glyph, Move]]]:
        found: dict[int, dict[Spot, dict[Glyph, Move]]] = {}
        boards = self.boards()
        for move in moves:
            each = self.placements.of_move(move)
            if each and self.placements.offers(boards[each.spot.board][1], each.spot.cell):
                found.setdefault(each.die, {}).setdefault(each.spot, {})[each.glyph] = move
        return found

    def _every_way(self) -> list[Move]:
        return [
            self.placements.move_for(Placement(die.number, Spot(index, cell), glyph))
            for die in self.holdable()
            for index, (surface, board) in self.boards().items()
            for cell in self.placements.spaces(index, board, surface.upright)
            for glyph in self.placements.glyphs(die)
        ]

    @property
    def spots(self) -> dict[Spot, dict[Glyph, Move]]:
        every = self.offered.get(self.picked.number, {}) if self.picked else {}
        return (
            {spot: turns for spot, turns in every.items() if self.glyph in turns}
            if self.keeps_turn
            else every
        )

    @property
    def aimed(self) -> Move | None:
        return self.spots[self.spot][self.glyph] if self.spot else None

    @property
    def previewed(self) -> Move | None:
        """The aimed move, if what it would do may be shown. It is then a legal one."""
        return self.aimed if self.table.help.keeps_books else None

    @property
    def selection(self) -> object:
        return (self.picked, self.aimed)

    @property
    def aiming(self) -> Aiming | None:
        if self.picked is None or self.picked not in self.holdable():
            return None
        board, cell = self.spot or (0, None)
        return Aiming(self.number_in_words(self.picked.number), self.glyph, cell, board)

    def number_in_words(self, die: int) -> Text:
        held = [each.number for each in self.holdable()]
        return msg("Die {number}", number=held.index(die) + 1) if die in held and len(held) > 1 else ""

    def pick(self, die: Die, aim: bool = False) -> None:
        self.table.refusal, self.keeps_turn = None, False
        if die != self.picked:
            self.picked = die
            self.glyph = self.placements.first_glyph(die, self.spots.values())
            last, self.spot = self.spot, None
            if last and last in self.spots:
                self.aim(last)
        if self.spots and self.spot is None and (aim or len(self.spots) == 1):
            self.aim(next(iter(self.spots)))

    def pick_turned(self, die: Die, glyph: Glyph) -> None:
        """Only the spaces that take this turn are then offered, until the die is picked again."""
        self.pick(die)
        self.glyph, self.keeps_turn = glyph, True
        self.spot = self.spot if self.spot in self.spots else next(iter(self.spots), None)

    def aim(self, spot: Spot) -> None:
        self.spot, self.table.refusal, self._refused = spot, None, None
        has_come, turns = self._turned_for != (self.picked, spot) and not self.keeps_turn, self.spots[spot]
        if has_come and self.picked and self._shown and self._shown[:2] == (self.picked.number, spot):
            self.glyph = self._shown.glyph
        elif self.glyph not in turns:
            self.glyph = self.table.ready_turn(turns, next(iter(turns)))
        elif has_come:
            self.glyph = self.table.ready_turn(turns, self.glyph)
        self._turned_for = (self.picked, spot)

    def turn(self) -> None:
        if self._ready() and self.spot:
            turns = list(self.spots[self.spot])
            self.glyph = turns[(turns.index(self.glyph) + 1) % len(turns)]
            is_only_fit = len(turns) == 1 and self.table.help.keeps_books
            self.table.refusal = Refusal(self.placements.only_turn) if is_only_fit else None

    def place(self) -> None:
        if self.spot and self.aimed and not (self._is_refused_elsewhere and self.table.refusal):
            self._refused = (self.spot, self.glyph) if self.table.why_not(self.aimed) else None
            self.table.attempt(self.aimed)
        else:
            self._ready()

    @property
    def _is_refused_elsewhere(self) -> bool:
        """The refused die is on show in place of the ghost, and not where that is aimed."""
        return self._refused is not None and self._refused[0] != self.spot

    def pick_die(self, number: int) -> None:
        if die := find_die(self.holdable(), number):
            self.pick(die)

    def show_move(self, move: Move) -> None:
        self.pick_die(getattr(move, "die", -1))
        self.spot = None
        if placement := self.placements.of_move(move):
            _, self.spot, self.glyph = self._shown = placement
            self._turned_for = (self.picked, placement.spot)

    def guide(self, layout: Layout, move: Move) -> None:
        die, placement = find_die(self.holdable(), getattr(move, "die", -1)), self.placements.of_move(move)
        is_legal = not self.table.why_not(move)
        if die and is_legal and die != self.picked and (view := layout.die(die.number)):
            held = Surface(shifted(view.at, y=-0.5), view.yaw, self.placements.held_upright)
            layout.marks.append(held.star((0, 0)))
        if not (die and placement):
            return
        (surface, board), cell = self.boards()[placement.spot.board], placement.spot.cell
        if is_legal:
            layout.marks.append(surface.star(cell))
        # The learner's own ghost may be there, and then the banner shows the turn that is wanted.
        if not any(ghost.at == surface.at(*cell) for ghost in layout.ghosts):
            tint = _PALE if is_legal else faded(theme.BRIGHT_RED, 0.3)
            ghost = self._ghost(die, placement.spot, placement.glyph)
            layout.ghosts.append(ghost._replace(tint=tint, opacity=0.75 if is_legal else 0.95))
        clashes = set(board.with_die(cell, placement.glyph).clashes) - set(board.clashes)
        layout.marks += map(surface.cross, sorted(clashes))

    def instruction(self, otherwise: Text = "") -> Text:
        """What to say while a die is picked. `otherwise` is a sentence for when it has no place."""
        assert self.picked is not None
        if not self.spots and self.picked.number in self.offered:
            return self.placements.turn_fits_nowhere(self.glyph)
        if not self.spots:
            return sentences(self.placements.nowhere(self.picked), otherwise)
        if not self.table.help.keeps_books:
            if self.spot is None:
                return msg("Choose a space for it.")
            can_turn = len(self.spots[self.spot]) > 1
            return msg("Aim it, turn it and place it.") if can_turn else msg("Aim it and place it.")
        if self.spot is None:
            return self.placements.where(self.picked, self.glyph)
        return self.placements.here(self.glyph, len(self.spots[self.spot]))

    def actions(self) -> list[Action]:
        dice, can_turn = self.holdable(), bool(self.spot and len(self.spots[self.spot]) > 1)
        if not dice:
            return []
        return [
            Action(
                "place",
                ("enter",),
                msg_in("a die", "Place"),
                self.place,
                in_bar=self.spot is not None,
                primary=True,
            ),
            Action(
                "next die",
                ("tab",),
                msg("Next die") if self.picked else msg("Pick a die"),
                partial(self._cycle, 1),
                len(dice) > 1 or not self.picked,
            ),
            Action(
                "previous die", ("shift+tab",), msg("Previous die"), partial(self._cycle, -1), in_bar=False
            ),
            Action("aim", ("arrows",), msg("Where"), in_bar=len(self.spots) > 1, listed=False),
            Action("turn", ("r",), msg_in("a die", "Turn"), self.turn, in_bar=can_turn),
            *aim_keys(self._step),
            *(
                Action(
                    f"die {at}",
                    (str(at),),
                    msg("Die {number}", number=at),
                    partial(self.pick, die, True),
                    False,
                )
                for at, die in enumerate(dice[:9], 1)
            ),
        ]

    def held_face(self, die: Die, held: HeldFace) -> HeldFace:
        if held.glyph is None or not self.table.live or die not in self.holdable():
            return held
        usable = die.number in self.offered
        return HeldFace(held.glyph, partial(self.pick, die), die == self.picked, usable, f"die {die.number}")

    def decorate(self, layout: Layout) -> None:
        if not self.table.shows_moves:
            return
        layout.change_dice({die.number for die in self.holdable()} - self.offered.keys(), tint=QUIET)
        if self.picked is None:
            return
        if view := layout.die(self.picked.number):
            foot, top = halo(view.at, view.yaw, upright=self.placements.held_upright)
            layout.marks += [foot if self._dragging else top]
        if self._dragging and self.spot:
            layout.change_dice([self.picked.number], opacity=0.3)
        boards, refusal = self.boards(), self.table.refusal
        # An empty board's first space is marked at every level, or it could not be found.
        lit = (spot for spot in self.spots if self.table.help.keeps_books or not boards[spot.board][1])
        layout.marks[:0] = [  # Under the beads.
            self.placements.opening(*boards[spot.board], spot.cell) for spot in lit if spot != self.spot
        ]
        if refusal and self._refused and refusal.cell == self._refused[0].cell:
            spot, glyph = self._refused
            surface, board = boards[spot.board]
            layout.marks += [surface.bar((spot.cell, side), theme.BRIGHT_RED) for side in refusal.sides]
            if spot.cell in board:
                layout.marks.append(surface.outline(spot.cell, theme.BRIGHT_RED))
            else:
                ghost = self._ghost(self.picked, spot, glyph)
                layout.ghosts.append(ghost._replace(tint=faded(theme.BRIGHT_RED, 0.45)))
        elif self.spot:
            layout.ghosts.append(self._ghost(self.picked, self.spot, self.glyph))
            layout.marks.append(boards[self.spot.board][0].outline(self.spot.cell))

    def on_point(self, ray: Ray) -> None:
        spot = self._offered_spot(ray) if self.table.live else None
        if spot and (spot != self.spot or self._is_refused_elsewhere):
            self.aim(spot)

    def on_aim(self, ray: Ray) -> bool:
        """A die in the hand may stand in front of a space."""
        is_on_a_die = self.table.world.die_under(ray) in [die.number for die in self.holdable()]
        was_hidden = self._is_refused_elsewhere
        return not is_on_a_die and (super().on_aim(ray) or was_hidden != self._is_refused_elsewhere)

    def on_press(self, ray: Ray) -> bool:
        hit = self.table.world.stage.pick(ray) if self.table.live else None
        die = find_die(self.holdable(), hit.die.number) if hit else None
        if die and not (self.keeps_turn and die == self.picked):  # It may be about to be dragged as it is.
            self.pick(die)
        return die is not None

    def on_tap(self, ray: Ray) -> None:
        self.keeps_turn = False

    def on_drag(self, ray: Ray) -> None:
        if self.picked and self.table.live:
            self._dragging, self.spot = True, None
            self.on_point(ray)
            if at := self._carried_to(ray):
                self.table.world.stage.carry(self.picked.number, at)

    def on_drop(self, ray: Ray | None) -> None:
        was_dragging, self._dragging = self._dragging, False
        if ray and was_dragging:
            self._place_at(ray, None)

    def on_click(self, ray: Ray, button: str) -> bool:
        if self.table.live and button == "right":
            self.turn()
        elif self.table.live and button == "left":
            self._place_at(ray, self.table.world.die_under(ray))
        return True

    def _place_at(self, ray: Ray, die: int | None) -> None:
        if spot := self._offered_spot(ray):
            self.aim(spot)
            self.place()
        elif not self._elsewhere(ray, die) and (nearby := self._spots_under(ray)):
            if self.picked:
                self._refuse_at(self.picked, nearby[0])
            elif self.holdable():
                self.table.refuse(Refusal(msg("Pick a die first.")))
            else:
                self._remind()

    def _refuse_at(self, die: Die, spot: Spot) -> None:
        """Explain the turn that comes closest to fitting."""
        refusals = {
            glyph: refusal
            for glyph in (self.glyph, *(() if self.keeps_turn else self.placements.glyphs(die)))
            if (refusal := self.table.why_not(self.placements.move_for(Placement(die.number, spot, glyph))))
        }
        glyph = min(refusals, key=lambda each: len(refusals[each].sides))
        self._refused = (spot, glyph)
        self.table.refuse(refusals[glyph])

    def _spots_under(self, ray: Ray) -> list[Spot]:
        """The nearest to its board comes first."""
        found = []
        for index, (surface, board) in self.boards().items():
            if cell := surface.cell_under(ray):
                left, top, right, bottom = Extent.of(board or [(0, 0)])
                away = max(left - cell[0], cell[0] - right, top - cell[1], cell[1] - bottom)
                if away <= _NEARBY and not (surface.upright and cell[1] > 0):
                    found.append((away, Spot(index, cell)))
        return [spot for _, spot in sorted(found)]

    def _offered_spot(self, ray: Ray) -> Spot | None:
        for index, (surface, board) in self.boards().items():
            if (cell := surface.cell_under(ray)) and Spot(index, cell) in self.spots:
                return Spot(index, cell)
            # A first die may go anywhere, so anywhere near will do.
            own = [spot for spot in self.spots if spot.board == index]
            reach = _NEAR_FIRST_SPACE[surface.upright]
            if cell and not board and len(own) == 1 and math.dist(cell, own[0].cell) < reach:
                return own[0]
        return None

    def _carried_to(self, ray: Ray) -> Point | None:
        """Above the table, and in front of any wall."""
        spots = [ray.meets_plane((0, _CARRY_HEIGHT, 0))]
        for surface, _ in self.boards().values():
            if surface.upright:
                out = _CARRY_OUT if float(ray.direction @ surface.normal) < 0 else -_CARRY_OUT
                spots.append(ray.meets_plane(surface.at(0, 0, out), surface.normal))
        reachable = [spot for spot in spots if spot is not None and spot[1] >= 0.5]
        return (
            point(min(reachable, key=lambda spot: float(np.linalg.norm(spot - ray.origin))))
            if reachable
            else None
        )

    def _ghost(self, held: Die, spot: Spot, glyph: Glyph) -> DieView:
        surface = self.boards()[spot.board][0]
        die = self.placements.set_down(held, glyph, surface)
        return DieView(
            die.number, surface.at(*spot.cell), die.orientation, surface.yaw, faded(theme.GOLD, 0.1), 0.86
        )

    def _ready(self) -> bool:
        """True if a ghost was already showing. Otherwise one is put up, if any die fits."""
        if self.spot and not self.table.refusal:
            return True
        die = self.picked or next((each for each in self.holdable() if each.number in self.offered), None)
        showing = self.spot is not None and not self._is_refused_elsewhere
        self._refused = None
        if self.keeps_turn and self.spots:
            self.aim(self.spot or next(iter(self.spots)))
        elif die:
            self.pick(die, aim=True)
        return showing

    def _cycle(self, step: int) -> None:
        dice = list(self.holdable())
        if self.picked in dice and self.picked:
            self.pick(dice[(dice.index(self.picked) + step) % len(dice)], aim=True)
        else:
            self.pick(next((die for die in dice if die.number in self.offered), dice[0]), aim=True)

    def _step(self, key: str) -> None:
        if self._ready():
            self.aim(neighbour(self.on_screen(), self.spot, key))

    def on_screen(self) -> dict[Spot, tuple[float, float]]:
        """The offered spaces on a grid that is turned the way that the camera sees it."""
        places = {}
        for spot in self.spots:
            surface = self.boards()[spot.board][0]
            if surface.upright:
                across = yawed(surface.at(spot.cell[0], 0), -self.table.world.camera.yaw)[0]
                places[spot] = (across + spot.cell[0] / 50, float(spot.cell[1]))
            else:
                places[spot] = self.table.world.as_seen(spot.cell)
        return places
