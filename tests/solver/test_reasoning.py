"""The reasons that the solver gives, in cases small enough to follow by hand."""

from collections import defaultdict
from functools import cache
from itertools import product
from random import Random

import pytest

from knotdice.core.faces import GLYPHS, OPEN_BITS, turns_of
from knotdice.core.notation import from_rows
from knotdice.solver.flat import designs, flat_problem, options_of
from knotdice.solver.problem import is_settled
from knotdice.solver.reasoning import Reasoner, Technique
from knotdice.solver.search import Backtracking


@pytest.mark.parametrize("order", [1, -1], ids=["first", "last"])
@pytest.mark.parametrize("length", [1, 2])
def test_the_dice_that_would_be_cut_off_are_the_fewer(order, length):
    """A tail hangs from a ring by one join, which either of its dice could shut."""
    rows = ["╭─╮" + "." * length, "│.├" + "─" * (length - 1) + "╴", "╰─╯" + "." * length]
    choices = {cell: [glyph] for cell, glyph in list(from_rows(rows).items())[::order]}
    choices |= {(2, 1): GLYPHS, (3, 1): GLYPHS, (3, 0): GLYPHS}
    choices[2, 0] = "╮"
    reasoner, cells = Reasoner(flat_problem(choices)), list(choices)
    assert reasoner.run()
    (step,) = (step for step in reasoner.steps if step.cut_off)
    assert (step.snag, step.is_open) == (Technique.CONNECTED, True)
    assert {cells[die] for die in step.cut_off} == {cell for cell in cells if cell[0] > 2}


@cache
def worked_examples():
    """Problems of 25 dice, each with its one answer. Dice are given until reasoning can finish it."""
    cells, found = list(product(range(5), repeat=2)), []
    for seed in (5, 6, 8, 16, 31, 35, 43):  # Between them, they need every technique.
        board = next(designs(dict.fromkeys(cells, GLYPHS), 1 + seed % 2, search=Backtracking(seed)))
        hand = list(board.values()) if seed % 3 else None
        choices = {cell: GLYPHS if hand else turns_of(board[cell]) for cell in cells}
        for cell in Random(seed).sample(cells, len(cells)):
            if Reasoner(problem := flat_problem(choices, 1 + seed % 2, hand)).run():
                found.append((problem, [OPEN_BITS[board[each]] for each in cells]))
                break
            choices[cell] = board[cell]
    return found


def steps_of(problem, hardest=Technique.LOOKING_FAR):
    (reasoner := Reasoner(problem)).run(hardest)
    return reasoner.steps


@pytest.mark.parametrize("hardest", list(Technique)[1:], ids=lambda each: each.name)
def test_it_uses_the_hardest_reason_that_it_may_and_none_beyond(hardest):
    assert (
        max(step.reason for problem, _ in worked_examples() for step in steps_of(problem, hardest)) == hardest
    )


def test_each_step_says_truly_whether_its_side_is_open():
    told = [
        (step.is_open, bool(answer[step.port // 4] >> step.port % 4 & 1))
        for problem, answer in worked_examples()
        for step in steps_of(problem)
        if step.port >= 0
    ]
    assert set(told) == {(True, True), (False, False)}


def test_a_reason_is_named_by_how_many_dice_were_followed():
    followed = defaultdict(set)
    for step in (step for problem, _ in worked_examples() for step in steps_of(problem) if step.snag):
        followed[step.reason].add(len(step.because))
        assert bool(step.cut_off) == (step.snag is Technique.CONNECTED)
    connected, loops, ahead, far = (followed[each] for each in Technique if each >= Technique.CONNECTED)
    assert (max(connected), max(loops)) == (3, 4) and max(ahead) <= 6 < min(far) <= max(far) <= 14


def test_a_count_points_at_the_dice_that_use_a_face_up_or_at_all_that_could_take_it():
    ways = set()
    for problem, answer in worked_examples():
        for step in (step for step in steps_of(problem) if step.reason is Technique.COUNTING):
            takers = {die for die in range(25) if step.kind >> answer[die] & 1}
            assert set(step.because) == {die for die in takers if not is_settled(problem.places[die].allowed)}
            ways.add(takers.isdisjoint(step.left))
    assert ways == {True, False}


@pytest.mark.parametrize("choices", [("╶", "╷╵", GLYPHS), ("╶", "╶", GLYPHS)], ids=["rim", "neighbours"])
def test_where_there_is_no_answer_it_never_finishes(choices):
    row = flat_problem(dict.fromkeys(from_rows(["╶─╴"]), GLYPHS))
    reasoner = Reasoner(row.allowing(list(map(options_of, choices))))
    assert [reasoner.run(), reasoner.run()] == [False, False]
