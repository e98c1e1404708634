"""One racer, one knot, and the clock."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from knotdice.core.cube import SET_SIZE, Die, unrolled
from knotdice.core.errors import SetupError
from knotdice.core.messages import Message, msg
from knotdice.core.nouns import dice
from knotdice.engine.game import Chance, GameInfo, Outcome
from knotdice.engine.match import Match, Player
from knotdice.engine.notes import Scheme, SeatSetup
from knotdice.engine.options import NumberOption, Variant
from knotdice.games.races.mat import Mat, fresh_mat
from knotdice.games.races.race import race_out
from knotdice.games.races.rules import KnotCall, RaceRules, RaceState

RUNGS = range(4, SET_SIZE + 1)
_SIZE = NumberOption("dice", msg("Dice"), numbers=tuple(RUNGS))


class Reason(Enum):
    TIED = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class TrialState(RaceState):
    """A race of one, which needs nothing more."""


class TimeTrial(RaceRules[TrialState]):
    """The rules of a time trial. The score is the time, in milliseconds."""

    info = GameInfo("trial", "Time trial", (1,), (_SIZE,), timed=True)

    def __init__(self, players: int, options: Iterable[Variant] = (), first: int = 0) -> None:
        super().__init__(players, options, first)
        if len(self.options) != 1:
            raise SetupError(
                msg(
                    "a time trial takes one option, from {least} to {most}",
                    least=str(Variant(_SIZE, RUNGS[0])),
                    most=str(Variant(_SIZE, RUNGS[-1])),
                )
            )

    @property
    def dice_count(self) -> int:
        (size,) = self.options
        assert size.number is not None
        return size.number

    def start(self, chance: Chance) -> TrialState:
        return TrialState(mats=(Mat.gathered(unrolled(self.dice_count)),), racers=(0,))

    def dice(self, state: TrialState) -> Iterable[Die]:
        return state.mats[0].dice

    def outcome(self, state: TrialState) -> Outcome | None:
        call = state.last_call
        return Outcome((call.took,), (0,), Reason.TIED) if call and call.correct else None

    def explain(self, state: TrialState, outcome: Outcome) -> Message:
        return msg("That is a knot of {dice}.", dice=dice(self.dice_count))

    def _dealt(self, state: TrialState) -> tuple[TrialState, list[Sequence[Die]]]:
        return state, [state.mats[0].dice]

    def _called(self, state: TrialState, call: KnotCall, chance: Chance) -> TrialState:
        if call.correct:
            return replace(state, running=False)
        mat = state.mats[0]
        again = fresh_mat(mat.dice, mat.has_tray, state.now, chance)
        return replace(state, mats=(replace(again, began=mat.began),))


def new_trial(count: int, player: Player, seed: int) -> Match[TrialState]:
    return Match(TimeTrial(1, [Variant(_SIZE, count)]), [player], seed)


def rivals_run(kind: str, scheme: Scheme, count: int, seed: int) -> Match[TrialState]:
    match = new_trial(count, Player(kind, kind), seed)
    match.setups = (SeatSetup(scheme=scheme),)
    race_out(match)
    return match


def time_of(run: Match[TrialState]) -> int:
    """It must be finished."""
    assert run.outcome is not None
    return run.outcome.scores[0]
