"""Placing dice in Snakes, which all do at once: one key or one click sends a snake a die further."""

import math
from collections.abc import Iterable
from enum import Enum
from functools import partial
from typing import Protocol

from knotdice.core.board import STEPS, beside
from knotdice.core.faces import OPEN_SIDES, Side, turns_of
from knotdice.core.messages import Text, msg
from knotdice.core.spoken import turned_face
from knotdice.engine.game import Refusal
from knotdice.engine.moves import Move, Place
from knotdice.games.snakes.keys import PLACING_KEYS, own_buttons, own_keys
from knotdice.games.snakes.rules import PLACING, Bite, Done, Snake, Snakes, SnakesState
from knotdice.stage.layout import Layout, Shape, faded
from knotdice.stage.space import Ray, Rect
from knotdice.table import panels
from knotdice.table.panels import HeldFace
from knotdice.table.surface import FLAT
from knotdice.table.table import Table
from knotdice.table.tools.placing import Placing
from knotdice.table.tools.tool import Tool
from knotdice.ui import theme, widgets
from knotdice.ui.painter import Painter
from knotdice.ui.text.key_words import key_and_use

ROW_HEIGHT = 54
_FACE, _STEP = 28, 32
_ARROW_OUT, _ARROW_SIZE = 0.82, 0.56  # From the middle of the space ahead, in cells.


class Steer(Enum):
    """Where a die sends a snake, as the quarter turns clockwise from the side that it comes in by."""

    LEFT = 1
    STRAIGHT = 2
    RIGHT = 3
    CAP = 0


def way_out(snake: Snake, way: Steer) -> Side:
    """The side of the space ahead that the snake would leave by. May assume that it is not capped."""
    assert snake.ahead is not None
    behind = next(side for side in Side if beside(snake.ahead, side) == snake.body[-1][0])
    return Side((behind + way.value) % len(Side))


def ways(snake: Snake) -> dict[Steer, Place]:
    """A placement for each way that the hand has a face for, legal or not. Any such die does as well."""
    found: dict[Steer, Place] = {}
    for way in Steer if snake.ahead and snake.status in PLACING else ():
        assert snake.ahead is not None
        sides = {way_out(snake, Steer.CAP), way_out(snake, way)}
        for die in snake.hand:
            for glyph in turns_of(die.top):
                if set(OPEN_SIDES[glyph]) == sides:
                    found.setdefault(way, Place(die.number, snake.ahead, glyph))
    return found


class Seats(Protocol):
    """What lets the tool act for a person who need not be the one that the table is following."""

    def follow(self, seat: int) -> None: ...

    def attempt_for(self, seat: int, move: Move) -> None: ...


class Growing(Tool):
    """The tool that gives each person arrows at the front of their snake, and keys and buttons to match."""

    table: Table[SnakesState]

    def __init__(self, table: Table[SnakesState], game: Snakes, seats: Seats, placing: Placing) -> None:
        """`placing` shows the ghost of a move by the seat that is being followed."""
        super().__init__(table)
        self._game, self._seats, self._placing = game, seats, placing

    @property
    def people(self) -> list[int]:
        return list(filter(self.table.host.takes_input, range(self._game.players)))

    @property
    def placers(self) -> list[int]:
        """The people who have dice to place just now."""
        return [seat for seat in self.table.state.seats(*PLACING) if self.table.host.takes_input(seat)]

    def offered(self, seat: int) -> dict[Steer, Place]:
        """As the box the ways that do not fit are offered too, and the rules refuse them."""
        state, is_by_eye = self.table.state, not self.table.host.help_for(seat).keeps_books
        every = ways(state.snakes[seat]).items()
        return {way: move for way, move in every if is_by_eye or not self._game.refusal(state, seat, move)}

    def decorate(self, layout: Layout) -> None:
        for (seat, way), (x, y) in self._arrows().items() if not self.table.is_rolling else ():
            paint, side = self.table.look(seat).paint, way_out(self.table.state.snakes[seat], way)
            mark = FLAT.figure(x, y, 0.9 * _ARROW_SIZE, _ARROW_SIZE, paint, faded(theme.NIGHT, 0.75))
            layout.marks.append(mark._replace(shape=Shape.ARROW, thickness=0.022, yaw=-side * math.pi / 2))
        layout.marks += [FLAT.opening(move.cell) for _, move in self._caps() if not self.table.is_rolling]

    def paint(self, ui: Painter, row: Rect, seat: int) -> None:
        """Each way keeps its place, with its key beneath."""
        if self.table.is_rolling:
            return
        offered, keys = self.offered(seat), own_keys(self.table.shell, self.people.index(seat), PLACING_KEYS)

        def paint_key(position: str, button: Rect, use: Text) -> None:
            key = self.table.shell.key_label(position)
            left = button.centre[0] - widgets.cap_width(ui, key) / 2
            with ui.read_as(key_and_use(key, use), button._replace(y=button.bottom + 1, height=0)):
                widgets.key_cap(ui, key, left, (button.bottom + row.bottom) / 2 + 1)

        for at, (way, key) in enumerate(zip(Steer, keys[:-1], strict=True)):
            if move := offered.get(way):
                face = Rect(row.x + 3 + at * _STEP, row.y, _FACE, _FACE)
                run = partial(self._seats.attempt_for, seat, move)
                panels.face_button(ui, face, HeldFace(move.glyph, run, id=f"{way.name.lower()} {seat}"))
                paint_key(key, face, turned_face(move.glyph))
        if stop := self._stop(seat):
            left, words = row.x + 4 + len(Steer) * _STEP, msg("Done") if stop == Done() else msg("Be bitten")
            place = Rect(left, row.y, row.right - left, _FACE)
            run = partial(self._seats.attempt_for, seat, stop)
            widgets.button(ui, f"stop {seat}", words, place, run, focusable=False)
            paint_key(keys[-1], place, words)

    def own_keys(self) -> Iterable[str]:
        people = range(len(self.people)) if self.table.state.seats(*PLACING) else ()
        return (key for person in people for key in own_keys(self.table.shell, person, PLACING_KEYS))

    def on_raw_key(self, position: str, down: bool) -> bool:
        for seat in self.people if down and self.table.state.seats(*PLACING) else ():
            moves = self._by_key(seat)
            if position in moves:
                if move := moves[position]:
                    self._seats.attempt_for(seat, move)
                elif seat in self.placers and not self.table.is_rolling:
                    self._seats.follow(seat)
                    self.table.refuse(Refusal(msg("You cannot do that now. Your keys are under your name.")))
                return True
        return False

    def on_point(self, ray: Ray) -> None:
        if found := self._move_under(ray):
            self._seats.follow(found[0])
            self._placing.show_move(found[1])

    def on_aim(self, ray: Ray) -> bool:
        before = self._placing.selection
        self.on_point(ray)
        return self._placing.selection != before

    def on_press(self, ray: Ray) -> bool:
        """Whoever's die is pressed is followed, so that the next tool can pick it."""
        hit = self.table.world.stage.pick(ray)
        for seat in self.placers if hit else ():
            if hit and any(die.number == hit.die.number for die in self.table.state.snakes[seat].hand):
                self._seats.follow(seat)
        return False

    def on_click(self, ray: Ray, button: str) -> bool:
        found = self._move_under(ray) if button == "left" else None
        if found:
            self._seats.attempt_for(*found)
        return found is not None

    def _stop(self, seat: int) -> Move | None:
        legal = (move for move in (Done(), Bite()) if not self._game.refusal(self.table.state, seat, move))
        return next(legal, None)

    def _by_key(self, seat: int) -> dict[str, Move | None]:
        """All of a person's keys, with the move that each would make just now."""
        shell, people, offered = self.table.shell, self.people, self.offered(seat)
        moves = [*map(offered.get, Steer), self._stop(seat)]
        keys = dict(zip(own_keys(shell, people.index(seat), PLACING_KEYS), moves, strict=True))
        return keys | dict(zip(own_buttons(shell, people, seat, PLACING_KEYS), moves, strict=False))

    def _arrows(self) -> dict[tuple[int, Steer], tuple[float, float]]:
        arrows: dict[tuple[int, Steer], tuple[float, float]] = {}
        for seat in self.placers:
            for way, move in self.offered(seat).items():
                if way is not Steer.CAP:
                    (x, y), (across, down) = move.cell, STEPS[way_out(self.table.state.snakes[seat], way)]
                    arrows[seat, way] = (x + across * _ARROW_OUT, y + down * _ARROW_OUT)
        return arrows

    def _caps(self) -> list[tuple[int, Place]]:
        """An end-cap leads nowhere, so has no arrow. Where nothing else is offered, its space is lit."""
        offers = {seat: self.offered(seat) for seat in self.placers}
        if self._placing.picked:
            offers.pop(self.table.seat, None)  # That tool has the space.
        return [(seat, own[Steer.CAP]) for seat, own in offers.items() if set(own) == {Steer.CAP}]

    def _move_under(self, ray: Ray) -> tuple[int, Place] | None:
        spot, arrows = FLAT.under(ray), self._arrows()
        if spot is not None and arrows:
            seat, way = min(arrows, key=lambda each: math.dist(arrows[each], spot))
            if math.dist(arrows[seat, way], spot) < 0.75 * _ARROW_SIZE:
                return seat, self.offered(seat)[way]
        return next(((seat, cap) for seat, cap in self._caps() if cap.cell == FLAT.cell_under(ray)), None)
