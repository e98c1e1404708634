"""A model repeats a game's rules in numbers, for speed. These hold each to the real rules."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.bots.deep.model import KINDS, UNROLLED
from knotdice.bots.deep_search import DeepSearch
from knotdice.bots.luck import CORNERS_ALIKE, futures, played
from knotdice.bots.values import WIN
from knotdice.engine.chance import Draws, seeded
from knotdice.games.kells import model as kells
from knotdice.games.registry import GAMES
from tests.bots.positions import choice

SET_UPS = [
    ("kells", 1, ()),
    ("kells", 3, ()),
    ("kells", 2, ("advanced",)),
    ("distance", 2, ()),
    ("distance", 2, ("pleasing",)),
    ("yarn", 2, ()),
    ("yarn", 2, ("advanced",)),
    ("osbox", 2, ()),
    ("osbox", 2, ("any-side", "crossings")),
    ("coillte", 2, ()),
]


def judge_of(spec, match, seat):
    return spec.strategy.evaluator(match.game, seat, Draws(seeded(0), 0), plain=match.game.info.id != "yarn")


def alike(game, row):
    """Without what the two sides may hold differently: where a knot lies, and a game that stops early."""
    if game == "kells":
        cells = row[: kells.SIDE**2]
        return (
            min(np.roll(cells, -at).tobytes() for at in np.flatnonzero(cells)) + row[len(cells) :].tobytes()
        )
    return row[:-8].tobytes() if game == "distance" else row.tobytes()


def turns_met(spec, match):
    """The model, its row, the state and the mover, for each turn that the model would look ahead to."""
    for event in match.log:
        if not (active := match.game.active(event.state)):
            continue
        seat = min(active)
        evaluator = judge_of(spec, match, seat)
        model = evaluator.model(event.state)
        begins = evaluator.between_turns(event.state) and (seat != event.seat or match.game.players == 1)
        if model and begins and len(getattr(event.state, "loose", ())) != 1:
            yield evaluator, model, model.encode(event.state, event.seat), event.state


@pytest.mark.parametrize(("game", "players", "options"), SET_UPS)
@settings(max_examples=2, deadline=None, derandomize=True, database=None)
@given(seed=st.integers(0, 10_000))
def test_a_model_offers_just_the_turns_that_the_rules_do(game, players, options, seed):
    spec = GAMES[game]
    match = spec.new_match(["random" if game == "distance" else "easy"] * players, seed, options)
    spec.play_out(match, 40)
    for evaluator, model, row, state in turns_met(spec, match):
        study = DeepSearch(evaluator, model, state, match.game.moves(state, evaluator.seat)[:1])
        by_rules = {
            (group, alike(game, np.frombuffer(end, model.dtype)))
            for move in match.game.moves(state, evaluator.seat)
            for group, end in study._ends(state, move)
        }
        turns = model.turns(row[None])
        groups = np.where(turns.group == UNROLLED, UNROLLED, (turns.group - 1) % KINDS + 1)
        assert {(group, alike(game, end)) for group, end in zip(groups, turns.after, strict=True)} == by_rules


def chance_to_win_now(game, state, seat):
    """By the rules alone, with the better of keeping the die and rolling."""
    if state.ended or state.turn != seat:
        return Fraction(bool(state.ended and seat in state.ended.winners))
    return max(
        sum(chance_to_win_now(game, after, seat) * weight for after, weight in results)
        / sum(weight for _, weight in results)
        for move in game.moves(state, seat)
        for results in [futures(game, state, seat, move, CORNERS_ALIKE, Draws(seeded(0), 0))]
    )


@pytest.mark.parametrize(
    ("game", "games"), [("yarn", 4), pytest.param("coillte", 16, marks=pytest.mark.slow)]
)
def test_a_duel_is_judged_by_the_exact_chance_of_a_win_this_turn(game, games):
    spec, chances = GAMES[game], set()
    for seed in range(games):
        match = spec.new_match(["random"] * 2, seed)
        spec.play_out(match, 300)
        for left, (evaluator, _, row, state) in enumerate(reversed(list(turns_met(spec, match)))):
            model = spec.strategy.evaluator(match.game, evaluator.seat, evaluator.luck, plain=True).model(
                state
            )
            value = model.evaluate(row[None])[0][0] / WIN
            if left < 4 or 0 < value < 0.99:  # Playing out every turn by the rules would take long.
                exact = chance_to_win_now(match.game, state, evaluator.seat)
                assert value == pytest.approx(exact, abs=0.002)
                chances.add(exact)
    assert len(chances) >= 3


@pytest.mark.parametrize("options", [(), ("any-side", "crossings")])
def test_osbox_is_judged_by_the_lead_after_the_best_knot(options):
    spec, gains = GAMES["osbox"], set()
    match = spec.new_match(["easy"] * 2, 3, options)
    spec.play_out(match, 20)
    for evaluator, model, row, state in turns_met(spec, match):
        seat = evaluator.seat
        best = max(
            played(match.game, state, seat, move).scores[seat] for move in match.game.moves(state, seat)
        )
        assert model.evaluate(row[None])[0][0] == model.unit * (best - state.scores[1 - seat])
        gains.add(best - state.scores[seat])
    assert max(gains) > 0


@pytest.mark.slow
def test_hard_lays_out_advanced_yarn_to_its_own_advantage():
    """Against a careless setter, `hard` as the first pusher has a better opening than as the second."""
    spec, chances = GAMES["yarn"], {0: [], 1: []}
    for seed, seat in product(range(12), (0, 1)):
        match = spec.new_match(["hard" if each == seat else "random" for each in (0, 1)], seed, ["advanced"])
        while match.state.loose:
            match.play(*choice(match.players[match.state.turn].kind, match, seed))
        chances[seat].append(chance_to_win_now(match.game, match.state, match.state.turn))
    assert sum(chances[0]) >= sum(chances[1]) + 3
