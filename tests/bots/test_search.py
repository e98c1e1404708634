from dataclasses import dataclass, replace
from enum import Enum, auto

import pytest

from knotdice.bots.evaluator import Evaluator
from knotdice.bots.luck import CORNERS_ALIKE, EVERY_FACE, futures, played
from knotdice.bots.players import make_bot
from knotdice.bots.questions import SeatView, Strategy
from knotdice.bots.search import Expectimax
from knotdice.bots.values import WIN
from knotdice.core.cube import Die
from knotdice.core.faces import OPEN_SIDES
from knotdice.core.messages import msg
from knotdice.engine.chance import Draws, seeded
from knotdice.engine.game import Game, GameInfo, Outcome
from knotdice.engine.moves import Move, Roll
from knotdice.engine.pushing import Push
from knotdice.games.yarn.bot import YarnEvaluator
from tests.bots.positions import choose, new_match, turns
from tests.helpers import grid


@dataclass(frozen=True, slots=True)
class Take(Move):
    verb = "take"
    count: int


class Reason(Enum):
    HEAP_GONE = auto()


class Heap(Game):
    """Take one or two stones, or as many as a rolled die has open sides. Whoever takes the last wins."""

    info = GameInfo("heap", "Heap", (2,))
    move_kinds = (Take, Roll)

    def start(self, chance):
        return (9, 0)

    def outcome(self, state):
        return None if state[0] > 0 else Outcome((0, 0), (1 - state[1],), Reason.HEAP_GONE)

    def explain(self, state, outcome):
        return "The heap is gone."

    def apply(self, state, seat, move, chance):
        taken = move.count if isinstance(move, Take) else len(OPEN_SIDES[chance.roll(Die(0, 0)).top])
        return (state[0] - taken, 1 - seat)

    def dice(self, state):
        return ()

    def _to_act(self, state):
        return (state[1],)

    def _moves(self, state, seat):
        return [Take(1), Take(2), Roll()]

    def _refusal(self, state, seat, move):
        return None


class BlindEvaluator(Evaluator):
    def estimate(self, state):
        return 0


def luck():
    return Draws(seeded(1), 0)


def exact(game, state, move):
    """Plain expectimax to the end of the game, for the mover."""

    def value(after):
        return (
            WIN
            if game.outcome(after)
            else -max(exact(game, after, each) for each in game.moves(after, after[1]))
        )

    ways = [way for way, _ in EVERY_FACE] if move == Roll() else [0]
    return sum(value(played(game, state, state[1], move, way)) for way in ways) / len(ways)


def test_a_game_with_no_judge_gets_players_and_hints():
    game = Heap(2)
    for kind in ("easy", "medium", "hard"):
        assert all(make_bot(kind, Evaluator, seed, 0).choose(game, (2, 0), 0) == Take(2) for seed in range(5))
    assert Strategy().hint(SeatView(game, (2, 0), 0, 1))[:3] == (
        Take(2),
        msg("No other move looked better."),
        False,
    )


@pytest.mark.parametrize("stones", range(1, 8))
def test_the_pruned_search_agrees_with_plain_expectimax(stones):
    game, state = Heap(2), (stones, 0)
    moves = game.moves(state, 0)
    found = Expectimax(BlindEvaluator(game, 0, luck()), luck()).best(state, moves, stones, 10**6)
    assert exact(game, state, found) == pytest.approx(max(exact(game, state, move) for move in moves))


def test_one_roll_is_weighed_exactly():
    for rolls in (EVERY_FACE, CORNERS_ALIKE):
        results = futures(Heap(2), (9, 0), 0, Roll(), rolls, luck())
        assert sorted(9 - after[0] for after, weight in results for _ in range(weight)) == [1, 2, 2, 2, 3, 4]


def test_the_search_stops_when_its_work_is_spent():
    match = new_match("yarn", 2)
    search = Expectimax(YarnEvaluator(match.game, 0, luck()), luck())
    search.best(match.state, match.game.moves(match.state, 0), 9, 500)
    assert 500 < search.work <= 500 + len(EVERY_FACE)


def test_hard_closes_a_knot_in_osbox():
    match = new_match("osbox", 2)
    state = replace(match.state, grid=grid("╮... ╰╯.. .... ...."))
    move = choose("hard", match.game, state)
    assert played(match.game, state, 0, move).scores == (4, 0)


@pytest.mark.parametrize("game_id", ["yarn", "coillte"])
def test_hard_takes_a_win_that_easy_can_overlook(game_id):
    overlooked = 0
    for seed in range(4):
        game, history = turns((game_id, 2), seed=seed, moves=1000)
        state, seat, _ = [turn for turn in history if isinstance(turn[2], Push)][-1]
        for kind, bot_seed in [("hard", 0), *(("easy", each) for each in range(4))]:
            after = state
            while not after.ended and after.turn == seat:
                after = played(game, after, seat, choose(kind, game, after, seat, bot_seed))
            assert after.ended or kind == "easy"
            overlooked += not after.ended
    assert overlooked
