"""What the table asks of the computer: a move, a hint, or a review. Each can be sent to another process."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from knotdice.bots.evaluator import Evaluator
from knotdice.bots.explanation import Explanation
from knotdice.bots.players import HARD, make_bot, seed_of_seat
from knotdice.bots.review import Mistake, MoveReview, MoveReviewer, Scale
from knotdice.bots.search import Expectimax
from knotdice.core.messages import Text, msg
from knotdice.engine.chance import Draws, bot_seed, seeded
from knotdice.engine.game import Game, State
from knotdice.engine.match import Event, Match
from knotdice.engine.moves import Move
from knotdice.engine.sketch import Line

# Given the game, the state, the seat and any legal move: what the move gains, and over what.
HintReason: TypeAlias = Callable[[Any, Any, int, Move], Explanation]
# The same in a partner's own words, or nothing. It is given each seat's name, or None for "you".
Remarker: TypeAlias = Callable[[Any, Any, int, Move, Sequence[str | None]], Text]

_GLANCE = 8  # A draw is weighed while the table waits, with this part of `hard`'s work.
_GUESSES = 5  # By `easy`, to tell whether a move was hard to find.


class SeatView(NamedTuple):
    """All that a computer player is told. It holds no secret, and nothing of the dice to come."""

    game: Game[Any]
    state: Any
    seat: int
    seed: int

    @classmethod
    def of(cls, match: Match[Any], seat: int) -> "SeatView":
        # A seed for each move keeps two players from going round in one circle for ever.
        return cls(
            match.game,
            match.game.seen_by(match.state, seat),
            seat,
            bot_seed(match.first_seed, len(match.log)),
        )


class PastMove(NamedTuple):
    """One move of a match, with all that a review of it needs."""

    game: Game[Any]
    state: Any  # Before the move.
    event: Event[Any] | None  # None just past the last move, for how the game ended.
    number: int
    seeds: tuple[int, ...]  # A computer player's there: at the table, and in a simulation.

    @classmethod
    def of(cls, match: Match[Any], index: int) -> "PastMove":
        state = match.before(index)
        event = match.log[index] if index < len(match.log) else None
        return cls(
            match.game, state, event, index, (bot_seed(match.first_seed, index), bot_seed(match.first_seed))
        )


class Hint(NamedTuple):
    """A move that is advised, with its reason."""

    move: Move
    why: Text
    is_lost: bool = False  # Every move loses, this one too.
    line: Line = ()


def general_reason(game: Game[State], state: State, seat: int, move: Move) -> Explanation:
    is_forced = len(game.moves(state, seat)) == 1
    return Explanation(msg("It is the only move.") if is_forced else msg("No other move looked better."))


class Strategy(NamedTuple):
    """What the computer knows of one game. The defaults suit any game of turns."""

    evaluator: type[Evaluator[Any]] = Evaluator
    reason: HintReason = general_reason
    scale: Scale | None = None  # A game with none has no review.
    remark: Remarker | None = None

    def choose(self, kind: str, position: SeatView) -> Move:
        game, state, seat, seed = position
        return make_bot(kind, self.evaluator, seed, seat).choose(game, state, seat)

    def standing(self, position: SeatView) -> int:
        """In a duel, whoever is to move: 1 if this seat stands better, -1 if worse, and 0 if it is level."""
        game, state, seat, seed = position
        luck, mover = Draws(seeded(f"draw of {seed}"), 0), min(game.active(state))
        evaluator = self.evaluator(game, mover, luck, plain=True)
        if model := evaluator.model(state):
            from knotdice.bots.deep_search import DeepSearch  # numpy is slow to load.

            search = DeepSearch(evaluator, model, state, game.moves(state, mover))
            search.deepen(model.work // _GLANCE)
            edge = max(search.values) / model.unit
        else:
            edge = Expectimax(evaluator, luck).value_of_turn(state) / evaluator.unit
        return (1 if (edge > 0) == (mover == seat) else -1) * (abs(edge) > evaluator.level)

    def hint(self, position: SeatView) -> Hint:
        """The move that `hard` would make, and why."""
        move = self.choose("hard", position)
        game, state, seat, seed = position
        is_lost = self.evaluator(game, seat, Draws(seeded(seed), 0)).is_lost(state, move)
        why, line = self.reason(game, state, seat, move)
        return Hint(move, why, is_lost, line)

    def can_review(self, match: Match[Any]) -> bool:
        """A game that was given up at once has nothing to look back on."""
        return bool(self.scale and match.outcome and len(match.log) > 1)

    def examine_run(self, moves: Sequence[PastMove]) -> list[MoveReview]:
        return list(map(self.examine, moves))

    def examine(self, past: PastMove) -> MoveReview:
        """One move of a game that has a scale."""
        game, state, event, _, seeds = past
        reviewer = self._reviewer(past)
        if event is None:
            return reviewer.standing()

        def guesses() -> list[Move]:
            seen, seat = game.seen_by(state, event.seat), event.seat
            return [self.choose("easy", SeatView(game, seen, seat, seeds[0] + at)) for at in range(_GUESSES)]

        review = self._weigh(reviewer, event, seeds)
        good = None if review.mistake else reviewer.good_move(event, guesses)
        return reviewer.explained(event, review._replace(good=good))

    def mistake_in(self, past: PastMove) -> Mistake | None:
        """Just what a review would find wrong with the move, without its search for merit."""
        assert past.event is not None
        reviewer = self._reviewer(past)
        return reviewer.explained(past.event, self._weigh(reviewer, past.event, past.seeds)).mistake

    def explain_run(self, moves: Sequence[tuple[PastMove, MoveReview]]) -> list[MoveReview]:
        """Findings that were stored, with their reasons again."""
        return [
            self._reviewer(past).explained(past.event, review) if past.event else review
            for past, review in moves
        ]

    def _reviewer(self, past: PastMove) -> MoveReviewer:
        assert self.scale is not None
        return MoveReviewer(self.evaluator, self.scale, past.game, past.state, past.number)

    def _weigh(self, reviewer: MoveReviewer, event: Event[Any], seeds: Sequence[int]) -> MoveReview:
        def favourites(seed: int) -> list[Move]:
            hard, game = HARD(seed_of_seat(seed, event.seat), self.evaluator), reviewer.game
            return hard.favourites(game, game.seen_by(reviewer.state, event.seat), event.seat)

        # Just what a hint would have been given, so that the two cannot disagree.
        advised = partial(favourites, seeds[0])
        review = reviewer.by_model(event, advised) or reviewer.by_search(event, advised()[0])
        if review.mistake and any(event.move in favourites(seed) for seed in seeds[1:]):
            return review._replace(mistake=None)
        return review
