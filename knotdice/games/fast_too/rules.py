"""Knot So Fast Too: pairs race in turn, and the one who is ahead takes dice from the other."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from knotdice.core.cube import Die, unrolled
from knotdice.core.messages import Message, msg_n
from knotdice.core.nouns import points
from knotdice.engine.game import Chance, GameInfo, Outcome
from knotdice.engine.pieces import sole_leader, with_item
from knotdice.games.races.mat import Mat
from knotdice.games.races.options import HANDICAP, SLOW
from knotdice.games.races.rules import KnotCall, RaceRules, RaceState

POINTS_TO_WIN = 5
EVEN_SHARE = 9
FEWEST_DICE = 2
_PAIRINGS = {3: ((0, 1), (0, 2), (1, 2)), 4: ((0, 1), (2, 3), (0, 2), (1, 3), (0, 3), (1, 2))}


class Reason(Enum):
    """The way in which a game was won."""

    MOST_POINTS = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class FastTooState(RaceState):
    """A race, with the league's order of play and its table."""

    order: tuple[int, ...]  # The seats of Player 1, Player 2 and so on.
    scores: tuple[int, ...]
    played: tuple[int, ...]

    @property
    def matches(self) -> int:
        return sum(self.played) // 2

    def share(self, seat: int) -> int:
        """How many dice this seat races with in the match that is on, or comes next."""
        if seat not in self.racers:
            return 0
        lead = 2 * self.scores[seat] - sum(self.scores[each] for each in self.racers)
        limit = EVEN_SHARE - FEWEST_DICE
        return EVEN_SHARE + max(-limit, min(limit, lead))


class FastToo(RaceRules[FastTooState]):
    """The rules of Knot So Fast Too."""

    info = GameInfo("fast-too", "Knot So Fast Too", (3, 4), (SLOW, HANDICAP), timed=True)
    in_pairs = True

    def start(self, chance: Chance) -> FastTooState:
        order, nothing = tuple(self.seats_from(self.first)), (0,) * self.players
        state = FastTooState(mats=(), racers=order[:2], order=order, scores=nothing, played=nothing)
        return replace(state, mats=tuple(map(Mat.gathered, _shared_out(state, unrolled(self.dice_count)))))

    def dice(self, state: FastTooState) -> Iterable[Die]:
        return [die for mat in state.mats for die in mat.dice]

    def outcome(self, state: FastTooState) -> Outcome | None:
        most, leader = max(state.scores), sole_leader(state.scores)
        if most < POINTS_TO_WIN or not leader or len(set(state.played)) > 1:
            return None
        return Outcome(state.scores, leader, Reason.MOST_POINTS)

    def explain(self, state: FastTooState, outcome: Outcome) -> Message:
        return msg_n(
            "Everyone has raced {count} time, and {points} leads.",
            "Everyone has raced {count} times, and {points} leads.",
            state.played[0],
            points=points(max(outcome.scores)),
        )

    def _dealt(self, state: FastTooState) -> tuple[FastTooState, list[Sequence[Die]]]:
        return state, _shared_out(state, sorted(self.dice(state)))

    def _called(self, state: FastTooState, call: KnotCall, chance: Chance) -> FastTooState:
        other = sum(state.racers) - call.seat
        winner, loser = (call.seat, other) if call.correct else (other, call.seat)
        order = (loser, winner, state.order[2]) if self.players == 3 and not state.matches else state.order
        pairings = _PAIRINGS[self.players]
        return replace(
            state,
            order=order,
            scores=with_item(state.scores, winner, state.scores[winner] + 1),
            played=tuple(count + (seat in state.racers) for seat, count in enumerate(state.played)),
            racers=tuple(order[place] for place in pairings[(state.matches + 1) % len(pairings)]),
            running=False,
        )


def _shared_out(state: FastTooState, dice: Sequence[Die]) -> list[Sequence[Die]]:
    first, second = state.racers
    shares = {first: dice[: state.share(first)], second: dice[state.share(first) :]}
    return [shares.get(seat, ()) for seat in range(len(state.order))]
