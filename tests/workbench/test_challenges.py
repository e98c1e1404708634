"""Each challenge can be met, and is not met by something that only looks like it."""

import pytest

from knotdice.core.build import Build, Position
from knotdice.core.cube import ORIENTATIONS
from knotdice.solver.solids import wrappings
from knotdice.workbench.challenges import CHALLENGES
from tests.workbench.bench import arch, block, finish, flat, opened, stroke
from tests.workbench.test_weaving import wall

RING = [at for at in block(3, 1, 3) if at != (1, 0, 1)]


def wrap(places, loops):
    return Build.of(next(wrappings(dict.fromkeys(places, ORIENTATIONS), loops)).items(), is_glued=True)


# What meets it, and what nearly does.
ENTRIES = {
    "one-cord": lambda: (flat("╭┬╮", "╰┴╯"), flat("╶────╴")),
    "six-faces": lambda: (flat("┌┬╮..", "├┼┼─╴", "╰┴╯.."), flat("╭┬╮..", "├┼┼─╴", "╰┴╯..")),
    "four-rings": lambda: (flat("╭┬┬┬┬╮", "╰╯╰╯╰╯"), flat("╭┬╮", "├┼┤", "╰┴╯")),
    "window": lambda: (flat("╭─┬╮", "│.├┤", "│╭┼┤", "╰╯╰╯"), flat("╭─╮", "│.│", "╰─╯")),
    "standing-stone": lambda: (wall("╭╮", "├┤", "├┤", "├┤", "╰╯"), flat("╭╮", "├┤", "├┤", "├┤", "╰╯")),
    "carpet": lambda: (flat("╶╮╷╭╮╷", "╭┼┼┼┼┤", "╵╰┴┴╯╵"), flat("╭┬┬┬┬╮", "├┼┼┼┼┤", "╰┴┴┴┴╯")),
    "three-high": lambda: (wrap(block(1, 1, 3), 1), wrap(block(3, 1, 1), 1)),
    "cube": lambda: (wrap(block(2, 2, 2), 3), wrap(block(4, 1, 2), 3)),
    "tangle": lambda: (wrap(block(2, 2, 2), 6), wrap(block(2, 2, 2), 5)),
    "arch": lambda: (wrap(arch(4, 3), 2), wrap([*block(1, 1, 2), Position(1, 0, 1)], 2)),
    "ring": lambda: (wrap(RING, 1), wrap(arch(), 1)),
    "whole-box": lambda: (wrap(block(3, 3, 2), 1), wrap(block(3, 3, 2), 2)),
}


@pytest.mark.parametrize("name", CHALLENGES)
def test_a_challenge_is_met_by_what_it_asks_for_and_by_nothing_less(name):
    challenge, (right, wrong) = CHALLENGES[name], ENTRIES[name]()
    assert [challenge.is_met(each) for each in (right, wrong, challenge.start())] == [True, False, False]


def take_up(hand, name):
    hand.key("shift+g")
    hand.click("challenges")
    hand.click(f"challenge {name}")
    hand.settle()


def test_a_challenge_is_made_by_hand_and_is_remembered(hand, editor, launch):
    take_up(hand, "one-cord")
    assert "Close six dice in a single loop" in hand.words()
    hand.click_at((-3, 0, 0))
    finish(hand)
    assert ("made by hand" in hand.words(), editor.build.dice) == (True, 1)
    hand.key("u")
    hand.click("tool block")
    stroke(hand, (0, 0, 0), (2, 0, 1))
    assert "You have made it: One cord" in hand.words()
    hand.wait(10)
    hand.click("Next challenge")
    assert "shows all six faces" in hand.words()
    hand.app.keeper.wait()
    again = launch()
    again.router.workbench()
    again.key("shift+g")
    again.click("challenges")
    assert "1 of 12 made" in again.words()


@pytest.mark.parametrize("leave", ["u", "shift+d"])
def test_a_challenge_is_left_by_giving_up_or_by_undoing_its_start(hand, leave):
    opened(hand, flat("╭┬╮", "╰┴╯"))
    take_up(hand, "one-cord")
    hand.key(leave)
    assert ("Finish it for me" in hand.words(), hand.shell.settings.challenges_done) == (True, [])


def test_the_last_star_offers_no_next_and_a_change_brings_the_solver_back(hand, editor):
    hand.shell.change_settings(challenges_done=list(CHALLENGES)[1:])
    take_up(hand, "one-cord")
    hand.click("tool block")
    stroke(hand, (0, 0, 0), (2, 0, 1))
    assert ("All are made" in hand.words(), "Next challenge" in hand.words()) == (True, False)
    hand.key("r")
    assert "Finish it for me" in hand.words()
