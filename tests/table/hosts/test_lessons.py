import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.core.strands import EndKind
from knotdice.engine.moves import Place
from knotdice.games.races.race import RacePhase
from knotdice.games.registry import GAMES, find_lesson
from knotdice.screens.setup import Setup
from knotdice.stage.layout import Shape
from knotdice.table.lesson import BASICS, STRANDS
from knotdice.table.surface import FLAT
from tests.people import KeysPerson, MousePerson

WITH_TRIALS = [STRANDS, "yarn", "osbox", "distance"]
RACE_KEYS = {"fast": "f d f s f f e e f r . f e f", "fast-too": "f f f f f f f f f"}


@pytest.mark.parametrize(
    "lesson_id", [BASICS, *(game for game, spec in GAMES.items() if not spec.info.timed)]
)
@pytest.mark.slow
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
        assert str(step.text) in hand.words()
        if not scene.live:
            hand.click("Next")
            continue
        person.make(step.moves(scene.match, 0)[0])
    hand.until(lambda: teacher.is_over and not scene.awaits_stage)
    assert str(teacher.lesson.ending) in hand.words()
    if lesson_id in ("kells", "yarn", "coillte"):
        assert scene.match.outcome.winners == (0,)
    if teacher.lesson.exercises:
        hand.click("Now try unaided")
        solve_the_trials(hand, person)
    assert hand.shell.settings.lessons_done == [lesson_id]
    assert not (home / "games").exists()


def make(hand, person, move):
    hand.settle()
    if move.verb == "answer":
        hand.click_at(FLAT.at(*move.cell, 0.5))
    else:
        person.make(move)
    hand.until(lambda: not hand.scene.awaits_stage)


def solve_the_trials(hand, person):
    exercises = hand.scene.host.lesson.exercises
    for exercise in exercises:
        assert str(exercise.task) in hand.words() and not hand.shell.settings.lessons_done
        for move in exercise.way_on(hand.scene.match):
            make(hand, person, move)
        assert hand.scene.host.feedback.is_solved and str(hand.scene.host.feedback.text) in hand.words()
        if exercise is not exercises[-1]:
            hand.click("Next")


def attempts(exercise, match):
    """Every way to finish a trial, and its verdict."""
    for move in match.game.moves(match.state, 0):
        after = match.until(len(match.log))
        after.play(0, move)
        if verdict := exercise.check(after):
            yield after, verdict
        else:
            yield from attempts(exercise, after)


def trial_of(lesson_id, number):
    rules, _, lesson = find_lesson(lesson_id)
    return lesson.exercises[number], lesson.first_match(rules, lesson_id, number)


def solved(lesson_id, number):
    return next(after for after, verdict in attempts(*trial_of(lesson_id, number)) if verdict.is_solved)


def crosses(hand):
    return [mark.at for mark in hand.scene.layout().marks if mark.shape is Shape.CROSS]


def test_the_lesson_on_strands_is_played_through(launch):
    hand = launch((960, 600))
    hand.router.learn(STRANDS)
    assert len({light.colour for light in hand.scene.layout().lights}) == 2
    solve_the_trials(hand, MousePerson(hand))
    assert hand.shell.settings.lessons_done == [STRANDS]
    state = hand.scene.state
    (gold,), (blue,) = state.strands(state.gold), state.strands(state.blue)
    assert gold.is_loop and gold.cells == blue.cells
    assert [end.ending for end in blue.ends] == [EndKind.LEAVES] * 2


@pytest.mark.parametrize("lesson_id", WITH_TRIALS)
def test_a_trial_can_be_solved_but_seldom_by_luck(lesson_id):
    for number in range(len(find_lesson(lesson_id).lesson.exercises)):
        exercise, match = trial_of(lesson_id, number)
        verdicts = [verdict for _, verdict in attempts(exercise, match)]
        assert 0 < sum(each.is_solved for each in verdicts) <= len(verdicts) / 3
        assert all(str(each.text).endswith(".") and "None" not in str(each.text) for each in verdicts)
        numbers = [die.number for die in match.game.dice(match.state)]
        assert len(set(numbers)) == len(numbers) and (lesson_id == STRANDS or len(numbers) == 18)


def test_what_the_trials_say_of_themselves_is_true():
    misses = [
        verdict
        for _, verdict in attempts(*trial_of("yarn", 1))
        if str(verdict.text).endswith("is underneath.")
    ]
    assert 5 in {len(each.strand.cells) for each in misses if "short" not in str(each.text)}
    assert any("one line" in str(verdict.text) for _, verdict in attempts(*trial_of("osbox", 0)))
    assert any("scored 3" in str(verdict.text) for _, verdict in attempts(*trial_of("osbox", 2)))
    assert [solved("osbox", number).state.scores[0] for number in range(3)] == [5, 4, 6]
    assert [solved("distance", number).state.scores[0] for number in range(3)] == [6, 5, 7]
    bounce = solved("distance", 2)
    assert len(bounce.game.travels(bounce.previous_state)[bounce.log[-1].move]) == 2


def test_distances_lesson_raises_the_score_each_turn_and_has_a_clash_and_a_bounce():
    rules, _, lesson = find_lesson("distance")
    match, turns = lesson.first_match(rules, "distance"), []
    for step in lesson.steps:
        before = match.state
        match.play(before.turn, move := step.moves(match, before.turn)[-1])
        if before.must_travel and before.turn == 0:
            legs = len(match.game.travels(before)[move])
            turns.append((match.state.scores[0], bool(before.page.board.clashes), legs))
    assert turns == [(2, False, 1), (4, True, 1), (6, True, 2)]


@given(st.sampled_from([BASICS, *(game for game, spec in GAMES.items() if not spec.info.timed)]), st.data())
@settings(max_examples=60, derandomize=True, deadline=None)
def test_no_choice_that_a_step_allows_leaves_a_later_step_impossible(lesson_id, data):
    rules, _, lesson = find_lesson(lesson_id)
    match = lesson.first_match(rules, lesson_id)
    for step in (each for each in lesson.steps if not each.clashing):
        seat = min(match.game.active(match.state))
        moves = step.moves(match, seat)
        assert moves, step
        match.play(seat, data.draw(st.sampled_from(moves)) if seat == 0 else moves[0])


def test_either_die_may_be_discarded_in_the_books_lesson():
    rules, _, lesson = find_lesson("book")
    *opening, discard, place, _ = lesson.steps
    match = lesson.first_match(rules, "book")
    for step in opening:
        match.play(0, step.moves(match, 0)[0])
    for move in discard.moves(match, 0):
        match.play(0, move)
        assert place.moves(match, 0)
        match.undo()


def test_a_trial_in_distance_does_not_foretell_the_score(hand):
    hand.router.learn("distance")
    hand.scene.host.steps_done = len(hand.scene.host.lesson.steps)
    hand.key("space")
    hand.settle()
    hand.key("left")
    assert hand.scene.presenter.placing.aimed and not hand.scene.layout().lights
    hand.scene.host.foretells = True
    assert hand.scene.layout().lights


def test_a_miss_is_played_out_and_explained_and_help_comes_after_two(hand):
    hand.router.learn("yarn")
    hand.scene.host.steps_done = len(hand.scene.host.lesson.steps)
    hand.key("space", "f1", "escape")
    scene, person = hand.scene, KeysPerson(hand)
    first = scene.state
    miss = next(
        after for after, verdict in attempts(scene.host.exercise, scene.match) if not verdict.is_solved
    )
    for _ in range(2):
        assert "Show me" not in [action.label for action in scene.actions()]
        hand.settle()
        person.make(miss.log[0].move)
        assert "Not yet" not in hand.words()
        hand.until(lambda: not scene.awaits_stage)
        assert "The lit strand comes nearest, but" in hand.words() and scene.layout().lights
        hand.key("space")
        assert scene.state == first
    hand.key("q", "enter")
    assert scene.host.feedback.is_solved


@pytest.mark.parametrize("lesson_id", [game for game, spec in GAMES.items() if spec.info.timed])
def test_a_race_lesson_is_played_through(hand, lesson_id):
    hand.router.learn(lesson_id)
    scene = hand.scene
    hand.until(lambda: scene.presenter.race.phase is RacePhase.RACING)
    hand.wait(0.6)
    for key in RACE_KEYS[lesson_id].split():
        hand.wait(0.6) if key == "." else hand.key(key)
    assert scene.host.is_over
    assert scene.state.last_call.correct
    hand.wait(3)
    assert str(scene.host.lesson.ending) in hand.words()


def test_a_wrong_move_is_told_what_is_wrong_and_the_target_stays(hand):
    hand.router.learn("basics")
    scene = hand.scene

    def stars():
        hand.settle()
        return len([mark for mark in scene.layout().marks if mark.shape is Shape.STAR])

    hand.key("space", "2", "enter")
    assert "Not that die: take the one with the star. Click the starred die" in hand.words()
    assert stars() == 2
    hand.key("1", "enter")
    assert "That is the space; now turn it to match the picture." in hand.words()
    assert stars() == 1
    hand.key("d")
    assert "A game allows that, but this step asks for “Place”." in hand.words()
    assert len(scene.match.log) == 1
    hand.key("q", "enter")
    assert dict(scene.state.page.board) == {(0, 0): "╭"}
    hand.key("space")
    scene.attempt(Place(scene.host.step.moves(scene.match, 0)[0].die, (0, 1), "┴"))
    assert "Use the starred space, and turn it to match the picture." in hand.words()


@pytest.mark.parametrize(
    ("lesson_id", "move", "told"),
    [
        ("osbox", "push W 0 ╭", "That is the arrow; now choose the end-cap."),
        ("osbox", "push W 0 ╵", "That is the arrow; now turn it to match the picture."),
        ("osbox", "push E 2 ╴", "Well turned, but not that arrow: use the starred one."),
        ("yarn", "push W 0 ┼", "A game allows that, but this step asks for “Reroll”."),
    ],
)
def test_a_wrong_push_is_told_what_is_wrong(hand, lesson_id, move, told):
    hand.router.learn(lesson_id)
    hand.settle()
    MousePerson(hand).push(next(each for each in hand.scene.moves() if str(each) == move))
    assert told in hand.words() and not hand.scene.match.log


def test_the_first_lesson_shows_a_clash_that_the_rules_refuse(hand):
    hand.router.learn(BASICS)
    scene = hand.scene
    while not scene.host.step.clashing:
        assert not crosses(hand)
        scene.attempt(scene.host.step.moves(scene.match, 0)[0])
    hand.until(lambda: not scene.awaits_stage)
    (ghost,) = scene.layout().ghosts
    assert "closed side" in str(scene.why_not(Place(ghost.number, (0, 1), scene.host.step.clashing)).reason)
    assert crosses(hand)
    hand.key("space")
    assert scene.live and not crosses(hand)


def test_a_newcomer_is_led_through_the_dice_and_strands_once_and_can_skip(hand):
    hand.router.set_up("yarn")
    KeysPerson(hand).choose("Teach me")
    assert str(hand.scene.menus.heading.title) == "The dice"
    hand.click("Skip to Strands")
    assert str(hand.scene.menus.heading.title) == "Strands"
    hand.click("Skip to A Celtic Yarn")
    assert str(hand.scene.menus.heading.title) == "A Celtic Yarn"
    hand.key("f3")
    assert isinstance(hand.scene, Setup)
    hand.router.teach("osbox")
    assert str(hand.scene.menus.heading.title) == "Osbox"
    hand.click("Strands")
    hand.click("Skip to Osbox")
    assert str(hand.scene.menus.heading.title) == "Osbox"


def test_only_the_games_that_turn_on_strands_lead_through_them():
    assert [game for game, spec in GAMES.items() if STRANDS in spec.lesson.needs] == WITH_TRIALS[1:]


def test_a_lesson_offers_no_way_to_resign(hand):
    hand.router.learn("yarn")
    hand.settle()
    assert hand.scene.live
    hand.key("escape")
    assert hand.shell.dialogs and "Resign" not in hand.words()


def test_the_first_lesson_is_close_up_lights_only_joins_and_says_when_the_turn_is_right(hand):
    hand.router.learn("basics")
    scene = hand.scene
    hand.key("space", "1")
    hand.settle()
    assert hand.pixel_of((1, 1, 0))[0] - hand.pixel_of((0, 1, 0))[0] > 100
    matched = []
    for _ in range(4):
        hand.key("r")
        matched.append(("It matches" in hand.words(), scene.aimed.glyph == "╭"))
    assert sorted(matched) == [(False, False)] * 3 + [(True, True)]
    hand.key("q", "enter")
    hand.settle()
    assert sum(mark.width == mark.height < 0.2 for mark in scene.layout().marks) == 2
    hand.wait(3)
    hand.key("1")
    hand.settle()
    lit = [mark.at[::2] for mark in scene.layout().marks if mark.fill == FLAT.opening((0, 0)).fill]
    assert {*lit, scene.aimed.cell} == {(1, 0), (0, 1)}


@pytest.mark.parametrize(("clicks", "game_id"), [(0, "kells"), (1, "snakes"), (3, "fast")])
def test_the_first_lesson_ends_with_a_game_for_those_who_are_there(hand, clicks, game_id):
    hand.router.learn("basics")
    while not hand.scene.host.is_over:
        hand.key(
            *(
                ["space"]
                if hand.scene.host.step.clashing
                else ["q", "space" if hand.scene.state.must_draw else "enter"]
            )
        )
    hand.wait(2)
    hand.key("space")
    for _ in range(clicks):
        hand.click("people next")
    hand.click("set up")
    hand.click("standard")
    assert (hand.scene.info.id, len(hand.scene.seating.people)) == (game_id, 2 + clicks)
