"""A good roll counts as good luck and a bad one as bad, in the review's numbers and in its words."""

import pytest

from knotdice.bots.review import MoveReviewer
from knotdice.core.board import Board
from knotdice.games.registry import GAMES
from knotdice.table.review.game_review import GameReview
from tests.helpers import ScriptedMatch, dice, grid, page, plait


def last_roll_of_kells(face):
    """One die is left, and the hole in the knot takes only a crossing: one chance in six."""
    knot = Board((cell, glyph) for cell, glyph in plait(4, 4).items() if cell != (1, 1))
    table = ScriptedMatch("kells", 1)
    table.arrange(page=page(knot), pool=(), hands=(dice("─"),), box=dice("──", 50))
    return table.do("reroll 100", rolls=face)


def review_of(table):
    review = GameReview(table, GAMES[table.game.info.id].strategy)
    while not review.is_whole:
        review.findings += review.next_question()()
    return review


@pytest.mark.parametrize(("face", "luck"), [("┼", 5 / 6), ("╵", -1 / 6)])
def test_luck_is_what_the_roll_left_less_what_it_promised(face, luck):
    table, strategy = last_roll_of_kells(face), GAMES["kells"].strategy
    (roll,) = table.log
    reviewer = MoveReviewer(strategy.evaluator, strategy.scale, table.game, table.first_state, 0)
    assert reviewer.by_model(roll, lambda: [roll.move]).luck == pytest.approx((luck,), abs=0.01)
    assert reviewer.by_search(roll, roll.move).luck == pytest.approx((luck,), abs=0.01)


@pytest.mark.parametrize(
    ("face", "of_the_move", "of_the_game"),
    [
        ("┼", "The roll was lucky, and left a chance of 100%.", "+83%"),
        ("╵", "The roll was unlucky, and left a chance of 0%.", "−17%"),
    ],
)
def test_luck_is_worded_as_a_chance(face, of_the_move, of_the_game):
    review = review_of(last_roll_of_kells(face))
    assert (str(review.luck_of_move(0)), str(review.luck_of_seat(0))) == (of_the_move, of_the_game)


@pytest.mark.parametrize(
    ("face", "of_the_move", "of_the_game"),
    [("─", "The roll was lucky.", "good"), ("╵", "The roll was unlucky.", "bad")],
)
def test_luck_is_worded_where_it_has_no_number(face, of_the_move, of_the_game):
    # A chain wins at once, from the west. An end-cap cannot.
    table = ScriptedMatch("yarn", 2).arrange(grid=grid("│││ ─╮╵ │││"), hands=dice("╵─"))
    review = review_of(table.do("roll", rolls=face))
    assert (str(review.luck_of_move(0)), str(review.luck_of_seat(0))) == (of_the_move, of_the_game)
    assert str(review.luck_of_seat(1)) == "even"
