"""What the table asks of the computer: a move, or a hint. Each can be sent to another process."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from knotdice.bots.judge import Judge
from knotdice.bots.players import make_bot
from knotdice.bots.search import Search
from knotdice.engine.chance import Draws, bot_seed, seeded
from knotdice.engine.game import Game, State
from knotdice.engine.match import Match
from knotdice.engine.moves import Move

# Given the game, the state, the seat and its move: one true sentence on why the move is good.
Reasoner: TypeAlias = Callable[[Any, Any, int, Move], str]


class Position(NamedTuple):
    """All that a computer player is told. It holds no secret, and nothing of the dice to come."""

    game: Game[Any]
    state: Any
    seat: int
    seed: int

    @classmethod
    def of(cls, match: Match[Any], seat: int) -> "Position":
        # A seed for each move keeps two players from going round in one circle for ever.
        return cls(
            match.game, match.game.seen_by(match.state, seat), seat, bot_seed(match.seed, len(match.log))
        )


class Hint(NamedTuple):
    move: Move
    why: str


def general_reason(game: Game[State], state: State, seat: int, move: Move) -> str:
    return "It is the only move." if len(game.moves(state, seat)) == 1 else "No other move looked better."


class Strategy(NamedTuple):
    """What the computer knows of one game. The defaults suit any game of turns."""

    judge: type[Judge[Any]] = Judge
    reason: Reasoner = general_reason

    def choose(self, kind: str, position: Position) -> Move:
        game, state, seat, seed = position
        return make_bot(kind, self.judge, seed, seat).choose(game, state, seat)

    def declines_a_draw(self, position: Position) -> bool:
        game, state, seat, seed = position
        luck = Draws(seeded(f"draw of {seed}"), 0)
        return Search(self.judge(game, seat, luck), luck).stands_better(state)

    def hint(self, position: Position) -> Hint:
        """The move that `hard` would make, and why."""
        move = self.choose("hard", position)
        return Hint(move, self.reason(position.game, position.state, position.seat, move))
