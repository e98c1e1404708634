"""The sweep of a shift's pushes, on rectangles that fill a short word and a long one."""

from itertools import product
from random import Random

import pytest

from knotdice.core.board import Board
from knotdice.core.faces import GLYPHS, OPEN_BITS, Side, turns_of
from knotdice.solver import shift, sweep
from knotdice.solver.flat import designs
from knotdice.solver.search import Backtracking

GLYPH_OF = {OPEN_BITS[glyph]: glyph for glyph in GLYPHS}


def scrambled(size, pushes, seed):
    """The lanes, the dice and the spare after some pushes, and the lanes that undo those."""
    board = next(designs(dict.fromkeys(product(*map(range, size)), GLYPHS), search=Backtracking(seed)))
    dice, spare = {cell: OPEN_BITS[glyph] for cell, glyph in board.items()}, 15 if seed % 2 else 1
    lanes = [list(lane.cells(*size)) for lane in shift.lanes(*size)]
    pushed = Random(seed).sample(lanes, pushes)
    for cell in (cell for lane in pushed for cell in lane):
        dice[cell], spare = spare, dice[cell]
    return lanes, dice, spare, [lanes.index(lane[::-1]) for lane in reversed(pushed)]


def runs(size, lanes, dice, spare, pushes):
    return sorted(sweep.Sweep(*size, lanes, lambda work: None).runs(dice, spare, pushes))


@pytest.mark.parametrize("size", [(3, 7), (2, 10), (5, 5), (7, 7), (15, 3)], ids=str)
@pytest.mark.parametrize("pushes", [1, 2, 3])
def test_the_way_back_is_among_a_very_few_runs(size, pushes):
    for seed in range(3):
        lanes, dice, spare, back = scrambled(size, pushes, seed)
        found = runs(size, lanes, dice, spare, pushes)
        assert back in found and len(found) <= len(lanes) ** pushes // 10


@pytest.mark.parametrize("batch", [1, 7, 100])
def test_the_size_of_a_batch_changes_no_run(monkeypatch, batch):
    lanes, dice, spare, _ = scrambled((5, 5), 1, 0)
    whole = runs((5, 5), lanes, dice, spare, 3)
    monkeypatch.setattr(sweep, "_BATCH", batch)
    assert len(whole) > 20 and runs((5, 5), lanes, dice, spare, 3) == whole


def test_a_word_holds_the_rectangle_with_a_blank_row_and_column():
    assert sweep.fits_in_a_word(7, 7) and sweep.fits_in_a_word(3, 15)
    assert not sweep.fits_in_a_word(4, 12) and not sweep.fits_in_a_word(12, 4)


def test_a_lane_runs_from_the_side_at_which_the_die_goes_in():
    assert {side.name: shift.Lane(side, 1).cells(3, 2) for side in Side} == {
        "N": [(1, 0), (1, 1)],
        "E": [(2, 1), (1, 1), (0, 1)],
        "S": [(1, 1), (1, 0)],
        "W": [(0, 1), (1, 1), (2, 1)],
    }


@pytest.mark.parametrize("size", [(3, 3), (5, 5)], ids=str)
def test_one_push_is_offered_only_where_some_turn_of_the_spare_leaves_no_clash(size):
    for seed in range(12):
        lanes, dice, spare, _ = scrambled(size, 1, seed)
        mending = []
        for number, lane in enumerate(lanes):
            glyphs = {cell: GLYPH_OF[sides] for cell, sides in dice.items()}
            moved = dict(zip(lane[1:], map(glyphs.get, lane), strict=False))
            boards = (Board(glyphs | moved | {lane[0]: turn}) for turn in turns_of(GLYPH_OF[spare]))
            mending += [[number]] * any(not (board.open_ends or board.clashes) for board in boards)
        assert runs(size, lanes, dice, spare, 1) == mending
