"""A model repeats a game's rules in numbers, for speed. These hold each to the real rules."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from knotdice.bots.deep.model import KINDS, UNROLLED
from knotdice.bots.deep_search import DeepSearch
from knotdice.bots.evaluator import Evaluator
from knotdice.bots.luck import CORNERS_ALIKE, futures, played
from knotdice.bots.values import WIN
from knotdice.engine.chance import Draws, seeded
from knotdice.engine.options import TWO_SETS, written
from knotdice.games.kells import model as kells
from knotdice.games.registry import GAMES
from tests.bots.positions import choice


def set_ups(*games, marks=()):
    """For every number of players: no option, each alone, and all at once. They come from the specs."""
    found = {}
    for game in games:
        spec = GAMES[game]
        for players in spec.info.players:
            variants = spec.info.variants(players)
            one_of_each = {variant.option.name: variant for variant in variants}.values()
            for chosen in ([], *([each] for each in variants), one_of_each):
                options = written(spec.rules(players, chosen).options)
                name = "-".join((game, str(players), *options))
                found[name] = pytest.param(game, players, options, id=name, marks=marks)
    return list(found.values())


MODELLED = [game for game, spec in GAMES.items() if spec.strategy.evaluator.model is not Evaluator.model]


def evaluator_of(spec, match, seat):
    return spec.strategy.evaluator(match.game, seat, Draws(seeded(0), 0), plain=match.game.info.id != "yarn")


def alike(game, row):
    """Without what the two sides may hold differently: where a knot lies, and a game that stops early."""
    if game == "kells":
        cells, rest = row[: kells.SIDE**2], row[kells.SIDE**2 :]
        whole, starts = cells.tobytes(), (cells.nonzero()[0] * row.itemsize).tolist()
        return min(whole[at:] + whole[:at] for at in starts) + rest.tobytes()
    return row[:-8].tobytes() if game == "distance" else row.tobytes()


def turns_met(spec, match):
    """The model, its row, the state and the mover, for each turn that the model would look ahead to."""
    for event in match.log:
        if not (active := match.game.active(event.state)):
            continue
        seat = min(active)
        evaluator = evaluator_of(spec, match, seat)
        model = evaluator.model(event.state)
        begins = evaluator.between_turns(event.state) and (seat != event.seat or match.game.players == 1)
        if model and begins and len(getattr(event.state, "loose", ())) != 1:
            yield evaluator, model, model.encode(event.state, event.seat), event.state


@pytest.mark.parametrize(("game", "players", "options"), set_ups(*MODELLED))
@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.slow
def test_a_model_offers_just_the_turns_that_the_rules_do(game, players, options, seed):
    spec = GAMES[game]
    match = spec.new_match(["random" if game == "distance" else "easy"] * players, seed, options)
    spec.play_out(match, 40)
    met = list(turns_met(spec, match))
    assert bool(met) != (game == "distance" and match.game.has(TWO_SETS)), "only that has no model"
    for evaluator, model, row, state in met:
        search = DeepSearch(evaluator, model, state, match.game.moves(state, evaluator.seat)[:1])
        by_rules = {
            (group, alike(game, np.frombuffer(end, model.dtype)))
            for move in match.game.moves(state, evaluator.seat)
            for group, end in search._ends(state, move)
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
    ("game", "players", "options"),
    set_ups("yarn") + set_ups("coillte", marks=pytest.mark.slow),
)
@pytest.mark.slow
def test_a_duel_is_judged_by_the_exact_chance_of_a_win_this_turn(game, players, options):
    spec, chances = GAMES[game], set()
    for seed in range(4 if game == "yarn" else 16):
        match = spec.new_match(["random"] * players, seed, options)
        spec.play_out(match, 300)
        in_play = [each for each in turns_met(spec, match) if not getattr(each[-1], "loose", ())]
        for left, (evaluator, _, row, state) in enumerate(reversed(in_play)):
            model = spec.strategy.evaluator(match.game, evaluator.seat, evaluator.luck, plain=True).model(
                state
            )
            value = model.evaluate(row[None])[0][0] / WIN
            if left < 4 or 0 < value < 0.99:  # Playing out every turn by the rules would take long.
                exact = chance_to_win_now(match.game, state, evaluator.seat)
                assert value == pytest.approx(exact, abs=0.002)
                chances.add(exact)
    assert len(chances) >= (2 if "advanced" in options else 3)  # There a die is rolled only once.


@pytest.mark.parametrize(("game", "players", "options"), set_ups("osbox"))
@pytest.mark.slow
def test_osbox_is_judged_by_the_lead_after_the_best_knot(game, players, options):
    spec, gains = GAMES[game], set()
    match = spec.new_match(["easy"] * players, 3, options)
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
