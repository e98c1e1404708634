"""What a review finds of one move, in positions that are small enough to work out by hand."""

import pytest

from knotdice.bots.questions import PastMove, SeatView, Strategy
from knotdice.bots.review import Measure, MoveFact, MoveReviewer, Scale, contrast
from knotdice.core.board import Board
from knotdice.core.cube import showing
from knotdice.engine.match import Match, Player
from knotdice.engine.moves import Place
from knotdice.games.registry import GAMES
from tests.bots.trees import LOST, WON, End, LeadEvaluator, Pick, Roll, TreeGame, mine, theirs
from tests.helpers import ScriptedMatch, dice, grid, page, plait

BY_LEAD = Strategy(LeadEvaluator, scale=Scale(Measure.LEAD, "", 2, lambda game, state, seat, move: []))


def lead(points):
    return End((0,) if points > 0 else (1,), points)


def tree_match(tree, *choices, face="┼"):
    match = Match(TreeGame(tree), [Player("A"), Player("B")], 1, lambda count, below: showing(face))
    for choice in choices:
        match.play(match.state.seat, Pick(choice))
    return match


def examined(tree, choice, **how):
    return BY_LEAD.examine(PastMove.of(tree_match(tree, choice, **how), 0))


def test_a_mistake_costs_what_the_best_move_would_have_added():
    tree = mine(lead(3), theirs(lead(9), lead(5)), lead(4))
    prospects, luck, mistake, _ = examined(tree, 0)
    assert (prospects, luck) == ((5, -5), (0, 0))
    assert (mistake.better, mistake.best, mistake.kept, mistake.cost) == (Pick(1), 5, 3, 2)
    assert [examined(tree, choice).mistake for choice in (1, 2)] == [None, None]


def test_a_sure_win_that_is_let_go_is_a_mistake_though_it_costs_no_points():
    mistake = examined(mine(theirs(lead(1), lead(2)), theirs(lead(1), lead(0))), 1).mistake
    assert (mistake.better, mistake.cost, mistake.loses_win) == (Pick(0), 0, True)


@pytest.mark.parametrize(
    "tree",
    [mine(lead(0), lead(-1)), mine(Roll(lead(1), lead(1)), lead(0)), mine(lead(1), Roll(lead(0), lead(0)))],
    ids=["lost anyway", "the better rolls", "the played rolls"],
)
def test_no_win_is_said_to_be_let_go_unless_that_is_proved(tree):
    assert examined(tree, 1).mistake is None


def test_one_die_is_its_rollers_luck_and_several_are_everyones():
    assert examined(mine(Roll(lead(7), lead(1))), 0).luck == (5, 0)
    assert examined(theirs(Roll(lead(7), lead(1))), 0, face="─").luck == (0, 1)
    first, second = examined(mine(Roll(lead(7), lead(1), dice=2)), 0).luck
    assert first == -second == pytest.approx(5, abs=1)


def test_only_a_finished_game_of_two_moves_or_more_can_be_reviewed():
    tree = mine(WON, theirs(LOST, mine(WON)))
    matches = [tree_match(tree, *choices) for choices in ([0], [1, 0], [1, 1])]
    assert list(map(BY_LEAD.can_review, matches)) == [False, True, False]
    assert not Strategy().can_review(matches[1])


@pytest.mark.parametrize(
    ("tree", "move", "why"),
    [(mine(lead(1)), 0, "It is the only move."), (mine(lead(1), lead(2)), 1, "No other move looked better.")],
)
def test_a_hint_in_a_game_with_no_reasons_of_its_own(tree, move, why):
    hint = BY_LEAD.hint(SeatView.of(tree_match(tree), 0))
    assert (hint.move, str(hint.why), hint.is_lost) == (Pick(move), why, False)


def by_model(table, better):
    strategy = GAMES[table.game.info.id].strategy
    reviewer = MoveReviewer(strategy.evaluator, strategy.scale, table.game, table.first_state, 0)
    found = reviewer.by_model(table.log[0], lambda: [better])
    return reviewer.explained(table.log[0], found)


def test_throwing_away_the_die_that_wins_costs_the_whole_chance():
    knot = Board((cell, glyph) for cell, glyph in plait(4, 4).items() if cell != (1, 1))
    table = ScriptedMatch("kells", 1).arrange(
        page=page(knot), pool=(), hands=(dice("┼"),), box=dice("──", 50)
    )
    found = by_model(table.do("discard 100"), better := Place(100, (1, 1), "┼"))
    assert found.mistake.better == better
    assert (*found.prospects, found.mistake.best, found.mistake.kept) == pytest.approx((1, 1, 0), abs=0.01)


def test_a_win_with_a_smaller_knot_costs_the_points_and_no_chance():
    # Round the corner makes 18 dice, 5 long. The end-cap at once makes 17.
    knot = Board({**plait(4, 4), (3, 0): "┬"})
    table = ScriptedMatch("kells", 1).arrange(page=page(knot), pool=(), hands=(dice("╮╵"),))
    mistake = by_model(table.do("place 101 4,0 ╴"), Place(100, (4, 0), "╮")).mistake
    assert (mistake.cost, mistake.points) == (0, 1)
    assert list(map(str, mistake.contrast[:2])) == ["keeps a score of 13 in reach", "leaves 12 at most"]


@pytest.mark.parametrize(
    ("better", "played", "points"),
    [
        (lead(13), lead(12), 1),
        (lead(13), lead(1), 12),
        (lead(12), lead(12), None),
        (lead(11), lead(12), None),
        (lead(13), lead(0), None),  # That is a loss, which is told as a chance.
        (Roll(lead(13), lead(13)), lead(12), None),
        (lead(13), Roll(lead(12), lead(12)), None),
    ],
)
def test_points_are_wasted_only_by_a_sure_move_that_keeps_some_and_fewer(better, played, points):
    match = tree_match(mine(better, played), 1)

    def waste(scale):
        reviewer = MoveReviewer(LeadEvaluator, scale, match.game, match.first_state, 0)
        return reviewer._waste(match.log[0], Pick(0), 0.5)

    mistake = waste(BY_LEAD.scale._replace(in_reach=lambda game, state: state.lead))
    assert (mistake and (*mistake[:3], mistake.points)) == (points and (Pick(0), 0.5, 0.5, points))
    assert waste(BY_LEAD.scale) is None


def test_a_win_in_hand_is_the_rivals_loss():
    table = ScriptedMatch("yarn", 2).arrange(grid=grid("│││ ─╮╵ │││"), hands=dice("──"))
    move = table.moves()[0]
    assert by_model(table.do(move, rolls="─"), move).prospects == pytest.approx((1, -1), abs=0.01)


def test_scores_are_added_up_before_one_move_is_said_to_beat_another():
    def scoring(own, given):
        return [
            MoveFact("own", own, f"scores {own}", True),
            MoveFact("given", -given, f"gives {given}", True),
        ]

    better, played, gain, *_ = contrast(scoring(5, 3), scoring(2, 1))
    assert (str(better), str(played), gain) == ("scores 5 and gives 3", "scores 2 and gives 1", 1)
    assert contrast(scoring(1, 0), scoring(0, 0))[:3] == ("scores 1", "scores 0", 1)
    assert contrast(scoring(5, 4), scoring(2, 1)) is None
    assert contrast([MoveFact("ends", 1, "one")], [MoveFact("ends", 1, "other")]) is None
    assert contrast([MoveFact("ends", 1, "sure")], [MoveFact("ends", None, "rolls")])[:2] == ("sure", "rolls")
