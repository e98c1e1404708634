import re

import pytest

from knotdice.rules.registry import GAMES
from knotdice.scenes import navigation
from knotdice.scenes.lessons import LESSONS
from knotdice.scenes.race_flow import Phase
from knotdice.scenes.setup import Setup
from tests.scenes.people import KeysPerson, MousePerson

RACE_KEYS = {"fast": "e d q . s f a f x", "fast-too": "e x"}


def test_every_game_has_a_lesson():
    assert LESSONS.keys() == {"basics", *GAMES}


@pytest.mark.parametrize("lesson_id", sorted(LESSONS.keys() - RACE_KEYS.keys()))
def test_a_lesson_is_played_through(launch, lesson_id):
    hand = launch((960, 600))
    navigation.learn(hand.app, lesson_id)
    scene = hand.app.scene
    teacher, person = scene.host, MousePerson(hand)
    for _ in teacher.lesson.steps:
        hand.until(
            lambda: (teacher.is_over or teacher.lesson.steps[teacher.step].text) and not scene.awaits_stage
        )
        hand.settle()
        if teacher.is_over:
            break
        step = teacher.lesson.steps[teacher.step]
        assert step.text in hand.words()
        if not scene.live:
            hand.click("Next")
            continue
        person.make(
            next(
                move for move in scene.match.game.moves(scene.state, 0) if re.fullmatch(step.move, str(move))
            )
        )
    hand.until(lambda: teacher.is_over)
    assert teacher.lesson.ending in hand.words()
    assert hand.app.settings.lessons_done == [lesson_id]
    assert not (hand.app.home / "games").exists()
    if lesson_id in ("kells", "yarn", "coillte"):
        assert scene.match.outcome.winners == (0,)


@pytest.mark.parametrize("lesson_id", RACE_KEYS)
def test_a_race_lesson_is_played_through(hand, lesson_id):
    navigation.learn(hand.app, lesson_id)
    scene = hand.app.scene
    hand.until(lambda: scene.phase is Phase.RACING)
    hand.wait(0.6)
    for key in RACE_KEYS[lesson_id].split():
        hand.wait(0.6) if key == "." else hand.key(key)
    assert scene.host.is_over
    assert scene.state.last_call.correct
    hand.wait(3)
    assert scene.host.lesson.ending in hand.words()


def test_a_legal_move_that_is_not_the_step_is_turned_down_and_the_step_can_be_shown(hand):
    navigation.learn(hand.app, "basics")
    scene = hand.app.scene
    hand.key("space", "2", "enter")
    assert len(scene.match.log) == 1
    assert "Not that move, in this lesson. Pick the rounded corner" in hand.words()
    hand.key("q", "enter")
    assert dict(scene.state.page.board) == {(0, 0): "╭"}


def test_a_newcomer_gets_the_first_lesson_first_and_can_skip_both(hand):
    navigation.set_up(hand.app, "yarn")
    KeysPerson(hand).choose("Teach me")
    assert hand.app.scene.title == "The dice"
    hand.click("Skip to A Celtic Yarn")
    assert hand.app.scene.title == "A Celtic Yarn"
    hand.key("f3")
    assert isinstance(hand.app.scene, Setup)
