from math import gcd

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knotdice.core.board import Board, beside
from knotdice.core.faces import GLYPHS, OPEN_SIDES, Side
from knotdice.core.reports import DesignReport
from knotdice.core.strands import EndKind, loops, strand_through, strands
from tests.helpers import board, glyph_open_on, plait, repeatable

cells = st.tuples(st.integers(0, 3), st.integers(0, 3))


@pytest.mark.parametrize(
    ("rows", "designs", "complete", "open_ends", "clashes", "lengths", "score"),
    [
        ("┼", 1, False, 4, 0, [], 0),
        ("╶╴", 1, True, 0, 0, [2], 0),
        ("╭┐ └╯", 1, True, 0, 0, [4, 4], 2),
        ("╶│", 2, False, 2, 1, [], 0),
        ("╷╷ ╵╵", 2, False, 0, 0, [2, 2], 0),
        ("╭╮╶─ ╰╯..", 2, False, 1, 0, [4, 4], 2),
        ("╭╮╴ ╰╯.", 2, False, 0, 1, [4, 4], 2),
        ("┬╮ ╰╯", 1, False, 1, 0, [4], 0),
    ],
)
def test_verdict(rows, designs, complete, open_ends, clashes, lengths, score):
    assert DesignReport.of(board(rows))[1:] == (designs, complete, open_ends, clashes, lengths, score)


def test_an_empty_board_is_not_complete():
    assert not Board().is_complete


def test_boards_are_equal_whatever_order_their_dice_came_in():
    first, second = Board({(0, 0): "╶", (1, 0): "╴"}), Board({(1, 0): "╴"}).with_die((0, 0), "╶")
    assert first == second and hash(first) == hash(second)


def test_a_piece_starts_over_and_ends_under_at_the_next_open_side_clockwise():
    ends = strand_through(board("┬"), (0, 0), Side.W).ends
    assert [(end.side, end.over) for end in ends] == [(Side.W, True), (Side.E, False)]


def test_a_strand_changes_sense_on_each_die():
    strand = strand_through(board("┼┼ .┼"), (0, 0), Side.N)
    assert [(piece.cell, piece.exit, piece.clockwise) for piece in strand.pieces] == [
        ((0, 0), Side.E, True),
        ((1, 0), Side.S, False),
        ((1, 1), Side.E, True),
    ]


def test_a_strand_leaves_or_is_blocked():
    assert [end.ending for end in strand_through(board("─│"), (0, 0), Side.W).ends] == [
        EndKind.LEAVES,
        EndKind.BLOCKED,
    ]


@repeatable
@given(st.dictionaries(cells, st.sampled_from(GLYPHS), min_size=6))
def test_every_piece_is_in_exactly_one_strand(glyphs):
    pieces = [(piece.cell, piece.over_side) for strand in strands(Board(glyphs)) for piece in strand.pieces]
    assert sorted(pieces) == sorted((cell, side) for cell in glyphs for side in OPEN_SIDES[glyphs[cell]])


@repeatable
@given(st.integers(2, 12), st.integers(1, 12))
def test_a_full_plait_has_as_many_loops_as_the_gcd_of_its_sides(width, height):
    assert len(loops(plait(width, height))) == gcd(width, height)


def nullity_mod_2(rows):
    basis = []
    for row in rows:
        for each in basis:
            row = min(row, row ^ each)
        if row:
            basis.append(row)
    return len(rows) - len(basis)


@repeatable
@given(st.lists(st.integers(0, 3), min_size=32, max_size=32).filter(any))
def test_loops_number_the_nullity_of_the_laplacian(weights):
    edges = [((x, y), side) for x in range(4) for y in range(4) for side in (Side.E, Side.S)]
    opens = {}
    for (cell, side), weight in zip(edges, weights, strict=True):
        if weight:
            opens.setdefault(cell, set()).add(side)
            opens.setdefault(beside(cell, side), set()).add(side.opposite)
    bit = {cell: 1 << at for at, cell in enumerate(opens)}
    laplacian = [
        sum(bit[beside(cell, side)] for side in sides) + bit[cell] * (len(sides) % 2)
        for cell, sides in opens.items()
    ]
    design = Board((cell, glyph_open_on(sides)) for cell, sides in opens.items())
    assert len(loops(design)) == nullity_mod_2(laplacian)
