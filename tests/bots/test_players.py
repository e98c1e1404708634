import os
import pickle
import subprocess
import sys
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

import pytest

from knotdice.bots import players, questions, simulate
from knotdice.bots.evaluator import Evaluator
from knotdice.bots.players import BOTS, make_bot
from knotdice.bots.questions import SeatView
from knotdice.core.errors import SetupError
from knotdice.engine.chance import seeded
from knotdice.engine.match import Match
from knotdice.engine.moves import NextRound, Pass, Place
from knotdice.games.illumination.bot import MOST_PAGES
from knotdice.games.illumination.campaign import Close
from knotdice.games.illumination.rules import Discard
from knotdice.games.races.rivals import Rival
from knotdice.games.registry import GAMES, spec_of
from knotdice.games.snakes.rules import RollAgain, Status
from tests.bots.positions import SET_UPS, advanced, choice, choose, new_match, open_choice, turns
from tests.helpers import board, dice, page
from tests.people import begin

ROOT = Path(__file__).parents[2]


def printed(code, hash_seed="0"):
    environment = {**os.environ, "PYTHONHASHSEED": hash_seed, "PYTHONUTF8": "1"}
    command = [sys.executable, "-c", code]
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, check=True).stdout


@pytest.mark.parametrize("games", [3, pytest.param(20, marks=pytest.mark.slow)])
@pytest.mark.slow
def test_the_kinds_run_from_weakest_to_strongest(games):
    """A solo Book has no rival and no ceiling, so its score ranks a player by itself."""

    def points(kind):
        matches = (advanced(new_match("book", 1, seed=seed), kind, 2000) for seed in range(games))
        return sum(match.outcome.scores[0] for match in matches)

    totals = [points(kind) for kind in BOTS]
    assert all(weaker < stronger for weaker, stronger in pairwise(totals)), totals


def test_an_unknown_kind_is_refused_with_the_known_ones():
    with pytest.raises(SetupError, match="easy, medium or hard"):
        make_bot("brutal", Evaluator, 1, 0)


@pytest.mark.parametrize("set_up", SET_UPS, ids=str)
def test_easy_plays_every_game_to_its_end_without_conceding(set_up):
    game, played = turns(set_up, moves=1000)
    assert len(played) < 1000
    assert not any(move in game.concessions(state, seat) for state, seat, move in played)


@pytest.mark.parametrize("set_up", SET_UPS, ids=str)
@pytest.mark.slow
def test_a_choice_survives_pickling(set_up):
    match = open_choice(set_up)
    seat = min(match.game.active(match.state))
    for kind in BOTS:
        question = partial(spec_of(match).strategy.choose, kind, SeatView.of(match, seat))
        assert pickle.loads(pickle.dumps(question))() == question()
        assert question() in match.game.moves(match.state, seat)


def test_no_bot_is_given_anything_that_tells_the_rolls_to_come(hand, monkeypatch):
    """Every seed that reaches a bot is tried on the dice, by itself and with the offsets near it."""
    given = []
    make_bot, make_rival = players.make_bot, Rival.__init__

    def noting_bot(kind, evaluator, seed, seat):
        given.append(seed)
        return make_bot(kind, evaluator, seed, seat)

    def noting_rival(rival, kind, seed, *more):
        given.append(seed)
        make_rival(rival, kind, seed, *more)

    monkeypatch.setattr(questions, "make_bot", noting_bot)
    monkeypatch.setattr(simulate, "make_bot", noting_bot)
    monkeypatch.setattr(Rival, "__init__", noting_rival)
    seed = 123_456_789

    def rolls(guess):
        return [seeded(guess)(counter, 24) for counter in range(6)]

    def is_given_away(play):
        given.clear()
        play()
        assert given
        return any(rolls(each - offset) == rolls(seed) for each in given for offset in range(-50, 50))

    def at_the_table(game_id, kinds, *keys):
        begin(hand, game_id, kinds, seed=seed)
        hand.key(*keys)
        hand.wait(6)

    assert is_given_away(lambda: given.append(seed + 3))
    for game_id in ("kells", "fast"):
        match = GAMES[game_id].new_match(["easy", "easy"], seed)
        assert not is_given_away(partial(GAMES[game_id].play_out, match, 9))
        assert not is_given_away(partial(at_the_table, game_id, ["easy", "easy"]))
    assert not is_given_away(partial(at_the_table, "kells", ["human"], "q"))


@pytest.mark.parametrize("game_id", ["kells", "yarn", "distance"])
def test_a_bots_moves_are_the_same_until_the_rolls_differ(game_id):
    """Two matches share a seed and their first rolls. A bot that could see further would part sooner."""
    spec = GAMES[game_id]
    first = spec.new_match(["medium"] * 2, 1)
    spec.play_out(first, 16)
    last_roll = max(at for at, event in enumerate(first.log) if event.draws)
    shared = len(first.setup_draws) + sum(len(event.draws) for event in first.log[:last_roll])

    def other_dice(counter, limit):
        return (seeded(1)(counter, limit) + 5 * (counter >= shared)) % limit

    second = Match(first.game, first.players, 1, other_dice)
    spec.play_out(second, last_roll + 1)
    assert [event.move for event in second.log] == [event.move for event in first.log[: last_roll + 1]]
    assert second.log[-1].draws != first.log[last_roll].draws


@pytest.mark.parametrize("kind", ["random", "easy"])
def test_a_bot_remembers_nothing_between_moves(kind):
    game, played = turns(("kells", 1), kind)
    veteran = make_bot(kind, GAMES["kells"].strategy.evaluator, 1, 0)
    assert all(veteran.choose(game, state, seat) == move for state, seat, move in reversed(played))


def test_the_seed_changes_the_play():
    match = new_match("osbox", 2)
    assert len({choice("easy", match, seed) for seed in range(5)}) > 1


@pytest.mark.slow
def test_choices_do_not_depend_on_string_hashing():
    code = (
        "from tests.bots.positions import *\n"
        "for each in SET_UPS: print(turns(each, moves=12)[1][-1], choice('medium', open_choice(each)))"
    )
    assert printed(code, "1") == printed(code, "2")


def test_importing_the_players_does_not_load_numpy():
    assert printed("import sys, knotdice.games.registry; print('numpy' in sys.modules)").strip() == b"False"


def test_a_secret_choice_in_snakes_does_not_change_the_move():
    game, played = turns(("snakes", 3))
    both_choosing = [state for state, _, _ in played if {0, 1} <= set(state.seats(Status.CHOOSING))]
    both_choosing = [state for state in both_choosing if Pass() in game.moves(state, 0)]
    assert both_choosing
    for state in both_choosing:
        secrets = [game.apply(state, 0, secret, None) for secret in (Pass(), RollAgain())]
        for kind in BOTS:
            assert len({choose(kind, game, game.seen_by(each, 1), 1) for each in secrets}) == 1


def test_random_discards_only_when_it_can_place_nothing():
    match = new_match("book", 1)
    closed_all_round = replace(match.state, page=page(board("╶╴")), has_rolled=True)
    for hand, kind in [("┼┼╵", Place), ("┼┼┼", Discard)]:
        state = replace(closed_all_round, hands=(dice(hand),))
        assert {type(choose("random", match.game, state, seed=seed)) for seed in range(40)} == {kind}


@pytest.mark.parametrize("game", ["book", "abbey"])
@pytest.mark.parametrize("kind", ["easy", "medium", "hard"])
def test_a_book_goes_on_until_its_last_page_and_is_then_closed(game, kind):
    match = new_match(game, 1)
    done = replace(match.state, pool=(), hands=((),), page=page(board("╭╮ ╰╯")))
    for pages, move in [(MOST_PAGES - 1, NextRound()), (MOST_PAGES, Close())]:
        state = replace(done, earlier_pages=(done.page,) * (pages - 1))
        assert choose(kind, match.game, state) == move


def test_the_learned_network_wins_kells_where_random_play_loses():
    def wins(kind):
        matches = (advanced(new_match("kells", 1, seed=seed), kind, 99) for seed in range(5))
        return sum(bool(match.outcome.winners) for match in matches)

    assert wins("medium") >= wins("random") + 2


@pytest.mark.parametrize(
    ("game", "seats", "kind"), [("snakes", 2, "easy"), ("distance", 2, "easy"), ("minarets", 3, "medium")]
)
def test_an_evaluator_outplays_random(game, seats, kind):
    lead = 0
    for seed in range(10):
        match = new_match(game, seats, seed=seed)
        while active := match.game.active(match.state):
            match.play(*choice("random" if min(active) else kind, match))
        lead += match.outcome.scores[0] - match.outcome.scores[1]
    assert lead >= 10
