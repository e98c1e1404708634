"""Learn the network with which `hard` values a position, by self-play.

The method is temporal differences, with the roll averaged exactly. At each position that play reaches, every
turn is valued with the network so far. That gives a better value, and the network is moved towards it.
"""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The matrices are too small to share.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

import numpy as np

from knotdice.bots.deep.model import (
    KINDS,
    ODDS,
    UNROLLED,
    Array,
    Rows,
    best_by_group,
    by_choice,
    rolled,
)
from knotdice.bots.deep.network import CURVE_REACH, CURVE_STEPS, UNIT, Network, NetworkInput
from knotdice.bots.values import WIN
from knotdice.engine.chance import Draws, seeded
from knotdice.games.distance.model import POINT, DistanceModel
from knotdice.games.distance.rules import Distance
from knotdice.games.kells.model import KellsModel
from knotdice.games.kells.rules import Kells
from knotdice.store.resources import ASSETS

GAMES_AT_ONCE = 128
MEMORY, BATCH = 30_000, 256
LAST_RATE = 2e-5
OPENINGS = 4000
WARM_UP = 600  # Steps.


class Course(NamedTuple):
    """How one game is learned."""

    model: Callable[[Network], Any]  # Its values must be the network's own, with `least` for a share of 0.
    opening: Callable[[Any, Draws, float], Array]  # Given the model, luck, and how far the warm-up has got.
    least: int
    widths: tuple[int, int, int, int]  # Of the layers.
    batches: int  # How many are studied in each step.
    slip: int  # The most by which a turn is misjudged, when one is.
    after: str | None = None  # A course whose network this one starts from, with no warm-up.
    first_rate: float = 2e-3


def kells_opening(model: KellsModel, luck: Draws, warmth: float) -> Array:
    """Short games come first: a beginner never closes a long knot, and so would learn nothing from it."""
    players = (1, 1, 1, 1, 1, 2, 2, 2, 3, 3)[luck.below(10)] if luck.below(40) else 4
    options = ["advanced"] * (luck.below(4) == 0) + ["sets=2"] * (luck.below(40) == 0)
    state = Kells.read(players, options).start(luck)
    pool = state.pool[: round(len(state.pool) * warmth)]
    return model.encode(type(state)(pool, state.hands, state.turn), 0)


def advanced_kells_opening(model: KellsModel, luck: Draws, warmth: float) -> Array:
    players = (1, 1, 1, 1, 1, 1, 1, 2, 2, 3)[luck.below(10)] if luck.below(40) else 4
    return model.encode(Kells.read(players, ["advanced"] + ["sets=2"] * (luck.below(40) == 0)).start(luck), 0)


def distance_opening(model: DistanceModel, luck: Draws, warmth: float) -> Array:
    return model.encode(Distance(2).start(luck), 1)


COURSES = {
    "distance": Course(
        lambda network: DistanceModel(Distance(2), network, False),
        distance_opening,
        -WIN,
        (96, 64, 64, 32),
        2,
        2 * POINT,
    ),
    "kells": Course(
        lambda network: KellsModel(network, False), kells_opening, 0, (96, 96, 96, 32), 2, WIN // 2
    ),
}
COURSES["kells-advanced"] = COURSES["kells"]._replace(
    opening=advanced_kells_opening, slip=WIN // 4, after="kells", first_rate=1e-3
)


def stored_at(course: str) -> Path:
    return ASSETS / "learned" / f"{course}-deep.npz"


class Learner(Network):
    """The network in floating point, with Adam to train it."""

    def __init__(self, inputs: NetworkInput, widths: tuple[int, ...], random: np.random.Generator) -> None:
        part, detail, joined, hidden = widths
        shapes = {
            "part": (inputs.parts.shape[1], part),
            "detail": (part, detail),
            "board": (detail, joined),
            "facts": (inputs.facts.shape[1], joined),
            "hidden": (joined, hidden),
            "output": (hidden,),
        }
        weights = {name: random.normal(0, shape[0] ** -0.5, shape) for name, shape in shapes.items()}
        weights |= {
            f"{name}_bias": np.zeros(shapes[name][1]) for name in ("part", "detail", "facts", "hidden")
        }
        logits = np.arange(-CURVE_REACH * CURVE_STEPS, CURVE_REACH * CURVE_STEPS + 1) / CURVE_STEPS
        self.learned = {name: each.astype(np.float32) for name, each in weights.items()}
        super().__init__(self.learned | {"curve": np.rint(WIN / (1 + np.exp(-logits)))})
        self._means = {name: np.zeros_like(each) for name, each in self.learned.items()}
        self._squares = {name: np.zeros_like(each) for name, each in self.learned.items()}
        self._updates = 0

    def _rounded(self, values: Array) -> Array:
        return values

    def study(self, inputs: NetworkInput, shares: Array, rate: float) -> float:
        """One step down the cross-entropy. Gives the mean squared error. Each position has its own board."""
        weights = self.learned
        seen, understood, boards, joined, weighed, logits = self.layers(inputs)
        miss = 1 / (1 + np.exp(-logits.clip(-30, 30))) - shares
        error = miss / np.float32(len(shares))
        hidden = np.outer(error, weights["output"]) * (weighed > 0)
        facts = hidden @ weights["hidden"].T * (joined > 0)
        counts = np.diff(inputs.first_part, append=len(seen))
        detail = np.repeat(facts @ weights["board"].T, counts, axis=0) * (understood > 0)
        part = detail @ weights["detail"].T * (seen > 0)
        slopes = {"output": error @ weighed, "board": boards.T @ facts}
        for name, given, errors in (
            ("part", inputs.parts, part),
            ("detail", seen, detail),
            ("facts", inputs.facts, facts),
            ("hidden", joined, hidden),
        ):
            slopes |= {name: given.T @ errors, f"{name}_bias": errors.sum(axis=0)}
        self._updates += 1
        rate *= (1 - 0.999**self._updates) ** 0.5 / (1 - 0.9**self._updates)
        for name, slope in slopes.items():
            mean, square = self._means[name], self._squares[name]
            # The tiny terms keep idle weights' averages out of the subnormal range, which is very slow.
            mean += 0.1 * (slope + 1e-20 - mean)
            square += 0.001 * (slope * slope + 1e-20 - square)
            weights[name] -= rate * mean / (np.sqrt(square) + 1e-7)
        return float(miss @ miss) / len(miss)

    def save(self, path: Path) -> None:
        whole: dict[str, Any] = {
            name: np.rint(each * UNIT).astype(np.int32) for name, each in self.learned.items()
        }
        np.savez_compressed(path, curve=self.weights["curve"].astype(np.int32), **whole)


class SelfPlay:
    def __init__(self, course: Course, seed: int) -> None:
        self.course, self.seed = course, seed
        self.random = np.random.default_rng(seed)
        self.model = course.model(Network({}))
        self.steps = 0
        self._deal()
        self.rows = self.openings[:GAMES_AT_ONCE]
        self.learner = self.model.network = Learner(
            self.model.network_input(self.rows), course.widths, self.random
        )
        if course.after:
            earlier = Network.stored(stored_at(course.after)).weights
            for name, weights in self.learner.learned.items():
                weights[...] = earlier[name]
        self.remembered = np.zeros((MEMORY, *self.rows.shape[1:]), self.rows.dtype)
        self.shares = np.zeros(MEMORY, np.float32)
        self.results: list[float] = []
        self.errors: list[float] = []

    def _deal(self) -> None:
        warmth = 1 if self.course.after else min(1, 0.1 + self.steps / WARM_UP)
        luck = Draws(seeded(f"{self.seed} {self.steps}"), 0)
        count = OPENINGS if warmth == 1 else GAMES_AT_ONCE
        self.openings = np.stack([self.course.opening(self.model, luck, warmth) for _ in range(count)])

    def step(self, rate: float) -> None:
        """Play a turn in every game, and learn from it."""
        count, least = len(self.rows), self.course.least
        turns = self.model.turns(self.rows)
        values, settled = self.model.evaluate(turns.after)
        values *= self.model.sign
        choices = by_choice(best_by_group(count, turns.parent, turns.group, values))
        places = (self.steps * count + np.arange(count)) % MEMORY
        self.remembered[places], self.shares[places] = (
            self.rows,
            (choices.max(axis=1) - least) / (WIN - least),
        )
        self.steps += 1

        choice = choices.argmax(axis=1)
        kind = self.random.choice(KINDS, count, p=ODDS / ODDS.sum())
        group = np.where(choice == 0, UNROLLED, rolled(kind, choice - 1))
        offered = np.flatnonzero(turns.group == group[turns.parent])
        # Slips, though not hopeless ones, teach the network the positions that people make.
        slip = np.where(self.random.random(count) < 0.15, self.course.slip, self.course.slip / 50)
        felt = values[offered] + self.random.random(len(offered)) * slip[turns.parent[offered]]
        ranked = offered[np.lexsort((felt, turns.parent[offered]))]
        played = ranked[np.cumsum(np.bincount(turns.parent[offered])) - 1]
        self.rows = self._restarted(turns.after[played], settled[played])
        self.results += (values[played][settled[played]] / WIN).tolist()

        # Early lessons soon go stale, so the memory starts short.
        reach = min(MEMORY, count * (1 + self.steps // 20))
        for _ in range(self.course.batches):
            batch = (self.steps * count - 1 - self.random.integers(reach, size=BATCH)) % MEMORY
            self.errors.append(
                self.learner.study(self.model.network_input(self.remembered[batch]), self.shares[batch], rate)
            )

    def _restarted(self, rows: Rows, ended: Array) -> Rows:
        if self.steps <= WARM_UP and self.steps % 20 == 0:
            self._deal()
        rows[ended] = self.openings[self.random.integers(len(self.openings), size=ended.sum())]
        return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=COURSES)
    parser.add_argument("--steps", type=int, default=50_000, help=f"each is a turn in {GAMES_AT_ONCE} games")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, help="instead of assets/learned/GAME-deep.npz")
    arguments = parser.parse_args()
    play = SelfPlay(COURSES[arguments.game], arguments.seed)
    for step in range(1, arguments.steps + 1):
        play.step(LAST_RATE + (play.course.first_rate - LAST_RATE) * (1 - step / arguments.steps) ** 1.5)
        if step % max(1, arguments.steps // 25) == 0 or step == arguments.steps:
            result, error = np.mean(play.results or [0]), np.mean(play.errors) ** 0.5
            print(
                f"step {step}: {len(play.results)} games, mean result {result:.3f}, error {error:.4f}",
                flush=True,
            )
            play.results, play.errors = [], []
            play.learner.save(arguments.output or stored_at(arguments.game))


if __name__ == "__main__":
    main()
