"""The computer players. Each sees the rules and a state, and never the match's dice.

A choice depends on the kind, the seed, the seat and the state alone, so a bot keeps nothing between moves.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from knotdice.bots.judges.judge import Judge
from knotdice.bots.judges.registry import JUDGES
from knotdice.bots.luck import luck_at, shuffled
from knotdice.bots.search import Search
from knotdice.core.errors import SetupError
from knotdice.core.words import listed, quoted
from knotdice.rules.game import Game, State
from knotdice.rules.illumination import Discard, Illumination
from knotdice.rules.moves import Move, Place


class Bot(Protocol):
    def choose(self, game: Game[State], state: State, seat: int) -> Move: ...


@dataclass(frozen=True)
class RandomBot:
    """Any legal move, each as likely as the next, except that it discards only when it can place nothing."""

    seed: str

    def choose(self, game: Game[State], state: State, seat: int) -> Move:
        moves = game.moves(state, seat)
        if len(moves) == 1:
            return moves[0]
        if isinstance(game, Illumination) and any(isinstance(move, Place) for move in moves):
            moves = [move for move in moves if not isinstance(move, Discard)]
        return moves[luck_at(self.seed, game, state, moves).below(len(moves))]


@dataclass(frozen=True)
class SearchBot:
    """A weaker player errs as people do: it overlooks moves, misjudges them, and looks less far ahead."""

    seed: str
    percent_noticed: int = 100
    percent_work: int = 100
    percent_slip: int = 0
    most_turns: int | None = None

    def choose(self, game: Game[State], state: State, seat: int) -> Move:
        legal = game.moves(state, seat)
        if len(legal) == 1:
            return legal[0]
        luck = luck_at(self.seed, game, state, legal)
        judge: Judge[State] = JUDGES.get(game.info.id, Judge)(game, seat, luck)
        moves = shuffled(judge.options(state, seat), luck)
        del moves[max(judge.always_noticed, len(moves) * self.percent_noticed // 100) :]
        if len(moves) == 1:
            return moves[0]
        turns = min(judge.turns_from(state), self.most_turns or judge.turns)
        search = Search(judge, luck, judge.slip * self.percent_slip // 100)
        return search.best(state, moves, turns, judge.work * self.percent_work // 100)


BOTS: dict[str, Callable[[str], Bot]] = {
    "random": RandomBot,
    "easy": partial(SearchBot, percent_noticed=30, percent_slip=100, most_turns=1),
    "medium": partial(SearchBot, percent_noticed=80, percent_work=40, percent_slip=40, most_turns=2),
    "hard": SearchBot,
}


def make_bot(kind: str, seed: int, seat: int) -> Bot:
    if kind not in BOTS:
        raise SetupError(f"there is no computer player {quoted(kind)}; choose {listed(BOTS, 'or')}")
    return BOTS[kind](f"bot {seat} of {seed}")
