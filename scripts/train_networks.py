"""Learn the network for Kells, the Book or the Abbey by solo self-play.

The method is temporal differences, with the roll averaged exactly. At each page that play reaches, every
placement is valued with the network so far. That gives a better value for the page with every possible hand,
and the network is moved towards those values.
"""

import argparse
import random
import sys
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from knotdice.core.board import Board
from knotdice.core.cube import SET_SIZE
from knotdice.core.faces import OPEN_BITS
from knotdice.games import registry
from knotdice.games.illumination.features import (
    CERTAIN,
    PATHS,
    DiceKinds,
    Feature,
    Hand,
    describe,
    is_promising,
)
from knotdice.games.illumination.network import CURVE_BITS, LEARNED, UNIT_BITS
from knotdice.games.illumination.rules import Illumination
from knotdice.games.kells.rules import DISCARDS_ALLOWED, Kells

Floats: TypeAlias = NDArray[np.float32]

GAMES = {game: spec.rules for game, spec in registry.GAMES.items() if issubclass(spec.rules, Illumination)}
MOST_FEATURES = 1024
WIDTH, HIDDEN = 96, 64
PAGES_AT_ONCE = 128
MEMORY, BATCH, BATCHES_PER_STEP = 10_000, 192, 6
FIRST_RATE, LAST_RATE = 3e-3, 1e-4
EXPLORATION = 0.06
STEPS_PER_EXTRA_DIE = 12
CURVE_REACH = 12
GLYPH_WITH = {bits: glyph for glyph, bits in OPEN_BITS.items()}


class Lesson(NamedTuple):
    rows: list[int]
    shares: Floats


class Learner:
    """The network in floating point, with Adam to train it."""

    def __init__(self, columns: int, seed: int) -> None:
        normal = np.random.default_rng(seed).normal
        self.row_of: dict[Feature, int] = {}
        weights = {
            "rows": normal(0, 0.05, (MOST_FEATURES, WIDTH)),
            "hidden": normal(0, (2 / WIDTH) ** 0.5, (WIDTH, HIDDEN)),
            "hidden_bias": np.zeros(HIDDEN),
            "output": normal(0, 0.05, (HIDDEN, columns)),
            "output_bias": np.full(columns, -1.0),
        }
        self.weights = {name: each.astype(np.float32) for name, each in weights.items()}
        self._means = {name: np.zeros_like(each) for name, each in self.weights.items()}
        self._squares = {name: np.zeros_like(each) for name, each in self.weights.items()}
        self._updates = 0

    def rows(self, features: Sequence[Feature]) -> list[int]:
        """Features get rows as they are met. Those met once all rows are taken are rare, and are ignored."""
        row_of = self.row_of
        for feature in features:
            if feature not in row_of and len(row_of) < MOST_FEATURES:
                row_of[feature] = len(row_of)
        return [row_of[feature] for feature in features if feature in row_of]

    def shares(self, pages: Sequence[list[int]]) -> Floats:
        return self._forward(pages)[-1]

    def _forward(self, pages: Sequence[list[int]]) -> tuple[Floats, Floats, Floats, Floats]:
        weights, known = self.weights, len(self.row_of)
        counts = np.zeros((len(pages), known), np.float32)
        places = [index * known + row for index, rows in enumerate(pages) for row in rows]
        np.add.at(counts.reshape(-1), places, np.float32(1))
        summed = np.maximum(counts @ weights["rows"][:known], 0)
        hidden = np.maximum(summed @ weights["hidden"] + weights["hidden_bias"], 0)
        logits = hidden @ weights["output"] + weights["output_bias"]
        return counts, summed, hidden, 1 / (1 + np.exp(-logits.clip(-CURVE_REACH, CURVE_REACH)))

    def study(self, lessons: Sequence[Lesson], rate: float) -> None:
        """One step down the cross-entropy."""
        counts, summed, hidden, shares = self._forward([lesson.rows for lesson in lessons])
        error = (shares - np.stack([lesson.shares for lesson in lessons])) / len(lessons)
        hidden_error = error @ self.weights["output"].T * (hidden > 0)
        summed_error = hidden_error @ self.weights["hidden"].T * (summed > 0)
        slopes = {
            "rows": counts.T @ summed_error,
            "hidden": summed.T @ hidden_error,
            "hidden_bias": hidden_error.sum(axis=0),
            "output": hidden.T @ error,
            "output_bias": error.sum(axis=0),
        }
        self._updates += 1
        rate *= (1 - 0.999**self._updates) ** 0.5 / (1 - 0.9**self._updates)
        for name, slope in slopes.items():
            mean, square = self._means[name][: len(slope)], self._squares[name][: len(slope)]
            # The tiny terms keep idle weights' averages out of the subnormal range, which is very slow.
            mean += 0.1 * (slope + 1e-20 - mean)
            square += 0.001 * (slope * slope + 1e-20 - square)
            self.weights[name][: len(slope)] -= rate * mean / (np.sqrt(square) + 1e-6)

    def save(self, path: Path) -> None:
        whole = {name: np.rint(each * 2**UNIT_BITS).astype(np.int32) for name, each in self.weights.items()}
        logits = np.arange(-CURVE_REACH << CURVE_BITS, (CURVE_REACH << CURVE_BITS) + 1) / 2**CURVE_BITS
        np.savez_compressed(
            path,
            features=np.array(list(self.row_of), np.int16),
            rows=whole["rows"][: len(self.row_of)],
            hidden=whole["hidden"],
            hidden_bias=whole["hidden_bias"],
            output=whole["output"],
            output_bias=whole["output_bias"],
            curve=np.rint(CERTAIN / (1 + np.exp(-logits))).astype(np.int32),
        )


@dataclass
class Attempt:
    """One page in play, before the draw."""

    board: Board
    dice_left: int
    hand: Hand
    discards: int = 0


class Option(NamedTuple):
    """The page after one die is played. The open sides are 0 if it was discarded."""

    open_sides: int
    board: Board
    rows: list[int]
    banked: int
    at_stake: int


class SelfPlay:
    def __init__(self, game: Illumination, seed: int) -> None:
        self.rule = game.rule
        self.is_kells = isinstance(game, Kells)
        self.kinds = kinds = DiceKinds(game)
        self.discard_counts = DISCARDS_ALLOWED + 1 if self.is_kells else 1
        self.learner = Learner(self.discard_counts * len(kinds.hands), seed)
        self.random = random.Random(seed)
        self.lessons: deque[Lesson] = deque(maxlen=MEMORY)
        self.results: list[float] = []
        self.steps = 0
        every = range(len(kinds.ways))
        self.odds = np.bincount(kinds.of_orientation).astype(np.float32) / len(kinds.of_orientation)
        self.can_play = np.array([[bits in (0, *ways) for bits in range(16)] for ways in kinds.ways])
        # By hand, kind drawn and choice: the kind that is played, and the column of the hand that is kept.
        turns = np.array([[self._choices((*hand, kind), 3) for kind in every] for hand in kinds.hands])
        self.played, self.kept = turns[..., 0], turns[..., 1]
        self.attempts = [self._new_attempt() for _ in range(PAGES_AT_ONCE)]

    def _choices(self, dice: Hand, padded_to: int) -> list[tuple[int, int]]:
        rests = (tuple(sorted(dice[:at] + dice[at + 1 :])) for at in range(len(dice)))
        # After the last die the hand is empty, and every column holds the same final value.
        choices = [(kind, self.kinds.column.get(rest, 0)) for kind, rest in zip(dice, rests, strict=True)]
        return (choices * padded_to)[:padded_to]

    def _roll(self) -> int:
        return self.random.choice(self.kinds.of_orientation)

    def _new_attempt(self) -> Attempt:
        """Mostly the standard game, with some that are advanced, have two sets, or are a later page."""
        luck = self.random.random()
        dice = SET_SIZE
        if luck < 0.06:
            dice = 2 * SET_SIZE
        elif luck < 0.4 and not self.is_kells:
            dice = self.random.randrange(3, SET_SIZE)
        # Short pages come first: a beginner never closes a long one, and so would learn nothing from it.
        dice = min(dice, 4 + self.steps // STEPS_PER_EXTRA_DIE)
        hand_size = 1 if self.random.random() < 0.15 else 2
        return Attempt(Board(), dice, tuple(sorted(self._roll() for _ in range(hand_size))))

    def _options(self, attempt: Attempt) -> list[Option]:
        board, rule = attempt.board, self.rule
        boards = [(0, board)] + [
            (OPEN_BITS[glyph], board.with_die(cell, glyph))
            for cell, glyph in rule.legal(board, tuple(GLYPH_WITH.values()))
            if is_promising(rule, board, cell)
        ]
        options = []
        for open_sides, after in boards:
            features, banked, at_stake = describe(rule, after, attempt.dice_left - 1)
            options.append(Option(open_sides, after, self.learner.rows(features), banked, at_stake))
        return options

    def _values(self, options: Sequence[Option], shares: Floats, dice_left: int) -> Floats:
        """By option, discards before it, and the hand that is kept."""
        values = shares.reshape(len(options), self.discard_counts, -1) * np.float32(dice_left > 0)
        if not self.is_kells:
            stakes = np.array([(option.at_stake, option.banked) for option in options], np.float32)
            return values * stakes[:, :1, None] + stakes[:, 1:, None]
        values[0] = np.roll(values[0], -1, axis=0)
        values[0, -1] = 0
        for index, option in enumerate(options):
            if option.open_sides and not any(gap & PATHS for gap in option.board.gaps.values()):
                values[index] = (np.arange(self.discard_counts) + dice_left <= DISCARDS_ALLOWED)[:, None]
        return values

    def _lesson(self, attempt: Attempt, best: Floats) -> Lesson:
        """`best` is by the kind played, discards and the hand kept."""
        best = best.transpose(1, 0, 2)
        values = best[:, self.played, self.kept].max(axis=-1) @ self.odds
        if attempt.dice_left <= 2:
            for column, hand in enumerate(self.kinds.hands):
                if len(hand) >= attempt.dice_left:
                    values[:, column] = self._with_pool_empty(best, hand[: attempt.dice_left])
        features, banked, at_stake = describe(self.rule, attempt.board, attempt.dice_left)
        return Lesson(self.learner.rows(features), ((values - banked) / at_stake).clip(0, 1).reshape(-1))

    def _with_pool_empty(self, best: Floats, hand: Hand) -> Floats:
        """There is no draw, but one die may be rerolled."""
        if len(hand) == 1:
            by_kind = best[:, :, 0]
            ways: list[NDArray[np.floating]] = [by_kind[:, hand[0]], by_kind @ self.odds]
        else:
            singles = best[:, :, : len(self.odds)]
            by_pair = np.maximum(singles, singles.transpose(0, 2, 1))
            ways = [by_pair[:, hand[0], hand[1]], *(by_pair[:, kind] @ self.odds for kind in hand)]
        values: Floats = np.max(ways, axis=0)
        return values

    def _advance(self, attempt: Attempt, options: Sequence[Option], by_kind: Floats) -> Attempt:
        dice = (*attempt.hand, self._roll()) if attempt.dice_left > len(attempt.hand) else attempt.hand
        choices = self._choices(dice, len(dice))
        values = np.stack([by_kind[kind, :, attempt.discards, column] for kind, column in choices])
        if self.random.random() < EXPLORATION:
            # A slip, though not a hopeless one, so that the network knows the pages that people make.
            values *= np.array([self.random.uniform(0.3, 1) for _ in options], np.float32)
        choice, index = divmod(int(values.argmax()), len(options))
        option = options[index]
        discards = attempt.discards + (self.is_kells and not option.open_sides)
        closed = self.is_kells and option.board and not option.board.open_ends
        if attempt.dice_left > 1 and discards <= DISCARDS_ALLOWED and not closed:
            return Attempt(
                option.board, attempt.dice_left - 1, self.kinds.hands[choices[choice][1]], discards
            )
        self.results.append(float(by_kind[choices[choice][0], index, attempt.discards, 0]))
        return self._new_attempt()

    def step(self, rate: float) -> None:
        """Play one die on every page, and learn from it."""
        offers = [self._options(attempt) for attempt in self.attempts]
        shares = self.learner.shares([option.rows for options in offers for option in options])
        start = 0
        for index, (attempt, options) in enumerate(zip(self.attempts, offers, strict=True)):
            values = self._values(options, shares[start : start + len(options)], attempt.dice_left - 1)
            start += len(options)
            allowed = self.can_play[:, [option.open_sides for option in options]]
            by_kind = np.where(allowed[:, :, None, None], values, np.float32(-1))
            self.lessons.append(self._lesson(attempt, by_kind.max(axis=1)))
            self.attempts[index] = self._advance(attempt, options, by_kind)
        self.steps += 1
        # Early lessons soon go stale, so the memory starts short.
        lessons = list(self.lessons)[-PAGES_AT_ONCE * (3 + self.steps // 30) :]
        for _ in range(BATCHES_PER_STEP):
            self.learner.study(self.random.choices(lessons, k=BATCH), rate)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--steps", type=int, default=2000, help=f"each plays a die on {PAGES_AT_ONCE} pages")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, help="instead of assets/learned/GAME.npz")
    arguments = parser.parse_args()
    play = SelfPlay(GAMES[arguments.game](1), arguments.seed)
    for step in range(arguments.steps):
        play.step(FIRST_RATE + (LAST_RATE - FIRST_RATE) * step / arguments.steps)
        if (step + 1) % 100 == 0:
            mean = np.mean(play.results[-1000:])
            print(f"step {step + 1}: {len(play.results)} pages, mean result {mean:.3f}", flush=True)
    play.learner.save(arguments.output or LEARNED / f"{arguments.game}.npz")


if __name__ == "__main__":
    main()
