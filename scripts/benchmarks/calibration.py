"""Whether the chances that a review prints come true, when `hard` plays on from where they were given."""

import os
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from benchmarks.intervals import wilson_interval
from benchmarks.opponents import hard
from knotdice.bots.questions import PastMove
from knotdice.bots.review import Measure
from knotdice.engine.chance import Draws, seeded
from knotdice.games.registry import GAMES

SEED = 11_000  # Keep these seeds for measuring. Tune on others.
POSITIONS, BANDS, MOST_GAP = 1000, 5, 0.05
_COMPANY = (1, 1, 2, 3)
_KINDS = ("random", "easy", "easy", "medium")


def calibration(games: int = POSITIONS, only: str | None = None) -> dict[str, object]:
    """For each game that prints a chance. The value is the mean gap between a band's chance and its wins."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    scales = {game: spec.strategy.scale for game, spec in GAMES.items() if only in (None, game)}
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        return {
            game: _by_band(list(pool.map(partial(forecast_and_result, game), range(games))))
            for game, scale in scales.items()
            if scale and scale.measure is Measure.CHANCE
        }


def forecast_and_result(game: str, number: int) -> tuple[float, bool]:
    """From any move of a weaker table's game. If it was a lapse, the chance is as often the one after it."""
    spec, luck = GAMES[game], Draws(seeded(f"{SEED} {number}"), 0)
    kinds = [_KINDS[luck.below(len(_KINDS))]] * _COMPANY[luck.below(len(_COMPANY))]
    options = [option.usage for option in spec.info.options[:1] if not luck.below(4)]
    whole = spec.new_match(kinds, luck.below(2**48), options)
    spec.play_out(whole)
    index = luck.below(len(whole.log))
    # The first dice decided the game's length, so they cannot serve again.
    match, event = whole.until(index).with_new_dice(luck.below(2**48), whole.players), whole.log[index]
    finding = spec.strategy.examine(PastMove.of(whole, index))
    chance = finding.prospects[0]
    if finding.mistake and luck.below(2):
        chance = finding.mistake.kept
        match.play(event.seat, event.move)
    elif finding.mistake:
        chance = finding.mistake.best
    while active := match.game.active(match.state):
        match.play(min(active), hard(match, min(active)))
    return chance, bool(match.outcome and match.outcome.winners)


def _by_band(results: list[tuple[float, bool]]) -> dict[str, object]:
    bands, gap = {}, 0.0
    for band in range(BANDS):
        if within := [each for each in results if min(int(each[0] * BANDS), BANDS - 1) == band]:
            said, wins = statistics.fmean(chance for chance, _ in within), sum(won for _, won in within)
            gap += abs(said * len(within) - wins) / len(results)
            bands[f"{100 * band // BANDS} to {100 * (band + 1) // BANDS}%"] = {
                "positions": len(within),
                "said": round(said, 3),
                "won": round(wins / len(within), 3),
                "interval": wilson_interval(wins, len(within)),
            }
    return {"value": round(gap, 3), "target": MOST_GAP, "met": gap <= MOST_GAP, "bands": bands}
