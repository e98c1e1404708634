"""One racer, one knot, and the clock."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, NamedTuple

from knotdice.core.cube import SET_SIZE, Die, unrolled
from knotdice.core.errors import SetupError
from knotdice.core.messages import Message, msg
from knotdice.core.nouns import dice
from knotdice.engine.game import Chance, GameInfo, Outcome
from knotdice.engine.match import Match, Player
from knotdice.engine.options import NumberOption, Option, Variant
from knotdice.games.races.mat import Mat
from knotdice.games.races.options import ONE_LOOP, SHAPES
from knotdice.games.races.race import race_out
from knotdice.games.races.rules import KnotCall, RaceRules, RaceState
from knotdice.games.races.schemes import ControlMode, mode_of

VARIANTS = (SHAPES, ONE_LOOP)
RUNGS = range(4, SET_SIZE + 1)
_SIZE = NumberOption("dice", msg("Dice"), numbers=tuple(RUNGS))


class Reason(Enum):
    """The one way in which a run ends."""

    TIED = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class TrialState(RaceState):
    """A race of one, which needs nothing more."""


class TimeTrial(RaceRules[TrialState]):
    """The rules of a time trial. The score is the time, in milliseconds."""

    info = GameInfo("trial", "Time trial", (1,), (_SIZE, *VARIANTS), timed=True)

    def __init__(self, players: int, options: Iterable[Variant] = (), first: int = 0) -> None:
        super().__init__(players, options, first)
        self._sizes = [each.number for each in self.options if each.number]
        if len(self._sizes) != 1:
            raise SetupError(
                msg(
                    "a time trial takes one number of dice, from {least} to {most}",
                    least=str(Variant(_SIZE, RUNGS[0])),
                    most=str(Variant(_SIZE, RUNGS[-1])),
                )
            )

    @property
    def dice_count(self) -> int:
        return self._sizes[0]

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
        return replace(state, mats=(state.mats[0].afresh(state.now, chance),))


class Challenge(NamedTuple):
    """What is raced, and how. Times are compared, and medals set, within one."""

    mode: ControlMode
    dice: int
    variants: frozenset[Option] = frozenset()

    @classmethod
    def of(cls, run: Match[Any]) -> "Challenge":
        game = run.game
        return cls(mode_of(run, 0), game.dice_count, frozenset(filter(game.has, VARIANTS)))

    @property
    def variant_names(self) -> list[str]:
        return sorted(option.name for option in self.variants)

    def new_run(self, player: Player, seed: int) -> Match[TrialState]:
        return Match(TimeTrial(1, [Variant(_SIZE, self.dice), *map(Variant, self.variants)]), [player], seed)

    def rivals_run(self, kind: str, seed: int) -> Match[TrialState]:
        match = self.new_run(Player(kind, kind), seed)
        match.setups = (self.mode.setup,)
        race_out(match)
        return match


def time_of(run: Match[TrialState]) -> int:
    """It must be finished."""
    assert run.outcome is not None
    return run.outcome.scores[0]
