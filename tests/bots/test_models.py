"""A model repeats a game's rules in numbers, for speed. These hold each to the real rules."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.bots.deep.model import KINDS, UNROLLED
from knotdice.bots.study import Study
from knotdice.engine.chance import Draws, seeded
from knotdice.games.kells import model as kells
from knotdice.games.registry import GAMES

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
    return spec.strategy.judge(match.game, seat, Draws(seeded(0), 0), plain=match.game.info.id != "yarn")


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
        judge = judge_of(spec, match, seat)
        model = judge.model(event.state)
        begins = judge.between_turns(event.state) and (seat != event.seat or match.game.players == 1)
        if model and begins and len(getattr(event.state, "loose", ())) != 1:
            yield judge, model, model.encode(event.state, event.seat), event.state


@pytest.mark.parametrize(("game", "players", "options"), SET_UPS)
@settings(max_examples=2, deadline=None, derandomize=True, database=None)
@given(seed=st.integers(0, 10_000))
def test_a_model_offers_just_the_turns_that_the_rules_do(game, players, options, seed):
    spec = GAMES[game]
    match = spec.new_match(["random" if game == "distance" else "easy"] * players, seed, options)
    spec.play_out(match, 40)
    for judge, model, row, state in turns_met(spec, match):
        study = Study(judge, model, state, match.game.moves(state, judge.seat)[:1])
        by_rules = {
            (group, alike(game, np.frombuffer(end, model.dtype)))
            for move in match.game.moves(state, judge.seat)
            for group, end in study._ends(state, move)
        }
        turns = model.turns(row[None])
        groups = np.where(turns.group == UNROLLED, UNROLLED, (turns.group - 1) % KINDS + 1)
        assert {(group, alike(game, end)) for group, end in zip(groups, turns.after, strict=True)} == by_rules
