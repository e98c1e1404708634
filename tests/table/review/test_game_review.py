"""From the findings of a review to its ranking, its totals and its words."""

import pytest

from knotdice.bots.questions import Strategy
from knotdice.bots.review import Contrast, Measure, Mistake, MoveReview, Scale
from knotdice.engine.match import Match, Player
from knotdice.table.review.game_review import GameReview
from tests.bots.trees import WON, Pick, Roll, TreeGame, mine, theirs

CHANCE, EDGE, SCORE = Measure.CHANCE, Measure.EDGE, Measure.SCORE
LEVEL = MoveReview((0, 0), (0, 0))


def review_of(measure, *findings, last=WON):
    """Of five moves, by each seat in turn."""
    match = Match(TreeGame(mine(theirs(mine(theirs(mine(last)))))), [Player("A"), Player("B")], 1)
    while not match.outcome:
        match.play(match.state.seat, Pick(0))
    review = GameReview(match, Strategy(scale=Scale(measure, "", 0.125, list)))
    review.findings += findings
    return review


def test_a_break_is_a_move_that_begins_a_round_and_its_roll_is_no_luck(monkeypatch):
    second_round = theirs(Roll(WON, WON))
    monkeypatch.setattr(TreeGame, "is_between_rounds", lambda game, state: state in (second_round, WON))
    match = Match(TreeGame(mine(theirs(mine(second_round)))), [Player("A"), Player("B")], 1)
    while not match.outcome:
        match.play(match.state.seat, Pick(0))
    review = GameReview(match, Strategy(scale=Scale(SCORE, "", 1, list)))
    assert match.log[3].rolled and (review.breaks, review.has_luck) == ([3], False)
    other = review_of(SCORE)
    assert other.breaks == [] and other.serial != review.serial


def mistake(best, kept, contrast=None, **more):
    return Mistake(Pick(1), best, kept, contrast, **more)


def slips(*mistakes):
    return [LEVEL._replace(mistake=each) for each in mistakes]


def test_the_three_worst_are_marked_once_every_move_has_been_looked_at():
    # They weigh 1/2, 5/8, 3/4, nothing and 3/8.
    mistakes = [
        mistake(1, 0.5),
        mistake(1, 1, loses_win=True),
        mistake(1, 0.25),
        None,
        mistake(1, 1, points=3),
    ]
    review = review_of(SCORE, *slips(*mistakes))
    assert [review.mistake(index) for index in range(-1, 6)] == [None, *mistakes, None]
    assert (review.is_whole, review.ranked) == (False, [])
    review.findings.append(LEVEL)
    assert (review.ranked, review.costliest) == ([2, 1, 0, 4], [2, 1, 0])


@pytest.mark.parametrize(
    ("measure", "unit", "first", "second", "unspoilt"),
    [
        (SCORE, "Points", "−1", "−0.5", "0"),
        (CHANCE, "Chance", "−90%", "−40%", "0%"),
        (EDGE, "", "2 slips", "1 slip", "no slips"),
    ],
)
def test_each_seat_is_charged_with_its_own_mistakes(measure, unit, first, second, unspoilt):
    review = review_of(measure, *slips(mistake(1, 0.3), mistake(1, 0.6), mistake(1, 0.8)))
    assert [str(review.choices_of_seat(seat)) for seat in (0, 1)] == [first, second]
    assert (str(review.totals_are_in), str(review_of(measure).choices_of_seat(0))) == (unit, unspoilt)


@pytest.mark.parametrize(
    ("measure", "slip", "cost"),
    [
        (SCORE, mistake(7, 4.4), "It cost about 2.5 points."),
        (SCORE, mistake(7, 6.6), "It cost about half a point."),
        (SCORE, mistake(7, 7, loses_win=True), "It gave up a sure win."),
        (CHANCE, mistake(1, 1, points=2), "It put 2 points out of reach."),
        (CHANCE, mistake(0.8, 0.3), "The chance of a win fell from 80% to 30%."),
        (EDGE, mistake(1, 0), "A win was all but sure, with a better move."),
        (EDGE, mistake(0, -1), "It made a loss all but sure."),
        (EDGE, mistake(0.9, -0.9, Contrast("blocks", "leaves a gap")), "It leaves a gap."),
        (EDGE, mistake(0.9, -0.9), "It worsened the odds further on."),
    ],
)
def test_the_cost_is_told_in_the_games_own_measure(measure, slip, cost):
    assert str(review_of(measure).cost(slip)) == cost


@pytest.mark.parametrize(
    ("measure", "gain", "reckoning"),
    [
        (SCORE, None, " In all, that is worth about 3 points."),
        (SCORE, 1, " That is 1 point now, and about 3 with what follows."),
        (SCORE, 3, ""),
        (EDGE, None, ""),
    ],
)
def test_a_reason_is_made_to_come_to_the_cost(measure, gain, reckoning):
    why = review_of(measure).why_better(mistake(5, 2.1, Contrast("closes", "opens", gain)))
    assert str(why) == f"It closes; the move played opens.{reckoning}"


@pytest.mark.parametrize(
    ("measure", "why"),
    [
        (CHANCE, "leaves a chance of 90%, against 0%"),
        (EDGE, "comes nearer a win"),
        (SCORE, "gains about 1 point"),
    ],
)
def test_a_better_move_with_no_reason(measure, why):
    assert str(review_of(measure).why_better(mistake(0.9, 0))) == f"Searched a few turns ahead, it {why}."


def test_only_notable_luck_is_remarked_on_and_its_chance_waits_for_the_next_finding():
    findings = [MoveReview((0.5, 0.5), luck) for luck in ((0.2, 0), (0, 0.3))]
    review = review_of(CHANCE, *findings, last=Roll(WON, WON))
    assert [str(review.luck_of_move(index)) for index in range(-1, 3)] == ["", "", "The roll was lucky.", ""]
    assert (review.has_luck, review_of(CHANCE).has_luck) == (True, False)
    assert str(review_of(SCORE, *findings).luck_of_seat(1)) == "+0.5"


def test_the_chance_that_a_roll_left_is_that_of_the_next_position():
    review = review_of(CHANCE, MoveReview((0.5, 0.5), (0.3, 0)), MoveReview((0.8, 0.8), (0, 0)), LEVEL)
    assert str(review.luck_of_move(0)) == "The roll was lucky, and left a chance of 80%."
