"""Moves that make themselves, and rolls that the list of moves leaves out."""

import pytest

from knotdice.engine.help import Help
from knotdice.engine.moves import Draw, Place
from knotdice.games.distance.rules import Travel
from knotdice.games.distance.travelling import only_journey
from knotdice.games.registry import GAMES
from tests.people import MousePerson, begin


def kinds_made(scene):
    return [type(event.move) for event in scene.match.log[-3:]]


def test_a_compulsory_roll_waits_until_the_setting_is_switched_on_in_the_pause(hand):
    scene = begin(hand, "kells")
    hand.wait(3)
    assert not scene.match.log
    hand.key("escape")
    for name in ("settings", "auto_roll"):
        hand.click(name)
    hand.close_dialogs()
    hand.wait(5)
    assert kinds_made(scene) == [Draw]


@pytest.mark.slow
@pytest.mark.parametrize("game_id", ["book", "abbey", "coillte", "snakes", "distance"])
def test_with_the_setting_on_a_whole_game_needs_no_compulsory_roll(hand, game_id):
    hand.shell.change_settings(auto_roll=True)
    scene, person = begin(hand, game_id, ["human"] * 2, seed=2), MousePerson(hand)

    def check():
        moves = [] if scene.result else scene.moves()
        assert not (len(moves) == 1 and moves[0].is_roll)

    assert person.play_out("easy", each=check)
    assert any(event.move.is_roll for event in scene.match.log)


@pytest.mark.slow
def test_a_lesson_leaves_the_roll_to_the_learner(hand):
    hand.shell.change_settings(auto_roll=True)
    hand.router.learn("snakes")
    hand.wait(3)
    assert not hand.scene.match.log


def before_a_placement(hand, level, has_one_journey):
    """A game of Distance, with a placement that leaves just one journey or several."""
    whole = GAMES["distance"].new_match(["random"] * 2, 1)
    GAMES["distance"].play_out(whole, 36)
    at, event = next(
        (at, event)
        for at, event in enumerate(whole.log)
        if event.state.must_travel and bool(only_journey(whole.game, event.state)) == has_one_journey
    )
    match = whole.until(at).with_new_dice(1, [each._replace(kind="human") for each in whole.players])
    match.change_help(event.seat, level)
    hand.router.play(match)
    hand.settle()
    return event.move


@pytest.mark.slow
@pytest.mark.parametrize(("level", "has_one_journey"), [(Help.BOX, True), (Help.STANDARD, False)])
def test_a_journey_that_is_chosen_or_found_by_eye_waits(hand, level, has_one_journey):
    MousePerson(hand).make(before_a_placement(hand, level, has_one_journey))
    hand.wait(4)
    assert kinds_made(hand.scene)[-1] is Place


def test_the_only_journey_makes_itself_and_is_undone_and_redone_with_its_die(hand):
    MousePerson(hand).make(before_a_placement(hand, Help.STANDARD, True))
    hand.wait(4)
    assert kinds_made(hand.scene) == [Draw, Place, Travel]
    hand.key("u")
    hand.wait(4)
    assert kinds_made(hand.scene)[-1] is Draw
    hand.key("y")
    assert kinds_made(hand.scene) == [Draw, Place, Travel]


def test_the_rival_s_move_stays_listed_after_a_roll_in_a_small_window(launch):
    hand = launch((960, 600))
    scene = begin(hand, "kells", ["easy", "human"])
    hand.until(lambda: scene.live)
    hand.key("space")
    hand.until(lambda: not scene.awaits_stage)
    assert "placed" in hand.words() and "rolled" not in hand.words()
    hand.click("all moves")
    assert "Player 2 rolled" in hand.words()
