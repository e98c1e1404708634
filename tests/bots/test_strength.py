import json
from dataclasses import replace

import pytest

from knotdice.bots.luck import EVERY_FACE, played
from knotdice.core.errors import SetupError
from knotdice.engine.moves import Draw
from knotdice.games.registry import GAMES
from scripts.benchmarks.intervals import wilson_interval
from scripts.benchmarks.luck import luck_of_a_roll
from scripts.benchmarks.strength import strength


def test_the_interval_of_a_share_is_wilsons():
    assert wilson_interval(160, 200) == [0.739, 0.85]
    assert wilson_interval(200, 200) == [0.981, 1.0]
    assert wilson_interval(0, 0) == [0.0, 1.0]


def test_strength_reports_each_contest_of_one_game_with_seats_rotated():
    figures = json.loads(json.dumps(strength(4, only="snakes")))
    assert list(figures) == ["snakes: hard v random", "snakes: hard v easy"]
    against_random = figures["snakes: hard v random"]
    # Seats that were mixed up would credit `hard` with only half of its wins.
    assert (against_random["games"], against_random["wins"], against_random["met"]) == (4, 4, True)
    assert figures["snakes: hard v easy"]["met"] is None


def test_an_unknown_game_is_refused():
    with pytest.raises(SetupError, match="chess"):
        strength(1, only="chess")


def test_the_luck_of_a_roll_averages_nothing_over_the_six_faces():
    match = GAMES["kells"].new_match(["easy"], 1)
    GAMES["kells"].play_out(match)
    index = max(at for at, event in enumerate(match.log) if event.move == Draw())
    state, event = match.until(index).state, match.log[index]
    results = (played(match.game, state, 0, event.move, way) for way, _ in EVERY_FACE)
    lucks = [luck_of_a_roll(match, state, replace(event, state=each)) for each in results]
    assert sum(lucks) == pytest.approx(0, abs=1e-4)
    assert max(lucks) > 0.01
