"""A computer player's own chance. It comes from its seed and the position, never from the match's dice."""

from collections.abc import Sequence
from itertools import chain
from typing import TypeAlias

from knotdice.core.cube import Die, Orientation, showing
from knotdice.core.faces import TURNS, Face
from knotdice.engine.chance import Draws, seeded
from knotdice.engine.game import Game, State
from knotdice.engine.moves import Move

Rolls: TypeAlias = Sequence[tuple[Orientation, int]]  # The results of a roll that differ, and their weights.

EVERY_FACE: Rolls = tuple((showing(turns[0]), 1) for turns in TURNS.values())
CORNERS_ALIKE: Rolls = tuple(
    (showing(turns[0]), 2 if face is Face.ROUNDED else 1)
    for face, turns in TURNS.items()
    if face is not Face.SHARP
)
_SAMPLES = 6


def luck_at(seed: str, game: Game[State], state: State, moves: Sequence[Move]) -> Draws:
    """Random numbers that are the same whenever this seed meets this position, so a bot needs no memory."""
    dice = bytes(chain.from_iterable(game.dice(state))).hex()
    return Draws(seeded(f"{seed} {dice} {len(moves)} {moves[0].verb}"), 0)


def shuffled(moves: Sequence[Move], luck: Draws) -> list[Move]:
    return sorted(moves, key=lambda _: luck.below(1 << 30))


class _LoadedDie:
    """Chance that always rolls one way, and notes what it was asked for."""

    def __init__(self, orientation: Orientation) -> None:
        self.orientation = orientation
        self.rolls = 0
        self.numbers = 0

    def roll(self, die: Die) -> Die:
        self.rolls += 1
        return Die(die.number, self.orientation)

    def below(self, limit: int) -> int:
        self.numbers += 1
        return 0


def played(game: Game[State], state: State, seat: int, move: Move, roll: Orientation = 0) -> State:
    """The state after a move, supposing that any die it rolls lands this way."""
    return game.apply(state, seat, move, _LoadedDie(roll))


def every_future(
    game: Game[State], state: State, seat: int, move: Move, rolls: Rolls
) -> list[tuple[State, int]]:
    """What a move can lead to, with weights. It is empty if the move has more chance than one die."""
    probe = _LoadedDie(rolls[0][0])
    first = game.apply(state, seat, move, probe)
    if probe.numbers or probe.rolls > 1:
        return []
    if not probe.rolls:
        return [(first, 1)]
    others = ((played(game, state, seat, move, way), weight) for way, weight in rolls[1:])
    return [(first, rolls[0][1]), *others]


def futures(
    game: Game[State], state: State, seat: int, move: Move, rolls: Rolls, luck: Draws, samples: int = _SAMPLES
) -> list[tuple[State, int]]:
    """Every future, or a sample where there are too many."""
    return every_future(game, state, seat, move, rolls) or [
        (game.apply(state, seat, move, luck), 1) for _ in range(samples)
    ]
