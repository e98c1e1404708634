"""One racer, one knot, and the clock."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from knotdice.core.cube import SET_SIZE, Die, unrolled
from knotdice.core.errors import SetupError
from knotdice.core.words import dice
from knotdice.engine.game import Chance, GameInfo, Option, Outcome
from knotdice.engine.match import Match, Player
from knotdice.games.races.mat import Mat, fresh_mat
from knotdice.games.races.race import race_out
from knotdice.games.races.rules import KnotCall, RaceRules, RaceState
from knotdice.games.races.schemes import Scheme, scheme_notes

RUNGS = range(4, SET_SIZE + 1)
_SIZES = {Option(f"dice={count}", dice(count), ""): count for count in RUNGS}


class Reason(Enum):
    TIED = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class TrialState(RaceState):
    pass


class TimeTrial(RaceRules[TrialState]):
    """The score is the time, in milliseconds."""

    info = GameInfo("trial", "Time trial", (1,), tuple(_SIZES), timed=True)

    def __init__(self, players: int, options: Iterable[str] = (), first: int = 0) -> None:
        super().__init__(players, options, first)
        if len(self.options) != 1:
            raise SetupError(f"a time trial takes one option, from dice={RUNGS[0]} to dice={RUNGS[-1]}")

    @property
    def dice_count(self) -> int:
        return next(count for option, count in _SIZES.items() if option.name in self.options)

    def start(self, chance: Chance) -> TrialState:
        return TrialState(mats=(Mat.gathered(unrolled(self.dice_count)),), racers=(0,))

    def dice(self, state: TrialState) -> Iterable[Die]:
        return state.mats[0].dice

    def outcome(self, state: TrialState) -> Outcome | None:
        call = state.last_call
        return Outcome((call.took,), (0,), Reason.TIED) if call and call.correct else None

    def explain(self, state: TrialState, outcome: Outcome) -> str:
        return f"That is a knot of {dice(self.dice_count)}."

    def _dealt(self, state: TrialState) -> tuple[TrialState, list[Sequence[Die]]]:
        return state, [state.mats[0].dice]

    def _called(self, state: TrialState, call: KnotCall, chance: Chance) -> TrialState:
        if call.correct:
            return replace(state, running=False)
        mat = state.mats[0]
        again = fresh_mat(mat.dice, mat.has_tray, state.now, chance)
        return replace(state, mats=(replace(again, began=mat.began),))


def new_trial(count: int, player: Player, seed: int) -> Match[TrialState]:
    return Match(TimeTrial(1, [f"dice={count}"]), [player], seed)


def rivals_run(kind: str, scheme: Scheme, count: int, seed: int) -> Match[TrialState]:
    match = new_trial(count, Player(f"{kind.capitalize()} rival", kind), seed)
    match.notes |= scheme_notes(0, scheme)
    race_out(match)
    return match


def time_of(run: Match[TrialState]) -> int:
    """It must be finished."""
    assert run.outcome is not None
    return run.outcome.scores[0]
