"""The shift solver against trying every push, with every turn of the spare."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.core.board import Board, Extent
from knotdice.core.faces import GLYPHS, turns_of
from knotdice.core.notation import from_rows
from knotdice.core.strands import loops
from knotdice.solver import shift
from knotdice.solver.search import GaveUpError
from knotdice.solver.shift import lanes, shortest_route

SEVEN = [f"╭{'┬' * 5}╮", *[f"├{'┼' * 5}┤"] * 5, f"╰{'┴' * 5}╯"]  # The largest that is swept.


def pushed(board, lane, glyph):
    extent, glyphs = Extent.of(board), dict(board)
    for cell in lane.cells(extent.width, extent.height):
        glyphs[cell], glyph = glyph, glyphs[cell]
    return Board(glyphs), glyph


def every_push(board, spare):
    extent = Extent.of(board)
    return [
        pushed(board, lane, glyph) for lane in lanes(extent.width, extent.height) for glyph in turns_of(spare)
    ]


def scramble(data, rows, pushes):
    position = (from_rows(rows), data.draw(st.sampled_from(GLYPHS)))
    for _ in range(pushes):
        position = data.draw(st.sampled_from(every_push(*position)))
    return position


def check(route, board, spare):
    for lane, glyph in route.pushes:
        assert glyph in turns_of(spare)
        board, spare = pushed(board, lane, glyph)
    assert board == route.design
    assert board.is_complete


@pytest.mark.slow
@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.data(), st.sampled_from([["╭┐", "╰╯"], ["╶─╴"], ["╷", "╵"]]), st.sampled_from([None, 1, 2]))
def test_par_is_what_trying_everything_finds(data, rows, wanted):
    start, most = scramble(data, rows, 5), 2 if rows[0] == "╭┐" else 99
    seen, edge, par = {start}, {start}, 0
    while edge and not any(board.is_complete and wanted in (None, len(loops(board))) for board, _ in edge):
        edge = {after for position in edge for after in every_push(*position) if par < most} - seen
        seen, par = seen | edge, par + 1
    route = shortest_route(*start, wanted, most)
    assert (route and len(route.pushes)) == (par if edge else None)
    if route:
        check(route, *start)


@settings(max_examples=8, derandomize=True, deadline=None)
@given(st.data())
def test_the_two_searches_agree(data):
    start = scramble(data, ["╭┬╴", "├┼┐", "╵╰╯"], 5)
    from_both_ends = shortest_route(*start)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shift, "_SMALL", 0)
        deepening = shortest_route(*start)
    assert len(from_both_ends.pushes) == len(deepening.pushes) <= 5
    check(from_both_ends, *start)
    check(deepening, *start)


@pytest.mark.parametrize(
    "rows", [["╭┬╴", "├┼┐", "╵╰╯"], ["╭┬┬╮", "╰╯╰╯"], ["╭┬─┬╮", "├┼┬┼┤", "│├┼┤│", "├┼┴┼┤", "╰┴─┴╯"], SEVEN]
)
@settings(max_examples=6, derandomize=True, deadline=None)
@given(st.data(), st.booleans())
def test_the_sweep_finds_the_same_par(rows, data, has_loops):
    start = scramble(data, rows, 4 if rows is SEVEN else 5)
    wanted = len(loops(from_rows(rows))) if has_loops else None
    par = len(shortest_route(*start, wanted).pushes)
    extent = Extent.of(start[0])
    rectangle = shift._ShiftSpace(extent.width, extent.height, wanted, shift.POSITIONS)
    if par:
        taken, design = shift._sweep_search(rectangle, *start, range(1, par + 1))
        assert len(taken) == par
        check(shift._route(*start, taken, design), *start)


def test_a_small_board_in_a_thorough_muddle_is_mended():
    start = (from_rows(["├│─┘", "┬┐┤┼", "└┴┤┤", "├┴│╯"]), "┘")
    route = shortest_route(*start)
    check(route, *start)
    assert len(route.pushes) == 8
    with pytest.raises(GaveUpError, match="60,000 positions"):
        shortest_route(*start, positions=60_000)


def test_a_large_board_is_mended_and_there_is_a_limit():
    position = (from_rows([f"╭{'┬' * 11}╮", *[f"├{'┼' * 11}┤"] * 9, f"╰{'┴' * 11}╯"]), "╴")
    for lane in lanes(13, 11)[2::11]:
        position = pushed(position[0], lane, position[1])
    route = shortest_route(*position)
    check(route, *position)
    assert len(route.pushes) == 5
    assert shortest_route(*position, most=4) is None
    with pytest.raises(GaveUpError, match="100 positions"):
        shortest_route(*position, positions=100)
