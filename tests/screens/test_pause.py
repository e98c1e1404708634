"""The pause menu is whole in the smallest usual window, and its list of actions has no idle ones."""

import pytest

from knotdice.engine.moves import Place
from tests.people import begin


@pytest.mark.parametrize("game_id", ["osbox", "kells"])
def test_the_pause_menu_needs_no_scrolling(launch, game_id):
    begin(hand := launch((960, 600)), game_id)
    hand.key("escape")
    assert "The game saves itself as you play." in hand.words()
    (scroller,) = hand.screen.controls.shown_scrollers
    assert scroller.length <= scroller.rect.height


def test_the_list_of_actions_has_undo_and_redo_only_when_they_would_do_something(hand):
    def listed():
        hand.key("f2")
        found = {"listed undo", "listed redo"} & {each.id for each in hand.controls()}
        hand.close_dialogs()
        return found

    scene = begin(hand, "kells")
    assert not listed()
    hand.key("space")
    scene.play(0, next(move for move in scene.moves() if isinstance(move, Place)))
    assert listed() == {"listed undo"}
    hand.key("u")
    assert listed() == {"listed redo"}
