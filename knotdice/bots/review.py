"""Looking back at a game, one move at a time: how it stood, what the dice did, and what the choice cost."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from functools import cache
from typing import Any, NamedTuple

from knotdice.bots.evaluator import Evaluator
from knotdice.bots.luck import futures
from knotdice.bots.proofs import can_force_win
from knotdice.bots.search import Expectimax
from knotdice.core.messages import Message, Text, all_of, msg, msg_in
from knotdice.core.nouns import points
from knotdice.engine.chance import Draws, seeded
from knotdice.engine.foresight import preview
from knotdice.engine.game import Game
from knotdice.engine.match import Event
from knotdice.engine.moves import Move
from knotdice.engine.sketch import Line

_MOST_TURNS = 3
_LAST_MOVES = 3
_FEWEST_OPTIONS = 3  # Between two, a coin would find the better.
_SAMPLES = 36  # Of a roll of several dice.
_SHARE_OF_WORK = 2  # Every move is looked at, so each gets this part of what `hard` would give it.


class Measure(Enum):
    """What a review's numbers mean."""

    CHANCE = auto()  # Of a win, from 0 to 1. Only a game in the `calibration` benchmark may use it.
    EDGE = auto()  # From -1 to 1. Only the two ends mean anything exact, so no number is printed.
    LEAD = auto()  # Over the best rival.
    SCORE = auto()


class MoveFact(NamedTuple):
    """One thing that a move does."""

    topic: str  # Two moves are compared only on the same one.
    worth: float | None  # More is better. None is for a matter of judgement, such as a risk.
    words: Text  # A predicate, which follows a subject such as "It" or "the move played".
    is_score: bool = False  # Its worth is in the scale's unit, and adds to that of the others that are.
    line: Line = ()  # The play that its words speak of, from the move on.


class Contrast(NamedTuple):
    """What two moves do, where it shows that the first is better."""

    better: Text
    played: Text
    gain: float | None = None  # As much of the cost as these words account for, if they give a number for it.
    better_line: Line = ()
    played_line: Line = ()


class Unit(NamedTuple):
    """What a score is counted in."""

    title: Message
    half: Message
    amount: Callable[[float], Message]


POINTS = Unit(msg("Points"), msg("half a point"), points)


class Scale(NamedTuple):
    """What a game's prospects are counted in, and its moves compared by."""

    measure: Measure
    caption: Text
    least: float  # A smaller swing is within what the computer could misjudge.
    facts: Callable[[Any, Any, int, Move], Iterable[MoveFact]]  # Of any legal move, the weightiest first.
    unit: Unit = POINTS
    in_reach: Callable[[Any, Any], int] | None = None  # A state's best score, if the measure ignores it.


class Mistake(NamedTuple):
    """A move that cost something."""

    better: Move
    best: float  # The mover's prospects with the better move,
    kept: float  # and with the one that was played.
    contrast: Contrast | None
    points: int = 0  # That it put out of reach, though it cost no prospects.
    loses_win: bool = False  # It gave up a sure one, though it cost no prospects.

    @property
    def cost(self) -> float:
        return self.best - self.kept

    @property
    def better_line(self) -> Line:
        """The play that the reason speaks of, from the better move on."""
        return self.contrast.better_line if self.contrast else ()

    @property
    def played_line(self) -> Line:
        return self.contrast.played_line if self.contrast else ()


class GoodMove(NamedTuple):
    """A move that was worth finding: none was better, and a weak player would mostly have missed it."""

    plain: Move  # What that player would have made.
    gain: float  # In the mover's prospects, over the plain move.
    contrast: Contrast | None = None

    @property
    def line(self) -> Line:
        return self.contrast.better_line if self.contrast else ()


class MoveReview(NamedTuple):
    """What was found of one move."""

    prospects: tuple[float, ...]  # Each seat's, before the move.
    luck: tuple[float, ...]  # By how much its roll beat the average of all that it might have been.
    mistake: Mistake | None = None
    good: GoodMove | None = None


def contrast(better: Iterable[MoveFact], worse: Iterable[MoveFact]) -> Contrast | None:
    """The first fact in which one move beats another, or else differs from it by judgement.

    Scores are taken all together, so that none is credited with what another gives away.
    """
    others = {fact.topic: fact for fact in worse}
    pairs = [(own, other) for own in better if (other := others.get(own.topic, own)).words != own.words]
    scores = [(own, other) for own, other in pairs if own.is_score]
    gain = sum((own.worth or 0) - (other.worth or 0) for own, other in scores)
    for own, other in pairs:
        if own.is_score:
            if gain > 0:
                moves = list(zip(*scores, strict=True))
                first, second = (all_of(each.words for each in move) for move in moves)
                return Contrast(
                    first, second, gain, *(max((each.line for each in move), key=len) for move in moves)
                )
        elif own.worth is None or other.worth is None or own.worth > other.worth:
            return Contrast(own.words, other.words, None, own.line, other.line)
    return None


class MoveReviewer:
    """The searches that weigh one position, and the move that was made in it."""

    def __init__(
        self, evaluator: type[Evaluator[Any]], scale: Scale, game: Game[Any], state: Any, seed: int
    ) -> None:
        self.game, self.state, self.scale = game, state, scale
        self._luck = Draws(seeded(f"review of {seed}"), 0)
        self._evaluators = [evaluator(game, seat, self._luck, plain=True) for seat in range(game.players)]
        self._no_luck = (0.0,) * game.players
        # Once a choice has been weighed: the best move, and what any legal one is worth.
        self._weighed: tuple[Move, Callable[[Move], float]] | None = None

    def standing(self) -> MoveReview:
        return MoveReview(self._prospects(self.state), self._no_luck)

    def by_model(self, event: Event[Any], favourites: Callable[[], list[Move]]) -> MoveReview | None:
        """None where the game has no model. One that has is for partners, or for two rivals.

        `favourites` gives `hard`'s move and its equals, none of which is ever a mistake.
        """
        evaluator = self._evaluators[event.seat]
        if (model := evaluator.model(self.state)) is None:
            return None
        from knotdice.bots.deep_search import DeepSearch  # numpy is slow to load.

        def searched(moves: Sequence[Move]) -> "DeepSearch[Any]":
            search = DeepSearch(evaluator, model, self.state, moves)
            search.deepen(model.work // _SHARE_OF_WORK)
            return search

        moves = self.game.moves(self.state, event.seat)
        search = searched(moves)
        values = [value / model.unit for value in search.values]
        best = max(values)
        prospects = tuple(
            best if seat == event.seat else best * model.sign for seat in range(self.game.players)
        )
        if event.move not in moves:  # A concession.
            return MoveReview(prospects, self._no_luck)
        self._weighed = (moves[values.index(best)], lambda move: values[moves.index(move)])
        made, luck, mistake = moves.index(event.move), list(self._no_luck), None
        if event.rolled:
            die = next(die for die in self.game.dice(event.state) if die.number in event.rolled)
            luck[event.seat] = search.value_of_roll(made, die) / model.unit - values[made]
        looks_costly = best - values[made] >= self.scale.least / 2
        if (looks_costly or self._points_lost(event.state)) and event.move not in (advised := favourites()):
            # The search gave most of its time to its own favourite, so each is looked at again, alone.
            worths = [searched([each]).values[0] / model.unit for each in (advised[0], event.move)]
            mistake = self._mistake(event, advised[0], *worths) or self._waste(
                event, advised[0], values[made]
            )
        return MoveReview(prospects, tuple(luck), mistake)

    def by_search(self, event: Event[Any], better: Move) -> MoveReview:
        """`better` is the move that `hard` would have made."""
        game, state, evaluator = self.game, self.state, self._evaluators[event.seat]
        if game.is_between_rounds(state) or event.move not in game.moves(state, event.seat):
            return self.standing()
        luck, mistake = self._no_luck, None
        if event.rolled:
            results = futures(game, state, event.seat, event.move, evaluator.rolls, self._luck, _SAMPLES)
            total = sum(weight for _, weight in results)
            # One die is its roller's luck. Several are thrown for everyone at once.
            seats = range(game.players) if len(event.rolled) > 1 else [event.seat]
            usual = {
                at: sum(self._value(at, each) * weight for each, weight in results) / total for at in seats
            }
            luck = tuple(
                self._value(at, event.state) - usual[at] if at in usual else 0 for at in range(game.players)
            )
        seen, turns = game.seen_by(state, event.seat), min(evaluator.turns_from(state), _MOST_TURNS)

        @cache
        def worth(move: Move) -> float:
            return Expectimax(evaluator, self._luck).worth(seen, move, turns) / evaluator.unit

        self._weighed = (better, worth)
        if better != event.move:
            mistake = self._mistake(event, better, worth(better), worth(event.move))
        return MoveReview(self._prospects(state), luck, mistake)

    def good_move(self, event: Event[Any], guesses: Callable[[], list[Move]]) -> GoodMove | None:
        """Of the move that has just been weighed. `guesses` gives what a few weak players would make.

        A roll is no find, and nor is the move that ends a game or a page, which is there for all to see.
        """
        game, seat, least = self.game, event.seat, self.scale.least
        if (
            not self._weighed
            or event.rolled
            or game.outcome(event.state)
            or game.is_between_rounds(event.state)
        ):
            return None
        best, worth = self._weighed
        options = self._evaluators[seat].options(game.seen_by(self.state, seat), seat)
        if len(options) < _FEWEST_OPTIONS or worth(best) - worth(event.move) >= least / 2:
            return None
        ranked = sorted(guesses(), key=worth)
        plain = ranked[len(ranked) // 2]
        gain = worth(event.move) - worth(plain)
        return GoodMove(plain, gain) if gain >= least else None

    def explained(self, event: Event[Any], review: MoveReview) -> MoveReview:
        """With the reasons for what was found. They take no search, and so are not stored."""
        mistake, good = review.mistake, review.good
        if mistake:
            mistake = mistake._replace(contrast=self._why_better(event, mistake))
        if good:
            good = good._replace(contrast=self._contrast(event.seat, event.move, good.plain))
        return review._replace(mistake=mistake, good=good)

    def _why_better(self, event: Event[Any], mistake: Mistake) -> Contrast | None:
        if mistake.loses_win:
            return Contrast(msg_in("a move ...", "makes the win sure"), msg_in("a move ...", "lets it go"))
        if mistake.points and self.scale.in_reach:
            left = self.scale.in_reach(self.game, event.state)
            return Contrast(
                msg_in("a move ...", "keeps a score of {score} in reach", score=left + mistake.points),
                msg_in("a move ...", "leaves {score} at most", score=left),
            )
        return self._contrast(event.seat, mistake.better, event.move)

    def _contrast(self, seat: int, better: Move, worse: Move) -> Contrast | None:
        seen = self.game.seen_by(self.state, seat)
        return contrast(*(self.scale.facts(self.game, seen, seat, move) for move in (better, worse)))

    def _mistake(self, event: Event[Any], better: Move, best: float, kept: float) -> Mistake | None:
        if best - kept >= self.scale.least:
            return Mistake(better, best, kept, None)
        return Mistake(better, best, best, None, loses_win=True) if self._loses_win(event, better) else None

    def _loses_win(self, event: Event[Any], better: Move) -> bool:
        """A last move or two can decide the game and hardly change the score."""
        game, seat = self.game, event.seat
        if (
            game.info.cooperative
            or event.rolled
            or (after := preview(game, self.state, seat, better)) is None
        ):
            return False
        results = [can_force_win(game, each, seat, _LAST_MOVES) for each in (after, event.state)]
        return results == [True, False]

    def _points_lost(self, after: Any) -> int:
        """Those that were in reach, and in that later state are not."""
        in_reach = self.scale.in_reach
        return in_reach(self.game, self.state) - in_reach(self.game, after) if in_reach else 0

    def _waste(self, event: Event[Any], better: Move, prospects: float) -> Mistake | None:
        """A move that put points out of reach, which the better one would have kept."""
        in_reach, after = self.scale.in_reach, preview(self.game, self.state, event.seat, better)
        if not in_reach or event.rolled or after is None:
            return None
        kept, left = in_reach(self.game, after), in_reach(self.game, event.state)
        return Mistake(better, prospects, prospects, None, kept - left) if 0 < left < kept else None

    def _prospects(self, state: Any) -> tuple[float, ...]:
        if self.game.info.cooperative:
            return (self._value(0, state),) * self.game.players
        return tuple(self._value(seat, state) for seat in range(self.game.players))

    def _value(self, seat: int, state: Any) -> float:
        evaluator = self._evaluators[seat]
        return Expectimax(evaluator, self._luck).value_of_turn(state) / evaluator.unit
