"""The Standard race at the table, and what each level of help shows there."""

import pytest

from knotdice.core.cube import showing
from knotdice.engine.help import Help
from knotdice.games.races.race import RacePhase
from knotdice.games.races.racer import Press
from knotdice.games.races.rules import TurnBack
from knotdice.stage.layout import Shape
from knotdice.ui import theme
from tests.people import begin, experts

SQUARE = "╭╮╰╯"


def racing(hand, glyphs, kinds=("human", "human"), game_id="fast", **more):
    def source(counter, limit):
        return showing(glyphs[counter % len(glyphs)])

    scene = begin(hand, game_id, kinds, source=source, **more)
    for seat in scene.presenter.race.awaited:
        scene.presenter.input.press(seat, Press.CALL)
    hand.until(lambda: scene.presenter.race.phase is RacePhase.RACING)
    hand.wait(0.6)
    return scene


def beads(hand):
    return [
        mark
        for mark in hand.scene.layout().marks
        if mark.fill == theme.GOLD and mark.width == mark.height < 0.2
    ]


def seen_but_for_the_faces(hand):
    """All that tells one position from another, but for the dice and the beads on their open sides."""
    layout, presenter = hand.scene.layout(), hand.scene.presenter
    marks = sorted((mark.fill, mark.shape) for mark in layout.marks if mark not in beads(hand))
    card = presenter.card(0, hand.scene.state.mats[0])
    return (hand.words(), marks, layout.ghosts, layout.tags, [die.tint for die in layout.dice], card[3:7])


@pytest.mark.parametrize("presses", [0, 1, 2, 3, 4])
def test_nothing_at_standard_tells_a_doomed_knot_from_a_sound_one(hand, presses):
    seen = []
    for glyphs in ("╶──╴", "╶┬─╴"):
        racing(hand, glyphs)
        hand.key(*"f" * presses)
        hand.wait(2)
        seen.append(seen_but_for_the_faces(hand))
    assert seen[0] == seen[1]


def test_a_learner_is_told_and_the_ghost_has_a_cross_and_a_pale_edge(hand):
    racing(hand, "┼╭╭╭", level=Help.LEARNER)
    marks = hand.scene.layout().marks
    assert any(mark.shape is Shape.CROSS for mark in marks)
    assert any(mark.line == theme.PAPER and mark.width > 1 for mark in marks)


def test_the_open_ends_are_beaded_once_the_die_has_settled(hand):
    racing(hand, "├╵╵╵")
    hand.key("f")
    assert not beads(hand)
    hand.key("f")
    hand.wait(1.3)
    assert not beads(hand)
    hand.wait(0.3)
    assert len([mark for mark in hand.stage.layout.marks if mark in beads(hand)]) == 3


def test_a_die_that_is_held_still_shows_where_it_would_clash(hand):
    racing(hand, "╶╵╵╵")
    hand.key(*"fff")
    crosses = []
    for keys in ("", "eee"):
        hand.key(*keys)
        hand.wait(1.6)
        crosses.append(sum(mark.shape is Shape.CROSS for mark in hand.stage.layout.marks))
    assert crosses == [1, 0]


@pytest.mark.parametrize("notes", [{}, experts(0, 1)])
def test_as_the_box_there_are_only_the_dice_and_the_scores(hand, notes):
    scene = racing(hand, "╶──│", level=Help.BOX, notes=notes)
    hand.key(*"ffffff")
    hand.wait(2)
    layout = scene.layout()
    assert not beads(hand) and "One die to go" not in hand.words() and "warning" not in hand.sounds
    assert theme.BRIGHT_RED not in {mark.fill for mark in layout.marks}
    assert not any(layout.die(die.number).tint[3] for die in scene.state.mats[0].dice)
    assert scene.presenter.card(0, scene.state.mats[0]).to_go is None


def test_the_keys_on_the_card_say_what_they_do_now(hand):
    racing(hand, "╶──╴", ("human", "gentle"))
    assert "F Pick up" in hand.words()
    hand.key("f")
    assert "F Place" in hand.words() and "Choose" not in hand.words()
    hand.key(*"ffffff")
    assert "F Done!" in hand.words()


def test_a_change_of_help_in_a_pause_holds_at_once_and_only_for_that_racer(hand):
    scene = racing(hand, SQUARE)
    hand.key("f", "f")
    for name in ("Pause", "Level of help", "help 0 previous", "Done"):
        hand.click(name)
    assert len(scene.layout().ghosts) == 1
    hand.key("f", "f", "f")
    assert (scene.state.scores, scene.match.most_help(0)) == ((5, 4), Help.LEARNER)


def test_the_mouse_and_a_gamepad_race_at_standard(hand):
    scene = racing(hand, SQUARE, notes={"controls 0": "mouse", "controls 1": "pad0"})
    for button in ("a", "a", "a", "x", "x", "a"):
        hand.app.keyboard.pad(0, button, True)
        hand.app.keyboard.pad(0, button, False)
    assert dict(scene.state.mats[1].knot) == {(0, 0): "╭", (0, 1): "╰"}

    def top_of(what):
        hand.wait(0.5)
        hand.settle()
        place = scene.presenter.picture.places(scene.state).mats[0]
        x, _, z = place.slot(what) if isinstance(what, int) else place.surface.at(*what)
        return (x, 1.0, z)

    hand.drag(top_of(0), top_of((0, 0)))
    for clicked in (3, 3, (1, 0)):
        hand.click_at(top_of(clicked))
    assert len(scene.state.mats[0].spots) == 1
    hand.click_at(top_of(3))
    hand.click_at(top_of((1, 0)), "right")
    hand.click("Turn")
    hand.app.pointer.scroll(*hand.pixel_of(top_of((1, 0))), 0, -1)
    for clicked in ((1, 0), (1, 0), 3):
        hand.click_at(top_of(clicked))
    assert [each.die.top for each in scene.state.mats[0].tray] == ["╮", "╰", "╮"]
    for clicked in (3, (1, 0), 2, (0, 1), 1):
        hand.click_at(top_of(clicked))
    hand.click_at(top_of((1, 1)), "right")
    hand.click_at(top_of((1, 1)))
    assert scene.state.scores == (5, 4)


def test_expert_turns_both_ways_by_key_and_by_a_button_for_the_die_last_in_hand(hand):
    scene = racing(hand, "╵", notes=experts(0, 1) | {"controls 1": "mouse"})
    hand.key("2")
    assert isinstance(scene.match.log[-1].move, TurnBack) and scene.state.mats[0].dice[0].top == "╴"
    spot, surface = scene.state.mats[1].spots[2], scene.presenter.picture.places(scene.state).mats[1].surface
    hand.click_at(surface.at(*spot.cell, 0.5), "right")
    hand.point_at(surface.at(*scene.state.mats[1].spots[3].cell, 0.5))
    seen = []
    for button in ("turn", "turn-back", "turn-back"):
        hand.click(button)
        seen.append(scene.state.mats[1].dice[2].top)
    assert seen == ["╷", "╶", "╵"]


@pytest.mark.parametrize("racers", [2, 6])
def test_the_shout_lies_on_the_winners_own_mat_clear_of_every_die(hand, racers):
    scene = racing(hand, "╶──╴", ["human"] * 2 + ["gentle"] * (racers - 2))
    hand.key(*";" * 8)
    hand.settle()
    foot = scene.presenter._foot_of_mat(1)
    felt = scene.presenter.picture.places(scene.state).mats[1].felt
    assert foot.holds(*hand.camera.project((felt.centre[0], 0, felt.bottom - 0.5)))
    assert not any(foot.holds(*hand.camera.project(die.at)) for die in scene.layout().dice)


def test_one_key_says_ready_in_the_warm_up_and_between_rounds(hand):
    scene = begin(hand, "fast", source=lambda counter, limit: showing("╶──╴"[counter % 4]))
    for _ in range(2):
        assert "4 to start" in hand.words() and "0 to start" in hand.words()
        hand.key("4", "0")
        hand.until(lambda: scene.presenter.race.phase is RacePhase.RACING)
        hand.wait(0.6)
        hand.key(*"f" * 8)
        hand.wait(2)


def test_f2_stops_the_race_and_gives_each_racers_keys(hand):
    scene = racing(hand, SQUARE, notes=experts(1))
    hand.key("f2")
    before = scene.presenter.race.now
    hand.wait(3)
    assert "Player 1: A and D choose a die" in hand.words() and "O and 8 turn a die" in hand.words()
    assert scene.presenter.race.now == before


def test_a_match_between_two_computers_can_be_skipped_and_ends_as_it_would_have(hand):
    logs = []
    for skips in (True, False):
        scene = begin(hand, "fast-too", ["hard", "hard", "human"])
        if skips:
            hand.click("Skip")
        else:
            hand.until(lambda scene=scene: scene.state.last_call, step=0.5)
        assert sum(scene.state.scores) == 1
        logs.append([(event.seat, event.move) for event in scene.match.log])
    assert logs[0] == logs[1]
    hand.until(lambda: scene.presenter.race.practice)
    assert "Skip" not in hand.words()


def test_a_card_counts_the_knots_of_a_handicap_and_only_the_last_is_a_threat(hand):
    racing(hand, "╶──╴", options=["handicap=1:2"])
    hand.key(*"f" * 6)
    assert "Knot 1 of 2" in hand.words() and "One die to go" not in hand.words()
    hand.key("f", "f")
    hand.wait(3)
    hand.key(*"f" * 6)
    assert "Knot 2 of 2" in hand.words() and "One die to go for Player 1" in hand.words()


def test_the_lesson_goes_on_to_standard_and_a_false_call_does_not_end_it(hand):
    hand.router.learn("fast")
    scene = hand.scene
    hand.until(lambda: scene.presenter.race.phase is RacePhase.RACING)
    hand.wait(0.6)
    hand.key("f", "d", "f")
    assert "Now race at Standard" in hand.words() and not scene.presenter.race.racers[0].held
    for keys in ("s", "f", "feef", "ff"):
        hand.key(*keys)
    assert not scene.state.last_call.correct and not scene.host.is_over


def test_a_false_knot_stays_a_moment_as_ghosts_with_its_open_ends_crossed(hand):
    scene = racing(hand, "╶───")
    hand.key(*"f" * 8)
    layout = scene.layout()
    assert not scene.state.last_call.correct and len(layout.ghosts) == 4
    assert sum(mark.shape is Shape.CROSS for mark in layout.marks) == 1
    hand.wait(3.2)
    assert not scene.layout().ghosts
