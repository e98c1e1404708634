import os
import pickle
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest

from knotdice.bots.judges.desk import MOST_PAGES
from knotdice.bots.players import BOTS, make_bot
from knotdice.core.errors import SetupError
from knotdice.match.chance import seeded
from knotdice.rules.book import Close
from knotdice.rules.illumination import Discard
from knotdice.rules.moves import NextRound, Pass, Place
from knotdice.rules.snakes import RollAgain, Status
from tests.bots.positions import SET_UPS, advanced, choice, new_match, open_choice, turns
from tests.rules.helpers import board, dice, page

ROOT = Path(__file__).parents[2]


def printed(code, hash_seed="0"):
    environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
    command = [sys.executable, "-c", code]
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, check=True).stdout


@pytest.mark.parametrize("games", [3, pytest.param(20, marks=pytest.mark.slow)])
def test_the_kinds_run_from_weakest_to_strongest(games):
    """A solo Book has no rival and no ceiling, so its score ranks a player by itself."""

    def points(kind):
        matches = (advanced(new_match("book", 1, seed=seed), kind, 2000) for seed in range(games))
        return sum(match.outcome.scores[0] for match in matches)

    totals = [points(kind) for kind in BOTS]
    assert all(weaker < stronger for weaker, stronger in pairwise(totals)), totals


def test_an_unknown_kind_is_refused_with_the_known_ones():
    with pytest.raises(SetupError, match="random, easy, medium or hard"):
        make_bot("brutal", 1, 0)


@pytest.mark.parametrize("set_up", SET_UPS, ids=str)
def test_easy_plays_every_game_to_its_end_without_conceding(set_up):
    game, played = turns(set_up, moves=1000)
    assert len(played) < 1000
    assert not any(move in game.concessions(state, seat) for state, seat, move in played)


@pytest.mark.parametrize("set_up", SET_UPS, ids=str)
def test_a_choice_survives_pickling_and_ignores_the_rolls_to_come(set_up):
    match = open_choice(set_up)
    other = open_choice(set_up)
    other.source = seeded("other dice")
    other.game, other.first_state = pickle.loads(pickle.dumps((match.game, match.state)))
    other.log.clear()
    for kind in BOTS:
        seat, move = choice(kind, match)
        assert move in match.game.moves(match.state, seat)
        assert choice(kind, other) == (seat, move)


@pytest.mark.parametrize("kind", ["random", "easy"])
def test_a_bot_remembers_nothing_between_moves(kind):
    game, played = turns(("kells", 1), kind)
    veteran = make_bot(kind, 1, 0)
    assert all(veteran.choose(game, state, seat) == move for state, seat, move in reversed(played))


def test_the_seed_changes_the_play():
    match = new_match("osbox", 2)
    assert len({choice("easy", match, seed) for seed in range(5)}) > 1


def test_choices_do_not_depend_on_string_hashing():
    code = (
        "from tests.bots.positions import *\n"
        "for each in SET_UPS: print(turns(each, moves=12)[1][-1], choice('medium', open_choice(each)))"
    )
    assert printed(code, "1") == printed(code, "2")


def test_importing_the_players_does_not_load_numpy():
    assert printed("import sys, knotdice.bots.hints; print('numpy' in sys.modules)").strip() == b"False"


def test_a_secret_choice_in_snakes_does_not_change_the_move():
    game, played = turns(("snakes", 3))
    both_choosing = [state for state, _, _ in played if {0, 1} <= set(state.seats(Status.CHOOSING))]
    both_choosing = [state for state in both_choosing if Pass() in game.moves(state, 0)]
    assert both_choosing
    for state in both_choosing:
        secrets = [game.apply(state, 0, secret, None) for secret in (Pass(), RollAgain())]
        for kind in BOTS:
            assert len({make_bot(kind, 1, 1).choose(game, game.seen_by(each, 1), 1) for each in secrets}) == 1


def test_random_discards_only_when_it_can_place_nothing():
    match = new_match("book", 1)
    closed_all_round = replace(match.state, page=page(board("╶╴")), has_rolled=True)
    for hand, kind in [("┼┼╵", Place), ("┼┼┼", Discard)]:
        state = replace(closed_all_round, hands=(dice(hand),))
        assert {type(make_bot("random", seed, 0).choose(match.game, state, 0)) for seed in range(40)} == {
            kind
        }


@pytest.mark.parametrize("game", ["book", "abbey"])
@pytest.mark.parametrize("kind", ["easy", "medium", "hard"])
def test_a_book_goes_on_until_its_last_page_and_is_then_closed(game, kind):
    match = new_match(game, 1)
    done = replace(match.state, pool=(), hands=((),), page=page(board("╭╮ ╰╯")))
    for pages, move in [(MOST_PAGES - 1, NextRound()), (MOST_PAGES, Close())]:
        state = replace(done, earlier_pages=(done.page,) * (pages - 1))
        assert make_bot(kind, 1, 0).choose(match.game, state, 0) == move


def test_the_learned_table_wins_kells_where_random_play_loses():
    def wins(kind):
        matches = (advanced(new_match("kells", 1, seed=seed), kind, 99) for seed in range(5))
        return sum(bool(match.outcome.winners) for match in matches)

    assert wins("medium") >= wins("random") + 2


@pytest.mark.parametrize(
    ("game", "players", "kind"), [("snakes", 2, "easy"), ("distance", 2, "easy"), ("minarets", 3, "medium")]
)
def test_a_judge_outplays_random(game, players, kind):
    lead = 0
    for seed in range(6):
        match = new_match(game, players, seed=seed)
        while active := match.game.active(match.state):
            match.play(*choice("random" if min(active) else kind, match))
        lead += match.outcome.scores[0] - match.outcome.scores[1]
    assert lead >= 6
