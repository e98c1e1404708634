"""The players of the benchmarks: `hard`, and OpenSpiel's. Each gives a seat's move in a match."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from knotdice.bots.luck import EVERY_FACE, played
from knotdice.bots.players import make_bot
from knotdice.engine.chance import bot_seed
from knotdice.engine.foresight import preview
from knotdice.engine.game import Game
from knotdice.engine.match import Match
from knotdice.engine.moves import Move
from knotdice.games.registry import GAMES

Opponent: TypeAlias = Callable[[Match[Any], int], Move]

SIMULATIONS = 100
_EXPLORATION = 2  # OpenSpiel's own default, for results of -1 to 1.


def hard(match: Match[Any], seat: int) -> Move:
    """Seeded as it is at the table."""
    evaluator, seed = GAMES[match.game.info.id].strategy.evaluator, bot_seed(match.seed, len(match.log))
    return make_bot("hard", evaluator, seed, seat).choose(match.game, match.state, seat)


class _SpielState:
    """Our rules, as OpenSpiel's search asks for them. A move that rolls a die waits for a chance node."""

    def __init__(self, game: Game[Any], state: Any, rolling: Move | None = None) -> None:
        self.game, self.state, self.rolling = game, state, rolling
        self._moves: list[Move] | None = None

    @property
    def moves(self) -> list[Move]:
        if self._moves is None:
            self._moves = self.game.moves(self.state, self.state.turn)
        return self._moves

    def clone(self) -> "_SpielState":
        return _SpielState(self.game, self.state, self.rolling)

    def is_terminal(self) -> bool:
        return self.game.outcome(self.state) is not None

    def is_chance_node(self) -> bool:
        return self.rolling is not None

    def current_player(self) -> int:
        return -1 if self.rolling else int(self.state.turn)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(way, 1 / len(EVERY_FACE)) for way, _ in EVERY_FACE]

    def legal_actions(self, player: int | None = None) -> list[int]:
        return list(range(len(self.moves)))

    def apply_action(self, action: int) -> None:
        if self.rolling:
            self.state, self.rolling = (
                played(self.game, self.state, self.state.turn, self.rolling, action),
                None,
            )
        elif (after := preview(self.game, self.state, self.state.turn, self.moves[action])) is None:
            self.rolling = self.moves[action]
        else:
            self.state = after
        self._moves = None

    def returns(self) -> list[int]:
        outcome = self.game.outcome(self.state)
        assert outcome is not None
        return [(1 if seat in outcome.winners else -1) * bool(outcome.winners) for seat in (0, 1)]


def mcts(match: Match[Any], seat: int) -> Move:
    """OpenSpiel's `MCTSBot`, with one random game to the end of the match for each simulation."""
    import pyspiel
    from open_spiel.python.algorithms import mcts as spiel

    state = _SpielState(match.game, match.state)
    if len(state.moves) == 1:
        return state.moves[0]
    random = np.random.RandomState(bot_seed(match.seed, len(match.log)))
    # The bot asks its game only what kind it is: one for two, with dice, in which all is seen.
    like = pyspiel.load_game("backgammon")
    bot = spiel.MCTSBot(
        like, _EXPLORATION, SIMULATIONS, spiel.RandomRolloutEvaluator(1, random), random_state=random
    )
    return state.moves[int(bot.step(state))]
