"""Snakes at the table: the secret choice on keys of one's own, and distance marks that can be read."""

from dataclasses import replace
from itertools import permutations, product

import numpy as np
import pytest

from knotdice.core.cube import showing
from knotdice.engine.moves import Place
from knotdice.games.registry import GAMES
from knotdice.games.snakes.keys import PAIRS
from knotdice.games.snakes.rules import START_LINE, Status
from knotdice.stage.layout import Shape
from knotdice.table.host import Host
from tests.people import begin


def choosing(hand, kinds):
    """Each has placed their one chain."""
    hand.shell.change_settings(reduced_motion=True)
    scene = begin(hand, "snakes", kinds, source=lambda counter, limit: showing("│┼┼┼┼"[counter % 5]))
    hand.key("space")
    for _ in kinds:
        scene.play(scene.seat, next(move for move in scene.moves() if isinstance(move, Place)))
    assert len(scene.state.seats(Status.CHOOSING)) == len(kinds)
    return scene


def choices(scene):
    secret = filter(lambda event: scene.match.game.is_secret(event.move), scene.match.log)
    return [(event.seat, event.move.verb) for event in secret]


@pytest.mark.parametrize("order", list(permutations(range(4)))[9::9])
def test_four_people_hold_their_own_keys_down_at_once_in_any_order(hand, order):
    scene = choosing(hand, ["human"] * 4)
    for seat in order:
        hand.app.keyboard.press(PAIRS[seat][seat % 2])
    assert choices(scene) == [(seat, ("pass", "roll-again")[seat % 2]) for seat in order]


def test_nothing_seen_or_heard_gives_a_choice_away_and_only_the_first_key_counts(launch):
    noticed = []
    for first, second in (",.", ".,"):
        hand = launch()
        scene = choosing(hand, ["human"] * 3)
        hand.settle()
        hand.sounds.clear()
        hand.key(first, second, first)
        hand.settle()
        noticed.append((hand.words(), hand.stage.layout, hand.sounds, [each.id for each in hand.controls()]))
        assert choices(scene) == [(1, "pass" if first == "," else "roll-again")]
    assert noticed[0] == noticed[1]
    assert "has chosen" in hand.words()
    assert "look away" not in hand.words()


def test_the_keys_go_by_their_place_and_show_what_is_printed_there(hand):
    hand.shell.key_labels = {"s": "o", "d": "e"}
    scene = choosing(hand, ["human"] * 2)
    hand.settle()
    assert "O Pass E Roll again" in hand.words()
    hand.app.keyboard.press("o", "s")
    assert (choices(scene), hand.camera.turntable) == ([(0, "pass")], False)


def test_people_choose_without_waiting_for_the_computer_and_have_no_keys_for_it(hand):
    scene = choosing(hand, ["easy", "human", "human"])
    hand.key("1", ".", "s")
    assert choices(scene) == [(2, "roll-again"), (1, "pass")]
    hand.until(lambda: len(choices(scene)) == 3)


def test_a_mouse_alone_chooses_for_anyone_in_the_smallest_window(launch):
    hand = launch((850, 480))
    scene = choosing(hand, ["human"] * 4)
    for button in ("roll-again 3", "pass 0", "pass 2", "action roll again"):
        hand.click(button, times=2)
    assert choices(scene) == [(3, "roll-again"), (0, "pass"), (2, "pass"), (1, "roll-again")]


@pytest.mark.parametrize(
    ("pads", "made"), [({0}, [(0, "roll-again"), (1, "pass")]), ({0, 2}, [(1, "roll-again")])]
)
def test_gamepads_are_one_each_if_they_go_round_and_are_otherwise_passed_on(hand, pads, made):
    hand.shell.pads = pads
    scene = choosing(hand, ["human"] * 2)
    for button, down in product(("right", "left"), (True, False)):
        hand.app.keyboard.pad(max(pads), button, down)
    assert choices(scene) == made


def hidden_marks(hand, state):
    """From the last tail to a row past the leader, those that are covered, out of sight or missing."""
    layout, camera, ui = hand.stage.final, hand.camera, hand.app.director.paint()
    digits = [mark for mark in layout.marks if mark.shape is Shape.DIGIT]
    rows = [x - START_LINE for snake in state.snakes for x, _ in snake.board]
    wanted = range(max(1, min(rows)), max(rows) + 2)
    hidden = set(wanted) - {round(mark.at[0]) - START_LINE for mark in digits}
    for mark in digits:
        number, (x, y, z) = round(mark.at[0]) - START_LINE, mark.at
        if number in wanted:
            for spot in camera.project([(x + dx, y, z + dz) for dx in (-0.14, 0.14) for dz in (-0.2, 0.2)]):
                under_panel = hand.scene.controls.covers(*spot) or any(tag.holds(*spot) for tag in ui.tags)
                off_screen = not (0 < spot[0] < ui.width and 0 < spot[1] < ui.height)
                if under_panel or off_screen or hand.stage.pick(camera.ray(*spot)):
                    hidden.add(number)
    return hidden


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 4])
def test_nothing_covers_the_distance_marks(launch, players):
    hand, seed = launch((850, 480)), 1
    whole = GAMES["snakes"].new_match(["easy"] * players, seed)
    GAMES["snakes"].play_out(whole)
    for at in range(0, len(whole.log), 3 * players):
        match, event = whole.until(at), whole.log[at]
        hand.router.sit_down(match, lambda table: Host())
        assert not hidden_marks(hand, match.state), (players, seed, at)
        for reveal in hand.scene.presenter.picture.beats(match.state, event.seat, event.move):
            hand.stage.cut(reveal)
            hand.app.director.repaint()
            assert not hidden_marks(hand, match.state), (players, seed, at, "reveal")


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("lead", [14, 15])
def test_nor_does_the_panel_when_one_snake_is_far_ahead(launch, players, lead):
    hand, match = launch((850, 480)), GAMES["snakes"].new_match(["human"] * players, 1)

    def bitten(snake, rows):
        body = [((x + rows, y), die) for (x, y), die in snake.body]
        body[-1] = (body[-1][0], body[-1][1].showing("╴"))
        return replace(snake, body=tuple(body[2:]), safe=2, spare=tuple(die for _, die in body[:2]))

    snakes = (bitten(each, 2 + lead * (seat == 1)) for seat, each in enumerate(match.state.snakes))
    match.first_state = replace(match.state, snakes=tuple(snakes))
    hand.router.sit_down(match, lambda table: Host())
    assert not hidden_marks(hand, match.state)


@pytest.mark.parametrize("size", [(960, 600), (850, 480)])
def test_each_name_stays_by_its_own_tray_where_the_review_leaves_little_room(launch, size):
    hand, match = launch(size), GAMES["snakes"].new_match(["easy"] * 2, 2)
    GAMES["snakes"].play_out(match)
    hand.router.review(match)
    hand.settle()
    layout, names = hand.stage.final, hand.app.director.paint().tags
    trays = hand.camera.project([each.at for each in layout.grounds if each.id.startswith("hand")])
    assert [int(np.argmin(np.hypot(*(trays - name.centre).T))) for name in names] == [0, 1]
    tokens = hand.camera.project([token.at for token in layout.tokens])
    assert not any(name.holds(*token) for name in names for token in tokens)
