"""Each search is held to so many lines of Python between two checks, which no machine's speed changes."""

import sys
from itertools import pairwise, product
from random import Random

import pytest

from knotdice.core.board import Board
from knotdice.core.build import Position
from knotdice.core.cube import ORIENTATIONS
from knotdice.core.faces import GLYPHS, turns_of
from knotdice.jobs.stopping import StoppedError, stopping_when
from knotdice.solver import search
from knotdice.solver.flat import designs, flat_problem
from knotdice.solver.reasoning import Reasoner
from knotdice.solver.shift import lanes, shortest_route
from knotdice.solver.solids import wrappings
from knotdice.solver.sweep import Sweep

MOST_LINES = 150_000  # About 15 ms.


def free(width, height):
    return {(x, y): GLYPHS for y in range(height) for x in range(width)}


def shuffled(width, height):
    """The dice of a complete design, dealt and turned at random."""
    luck, design = Random(1), next(designs(free(width, height)))
    dice = luck.sample(list(design.values()), len(design))
    return Board((cell, luck.choice(turns_of(die))) for cell, die in zip(design, dice, strict=True))


def most_lines_between_checks(work, lines=500_000):
    """It is stopped after so many lines, and must still be at work then."""
    count, checks = 0, [0]

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        assert count - checks[-1] < 2 * MOST_LINES, f"no check in {frame.f_code.co_qualname}"
        return trace

    def is_unwanted():
        checks.append(count)
        return count > lines

    before = sys.gettrace()
    with pytest.raises(StoppedError), stopping_when(is_unwanted):
        sys.settrace(trace)
        try:
            work()
        finally:
            sys.settrace(before)
    assert sum(each > lines for each in checks) == 1, "it went on after it was told to stop"
    return max(later - earlier for earlier, later in pairwise(checks))


def test_backtracking_stops():
    block = dict.fromkeys((Position(*at) for at in product(range(5), repeat=3)), ORIENTATIONS)
    assert most_lines_between_checks(lambda: list(designs(free(20, 20)))) < MOST_LINES
    next(wrappings(block))  # The shape is worked out once.
    assert most_lines_between_checks(lambda: list(wrappings(block))) < MOST_LINES


def test_local_search_stops(monkeypatch):
    patches, patch = [], search.patch
    monkeypatch.setattr(search, "_STEPS_BEFORE_LOCAL_SEARCH", 0)
    monkeypatch.setattr(search, "_FIRST_CUTOFF", 2)
    monkeypatch.setattr(search, "patch", lambda *given: patches.append(1) or patch(*given))
    assert most_lines_between_checks(lambda: list(designs(free(8, 8), 20)), 1_500_000) < MOST_LINES
    assert patches


def test_reasoning_stops():
    hand = list(shuffled(20, 20).values())
    assert most_lines_between_checks(Reasoner(flat_problem(free(20, 20), hand=hand)).run) < MOST_LINES


def test_a_large_shift_stops_while_it_prunes():
    """With twenty faulty lines, one position takes a search of its own to rule out."""
    board = shuffled(20, 20)
    assert most_lines_between_checks(lambda: shortest_route(board, "┼"), 2_000_000) < MOST_LINES


def test_a_small_shift_stops_as_it_searches_from_both_ends():
    board = shuffled(3, 3)
    assert most_lines_between_checks(lambda: shortest_route(board, "┼"), 300_000) < MOST_LINES


def test_a_sweep_stops_within_one_batch():
    sweep = Sweep(6, 6, [lane.cells(6, 6) for lane in lanes(6, 6)], lambda pushes: None)
    with pytest.raises(StoppedError), stopping_when(lambda: True):
        list(sweep.runs(dict.fromkeys(free(6, 6), 15), 15, 2))
