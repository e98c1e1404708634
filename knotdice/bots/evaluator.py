"""What the search asks about a game. The answers given here suit any game; a subclass gives better ones."""

from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, ClassVar, Generic

from knotdice.bots.luck import EVERY_FACE, Rolls
from knotdice.bots.proofs import ForcedLoss
from knotdice.bots.sight import FULL, OWN_TURN, SOME_MOVES, Sight
from knotdice.bots.values import WIN
from knotdice.engine.chance import Draws
from knotdice.engine.game import Game, Outcome, State
from knotdice.engine.moves import Move

if TYPE_CHECKING:
    from knotdice.bots.deep.model import Model

_PLAYOUTS = 6
_PLAYOUT_MOVES = 60


class Evaluator(Generic[State]):
    """An evaluation function for one seat, which lasts for one choice."""

    cooperative: ClassVar[bool] = False  # Otherwise every other seat is taken to play against this one.
    turns: ClassVar[int] = 1  # How far `hard` looks ahead, if its work lasts.
    work: ClassVar[int] = 0  # How many positions `hard` may look at.
    width: ClassVar[int | None] = None  # How many of the likeliest moves are followed beyond their turn.
    always_noticed: ClassVar[int] = 3  # Nobody overlooks a move among so few.
    slip: ClassVar[int] = 0  # The most by which `easy` misjudges a move.
    unit: ClassVar[int] = WIN  # What a plain evaluator's values are in: a point, or a sure win.
    level: ClassVar[float] = (
        0.05  # In units: the most that a position is worth in which it would take a draw.
    )
    rolls: ClassVar[Rolls] = EVERY_FACE
    sights: ClassVar[tuple[Sight, ...]] = (SOME_MOVES, OWN_TURN, FULL)  # Shortest first.
    foresights: ClassVar[tuple[int, ...]] = (0, 25, 50, 75, 100, 130, 165, 200)  # Each `RivalBot`'s.
    haste = 0  # That of the sight which it serves.

    def __init__(self, game: Game[State], seat: int, luck: Draws, plain: bool = False) -> None:
        """A plain one's values are for showing. They leave out whatever only makes it a better player."""
        self.game = game
        self.seat = seat
        self.luck = luck
        self.plain = plain

    @staticmethod
    def at_random(moves: list[Move]) -> list[Move]:
        """Those of the legal moves that `random` picks among."""
        return moves

    def options(self, state: State, mover: int) -> list[Move]:
        """The legal moves that are worth a thought, in a new list."""
        return self.game.moves(state, mover)

    def model(self, state: State) -> "Model[State] | None":
        """What `hard` thinks with from here, if not with this evaluator."""
        return None

    def turns_from(self, state: State) -> int:
        """An evaluator may look less far ahead where little is at stake."""
        return self.turns

    def promise(self, state: State, move: Move) -> int:
        """Settles the choice between moves that the search finds equal."""
        return 0

    def between_turns(self, state: State) -> bool:
        """`estimate` is asked only about such positions."""
        return True

    def appraise(self, state: State, move: Move) -> int | None:
        """The value of a move that is better worked out than played through."""
        return None

    def verdict(self, state: State) -> int | None:
        """The value of a position that there is no looking beyond."""
        outcome = self.game.outcome(state)
        return None if outcome is None else self.result(outcome)

    def is_lost(self, state: State, best: Move) -> bool:
        """It is proved that every move loses. `best` is the likeliest not to."""
        return ForcedLoss(self.game, self.seat, self.rolls).holds(state, best)

    def result(self, outcome: Outcome) -> int:
        if not outcome.winners:
            return 0
        return WIN if self.seat in outcome.winners else -WIN

    def estimate(self, state: State) -> int:
        """With no knowledge of the game: how a few random games from here turn out."""
        # One more in the divisor keeps a lucky sample below a certain win.
        return sum(self._playout(state) for _ in range(_PLAYOUTS)) // (_PLAYOUTS + 1)

    def _playout(self, state: State) -> int:
        for _ in range(_PLAYOUT_MOVES):
            mover = min(self.game.active(state))
            moves = self.game.moves(state, mover)
            state = self.game.apply(state, mover, moves[self.luck.below(len(moves))], self.luck)
            if outcome := self.game.outcome(state):
                return self.result(outcome)
        return 0


def distinct(moves: Iterable[Move], likeness: Callable[[Move], Hashable]) -> list[Move]:
    """The first of each group of moves that come to the same thing."""
    firsts: dict[Hashable, Move] = {}
    for move in moves:
        firsts.setdefault(likeness(move), move)
    return list(firsts.values())
