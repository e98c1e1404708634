"""In the Story, a sentence that is typed with no field open is kept, and fires none of its letters."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from knotdice.core.cube import showing
from knotdice.games.story.tale import TalePage
from tests.people import begin


def one_part_told(hand):
    hand.shell.change_settings(reduced_motion=True)
    scene = begin(hand, "story", source=lambda counter, limit: showing("│"))
    hand.key("escape", "1", "enter", "enter")
    hand.settle()
    return scene


def typed(hand, text, gap):
    """As a keyboard sends it: a capital's key has Shift."""
    keyboard = hand.app.keyboard
    for letter in text:
        position = "space" if letter == " " else letter.lower()
        keyboard.press("shift+" * letter.isupper() + position)
        keyboard.type(letter)
        keyboard.release(position)
        hand.app.advance(gap)


def check_no_harm(hand, scene, sentence, gap):
    view = (hand.camera.yaw, hand.camera.pitch)
    typed(hand, sentence, gap)
    assert scene.presenter.is_typing
    hand.key("enter")
    hand.settle()
    assert (len(scene.match.log), hand.shell.dialogs, scene.presenter.marking) == (1, [], None)
    assert (hand.camera.yaw, hand.camera.pitch) == pytest.approx(view)
    assert scene.match.notes.pop("part 2") == sentence
    assert not any(scene.match.notes.values())


@pytest.mark.parametrize(
    ("sentence", "gap"),
    [
        ("the dragon", 0.15),
        ("a red dog", 0.0),
        ("under him", 0.3),
        ("like it", 0.2),
        ("I ran", 0.9),
        ("it r", 0.9),
    ],
)
def test_a_sentence_is_kept_for_the_next_part_and_does_nothing_else(hand, sentence, gap):
    check_no_harm(hand, one_part_told(hand), sentence, gap)


@pytest.mark.slow
def test_any_words_at_an_ordinary_pace_do_no_harm(hand):
    scene = one_part_told(hand)

    @settings(derandomize=True, max_examples=15, deadline=None, suppress_health_check=list(HealthCheck))
    @given(st.from_regex(r"[a-z]{1,2}[aeo] [a-z]{2,3}", fullmatch=True))
    def check(sentence):
        check_no_harm(hand, scene, sentence, 0.12)

    check()


def test_early_words_are_there_when_their_die_is_placed(hand):
    scene = one_part_told(hand)
    hand.key("1")
    hand.type("So it went")
    assert "Chain. Carry on." in hand.words()
    hand.key("ctrl+b")
    assert "waiting for its die So it went" in hand.words()
    hand.key("escape", "enter", "enter")
    hand.type(" on")
    assert (len(scene.match.log), scene.match.notes["part 2"]) == (2, "So it went on")


def test_text_from_an_input_method_opens_the_field(hand):
    scene = one_part_told(hand)
    hand.app.keyboard.type("你好")
    assert scene.match.notes["part 2"] == "你好"


def test_a_letter_alone_is_still_its_command(hand):
    scene = one_part_told(hand)
    hand.type("b")
    assert hand.app.next_wake() <= 0.4
    hand.wait(0.5)
    assert isinstance(hand.screen, TalePage)
    hand.key("escape")
    hand.type("jjl")
    hand.wait(2)
    assert hand.camera.heading == pytest.approx(-0.11)
    hand.type("u")
    hand.wait(0.5)
    assert scene.match.log == []
    hand.type("y")
    hand.key("tab")
    assert (len(scene.match.log), scene.presenter.is_typing) == (1, False)
    hand.type(" d")
    hand.wait(0.5)
    assert scene.match.log[-1].move.verb == "roll-dice"


def test_a_held_camera_key_repeats_and_types_nothing(hand):
    scene = one_part_told(hand)
    hand.app.keyboard.press("l")
    for _ in range(15):
        hand.app.keyboard.type("l")
        hand.app.advance(0.1)
    assert hand.camera.heading > 0.5
    assert not scene.presenter.is_typing


def test_turning_a_die_does_not_wait(hand):
    scene = begin(hand, "story", source=lambda counter, limit: showing("╰"))
    hand.key("escape", "1")
    before = scene.presenter.placing.glyph
    hand.type("r")
    assert scene.presenter.placing.glyph != before
