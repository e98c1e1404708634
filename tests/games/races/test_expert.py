"""The Expert controls."""

import pytest

from knotdice.engine.record import write_record
from knotdice.games.races.expert import ExpertRacer, turns_to_fit
from knotdice.games.races.racer import Press
from knotdice.games.races.rivals import walk
from knotdice.games.registry import read_match
from tests.helpers import ScriptedMatch, board, tops

LANDED = 450


def racing(faces, *options, aided=False):
    """Four dice lie in a square from (1, 1), on a mat of 5 by 4, with the cursor on the first."""
    return ExpertRacer(ScriptedMatch("fast", 2, *options).do("start", rolls=faces), 0, aided)


def press(racer, presses, time=LANDED):
    assert [racer.press(Press(each), time) for each in presses.split()] == [None] * len(presses.split())
    return racer


def test_the_cursor_starts_on_a_die_and_wraps_without_making_a_move():
    racer = racing("┼┼┼┼")
    assert racer.cursor == (1, 1)
    assert press(racer, "left left up up").cursor == (4, 3)
    assert press(racer, "right down").cursor == (0, 0)
    assert len(racer.match.log) == 1


def test_a_die_is_carried_turned_and_dropped():
    racer = press(racing("╰│├╵"), "grab left turn grab")
    assert (racer.mat.board(LANDED), racer.held) == (board("╭.│ .├╵", top=1), None)


def test_dropping_on_a_die_swaps_and_dropping_in_place_does_nothing():
    racer = press(racing("╰│├╵"), "grab grab")
    assert len(racer.match.log) == 1
    assert press(racer, "grab right grab").mat.board(LANDED) == board("│╰ ├╵", 1, 1)


def test_a_refused_press_gives_the_reason_and_changes_nothing():
    racer = racing("╰│├╵")
    for each in (Press.GRAB, Press.TURN, Press.REROLL, Press.CALL):
        assert "rolling" in str(racer.press(each, LANDED - 1).reason)
    assert "no die" in str(press(racer, "left").press(Press.GRAB, LANDED).reason)
    assert (racer.held, len(racer.match.log)) == (None, 1)


def test_a_die_stays_in_hand_over_one_that_is_rolling():
    racer = press(racing("╰│├╵"), "reroll right grab left")
    assert "rolling" in str(racer.press(Press.GRAB, LANDED).reason)
    assert racer.held is not None
    assert press(racer, "grab", 2 * LANDED).mat.board(2 * LANDED)[1, 1] == "│"


def test_dice_that_joined_by_accident_are_loose():
    racer = racing("╶╴╶╴")
    racer.match.feed("┼├╰│╵")
    assert tops(press(racer, "reroll-loose").mat.dice) == "┼├╰│"
    assert tops(press(racer, "reroll", 2 * LANDED).mat.dice) == "╵├╰│"


@pytest.mark.parametrize(("faces", "presses"), [("╵╴╶╴", "turn"), ("╶╴╶╴", "grab grab")])
def test_a_join_that_the_racer_made_or_chose_is_kept(faces, presses):
    racer = racing(faces)
    racer.match.feed("┼├")
    assert tops(press(racer, f"{presses} reroll-loose").mat.dice) == "╶╴┼├"


def test_a_die_that_lands_beside_a_kept_one_is_loose_even_after_a_break():
    racer = racing("╵╴││")
    racer.match.feed("╴")
    press(racer, "turn")
    assert len(ExpertRacer(racer.match, 0).loose(LANDED)) == 2
    assert len(press(racer, "right reroll").loose(2 * LANDED)) == 4


@pytest.mark.parametrize(("step", "faces"), [((1, 0), "╶" + "─" * 14 + "╴"), ((0, 1), "╷" + "│" * 14 + "╵")])
def test_the_mat_makes_room_for_a_line_of_sixteen(step, faces):
    table = ScriptedMatch("fast-too", 3).arrange(scores=(7, 0, 7)).do("start", rolls=faces)
    racer = ExpertRacer(table, 0)
    left, top = racer.mat.area.right, racer.mat.area.bottom
    for at, spot in enumerate(racer.mat.spots):
        for cell in (spot.cell, (left + at * step[0], top + at * step[1])):
            press(racer, " ".join([*walk(racer.mat, racer.cursor, cell), "grab"]))
    assert press(racer, "call").match.state.scores == (8, 0, 7)


def test_a_call_puts_down_the_held_die_first_and_the_race_replays():
    racer = press(racing("╮╭╰╯"), "grab right call")
    assert (racer.match.state.scores, racer.held) == ((5, 4), None)
    assert read_match(write_record(racer.match)).state == racer.match.state


def test_after_a_false_call_the_cursor_is_back_on_the_dice():
    assert press(racing("┼┼┼┼"), "up up call").cursor == (1, 1)


def test_two_racers_do_not_disturb_each_other():
    first = racing("╰│├╵" * 2)
    second = ExpertRacer(first.match, 1)
    press(first, "grab")
    press(second, "turn right")
    press(first, "down grab")
    assert first.mat.board(LANDED) == board("├│ ╰╵", 1, 1)
    assert second.mat.board(LANDED) == board("╭│ ├╵", 1, 1)


@pytest.mark.parametrize(("aided", "glyph"), [(False, "╯"), (True, "╭")])
def test_the_aid_turns_a_dropped_die_to_fit(aided, glyph):
    assert press(racing("╯╮╰╯", aided=aided), "grab grab").mat.board(LANDED)[1, 1] == glyph


@pytest.mark.parametrize(
    ("rows", "glyph", "quarters"), [("...", "╰", 0), (".─", "─", 0), (".─", "│", 1), (".│", "╰", 2)]
)
def test_the_aid_turns_as_little_as_it_can(rows, glyph, quarters):
    assert turns_to_fit(board(rows), (0, 0), glyph) == quarters
