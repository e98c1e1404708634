"""A level of help is chosen seat by seat, remembered with the player, and changed in a pause."""

from pathlib import Path

import pytest

from knotdice.engine.help import Help
from knotdice.store.keeper import Keeper
from knotdice.store.roster import Roster
from knotdice.table.help_choice import FirstPlayer
from tests.people import begin

SAMPLES = Path(__file__).parents[1] / "samples" / "players"
LEARNER, STANDARD, BOX = Help


def levels(hand):
    return [setup.help for setup in hand.scene.match.setups]


def test_levels_stay_with_named_people_and_with_unnamed_seats_after_a_restart(launch):
    first = launch()
    first.router.set_up("snakes", people=3)
    first.click("help 0 previous")
    first.click("name 0")
    first.type("Aoife")
    first.click("help 1 next")
    assert "Only the dice, the scores" in first.words()
    first.click("start")
    assert levels(first) == [LEARNER, BOX, STANDARD]
    first.close()
    hand = launch()
    assert FirstPlayer(hand.shell, hand.router.roster).help is LEARNER
    hand.router.set_up("fast")
    hand.click("start")
    assert levels(hand) == [LEARNER, BOX]
    hand.router.set_up("osbox")
    hand.click("Aoife")
    hand.click("name 1")
    hand.type("aoife")
    hand.click("start")
    assert levels(hand) == [STANDARD, LEARNER]


def test_a_pause_changes_a_level_and_the_game_counts_at_the_most_that_was_had(hand):
    scene = begin(hand, "kells", ["human", "human"], level=BOX)
    hand.key("space")
    hand.settle()
    hand.key("escape")
    hand.click("help")
    hand.key("right", "right", "escape")  # By way of Learner, which is never shown.
    assert levels(hand) == [STANDARD, BOX]
    hand.key("escape")
    for control in ("help", "help 0 next", "done"):
        hand.click(control)
    assert [each.help for each in hand.saves.newest_first()] == [(STANDARD, BOX)]
    assert levels(hand) == [BOX, BOX]
    assert hand.router.roster.help_of(scene.name(0), 0) is BOX


@pytest.mark.parametrize(
    ("version", "expected"), [("v1", [STANDARD] * 4), ("v2", [BOX, LEARNER, LEARNER, STANDARD])]
)
def test_each_version_of_the_players_opens(version, expected):
    roster = Roster(SAMPLES / version, Keeper())
    asked = [("Síle", 1), ("bran", 0), ("Player 2", 1), ("Player 6", 5)]
    assert (roster.problem, [roster.help_of(*each) for each in asked]) == ("", expected)


def test_a_course_of_lessons_ends_by_asking_once_which_level_to_keep(hand):
    hand.router.teach("kells")
    assert levels(hand) == [LEARNER]
    for asks in (False, True):
        host = hand.scene.host
        host.steps_done = len(host.lesson.steps)
        hand.act("leave lesson")
        assert ("Which help will you keep?" in hand.words()) == asks
    hand.click("learner")
    hand.click("start")
    assert levels(hand) == [LEARNER, STANDARD]
