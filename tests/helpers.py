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


def tree_over(cells):
    """A design with as few joins as it can have, which is one loop."""
    reached, sides = cells[:1], {cell: [] for cell in cells}
    for cell in reached:
        for side in SIDES:
            if (near := beside(cell, side)) in cells and near not in reached:
                reached.append(near)
                sides[cell].append(side)
                sides[near].append(side.opposite)
    return Board((cell, glyph_open_on(sides[cell])) for cell in cells)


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
    now = table.time + table.game.roll_time
    if table.state.mats[seat].has_tray:
        return _tie_from_the_tray(table, seat, now)
    block = Mat.gathered(table.state.mats[seat].dice).spots
    if outline := table.state.mats[seat].goal.outline:
        block = [spot._replace(cell=cell) for spot, cell in zip(block, sorted(outline), strict=True)]
    cells = [spot.cell for spot in block]
    knot = tree_over(cells) if table.state.mats[seat].goal.one_loop else knot_over(cells)
    for cell, die, *_ in block:
        if table.state.mats[seat].find(die.number).cell != cell:
            table.do(Slide(die.number, cell), seat=seat, time=now)
    for cell, die, *_ in block:
        table.do(Reroll(die.number), seat=seat, time=now, rolls=knot[cell])
    return now + table.game.roll_time


def _tie_from_the_tray(table, seat, now):
    table.do(*["take-back"] * len(table.state.mats[seat].spots), seat=seat, time=now)
    mat = table.state.mats[seat]
    knot = tree_over(sorted(mat.goal.outline) or [(x, 0) for x in range(mat.count)])
    order = [next(iter(knot))]
    for cell in order:
        order += [near for near in knot.joined_to(cell) if near not in order]
    table.do("roll", seat=seat, time=now, rolls="".join(knot[cell] for cell in order))
    for die, cell in zip(table.state.mats[seat].dice, order, strict=True):
        table.do(Place(die.number, cell, knot[cell]), seat=seat, time=now + mat.roll_time)
    return now + mat.roll_time


def win_round(table, *seats):
    for seat in seats:
        if not table.state.running:
            table.do(Start())
        table.do(Call(), seat=seat, time=tie_knot(table, seat))
    return table
