"""Local search by itself: the loops that it sees, the patches that it chooses, and what it comes to."""

from itertools import islice, product
from random import Random
from unittest.mock import Mock

import pytest

from knotdice.core.board import Board
from knotdice.core.faces import GLYPHS, OPEN_BITS
from knotdice.core.notation import from_rows
from knotdice.core.strands import loops
from knotdice.solver import search
from knotdice.solver.flat import designs, flat_problem, kind_of
from knotdice.solver.patches import loops_in, patch

GLYPH_OF = {OPEN_BITS[glyph]: glyph for glyph in GLYPHS}


def square(side):
    return dict.fromkeys(product(range(side), repeat=2), GLYPHS)


def test_each_loop_has_the_dice_that_the_rules_give_it_and_the_shortest_is_first():
    choices = square(4)
    problem, cells = flat_problem(choices), list(choices)
    for seed in range(10):
        board = next(designs(choices, 3, search=search.Backtracking(seed)))
        found = loops_in(problem, [OPEN_BITS[board[cell]] for cell in cells])
        by_rules = [sorted({piece.cell for piece in loop.pieces}) for loop in loops(board)]
        assert sorted(sorted({cells[die] for die in loop}) for loop in found) == sorted(by_rules)
        assert list(map(len, found)) == sorted(map(len, found))


@pytest.mark.parametrize(
    ("seeds", "size", "chosen"),
    [([4], 1, {4}), ([4], 3, {3, 4, 5}), ([0], 3, {0, 1, 3}), ([0, 8], 4, {0, 1, 7, 8}), ([2], 2, {1, 3})],
)
def test_a_patch_spreads_evenly_from_its_seeds_and_passes_over_a_locked_die(seeds, size, chosen):
    row = flat_problem(dict.fromkeys(from_rows(["─" * 9]), GLYPHS) | {(2, 0): "─"})
    assert patch(row, seeds, size, lambda: 0.0) == chosen


def test_a_patch_is_ragged_by_chance_and_has_every_free_die_at_the_most():
    problem = flat_problem(square(5) | {(0, 0): "╭"})
    patches = {frozenset(patch(problem, [12], 6, Random(seed).random)) for seed in range(5)}
    assert len(patches) > 2 and all(len(each) == 6 and 12 in each for each in patches)
    assert patch(problem, [12], 99, Random(1).random) == set(range(1, 25))


def searched_locally(choices, wanted, hand=None, steps=60_000):
    backtracker = search._Backtracker(flat_problem(choices, wanted, hand), search.Backtracking(1, steps), {})
    for answer in backtracker._local_search():
        yield Board(zip(choices, map(GLYPH_OF.get, answer), strict=True))


@pytest.mark.parametrize("wanted", [1, 8])
def test_it_takes_loops_away_or_adds_them_until_there_are_so_many(wanted):
    found = list(islice(searched_locally(square(7) | {(3, 3): "┼"}, wanted), 30))
    assert len(set(found)) == 30
    assert all(board.is_complete and len(loops(board)) == wanted and board[3, 3] == "┼" for board in found)


def test_it_keeps_to_the_hand():
    hand = list(next(designs(square(6), 1)).values())
    found = list(islice(searched_locally(square(6), 1, hand), 5))
    assert len(set(found)) == 5
    for board in found:
        assert len(loops(board)) == 1 and sorted(map(kind_of, board.values())) == sorted(map(kind_of, hand))


@pytest.mark.parametrize("corner", ["╭", "┼"], ids=["too many loops", "no knot at all"])
def test_it_ends_where_there_is_no_answer(corner):
    choices = {cell: [glyph] for cell, glyph in from_rows(["╭┬╮", "├┼┤", "╰┴╯"]).items()}
    assert not list(searched_locally(choices | {(0, 0): corner, (1, 1): GLYPHS, (1, 0): "┬─"}, 1, steps=2000))


def test_it_ends_when_its_steps_run_out_however_patient_it_is(monkeypatch):
    monkeypatch.setattr(search, "_IDLE_STEPS", 10**9)
    monkeypatch.setattr(search, "patch", counted := Mock(wraps=patch))
    assert not list(searched_locally(square(6), 24, steps=20_000))
    assert 0 < counted.call_count < 20_000 // 36
