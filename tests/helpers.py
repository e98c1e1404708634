"""A match with scripted dice, and short ways to set out positions on it."""

from collections import deque
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, settings

from knotdice.core.board import Board, Extent, beside
from knotdice.core.cube import TOP, Die, showing
from knotdice.core.faces import FACE_OF, GLYPHS, OPEN_SIDES, SIDES
from knotdice.core.notation import from_rows, to_rows
from knotdice.engine.chance import seeded
from knotdice.engine.match import IllegalMoveError, Match, Player
from knotdice.engine.moves import Move, Place, Reroll, read_move
from knotdice.engine.pieces import Page
from knotdice.engine.pushing import Grid
from knotdice.games.races.mat import Mat
from knotdice.games.races.rules import Call, Slide, Start
from knotdice.games.registry import GAMES

repeatable = settings(
    derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)


class ScriptedMatch(Match):
    """Rolls come from a script of top faces or orientations, and from the seed when that runs out."""

    def __init__(self, game, players, *options, first=0, rolls=(), seed=1):
        self.script = deque()
        self.feed(rolls)
        unscripted = seeded(seed)

        def source(counter, limit):
            return self.script.popleft() if self.script else unscripted(counter, limit)

        seats = [Player(f"Player {seat + 1}") for seat in range(players)]
        super().__init__(GAMES[game].rules.read(players, options, first), seats, seed, source)

    def feed(self, rolls):
        self.script.extend(showing(each) if isinstance(each, str) else each for each in rolls if each != " ")

    def arrange(self, **changes):
        self.first_state = replace(self.state, **changes)
        self.log.clear()
        return self

    @property
    def active(self):
        return sorted(self.game.active(self.state))

    def moves(self, kind=Move, seat=None):
        listed = self.game.moves(self.state, self.active[0] if seat is None else seat)
        return [move for move in listed if isinstance(move, kind)]

    def texts(self, seat=None):
        return {str(move) for move in self.moves(seat=seat)}

    def do(self, *moves, seat=None, rolls=(), time=None):
        """Play moves, given as objects or as text, for this seat or for the first that may act."""
        self.feed(rolls)
        for move in moves:
            parsed = read_move(move, self.game.move_kinds) if isinstance(move, str) else move
            self.play(self.active[0] if seat is None else seat, parsed, time)
        return self

    def refuses(self, move, because, **how):
        before = (self.state, len(self.log))
        with pytest.raises(IllegalMoveError, match=because) as caught:
            self.do(move, **how)
        assert (self.state, len(self.log)) == before
        return caught.value.refusal

    @property
    def result(self):
        return self.outcome and (self.outcome.scores, self.outcome.winners)


def board(text, left=0, top=0):
    """A board from rows with spaces between them."""
    return Board(((x + left, y + top), glyph) for (x, y), glyph in from_rows(text.split()).items())


def wall(text):
    return board(text, top=1 - len(text.split()))


def dice(glyphs, first=100):
    return tuple(Die(first + at, showing(glyph)) for at, glyph in enumerate(glyphs))


def tops(some_dice):
    return "".join(die.top for die in some_dice)


def page(glyphs):
    return Page(tuple(zip(glyphs, dice(glyphs.values(), 200), strict=True)), glyphs)


def grid(text):
    glyphs = board(text)
    return Grid.empty(len(text.split())).changed(page(glyphs).placed)


def drawn(square):
    return " ".join(to_rows(square.board, Extent(0, 0, square.size - 1, square.size - 1)))


def glyph_open_on(sides):
    wanted = set(sides)
    return next(glyph for glyph in GLYPHS if OPEN_SIDES[glyph] == wanted)


def knot_over(cells):
    """The design in which every two neighbouring cells are joined."""
    return Board(
        (cell, glyph_open_on(side for side in SIDES if beside(cell, side) in cells)) for cell in cells
    )


def plait(width, height):
    return knot_over([(x, y) for y in range(height) for x in range(width)])


def with_face(some_dice, glyph):
    return next(die for die in some_dice if FACE_OF[die.top] is FACE_OF[glyph])


def rolls_for(design, view=TOP):
    return [showing(glyph, view) for glyph in design.values()]


def lay(table, design):
    """In a Kells game whose rolls were scripted for this design, place its dice in order."""
    for cell, glyph in design.items():
        if table.state.pool:
            table.do("draw")
        table.do(Place(table.state.hands[table.state.turn][0].number, cell, glyph))
    return table


def discard(table, count):
    for _ in range(count):
        if table.state.pool:
            table.do("draw")
        table.do(f"discard {table.state.hands[table.state.turn][0].number}")
    return table


def tie_knot(table, seat):
    """In a race, gather a seat's dice and reroll them into one knot. Gives the time when all have landed."""
    now = table.time + 450
    if table.state.mats[seat].has_tray:
        return _tie_from_the_tray(table, seat, now)
    block = Mat.gathered(table.state.mats[seat].dice).spots
    knot = knot_over([spot.cell for spot in block])
    for cell, die, *_ in block:
        if table.state.mats[seat].find(die.number).cell != cell:
            table.do(Slide(die.number, cell), seat=seat, time=now)
    for cell, die, *_ in block:
        table.do(Reroll(die.number), seat=seat, time=now, rolls=knot[cell])
    return now + 450


def _tie_from_the_tray(table, seat, now):
    table.do(*["take-back"] * len(table.state.mats[seat].spots), seat=seat, time=now)
    line = "╶" + "─" * (table.state.mats[seat].count - 2) + "╴"
    table.do("roll", seat=seat, time=now, rolls=line)
    for x, (die, glyph) in enumerate(zip(table.state.mats[seat].dice, line, strict=True)):
        table.do(f"place {die.number} {x},0 {glyph}", seat=seat, time=now + 450)
    return now + 450


def win_round(table, *seats):
    for seat in seats:
        if not table.state.running:
            table.do(Start())
        table.do(Call(), seat=seat, time=tie_knot(table, seat))
    return table
