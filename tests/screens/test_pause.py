"""The pause menu is whole in the smallest usual window."""

import pytest

from tests.people import begin


@pytest.mark.parametrize("game_id", ["osbox", "kells"])
def test_the_pause_menu_needs_no_scrolling(launch, game_id):
    begin(hand := launch((960, 600)), game_id)
    hand.key("escape")
    assert "The game saves itself as you play." in hand.words()
    (scroller,) = hand.screen.controls.shown_scrollers
    assert scroller.length <= scroller.rect.height
