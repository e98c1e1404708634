"""The ladder's rivals: how they choose, and that their ratings are those of the games that they played."""

import json
import math
from itertools import pairwise

import make_ladder
import pytest
from benchmarks import ladder as benchmark
from benchmarks.rival_games import play_as_at_the_table
from benchmarks.rival_ratings import FOOT, fitted

from knotdice.engine.kinds import RIVALS
from knotdice.engine.match import HUMAN, Player, named_apart
from knotdice.engine.moves import Pass
from knotdice.engine.pushing import Push, lane
from knotdice.games.coillte.rules import SIZE
from knotdice.games.registry import GAMES
from knotdice.games.snakes.rules import RollAgain
from knotdice.store.history.ladder import TABLE, RivalLadder, ladders
from tests.bots.positions import SET_UPS, choice, open_choice

MEASURED = json.loads(TABLE.read_text(encoding="utf-8"))


def test_every_competitive_game_has_a_ladder_that_rises():
    assert set(ladders()) == {game_id for game_id, spec in GAMES.items() if not spec.info.cooperative}
    for ladder in ladders().values():
        assert all(lower < higher for lower, higher in pairwise(map(ladder.ratings.get, RIVALS)))


@pytest.mark.parametrize("game_id", MEASURED)
def test_the_ratings_are_those_of_the_results(game_id):
    entry = MEASURED[game_id]
    assert make_ladder.rated(game_id, entry["first"], entry["results"]) == entry


@pytest.mark.slow
@pytest.mark.parametrize("game_id", MEASURED)
def test_the_rivals_still_play_as_they_did_when_they_were_rated(game_id):
    """If this fails, run `make_ladder.py --afresh --only` for the game."""
    first = MEASURED[game_id]["first"]
    again = "".join(make_ladder.played(game_id, *RIVALS[:2], first + number) for number in range(8))
    assert MEASURED[game_id]["results"][" ".join(RIVALS[:2])].startswith(again)


@pytest.mark.parametrize("game_id", sorted(MEASURED.keys() - make_ladder.AGAINST_RANDOM.keys()))
def test_neighbours_are_close_wherever_luck_allows(game_id):
    signs = "".join(MEASURED[game_id]["results"][" ".join(pair)] for pair in pairwise(RIVALS))
    assert 0.6 <= signs.count("+") / (len(signs) - signs.count("=")) <= 0.75


def test_the_pilgrim_keeps_its_first_roll_in_snakes_and_the_high_king_does_not():
    choices = set()
    for seed in range(4):
        match = GAMES["snakes"].new_match(["pilgrim", "high-king"], seed)
        GAMES["snakes"].play_out(match)
        choices |= {(event.seat, event.move) for event in match.log if match.game.is_secret(event.move)}
    assert choices == {(0, Pass()), (1, Pass()), (1, RollAgain())}


def test_the_pilgrim_pushes_only_its_own_token_in_tri_na_coillte():
    match = GAMES["coillte"].new_match(["pilgrim"] * 2, 1)
    play_as_at_the_table(GAMES["coillte"], match)
    pushes = [(at, event) for at, event in enumerate(match.log) if isinstance(event.move, Push)]
    assert len(pushes) > 3
    for at, event in pushes:
        assert match.before(at).tokens[event.seat] in lane(SIZE, event.move.side, event.move.line)


def test_many_games_outweigh_what_the_fit_supposes():
    ratings, errors = fitted({(0, 1): (6000, 4000), (1, 2): (9000, 1000)}, 3)
    steps = 400 * math.log10(6 / 4), 400 * math.log10(9)
    assert ratings == pytest.approx([FOOT, FOOT + steps[0], FOOT + sum(steps)], abs=3)
    assert 0 == errors[0] < errors[1] < errors[2] < 20


@pytest.mark.slow
@pytest.mark.parametrize("set_up", SET_UPS, ids=str)
def test_a_rival_makes_a_legal_move_and_always_the_same_one(set_up):
    match = open_choice(set_up)
    for kind in RIVALS[::3] + RIVALS[-1:]:
        seat, move = choice(kind, match)
        assert not match.game.refusal(match.state, seat, move) and choice(kind, match) == (seat, move)


def test_players_are_led_to_an_even_game_and_would_not_be_by_a_rating_that_stood_still(monkeypatch):
    ladder = ladders()["yarn"]
    assert all(0.4 <= share <= 0.6 for share in benchmark.by_strength(ladder, 300))
    monkeypatch.setattr(RivalLadder, "after", lambda self, rating, results: rating)
    assert benchmark.by_strength(ladder, 1)[-1] > 0.9


def test_computer_players_are_named_apart_from_each_other_and_from_people():
    players = [Player.unnamed("bard", 0), Player("the bard", HUMAN), Player.unnamed("bard", 2)]
    assert [each.name for each in named_apart(players)] == ["The Bard II", "the bard", "The Bard III"]
    assert [each.name for each in GAMES["osbox"].new_match(["medium"] * 2, 1).players] == [
        "Medium computer",
        "Medium computer II",
    ]
