"""The Standard controls, and the rivals that use them."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from knotdice.core.faces import turned
from knotdice.engine.help import Help
from knotdice.games.races.goal import CallFault
from knotdice.games.races.nearness import dice_to_go
from knotdice.games.races.racer import Press
from knotdice.games.races.rivals import Rival
from knotdice.games.races.schemes import opening_move, racer_for
from knotdice.games.races.simple import SimpleRacer
from knotdice.games.races.standard import StandardRacer
from knotdice.games.races.steering import paths, signposts
from knotdice.games.registry import GAMES
from tests.games.races.test_simple import LANDED, press
from tests.helpers import ScriptedMatch, repeatable, tops


def racing(faces, level=Help.STANDARD):
    match = ScriptedMatch("fast", 2).do("deal 0", rolls=faces + "┼" * 4)
    match.change_help(0, level)
    return racer_for(match, 0)


def aim(racer):
    die, end = racer.held
    return end, die.top


def test_the_level_of_help_says_which_controls_a_tray_has():
    assert [type(racing("╭╮╰╯", level)) for level in Help] == [SimpleRacer, StandardRacer, StandardRacer]


def test_a_die_is_chosen_picked_up_and_set_down_as_it_lay():
    racer = press(racing("┼│╯╵"), "right right place")
    assert (aim(racer), len(racer.match.log)) == (((0, 0), "╯"), 1)
    assert dict(press(racer, "place").mat.knot) == {(0, 0): "╯"} and not racer.held


def test_each_direction_goes_to_the_end_that_lies_that_way():
    racer = press(racing("┼╵╵╵"), "place place place")
    seen = [aim(racer), *(aim(press(racer, each)) for each in ("left", "right", "up", "up", "down"))]
    assert seen == [(end, "╵") for end in ((0, 1), (-1, 0), (1, 0), (0, -1), (0, -1), (0, 1))]


def test_down_past_the_lowest_end_puts_the_die_back_and_only_then_takes_one_off():
    racer = press(racing("─╵╵╵"), "place place place down")
    assert (racer.held, len(racer.mat.spots)) == (None, 1)
    assert not press(racer, "down").mat.spots and aim(racer) == ((0, 0), "─")


@pytest.mark.parametrize("lying", "├┬┤┴")
def test_turns_come_clockwise_from_how_the_die_lay_whether_or_not_they_fit(lying):
    racer = press(racing(f"╶{lying}╵╵"), "place place place")
    seen = [aim(racer)[1], *(aim(press(racer, "turn"))[1] for _ in range(3))]
    assert seen == [turned(lying, quarters) for quarters in range(4)]
    assert aim(press(racer, "turn-back"))[1] == seen[2]


def test_a_misfit_is_refused_with_the_reason_and_stays_in_hand():
    racer = press(racing("╶╵╵╵"), "place place place")
    assert "closed side" in str(racer.press(Press.GRAB, LANDED).reason) and aim(racer) == ((1, 0), "╵")


def test_the_last_die_is_the_call_and_a_false_one_rolls_every_die():
    racer = press(racing("╶──╴"), "place " * 8)
    assert racer.match.state.scores == (5, 4)
    racer = press(racing("╶───"), "place " * 8)
    state = racer.match.state
    assert (state.last_call.fault, state.scores, len(racer.mat.tray)) == (CallFault.OPEN_END, (4, 4), 4)


def test_the_last_die_is_lifted_off_just_as_it_lay():
    racer = press(racing("─╰╵╵"), "place place place right turn turn place")
    before = racer.mat.knot
    assert press(racer, "down place").mat.knot == before and tops(racer.mat.dice)[2:] == "╵╵"


def test_the_count_of_dice_to_go_is_the_same_for_a_doomed_knot():
    hopeful, doomed = (press(racing(faces), "place " * 6).mat for faces in ("╶──┼", "╶┼┼┼"))
    assert [dice_to_go(mat, LANDED, Help.STANDARD) for mat in (hopeful, doomed)] == [1, 1]
    assert dice_to_go(doomed, LANDED, Help.LEARNER) == 2


@settings(repeatable, max_examples=200)
@example({(-4, 1), (-2, -1), (-5, 2), (0, -2), (-5, -2)})
@given(st.sets(st.tuples(st.integers(-5, 5), st.integers(-4, 4)), min_size=1, max_size=18))
def test_the_directions_reach_every_end_from_every_other(cells):
    ends = tuple(sorted(cells))
    assert all(paths(ends, start).keys() == cells for start in ends)
    assert Press.LEFT not in signposts(ends)[min(ends)]


@settings(repeatable, max_examples=40)
@given(
    st.integers(0, 999),
    st.sampled_from(Help),
    st.sets(st.sampled_from(["shapes", "one-loop"])),
    st.lists(st.sampled_from([*Press, *[Press.GRAB] * 4]), max_size=50),
)
def test_after_any_presses_at_all_a_hint_leads_to_a_true_call(seed, level, options, presses):
    match = GAMES["fast"].new_match(["human"] * 2, seed, [*options, "level=1"])
    match.change_help(0, level)
    match.play(0, opening_move(match))
    racer, coach, time = racer_for(match, 0), Rival("hard", 0, 0), 0
    for each in [*presses, *[None] * 300]:
        if match.state.running:
            time += 200
            advice = coach.advice(racer.mat, racer.cursor, time)
            assert not advice.knot or racer.mat.goal.fault(advice.knot) is None
            for step in [each] if each else advice.presses:
                assert not (racer.press(step, time) and not each)
    assert match.state.scores == (5, 4)


def test_rivals_race_at_standard_beside_a_learner():
    match = GAMES["fast"].new_match(["human", "easy"], 1)
    match.change_help(0, Help.LEARNER)
    match.play(0, opening_move(match))
    assert [type(racer_for(match, seat)) for seat in (0, 1)] == [SimpleRacer, StandardRacer]
