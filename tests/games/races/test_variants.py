"""Shapes, one loop, and the slower pace."""

from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.core.cube import unrolled
from knotdice.core.strands import loops
from knotdice.engine.moves import Place
from knotdice.engine.record import write_record
from knotdice.games.races.goal import CallFault, Goal, outline_of, shape_of
from knotdice.games.races.mat import Mat, holds
from knotdice.games.races.rules import Call, Deal, Start
from knotdice.games.races.schemes import ControlMode
from knotdice.games.races.ways import Doom, doom
from knotdice.games.registry import GAMES, read_match
from tests.helpers import ScriptedMatch, board, repeatable, tree_over, win_round

SAMPLES = Path(__file__).parents[2] / "samples"
ROW = frozenset((x, 0) for x in range(4))


@pytest.mark.parametrize(
    ("rows", "goal", "fault"),
    [
        ("╭╮ ╰╯", Goal(), None),
        ("╭╮ ╰╯", Goal(one_loop=True), CallFault.SEVERAL_LOOPS),
        ("╭┬╮ ╰┴╯", Goal(one_loop=True), None),
        ("╭╮ ╰╯", Goal(ROW), CallFault.OFF_THE_OUTLINE),
        (".╶──╴", Goal(ROW), CallFault.OFF_THE_OUTLINE),
        ("╶──╴", Goal(ROW, True), None),
        ("╶╴╶╴", Goal(ROW), CallFault.SEVERAL_KNOTS),
    ],
)
def test_what_a_call_is_judged_by(rows, goal, fault):
    assert goal.fault(board(rows)) is fault


@settings(repeatable, max_examples=150)
@given(st.integers(2, 18), st.integers(0, 2**31))
def test_every_outline_fits_its_mat_and_can_be_filled_with_one_loop(dice, seed):
    home = Mat.gathered(unrolled(dice)).home
    outline = outline_of(dice, seed, home)
    assert len(outline) == dice and all(holds(home, cell) for cell in outline)
    assert Goal(outline, True).fault(tree_over(sorted(outline))) is None


def test_an_outline_is_fixed_by_its_seed_since_records_hold_only_that():
    assert sorted(outline_of(7, 5, Mat.gathered(unrolled(7)).home)) == [
        (2, 1),
        (3, 1),
        (3, 2),
        (4, 1),
        (4, 2),
        (5, 1),
        (5, 2),
    ]


@pytest.mark.parametrize("players", [2, 3, 6])
def test_all_have_the_same_outline_which_is_new_each_round_and_grows(players):
    table, outlines = ScriptedMatch("fast", players, "shapes"), []
    while not table.outcome:
        mats = table.do(Start()).state.mats
        (outline,) = {mats[seat].goal.outline for seat in table.state.racers}
        assert {mats[seat].count for seat in table.state.racers} == {len(outline)}
        outlines.append(outline)
        win_round(table, 0)
    assert all(one != other for one, other in pairwise(outlines))
    assert [len(each) for each in outlines] == [4 + won // players for won in range(4 * players + 1)]


def test_an_outline_that_is_only_turned_or_moved_is_not_new():
    ell = [(0, 0), (0, 1), (0, 2), (1, 2)]
    assert shape_of(ell) == shape_of([(5, 3), (6, 3), (7, 3), (5, 4)]) != shape_of(ROW)
    for seed in range(20):
        table = ScriptedMatch("fast", 3, "shapes", seed=seed)
        first = table.do(Start()).state.mats[0].goal.outline
        assert shape_of(win_round(table, 0).do(Start()).state.mats[0].goal.outline) != shape_of(first)


def test_with_keep_rolling_all_go_through_the_same_outlines():
    table = win_round(ScriptedMatch("fast", 2, "shapes", "keep-rolling"), 0, 1)
    first, second = (mat.goal.outline for mat in table.state.mats)
    assert first == second and len(first) == 5


def test_no_die_or_path_may_leave_the_outline():
    table = ScriptedMatch("fast", 2, "shapes").do(Deal((0,)))
    table.do("roll", time=450, rolls="┼╵╵╵")
    mat = table.state.mats[0]
    for cell in mat.goal.outline:
        table.refuses(Place(mat.dice[0].number, cell, "┼"), "leave the outline", time=900)
    table.refuses(Place(mat.dice[1].number, (-5, -5), "╵"), "leave the outline", time=900)


@pytest.mark.parametrize(
    ("rows", "left", "goal", "expected"),
    [
        ("╭╮ ╰.", 1, Goal(), None),
        ("╭╮ ╰.", 1, Goal(one_loop=True), Doom.LOOPS),
        ("╭┬╮ ╰┴.", 1, Goal(one_loop=True), None),
        ("╶─", 2, Goal(ROW), None),
        (".╶─", 2, Goal(ROW), Doom.ENDS),
    ],
)
def test_a_learner_is_warned_of_what_the_variant_forbids(rows, left, goal, expected):
    assert doom(board(rows), left, goal) is expected


@pytest.mark.parametrize("mode", ControlMode)
@pytest.mark.parametrize("options", [["shapes"], ["one-loop"], ["shapes", "one-loop", "keep-rolling"]])
def test_rivals_play_the_variants_with_no_false_call(mode, options):
    match = GAMES["fast"].new_match(["easy", "random"], 3, options)
    match.setups = (mode.setup,) * 2
    GAMES["fast"].play_out(match)
    calls = [event.state.last_call for event in match.log if event.move == Call()]
    assert match.outcome and all(call.correct for call in calls)
    assert "one-loop" not in options or {len(loops(call.board)) for call in calls} == {1}
    assert read_match(write_record(match)).state == match.state


def test_the_slower_pace_lengthens_rolls_and_halves_the_computers_speed():
    table = ScriptedMatch("fast", 2, "slow").do(Deal((0,)))
    table.refuses("roll", "still rolling", time=1199)
    table.do("roll", time=1200)

    def seconds(*options):
        match = GAMES["fast"].new_match(["easy", "easy"], 1, options)
        GAMES["fast"].play_out(match)
        return match.time

    assert 1.6 < seconds("slow") / seconds() < 2.5


def test_a_race_of_format_3_replays():
    match = read_match((SAMPLES / "records" / "v3" / "fast-variants.json").read_text(encoding="utf-8"))
    assert match.state.scores == (7, 5) and "turn-back" in {event.move.verb for event in match.log}
