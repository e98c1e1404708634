"""The parts of the solver, each against trying everything in a small case."""

from functools import cache
from itertools import islice, permutations, product
from random import Random

import pytest

from knotdice.core.board import Board
from knotdice.core.faces import GLYPHS, OPEN_BITS, turns_of
from knotdice.core.notation import from_rows
from knotdice.core.strands import loops
from knotdice.solver import search, shift
from knotdice.solver.flat import designs, flat_problem, kind_of
from knotdice.solver.hand import HandConstraint
from knotdice.solver.patches import loops_in
from knotdice.solver.reasoning import Reasoner
from tests.solver.test_shift import check

SQUARE = dict.fromkeys(product(range(3), repeat=2), GLYPHS)


@cache
def every_square():
    """The 431 designs of three dice by three, and the loops of each."""
    return {board: len(loops(board)) for board in designs(SQUARE)}


def faces(board):
    return sorted(map(kind_of, board.values()))


def test_a_hand_rules_out_just_the_kinds_that_no_sharing_out_gives_to_a_place():
    hand = HandConstraint([1, 2, 4], [2, 1, 1])
    for left in list(product(range(1, 8), repeat=4))[::7]:
        ways = [way for way in set(permutations([1, 1, 2, 4])) if all(map(int.__and__, way, left))]
        used_up = hand.used_up(left)
        assert (used_up is None) == (not ways)
        if ways:
            assert [hand.narrowed(each, used_up) for each in left] == [
                sum({*each}) for each in zip(*ways, strict=True)
            ]


def test_loops_are_counted_as_the_rules_count_them():
    problem = flat_problem(SQUARE)
    for board, count in every_square().items():
        assert len(loops_in(problem, [OPEN_BITS[board[cell]] for cell in SQUARE])) == count


def test_the_most_loops_that_a_shape_can_hold_are_found():
    ring = from_rows(["╭╮", "╰╯"])
    assert [len(list(designs(dict.fromkeys(ring, GLYPHS), wanted))) for wanted in range(4)] == [0, 4, 1, 0]


def test_reasoning_rules_out_no_answer_and_finishes_only_where_there_is_one():
    chance, boards, seen = Random(1), list(every_square()), set()
    for _ in range(60):
        board, wanted = chance.choice(boards), chance.choice([None, 1, 1, 2])
        fixed = chance.sample(list(SQUARE), chance.randint(1, 4))
        hand = chance.choice([None, list(board.values())])
        answers = [
            each
            for each, count in every_square().items()
            if all(each[cell] == board[cell] for cell in fixed)
            and wanted in (None, count)
            and (not hand or faces(each) == faces(board))
        ]
        if problem := flat_problem(SQUARE | {cell: board[cell] for cell in fixed}, wanted, hand):
            reasoner = Reasoner(problem)
            is_finished = reasoner.run()
            for each, (cell, left) in product(answers, zip(SQUARE, reasoner.left, strict=True)):
                assert left >> OPEN_BITS[each[cell]] & 1
            assert (is_finished, reasoner.doubtful) == (True, 0) if len(answers) == 1 else not is_finished
            seen.add(min(len(answers), 2))
    assert seen == {0, 1, 2}


def test_a_search_that_is_forever_restarting_gives_each_answer_once(monkeypatch):
    monkeypatch.setattr(search, "_FIRST_CUTOFF", 2)
    found = list(islice(designs(SQUARE, 3), 500))
    assert len(found) == len(set(found)) == list(every_square().values()).count(3)


@cache
def positions_by_par(rows, spare):
    """Breadth-first from the one solved position, since a push from the far end undoes a push."""
    board = from_rows(rows.split())
    size, cells = (len(rows.split()[0]), len(rows.split())), list(board)
    lanes = [[cells.index(cell) for cell in lane.cells(*size)] for lane in shift.lanes(*size)]

    def pushed(position):
        for lane, held in product(lanes, turns_of(position[-1])):
            dice = list(position[:-1])
            for at in lane:
                dice[at], held = held, dice[at]
            yield (*dice, turns_of(held)[0])

    edge = seen = {(*board.values(), turns_of(spare)[0])}
    layers = []
    while edge:
        layers.append(
            [
                (Board(zip(cells, each, strict=False)), each[-1])
                for each in sorted(edge)[:: 1 + len(edge) // 4]
            ]
        )
        edge = {after for each in edge for after in pushed(each)} - seen
        seen = seen | edge
    return layers


@pytest.mark.parametrize(
    ("rows", "spare", "settings"),
    [
        ("╶──╴", "┼", {}),
        ("╭╮ ╰╯", "╴", {}),
        ("╭╮ ╰╯", "╴", {"_SMALL": 0}),
        ("╭╮ ╰╯", "╴", {"_SMALL": 0, "_FEW_PUSHES": 3}),
        ("╭╮ ╰╯", "┼", {"_SMALL": 0, "_FEW_PUSHES": 3}),
    ],
    ids=["a line", "from both ends", "deepening", "swept", "swept with a crossing"],
)
def test_par_is_the_fewest_pushes_by_every_search(monkeypatch, rows, spare, settings):
    # These dice make just one design.
    for name, value in settings.items():
        monkeypatch.setattr(shift, name, value)
    layers = positions_by_par(rows, spare)
    assert len(layers) > 4
    for par, positions in enumerate(layers):
        for start in positions:
            route = shift.shortest_route(*start, most=par)
            assert len(route.pushes) == par
            check(route, *start)
            assert not par or shift.shortest_route(*start, most=par - 1) is None


def test_a_shift_is_solved_only_with_the_loops_that_are_asked_for():
    ring = from_rows(["╭╮", "╰╯"])
    assert shift.shortest_route(ring, "╴", loops=2).pushes == []
    assert shift.shortest_route(ring, "╴", loops=1) is None


def test_two_closed_knots_are_not_a_solved_shift():
    assert shift.shortest_route(from_rows(["╶╴", "╶╴"]), "╴") is None
