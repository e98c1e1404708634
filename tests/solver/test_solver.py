"""The solver against published counts, and against trying everything with the games' own judges."""

from collections import Counter
from itertools import islice, product
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.core.board import Board
from knotdice.core.build import Position
from knotdice.core.cube import ORIENTATIONS
from knotdice.core.errors import KnotDiceError
from knotdice.core.faces import GLYPHS, OPEN_BITS, turns_of
from knotdice.core.notation import from_rows
from knotdice.core.solid import Solid
from knotdice.core.strands import loops
from knotdice.solver import search
from knotdice.solver.flat import designs, kind_of
from knotdice.solver.problem import is_settled
from knotdice.solver.search import Backtracking, GaveUpError
from knotdice.solver.solids import wrappings

HOLED = ["╭──╮", "├╮.│", "├┼┬┤", "╰┴┴╯"]


def rectangle(width, height):
    return dict.fromkeys(product(range(width), range(height)), GLYPHS)


def block(*size):
    return {Position(*at): ORIENTATIONS for at in product(*map(range, size))}


def count(answers):
    return sum(1 for _ in answers)


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        ((2, 2), 5),
        ((2, 3), 23),
        ((2, 4), 105),
        ((2, 5), 479),
        ((3, 3), 431),
        ((3, 4), 7857),
        pytest.param((3, 5), 142_625, marks=pytest.mark.slow),
    ],
)
def test_a_rectangle_has_as_many_designs_as_its_grid_has_connected_spanning_subgraphs(size, expected):
    assert count(designs(rectangle(*size))) == expected  # OEIS A359993.


@pytest.mark.parametrize(("size", "expected"), [((2, 1, 1), 48), ((2, 2, 1), 120), ((2, 2, 2), 22_224)])
def test_the_ways_to_wrap_a_block(size, expected):
    assert count(wrappings(block(*size))) == expected


@pytest.mark.parametrize("size", [(2, 2, 3), (3, 3, 2), (3, 3, 3), (3, 3, 4)])
def test_a_block_is_wrapped_in_one_loop(size):
    solid = Solid(next(wrappings(block(*size), 1)))
    assert solid.is_wrapped
    assert len(solid.loops) == 1


def test_designs_are_sorted_by_their_loops_and_by_their_faces():
    everything = list(designs(rectangle(3, 3)))
    assert all(board.is_complete for board in everything)
    by_loops = Counter(len(loops(board)) for board in everything)
    assert all(count(designs(rectangle(3, 3), wanted)) == by_loops[wanted] for wanted in range(7))
    hands = ["".join(sorted(board.values(), key=kind_of)) for board in everything]
    by_hand = Counter(tuple(map(kind_of, hand)) for hand in hands)
    for kinds, hand in {tuple(map(kind_of, hand)): hand for hand in hands}.items():
        assert count(designs(rectangle(3, 3), hand=hand)) == by_hand[kinds]


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.data())
def test_it_finds_the_designs_that_trying_everything_finds(data):
    choices = {cell: [glyph] for cell, glyph in from_rows(HOLED).items()}
    x, y = data.draw(st.sampled_from([(0, 0), (1, 0), (2, 0), (0, 1), (0, 2), (1, 2), (2, 3)]))
    choices[x, y] = choices[x + 1, y] = GLYPHS
    other = data.draw(st.sampled_from(sorted(choices.keys() - {(x, y), (x + 1, y)})))
    choices[other] = turns_of(choices[other][0])[: data.draw(st.integers(1, 2))]
    wanted = data.draw(st.sampled_from([None, None, 1, 2]))
    boards = (Board(zip(choices, glyphs, strict=True)) for glyphs in product(*choices.values()))
    good = [board for board in boards if board.is_complete and wanted in (None, len(loops(board)))]

    def sides(board):
        return tuple(OPEN_BITS[board[cell]] for cell in choices)

    assert sorted(map(sides, designs(choices, wanted))) == sorted(set(map(sides, good)))


def test_wrappings_of_a_step_are_sorted_by_their_loops():
    step = {Position(0, 0): ORIENTATIONS, Position(1, 0): ORIENTATIONS, Position(0, 0, 1): ORIENTATIONS}
    solids = [Solid(dice) for dice in wrappings(step)]
    assert solids
    assert all(solid.is_wrapped for solid in solids)
    by_loops = Counter(len(solid.loops) for solid in solids)
    assert all(count(wrappings(step, wanted)) == by_loops[wanted] for wanted in range(5))


def test_locked_dice_stay_and_what_is_liked_comes_first():
    sharp = from_rows(["┌┬╮", "├┼┤", "╰┴┘"])
    assert next(designs(rectangle(3, 3), like=sharp)) == sharp
    assert {board[1, 1] for board in designs(rectangle(3, 3) | {(1, 1): "└"})} == {"└"}
    wrapped = next(wrappings(block(2, 2, 2), search=Backtracking(seed=5)))
    assert next(wrappings(block(2, 2, 2), like=wrapped)) == wrapped


def test_what_is_liked_but_not_allowed_is_passed_over():
    ring = from_rows(["╭╮", "╰╯"])
    assert list(designs({cell: [glyph] for cell, glyph in ring.items()}, like=from_rows(["┌╷"]))) == [ring]
    locked, free = pair = block(2, 1, 1)
    first = next(wrappings(pair))
    other = next(each for each in ORIENTATIONS if each != first[locked])
    found = list(wrappings({locked: [first[locked]], free: ORIENTATIONS}, like={locked: other}))
    assert found and all(each[locked] == first[locked] for each in found)


def test_no_dice_have_no_answer_and_nor_has_a_hand_of_the_wrong_size():
    assert not count(designs({})) and not count(wrappings({}))
    assert [count(designs(rectangle(2, 1), hand=hand)) for hand in ("─", "╶╶")] == [0, 1]
    assert not count(designs(rectangle(3, 1), hand="╶╶╶╶"))


def test_a_die_is_settled_when_it_has_one_option_whichever_that_is():
    assert [options for options in range(1, 17) if is_settled(options)] == [1, 2, 4, 8, 16]


def test_another_seed_starts_somewhere_else():
    assert len({next(designs(rectangle(6, 6), 1, search=Backtracking(seed))) for seed in range(8)}) == 8


def test_dice_that_do_not_touch_make_no_design():
    assert not count(designs(dict.fromkeys(from_rows(["╶╴.╶╴"]), GLYPHS)))


def test_a_fault_in_one_corner_of_a_great_deal_of_freedom_is_found():
    choices = rectangle(13, 11) | {(11, 10): "╶╵", (12, 10): "╴╵", (12, 9): "╷╴", (11, 9): "╷╶"}
    assert not count(designs(choices, search=Backtracking(steps=20_000)))


def test_the_dice_settle_whether_the_loops_are_odd_or_even():
    ring = {cell: GLYPHS for cell in rectangle(4, 3) if cell != (1, 1)}
    for board in [*designs(rectangle(3, 3)), *designs(ring)]:
        joins = sum(OPEN_BITS[glyph].bit_count() for glyph in board.values()) // 2
        assert (len(loops(board)) + joins + len(board)) % 2 == 0
    large = next(designs(rectangle(13, 11)))
    wrong = 1 + len(loops(large)) % 2
    assert not count(designs(rectangle(13, 11), wrong, hand=[*large.values()], search=Backtracking(steps=0)))


@pytest.mark.slow
def test_a_large_stack_is_mended_into_the_loops_that_are_asked_for():
    found = list(islice(wrappings(block(13, 11, 1), 1), 20))
    assert len({tuple(each.values()) for each in found}) == 20
    for solid in map(Solid, found):
        assert not solid.clashes
        assert len(solid.loops) == 1


@pytest.mark.parametrize("has_hand", [False, True])
def test_local_search_neither_loses_nor_repeats_an_answer(monkeypatch, has_hand):
    hand = "╭╭╭╭┬┬┬┬┼─╷╷" if has_hand else None
    choices, wanted = (rectangle(4, 3), 2) if has_hand else (rectangle(3, 3), 3)
    plain = list(designs(choices, wanted, hand=hand))
    monkeypatch.setattr(search, "_FIRST_CUTOFF", 2)
    monkeypatch.setattr(search, "_STEPS_BEFORE_LOCAL_SEARCH", 0)
    monkeypatch.setattr(search, "_IDLE_STEPS", 3000)
    monkeypatch.setattr(search, "_PATCH_SIZE", 8)
    monkeypatch.setattr(search, "patch", patch := Mock(wraps=search.patch))
    mended = list(designs(choices, wanted, hand=hand))
    assert plain != mended and patch.called
    assert Counter(mended) == Counter(plain)


def test_it_has_limits():
    with pytest.raises(GaveUpError, match="1,000 steps"):
        next(designs(rectangle(13, 11), 60, search=Backtracking(steps=1000)))
    with pytest.raises(KnotDiceError, match="limit is 400"):
        next(designs(rectangle(21, 20)))
