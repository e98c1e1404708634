"""A double-click or a held key never acts for the next player, or on the next screen."""

import pytest

from knotdice.bots.questions import SeatView
from knotdice.games.registry import GAMES
from knotdice.games.snakes.rules import Status
from knotdice.table.surface import Surface
from tests.people import KeysPerson, MousePerson, begin


def snakes_choosing(hand):
    """Two people, who both have the secret choice to make."""
    scene = begin(hand, "snakes", ["human"] * 2, seed=2)
    while [snake.status for snake in scene.state.snakes] != [Status.CHOOSING] * 2:
        hand.until(lambda: scene.live and not scene.awaits_stage)
        KeysPerson(hand).make(GAMES["snakes"].strategy.choose("medium", SeatView.of(scene.match, scene.seat)))
        hand.settle()
    return scene


def click_again(hand, at, after):
    hand.app.advance(0)
    hand.app.advance(after)
    hand.app.pointer.press(*at)
    hand.app.pointer.release(*at)


@pytest.mark.parametrize(("pause", "choices"), [(0.0, 1), (0.3, 1), (0.8, 2)])
def test_a_second_click_on_pass_is_the_next_players_only_after_a_pause(hand, pause, choices):
    scene = snakes_choosing(hand)
    before, at = len(scene.match.log), hand.control("action pass").rect.centre
    hand.click("action pass")
    click_again(hand, at, pause)
    assert len(scene.match.log) == before + choices


def test_a_held_key_makes_one_secret_choice(hand):
    scene = snakes_choosing(hand)
    before = len(scene.match.log)
    hand.app.keyboard.press("left")
    hand.wait(2)
    assert len(scene.match.log) == before + 1


def test_a_double_click_does_not_push_for_the_rival(hand):
    scene = begin(hand, "osbox", ["human"] * 2, ["any-side"])
    move = scene.match.game.moves(scene.state, 0)[0]
    at = hand.pixel_of(Surface().at(*scene.presenter.pushing.outside(move.side, move.line), 0.5))
    hand.click_pixel(*at, times=3)
    assert len(scene.match.log) == 1
    hand.settle()
    hand.click_pixel(*at)
    assert len(scene.match.log) == 2


@pytest.mark.parametrize("game_id", [name for name, spec in GAMES.items() if not spec.info.timed])
@pytest.mark.slow
def test_with_every_click_doubled_each_still_makes_at_most_one_move(hand, game_id, monkeypatch):
    scene = begin(hand, game_id, ["human"] * max(2, GAMES[game_id].info.players[0]))
    if hand.shell.dialogs:
        hand.click("begin")
    click = hand.click_pixel

    def doubled(x, y, button="left", times=1):
        before = len(scene.match.log)
        click(x, y, button)
        if (made := len(scene.match.log)) > before:
            click_again(hand, (x, y), 0.15)
            assert len(scene.match.log) == made

    monkeypatch.setattr(hand, "click_pixel", doubled)
    for _ in range(6):
        hand.settle()
        hand.until(lambda: scene.live and not scene.awaits_stage)
        hand.settle()
        MousePerson(hand).make(GAMES[game_id].strategy.choose("easy", SeatView.of(scene.match, scene.seat)))
    assert len(scene.match.log) >= 6


def test_a_double_click_on_a_dialog_does_not_reach_the_table(hand):
    hand.router.workbench()
    hand.settle()
    hand.key("p")
    at = hand.control("Back").rect.centre
    hand.click("Back", times=2)
    assert (hand.screen, hand.scene.editor.build.stacks) == (hand.scene, {})
    click_again(hand, at, 1.0)
    assert len(hand.scene.editor.build.stacks) == 1


def test_quick_clicks_on_undo_all_count(hand):
    scene = begin(hand, "osbox", ["human"] * 2)
    for _ in range(4):
        KeysPerson(hand).make(scene.match.game.moves(scene.state, scene.seat)[0])
    hand.click("Undo", times=3)
    assert len(scene.match.log) == 1


@pytest.mark.parametrize("beyond", [(-40, 300), (500, -30), (500, 760), None])
def test_a_drag_that_is_cancelled_or_let_go_outside_the_window_changes_nothing(hand, beyond):
    hand.router.workbench()
    hand.key("enter", "left")
    hand.settle()
    before, start = hand.scene.editor.build, hand.pixel_of(hand.stage.final.dice[0].at)
    pointer = hand.app.pointer
    pointer.press(*start)
    pointer.move(start[0] + 190, start[1])
    if beyond:
        pointer.move(*beyond)
        pointer.release(*beyond)
    else:
        hand.app.interrupt()
    assert (hand.scene.editor.build, hand.scene.editor.cursor) == (before, (-1, 0, 0))


@pytest.mark.parametrize(
    "names", [("Aoife", "Aoife"), ("Aoife", " AOIFE "), ("Player 2", ""), ("É", "E\u0301")]
)
def test_two_seats_cannot_take_one_name(hand, names):
    hand.router.set_up("osbox", people=2)
    setup = hand.scene
    for seat, name in enumerate(names):
        hand.click(f"name {seat}")
        hand.type(name)
    hand.click("Start")
    assert "a name of their own" in hand.words()
    assert hand.scene is setup
    hand.click("name 1")
    hand.type("x")
    hand.click("Start")
    assert len({player.name for player in hand.scene.match.players}) == 2


@pytest.mark.parametrize(("pause", "choices"), [(0.0, 1), (0.2, 1), (0.3, 2)])
def test_a_second_tap_of_a_key_is_the_next_players_only_after_a_pause(hand, pause, choices):
    scene = snakes_choosing(hand)
    before = len(scene.match.log)
    hand.key("left")
    hand.app.advance(pause)
    hand.app.keyboard.press("left")
    assert len(scene.match.log) == before + choices
