"""The computer players. Each sees the rules and a state, and never the match's dice."""

from collections.abc import Callable
from typing import Protocol

from knotdice.core.errors import SetupError
from knotdice.core.words import listed, quoted
from knotdice.match.chance import seeded
from knotdice.rules.game import Game, State
from knotdice.rules.moves import Move


class Bot(Protocol):
    def choose(self, game: Game[State], state: State, seat: int) -> Move: ...


class RandomBot:
    """Any legal move, each as likely as the next."""

    def __init__(self, seed: str) -> None:
        self._source = seeded(seed)
        self._choices = 0

    def choose(self, game: Game[State], state: State, seat: int) -> Move:
        moves = game.moves(state, seat)
        self._choices += 1
        return moves[self._source(self._choices, len(moves))]


BOTS: dict[str, Callable[[str], Bot]] = {"random": RandomBot}


def make_bot(kind: str, seed: int, seat: int) -> Bot:
    if kind not in BOTS:
        raise SetupError(f"there is no computer player {quoted(kind)}; choose {listed(BOTS, 'or')}")
    return BOTS[kind](f"bot {seat} of {seed}")
