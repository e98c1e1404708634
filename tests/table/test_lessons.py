import pytest

from knotdice.games.races.race import Phase
from knotdice.games.registry import GAMES
from knotdice.screens.setup import Setup
from knotdice.table.lesson import BASICS
from tests.people import KeysPerson, MousePerson

RACE_KEYS = {"fast": "f d f s f f r . f", "fast-too": "f f f f f f f f f"}


@pytest.mark.parametrize(
    "lesson_id", [BASICS, *(game for game, spec in GAMES.items() if not spec.info.timed)]
)
def test_a_lesson_is_played_through(launch, home, lesson_id):
    hand = launch((960, 600))
    hand.router.learn(lesson_id)
    scene = hand.scene
    teacher, person = scene.host, MousePerson(hand)
    for _ in teacher.lesson.steps:
        hand.until(lambda: (teacher.is_over or teacher.step.text) and not scene.awaits_stage)
        hand.settle()
        if teacher.is_over:
            break
        step = teacher.step
        assert step.text in hand.words()
        if not scene.live:
            hand.click("Next")
            continue
        person.make(step.moves(scene.match, 0)[0])
    hand.until(lambda: teacher.is_over)
    assert teacher.lesson.ending in hand.words()
    assert hand.shell.settings.lessons_done == [lesson_id]
    assert not (home / "games").exists()
    if lesson_id in ("kells", "yarn", "coillte"):
        assert scene.match.outcome.winners == (0,)


@pytest.mark.parametrize("lesson_id", [game for game, spec in GAMES.items() if spec.info.timed])
def test_a_race_lesson_is_played_through(hand, lesson_id):
    hand.router.learn(lesson_id)
    scene = hand.scene
    hand.until(lambda: scene.presenter.race.phase is Phase.RACING)
    hand.wait(0.6)
    for key in RACE_KEYS[lesson_id].split():
        hand.wait(0.6) if key == "." else hand.key(key)
    assert scene.host.is_over
    assert scene.state.last_call.correct
    hand.wait(3)
    assert scene.host.lesson.ending in hand.words()


def test_a_legal_move_that_is_not_the_step_is_turned_down_and_the_step_can_be_shown(hand):
    hand.router.learn("basics")
    scene = hand.scene
    hand.key("space", "2", "enter")
    assert len(scene.match.log) == 1
    assert "Not that move, in this lesson. Pick the rounded corner" in hand.words()
    hand.key("q", "enter")
    assert dict(scene.state.page.board) == {(0, 0): "╭"}


def test_a_newcomer_gets_the_first_lesson_first_and_can_skip_both(hand):
    hand.router.set_up("yarn")
    KeysPerson(hand).choose("Teach me")
    assert hand.scene.menus.heading.title == "The dice"
    hand.click("Skip to A Celtic Yarn")
    assert hand.scene.menus.heading.title == "A Celtic Yarn"
    hand.key("f3")
    assert isinstance(hand.scene, Setup)
