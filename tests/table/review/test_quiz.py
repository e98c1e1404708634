"""Find a better move, and each player's best."""

from dataclasses import replace

import pytest

from knotdice.bots.questions import PastMove, SeatView, Strategy
from knotdice.games.registry import GAMES
from knotdice.jobs.runner import JobRunner
from knotdice.table.review.quiz import QuizState
from tests.table.review.sample import sample_match, with_sample
from tests.table.review.test_review import REVIEWED, finished, reviewed


def at_the_worst(hand, home):
    with_sample(home)
    hand.router.review(sample_match())
    return reviewed(hand)


def try_move(hand, move):
    quiz = hand.scene.host.quiz
    with hand.app.director.handling():
        hand.scene.attempt(move)
    if hand.shell.dialogs:
        hand.click("yes")
    assert quiz.state is QuizState.WEIGHING and not hand.scene.live
    hand.until(lambda: quiz.state is not QuizState.WEIGHING, 10**6)
    hand.settle()
    return quiz.state is QuizState.FOUND


def test_a_wrong_try_is_taken_back_and_a_right_one_stays(hand, home):
    host = at_the_worst(hand, home)
    table, index, whole = hand.scene, host.position, list(host.whole.log)
    assert not table.live and not hand.stage.final.ghosts
    hand.click_pixel(400, 300)
    assert table.live and "Find a better move." in hand.words() and not table.help.advises
    assert not try_move(hand, whole[index].move)
    assert "That is the move that was played." in hand.words()
    assert table.live and table.match.log == whole[:index]
    assert try_move(hand, better := host.review.mistake(index).better)
    assert "Well found" in hand.words() and table.match.log[-1].move == better
    hand.key("right")
    assert table.match.log == whole[: index + 1] and host.whole.log == whole
    hand.key("left")
    hand.settle()
    assert table.suggested == better


def test_not_now_gives_the_keys_back_and_keeps_the_answer_hidden(hand, home):
    host = at_the_worst(hand, home)
    index = host.position
    hand.key("y", "tab")
    assert host.position == index and hand.scene.presenter.placing.picked
    hand.key("u")
    hand.settle()
    assert not hand.scene.live and not hand.scene.suggested and "Find a better move." in hand.words()
    hand.key("tab")
    assert host.position == host.review.ranked[1]


@pytest.mark.slow
def test_a_try_is_still_weighed_after_a_visit_to_another_scene(hand, home):
    host = at_the_worst(hand, home)
    table = hand.scene
    hand.key("y")
    table.attempt(host.quiz.mistake.better)
    hand.router.to_menu()
    hand.router.back_to(table)
    hand.until(lambda: host.quiz.state is QuizState.FOUND)
    hand.key("enter")
    assert hand.scene.host.is_real_game and hand.scene.match.log[-1].move == host.quiz.mistake.better


@pytest.mark.slow
def test_a_fault_in_weighing_a_try_is_reported_and_the_question_stands(hand, home, monkeypatch):
    host = at_the_worst(hand, home)
    monkeypatch.setattr(Strategy, "mistake_in", lambda *_: 1 / 0)
    hand.key("y")
    assert not try_move(hand, host.quiz.mistake.better)
    assert "could not weigh that move" in hand.words() and hand.scene.live


def test_each_best_move_is_named_and_shown_and_whoever_made_none_is_told(hand, home):
    host = at_the_worst(hand, home)
    assert host.review.best_moves == {0: 8, 2: 9}
    assert "Best moves" in hand.words() and "No move by Seán stood out." in hand.words()
    for control, index in (("best 0", 8), ("star 2", 9)):
        hand.click(control)
        hand.settle()
        assert hand.scene.suggested == host.whole.log[index].move
        assert "This was their best move." in hand.words()


@pytest.mark.slow
def test_a_try_is_weighed_in_the_second_process(launch, home):
    hand = launch(jobs=JobRunner())
    with_sample(home)
    hand.router.review(sample_match())
    host = hand.scene.host
    hand.until(lambda: host.position, 10**6)
    hand.key("y")
    assert try_move(hand, host.quiz.mistake.better) and hand.app.jobs.worker


@pytest.mark.slow
@pytest.mark.parametrize("game", REVIEWED)
def test_a_try_is_accepted_just_when_the_review_would_not_have_marked_it(hand, game):
    match, strategy = finished(game, seed=2), GAMES[game].strategy
    hand.router.review(match)
    host = reviewed(hand)
    index = host.position
    seat, before = match.log[index].seat, match.until(index)
    hint, legal = strategy.hint(SeatView.of(before, seat)).move, match.game.moves(before.state, seat)
    verdicts = {}
    for move in dict.fromkeys((hint, match.log[index].move, *legal[:: max(1, len(legal) // 3)])):
        other = match.until(index)
        other.play(seat, move)
        host.seek(index)
        host._begin_quiz()
        verdicts[move] = try_move(hand, move)
        assert verdicts[move] == (strategy.examine(PastMove.of(other, index)).mistake is None)
    assert verdicts[hint] and not verdicts[match.log[index].move]
    for index, finding in enumerate(host.review.findings[:-1]):
        if finding.good:
            event, state = match.log[index], match.until(index).state
            assert not finding.mistake and not event.rolled and finding.good.gain >= host.review.scale.least
            assert len(match.game.moves(state, event.seat)) > 2 and finding.good.plain != event.move


@pytest.mark.slow
def test_a_move_that_is_not_the_computers_is_accepted_if_it_is_as_good(hand):
    """In Osbox a sharp corner plays just as a rounded one does."""
    match = finished("osbox", seed=2)
    hand.router.review(match)
    host = reviewed(hand)
    twins = dict(zip("╰╭╮╯└┌┐┘", "└┌┐┘╰╭╮╯", strict=True))
    index, mistake = next(each for each in host.review.mistakes.items() if each[1].better.glyph in twins)
    host.seek(index)
    hand.key("y")
    assert try_move(hand, replace(mistake.better, glyph=twins[mistake.better.glyph]))
    assert "as good as the computer's move" in hand.words()
