"""The computer players. Each sees the rules and a state, and never the match's dice.

A choice depends on the kind, the seed, the seat and the state alone, so a bot keeps nothing between moves.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

from knotdice.bots.evaluator import Evaluator
from knotdice.bots.luck import luck_at, shuffled
from knotdice.bots.search import Expectimax
from knotdice.core.errors import SetupError
from knotdice.core.messages import msg, one_of
from knotdice.core.words import quoted
from knotdice.engine.game import Game, State
from knotdice.engine.kinds import RIVALS
from knotdice.engine.moves import Move


class Bot(Protocol):
    """A computer player."""

    def choose(self, game: Game[State], state: State, seat: int) -> Move: ...


@dataclass(frozen=True)
class RandomBot:
    """A player that picks evenly among the legal moves that the evaluator does not rule out."""

    seed: str
    evaluator: type[Evaluator[Any]]

    def choose(self, game: Game[State], state: State, seat: int) -> Move:
        moves = game.moves(state, seat)
        if len(moves) == 1:
            return moves[0]
        moves = self.evaluator.at_random(moves)
        return moves[luck_at(self.seed, game, state, moves).below(len(moves))]


@dataclass(frozen=True)
class SearchBot:
    """A player that searches. A weaker one overlooks moves, misjudges them, and looks less far ahead."""

    seed: str
    evaluator: type[Evaluator[Any]]
    percent_noticed: int = 100
    percent_work: int = 100
    percent_slip: int = 0
    most_turns: int | None = None
    uses_model: bool = False
    haste: int = 0

    def choose(self, game: Game[State], state: State, seat: int) -> Move:
        return self.favourites(game, state, seat)[0]

    def favourites(self, game: Game[State], state: State, seat: int) -> list[Move]:
        """Its choice, and then any move that it found just as good."""
        legal = game.moves(state, seat)
        if len(legal) == 1:
            return legal
        luck = luck_at(self.seed, game, state, legal)
        evaluator: Evaluator[State] = self.evaluator(game, seat, luck)
        evaluator.haste = self.haste
        if self.uses_model and (model := evaluator.model(state)):
            from knotdice.bots.deep_search import (
                DeepSearch,
            )  # numpy is slow to load, and only `hard` needs it.

            moves = shuffled(legal, luck)
            deep = DeepSearch(evaluator, model, state, moves)
            deep.deepen(model.work * self.percent_work // 100, until_clear=True)
            return [moves[index] for index in deep.best]
        moves = shuffled(evaluator.options(state, seat), luck)
        del moves[max(evaluator.always_noticed, len(moves) * self.percent_noticed // 100) :]
        if len(moves) == 1:
            return moves
        turns = min(evaluator.turns_from(state), self.most_turns or evaluator.turns)
        search = Expectimax(evaluator, luck, evaluator.slip * self.percent_slip // 100)
        return [search.best(state, moves, turns, evaluator.work * self.percent_work // 100)]


@dataclass(frozen=True)
class RivalBot:
    """A rival of the ladder, which plays the best move that it sees.

    A foresight of 130 has the evaluator's sight number 1 for every move, and number 2 for 30 moves in 100.
    """

    seed: str
    evaluator: type[Evaluator[Any]]
    foresight: int

    def choose(self, game: Game[State], state: State, seat: int) -> Move:
        attention = luck_at(f"{self.seed} looks", game, state, game.moves(state, seat)).below(100)
        sight = self.evaluator.sights[(self.foresight + attention) // 100]
        return SearchBot(self.seed, self.evaluator, **sight._asdict()).choose(game, state, seat)


HARD = partial(SearchBot, uses_model=True)
BOTS: dict[str, Callable[[str, type[Evaluator[Any]]], Bot]] = {
    "random": RandomBot,
    "easy": partial(SearchBot, percent_noticed=30, percent_slip=100, most_turns=1),
    "medium": partial(SearchBot, percent_noticed=80, percent_work=40, percent_slip=40, most_turns=2),
    "hard": HARD,
}


def make_bot(kind: str, evaluator: type[Evaluator[Any]], seed: int, seat: int) -> Bot:
    """The seed must come from `bot_seed`, and not be the match's own."""
    if kind in RIVALS:
        return RivalBot(seed_of_seat(seed, seat), evaluator, evaluator.foresights[RIVALS.index(kind)])
    if kind not in BOTS:
        kinds = one_of((*RIVALS, *BOTS))
        raise SetupError(
            msg("there is no computer player {kind}; choose {kinds}", kind=quoted(kind), kinds=kinds)
        )
    return BOTS[kind](seed_of_seat(seed, seat), evaluator)


def seed_of_seat(seed: int, seat: int) -> str:
    return f"bot {seat} of {seed}"
