"""The pages of set-up are whole in the smallest usual window."""

import pytest

from knotdice.games.registry import GAMES
from knotdice.store import languages


@pytest.mark.slow
@pytest.mark.parametrize("code", languages.codes())
def test_it_needs_no_scrolling(launch, code):
    def overflow():
        hand.controls()
        (scroller,) = hand.screen.controls.shown_scrollers
        return scroller.length - scroller.rect.height

    hand = launch((960, 600))
    languages.speak(code)
    for game_id, spec in GAMES.items():
        for people in (1, spec.info.players[-1]):
            hand.router.set_up(game_id, people)
            assert overflow() <= 0, (game_id, people)
            if spec.info.options:
                hand.click("options")
                assert overflow() <= 0, (game_id, people, "options")
    for name in ("Grandmother", "Maximilian", "Alexandra", "Christopher", "Aoife", "Bran"):
        hand.router.roster.arrive(name)
    for racers in (4, 6):
        hand.router.set_up("fast", racers)
        for name in (f"kind {racers - 1}", "controls", "controls", "options"):
            hand.click(name)
            assert overflow() <= 0, (racers, name)
    hand.click("handicap")
    hand.until(lambda: "handicap 5" in [each.id for each in hand.controls()])
    assert overflow() <= 0


def test_no_rung_comes_up_under_the_press_that_asked_for_the_ladder(hand):
    hand.router.set_up("coillte", 2)
    pressed = hand.control("alone").rect
    hand.click("alone")
    assert hand.control("rival pilgrim").rect.y > pressed.centre[1]
