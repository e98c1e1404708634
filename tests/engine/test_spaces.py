"""The edges of a grid, and where a first die goes."""

from itertools import product

import pytest

from knotdice.core.faces import Side
from knotdice.engine.placement import BUILDING, DESIGN, PAGE, WALL
from knotdice.engine.pushing import Grid, outside
from tests.helpers import board


def test_a_grid_holds_its_own_cells_and_none_round_them():
    held = filter(Grid.empty(3).holds, product(range(-1, 4), repeat=2))
    assert list(held) == list(product(range(3), repeat=2))


def test_a_die_waits_just_outside_its_line():
    waits = {side: outside(4, side, 1) for side in Side}
    assert waits == {Side.N: (1, -1), Side.E: (4, 1), Side.S: (1, 4), Side.W: (-1, 1)}


@pytest.mark.parametrize("rule", [DESIGN, PAGE, WALL, BUILDING])
def test_the_first_die_goes_on_the_marked_space(rule):
    assert rule.refusal(board(""), (0, 0), "─") is None
    assert "marked space" in str(rule.refusal(board(""), (1, 0), "─").reason)


def test_a_clash_says_whose_path_is_cut():
    assert "Its path would run" in str(PAGE.refusal(board("│"), (1, 0), "─").reason)
    assert "Its closed side" in str(PAGE.refusal(board("─"), (1, 0), "│").reason)
