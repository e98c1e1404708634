"""Both pages of set-up are whole in the smallest usual window."""

import pytest

from knotdice.games.registry import GAMES
from knotdice.store import languages


@pytest.mark.slow
@pytest.mark.parametrize("code", languages.codes())
def test_it_needs_no_scrolling_for_up_to_four(launch, code):
    def overflow():
        hand.controls()
        (scroller,) = hand.screen.controls.shown_scrollers
        return scroller.length - scroller.rect.height

    hand = launch((960, 600))
    languages.speak(code)
    for game_id, spec in GAMES.items():
        for people in (1, min(4, spec.info.players[-1])):
            hand.router.set_up(game_id, people)
            assert overflow() <= 0, (game_id, people)
            if spec.info.options:
                hand.click("options")
                assert overflow() <= 0, (game_id, people, "options")
    hand.router.set_up("fast", 1)
    for name in ("options", "handicap"):
        hand.click(name)
    hand.until(lambda: "handicap 1" in [each.id for each in hand.controls()])
    assert overflow() <= 0
