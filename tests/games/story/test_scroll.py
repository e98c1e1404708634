"""The tale is written on the scroll."""

import pytest

from knotdice.games.registry import GAMES
from knotdice.games.showcase import half_played
from knotdice.stage.finishes import MAKES, Finish
from knotdice.table import panels
from knotdice.table.furniture import corners_of, outer_edge
from knotdice.ui.tags import outlines


def half_told(hand, players=2):
    match = half_played(GAMES["story"], players, 1)
    parts = {number: f"Words of part {number}." for number in range(1, len(match.state.tellers) + 1)}
    match.writing = match.writing._replace(title="The bell", parts=parts)
    hand.router.play(match)
    if hand.scene.presenter.is_typing:
        hand.key("enter")
    hand.settle()
    hand.controls()
    return hand.scene.controls.scrollers["scroll"].rect, len(parts)


@pytest.mark.parametrize("players", [2, pytest.param(4, marks=pytest.mark.slow)])
def test_the_latest_part_is_clear_of_the_dice_and_the_wheel_goes_back_to_the_title(launch, players):
    hand = launch((960, 600))
    room, told = half_told(hand, players)
    assert f"Words of part {told}." in hand.words() and "The bell" not in hand.words()
    for left, top, right, bottom in outlines(hand.stage.final.dice, hand.camera):
        assert room.right <= left or right <= room.x or room.bottom <= top or bottom <= room.y
    hand.app.pointer.scroll(*room.centre, 0, 20)
    assert "The bell" in hand.words()


def test_the_rollers_are_clear_of_the_banner(launch):
    hand = launch((960, 600))
    hand.router.play(half_played(GAMES["story"], 2, 1))
    hand.settle()
    rollers = [each for each in hand.stage.final.grounds if each.finish is Finish.ROLLER]
    corners = [at for each in rollers for at in corners_of(outer_edge(each), MAKES[Finish.ROLLER].rise)]
    assert min(hand.pixel_of(at)[1] for at in corners) >= panels.GAP + panels.BANNER_HEIGHT + 5


def test_reading_back_shows_that_part_and_nothing_is_written_over_the_dice(hand):
    _, told = half_told(hand)
    hand.key(*["pageup"] * told)
    assert "Words of part 1." in hand.words() and f"Words of part {told}." not in hand.words()
    hand.camera.snap(2, 0.2)
    hand.settle()
    hand.app.director.repaint()
    assert "Words of part" not in hand.words()
