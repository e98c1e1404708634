"""The sweep of a shift's pushes, on rectangles that fill a short word and a long one."""

from itertools import product
from random import Random

import pytest

from knotdice.core.faces import GLYPHS, OPEN_BITS
from knotdice.solver import shift, sweep
from knotdice.solver.flat import designs
from knotdice.solver.search import Backtracking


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
