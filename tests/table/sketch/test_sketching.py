"""Sketching at the table, and playing a sketch out."""

import random
from dataclasses import replace
from itertools import pairwise

import pytest

from knotdice.engine.help import Help
from knotdice.engine.moves import Place
from knotdice.engine.record import write_record
from knotdice.games.registry import GAMES
from knotdice.table.sketch.supposing import SupposeDialog
from tests.app.test_monkey import meddle
from tests.engine.test_sketch import GAMES_OF_TURNS, played
from tests.people import KeysPerson, MousePerson, begin


def placements(scene):
    return [move for move in scene.moves() if isinstance(move, Place)]


def kells_with_a_sketch(hand, seats=(0, 1, 2)):
    """The first player has rolled, and each of these seats has a die sketched, by mouse."""
    scene, person = begin(hand, "kells", ["human"] * 3, seed=3), MousePerson(hand)
    hand.key("space")
    hand.click("action sketch")
    for seat in seats:
        hand.settle()
        person.mark(scene.state.hands[seat][0].number)
        person.make(placements(scene)[0])
    hand.settle()
    return scene


def test_a_click_on_a_partner_s_die_begins_a_sketch_and_one_on_your_own_takes_that_back(hand):
    scene, person = begin(hand, "kells", ["human"] * 2), MousePerson(hand)
    hand.key("space")
    hand.settle()
    own, theirs = (hand_of[0] for hand_of in scene.state.hands)
    person.mark(theirs.number)
    assert (scene.is_sketch, scene.seat, person.placing.picked) == (True, 1, theirs)
    hand.settle()
    person.mark(own.number)
    assert (scene.is_sketch, scene.seat, person.placing.picked) == (False, 0, own)


def test_sketched_dice_are_ghosts_in_their_owners_colours_and_can_be_wiped(hand):
    scene = kells_with_a_sketch(hand)
    ghosts = [hand.stage.final.die(ply.move.die) for ply in scene.match.line]
    assert all(each.opacity < 1 for each in ghosts)
    assert [each.tint[:3] for each in ghosts] == [scene.picture.look(seat).glow[:3] for seat in range(3)]
    hand.click("wipe")
    hand.settle()
    assert not (scene.is_sketch or scene.state.page.placed or hand.stage.final.ghosts)
    hand.key("x")
    assert scene.is_sketch and "wipe" not in [each.id for each in hand.controls()]


def test_a_long_sketch_s_list_has_the_newest_move_first_and_scrolls_to_the_rest(hand):
    kells_with_a_sketch(hand, (0, 1, 2, 0, 1))
    assert "5 Player 2 placed" in hand.words() and "1 Player 1 placed" not in hand.words()
    hand.key("shift+down", "shift+down", "shift+down")
    assert "1 Player 1 placed" in hand.words()


def test_a_kept_sketch_stays_faintly_and_each_next_move_is_one_click(hand):
    scene = kells_with_a_sketch(hand)
    line = scene.match.line
    hand.click("action sketch")
    for left, ply in zip((3, 2, 1), line, strict=True):
        hand.wait(2)
        assert len(scene.host.ahead.line) == left
        if scene.state.must_draw:
            hand.key("space")
            hand.wait(3)
        assert "As sketched" in hand.words()
        hand.click_at(scene.picture.surface.at(*ply.move.cell, 0.5))
        assert scene.match.log[-1].move == ply.move
    assert scene.host.ahead is None
    assert not scene.match.hinted


def test_a_plan_that_puts_a_partner_first_says_that_it_waits_and_its_ghost_plays_nothing_else(hand):
    scene = kells_with_a_sketch(hand, seats=(1, 0))
    assert "Player 1 plays before Player 2" in hand.words()
    partners, own = (ply.move for ply in scene.match.line)
    hand.click("action sketch")
    hand.wait(1)
    assert "has to wait for Player 2" in hand.words()
    made = len(scene.match.log)
    hand.click_at(scene.picture.surface.at(*partners.cell, 0.5))
    assert "sketched for Player 2" in hand.words()
    MousePerson(hand).mark(own.die)
    hand.click_at(scene.picture.surface.at(*own.cell, 0.5))
    assert (len(scene.match.log), len(scene.host.ahead.line)) == (made, 2)
    assert "has to wait for Player 2" in hand.words()
    hand.click_at(scene.picture.surface.at(*partners.cell, 0.5))
    hand.wait(1)
    assert len(scene.match.log) > made
    assert "sketched moves no longer fit" in hand.words()


def test_a_sketch_begins_with_the_die_that_was_picked_and_is_ready_as_soon_as_it_is_kept(hand):
    scene = begin(hand, "kells", ["human"] * 2)
    hand.key("space")
    hand.settle()
    hand.key("2", "r")
    aimed = scene.aimed
    hand.key("x", "enter", "x", "enter")
    assert (scene.is_sketch, scene.match.log[-1].move) == (False, aimed)


def test_an_undo_brings_a_sketched_move_back(hand):
    scene = kells_with_a_sketch(hand)
    hand.key("x")
    hand.wait(1)
    hand.key("shift+enter")
    assert len(scene.host.ahead.line) == 2
    hand.key("u")
    assert len(scene.host.ahead.line) == 3


def test_a_roll_asks_for_a_face_and_the_game_then_rolls_what_it_would_have(hand):
    scene, unsketched = begin(hand, "distance", seed=5), GAMES["distance"].new_match(["human"] * 2, 5)
    hand.key("x", "space")
    assert isinstance(hand.screen, SupposeDialog)
    hand.click("face 6")
    assert MousePerson(hand).placing.picked.top == "┼"
    hand.key("x", "space")
    unsketched.play(scene.match.log[-1].seat, scene.match.log[-1].move)
    assert scene.state == unsketched.state


def test_a_learner_s_sketch_gives_no_advice_and_as_the_box_stays_so(hand):
    for level, in_the_sketch in ((Help.LEARNER, Help.STANDARD), (Help.BOX, Help.BOX)):
        scene = begin(hand, "yarn", level=level)
        hand.key("x")
        assert scene.help is in_the_sketch
        assert "hint" not in [action.id for action in scene.actions()]


def test_a_computer_waits_while_its_move_is_sketched_and_then_goes_on(hand):
    scene = begin(hand, "osbox", ["human", "easy"])
    match, person = scene.match, KeysPerson(hand)
    hand.key("x")
    for _ in range(2):
        person.make(scene.moves()[0])
        hand.wait(3)
    assert ([ply.seat for ply in scene.match.line], match.log) == ([0, 1], [])
    hand.key("x")
    hand.wait(1)
    hand.key("enter")
    hand.until(lambda: len(match.log) == 2)


def test_the_game_is_what_is_saved_and_paused_while_a_sketch_is_open(hand):
    scene = kells_with_a_sketch(hand)
    hand.click("action pause")
    assert not scene.is_sketch
    hand.click("menu")
    hand.click("continue")
    assert len(hand.scene.match.log) == 1


def test_a_letter_in_the_story_leaves_the_sketch_and_writes(hand):
    scene = begin(hand, "story")
    hand.close_dialogs()
    hand.key("ctrl+j")
    assert scene.is_sketch
    hand.type("once")
    assert (scene.is_sketch, scene.match.writing.parts) == (False, {1: "once"})


@pytest.mark.slow
@pytest.mark.parametrize("game_id", GAMES_OF_TURNS)
def test_a_monkey_in_a_sketch_leaves_the_game_as_it_was(launch, game_id):
    hand, luck, whole, sketched = launch((960, 600)), random.Random(game_id), played(game_id), 0
    for made in range(0, len(whole.log) - 1, 5):
        hand.router.play(match := whole.until(made))
        scene = hand.scene
        hand.close_dialogs()
        if scene.presenter.is_typing:
            hand.key("enter")
        if "sketch" not in [action.id for action in scene.actions()]:
            continue
        hand.act("sketch")
        plain = [move for move in scene.moves() if not (move.is_roll or scene.why_not(move))]
        if plain:
            scene.attempt(luck.choice(plain))
        record = write_record(match)
        for _ in range(80):
            if not scene.is_sketch or hand.scene is not scene:
                break
            assert write_record(match) == record
            sketched += bool(scene.match.line)
            meddle(hand, luck)
            hand.app.director.paint()
        hand.shell.dialogs.clear()
    assert sketched


def test_the_question_for_a_roll_leaves_the_side_panel_in_sight(hand):
    scene = begin(hand, "distance")
    hand.key("x", "space")
    assert isinstance(hand.screen, SupposeDialog) and hand.controls()
    (strip,) = hand.screen.controls.solid
    assert strip.right < max(scene.controls.solid, key=lambda each: each.height).x


@pytest.mark.parametrize("game_id", ["kells", "book", "abbey"])
def test_the_bar_offers_to_pick_a_die_beside_the_supposed_roll(hand, game_id):
    begin(hand, game_id, ["human"] * 2)
    hand.key("x")
    assert {"What if…", "Pick a die"} <= {str(each.label) for each in hand.controls()}
    hand.key("tab")
    assert {"What if…", "Next die", "Place"} <= {str(each.label) for each in hand.controls()}


def test_the_page_keeps_its_size_for_a_move_that_is_only_planned():
    spec = GAMES["kells"]
    match = spec.new_match(["easy"] * 2, 1)
    spec.play_out(match)
    picture = spec.parts().picture(match)
    pages = [event.state.page for event in match.log]
    assert len({picture.area(page) for page in pages}) > 1
    for page, later in pairwise(pages):
        planning = replace(picture, planned=tuple(cell for cell, _ in later.placed))
        assert planning.area(page) == picture.area(page)
