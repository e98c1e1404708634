"""Knot So Fast: be first to knot all your dice, and win another to make the next knot harder."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from knotdice.core.cube import SET_SIZE, Die, unrolled
from knotdice.core.errors import SetupError
from knotdice.core.messages import Message, msg
from knotdice.core.nouns import dice
from knotdice.engine.game import Chance, GameInfo, Outcome
from knotdice.engine.options import Option, SeatOption, Variant
from knotdice.engine.pieces import sole_leader, with_item
from knotdice.games.races.mat import Mat
from knotdice.games.races.options import HANDICAP, ONE_LOOP, SHAPES, SLOW
from knotdice.games.races.rules import KnotCall, RaceRules, RaceState

KEEP_ROLLING = Option(
    "keep-rolling", msg("Keep rolling"), msg("Only the caller starts again. Best with three or more.")
)
LEVEL = SeatOption(
    "level", msg("Extra die"), msg("A stronger player races with one more die, which does not score.")
)
FIRST_DICE = 4


class Reason(Enum):
    """The way in which a game was won."""

    MOST_DICE = auto()
    FINAL_CHALLENGE = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class FastState(RaceState):
    """A race, with the hoard in the centre and the dice that each seat has won."""

    centre: tuple[Die, ...]
    aside: tuple[Die, ...]
    scores: tuple[int, ...]  # Each seat's dice, without a levelling die.
    prize: tuple[int, Die] | None = None  # A die that was just won, on its way to a seat.
    champion: int | None = None  # The winner of the final challenge.


class Fast(RaceRules[FastState]):
    """The rules of Knot So Fast."""

    info = GameInfo(
        "fast",
        "Knot So Fast",
        (2, 3, 4, 5, 6),
        (KEEP_ROLLING, LEVEL, SHAPES, ONE_LOOP, SLOW, HANDICAP),
        timed=True,
    )

    def __init__(self, players: int, options: Iterable[Variant] = (), first: int = 0) -> None:
        super().__init__(players, options, first)
        self.levelled = [variant in self.options for variant in LEVEL.variants(players)]
        if all(self.levelled):
            raise SetupError(msg("at least one seat must race without a levelling die"))

    @property
    def dice_count(self) -> int:
        return SET_SIZE * ((self.players + 1) // 2)

    def start(self, chance: Chance) -> FastState:
        box = list(unrolled(self.dice_count))
        mats = tuple(Mat.gathered([box.pop() for _ in range(FIRST_DICE + extra)]) for extra in self.levelled)
        centre = tuple(box.pop() for _ in range(FIRST_DICE * self.players + 1))
        seats = tuple(range(self.players))
        return FastState(
            mats=mats, racers=seats, centre=centre, aside=tuple(box), scores=(FIRST_DICE,) * self.players
        )

    def dice(self, state: FastState) -> Iterable[Die]:
        prize = state.prize[1:] if state.prize else ()
        return (*(die for mat in state.mats for die in mat.dice), *state.centre, *state.aside, *prize)

    def outcome(self, state: FastState) -> Outcome | None:
        if state.centre:
            return None
        if state.champion is not None:
            return Outcome(state.scores, (state.champion,), Reason.FINAL_CHALLENGE)
        leader = sole_leader(state.scores)
        return Outcome(state.scores, leader, Reason.MOST_DICE) if leader else None

    def explain(self, state: FastState, outcome: Outcome) -> Message:
        most = dice(max(outcome.scores))
        if outcome.reason is Reason.FINAL_CHALLENGE:
            return msg("The final challenge broke a tie on {dice}.", dice=most)
        return msg("The hoard is empty, and {dice} is the most.", dice=most)

    def _dealt(self, state: FastState) -> tuple[FastState, list[Sequence[Die]]]:
        shares: list[Sequence[Die]] = [mat.dice for mat in state.mats]
        if state.prize:
            seat, die = state.prize
            shares[seat] = (*shares[seat], die)
        if self.has(SHAPES) and not self.has(KEEP_ROLLING):
            return self._shared_out(state, [*(die for share in shares for die in share), *state.aside])
        # The final challenge is played without levelling dice.
        keep = [len(share) for share in shares] if state.centre else state.scores
        removed = (die for share, count in zip(shares, keep, strict=True) for die in share[count:])
        state = replace(state, prize=None, aside=(*state.aside, *removed))
        return state, [share[:count] for share, count in zip(shares, keep, strict=True)]

    def _shared_out(self, state: FastState, dice: list[Die]) -> tuple[FastState, list[Sequence[Die]]]:
        """One outline takes as many dice from each racer, so those that have been won go round."""
        each = sum(state.scores) // self.players
        shares: list[Sequence[Die]] = []
        for is_levelled in self.levelled:
            count = each + (is_levelled and bool(state.centre))
            shares.append(dice[:count])
            dice = dice[count:]
        return replace(state, prize=None, aside=tuple(dice)), shares

    def _called(self, state: FastState, call: KnotCall, chance: Chance) -> FastState:
        seat, mat = call.seat, state.mats[call.seat]
        if not call.correct:
            return replace(state, mats=with_item(state.mats, seat, mat.afresh(state.now, chance)))
        if not state.centre:
            return replace(state, champion=seat, running=False)
        *centre, prize = state.centre
        state = replace(
            state, centre=tuple(centre), scores=with_item(state.scores, seat, state.scores[seat] + 1)
        )
        if centre and self.has(KEEP_ROLLING):
            gathered = Mat.gathered((*mat.dice, prize), mat.has_tray)
            larger = self._new_mat(state, seat, gathered, state.scores[seat] - FIRST_DICE + 1, chance)
            return replace(state, mats=with_item(state.mats, seat, larger))
        racers = tuple(each for each in state.racers if centre or state.scores[each] == max(state.scores))
        return replace(state, prize=(seat, prize), racers=racers, running=False)
