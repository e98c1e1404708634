"""The ladder's rivals: how they choose, and that their ratings are those of the games that they played."""

import json
import math
from itertools import pairwise

import make_ladder
import pytest
from benchmarks import ladder as benchmark
from benchmarks.rival_ratings import FOOT, fitted

from knotdice.engine.kinds import RIVALS
from knotdice.engine.match import HUMAN, Player, named_apart
from knotdice.games.registry import GAMES
from knotdice.store.history.ladder import TABLE, RivalLadder, ladders
from tests.bots.positions import SET_UPS, choice, open_choice

MEASURED = json.loads(TABLE.read_text(encoding="utf-8"))


def test_every_competitive_game_has_a_ladder_that_rises():
    assert set(ladders()) == {game_id for game_id, spec in GAMES.items() if not spec.info.cooperative}
    for ladder in ladders().values():
        assert all(lower < higher for lower, higher in pairwise(map(ladder.ratings.get, RIVALS)))


@pytest.mark.parametrize("game_id", MEASURED)
def test_the_ratings_are_those_of_the_results(game_id):
    assert make_ladder.rated(game_id, MEASURED[game_id]["results"]) == MEASURED[game_id]


@pytest.mark.slow
@pytest.mark.parametrize("game_id", MEASURED)
def test_the_rivals_still_play_as_they_did_when_they_were_rated(game_id):
    """If this fails, run `make_ladder.py --afresh --only` for the game."""
    again = "".join(make_ladder.played(game_id, *RIVALS[:2], number) for number in range(8))
    assert MEASURED[game_id]["results"][" ".join(RIVALS[:2])].startswith(again)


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
