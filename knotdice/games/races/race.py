"""A race with no window: the warm-up, the countdown, every press, the rivals and the calls.

The table gives it a scene's clock. A simulation gives it one of its own, and jumps from timer to timer.
"""

import time
from collections import Counter
from collections.abc import Collection, Sequence
from enum import Enum, auto
from functools import partial
from typing import Any, Generic

from knotdice.engine.chance import bot_seed, new_seed, seeded
from knotdice.engine.clock import Clock
from knotdice.engine.game import Refusal
from knotdice.engine.match import HUMAN, Event, Match
from knotdice.games.races.controls import in_pairs
from knotdice.games.races.options import slowness
from knotdice.games.races.racer import PLACE, Press, Racer
from knotdice.games.races.rivals import Rival
from knotdice.games.races.rules import S
from knotdice.games.races.schemes import opening_move, racer_for

MOVE_CAP = 100_000  # A simulated race that gets this far is reported as unfinished.
MOMENT_SECONDS = 2.4
_DEAF_SECONDS = 1.2  # After a round, so that a press that was meant for the race makes nobody ready.
_COUNT_SECONDS = 0.6
_FULL_COUNT, _SHORT_COUNT = 3, 2
_RECOVERY_SECONDS = 1.0


class RacePhase(Enum):
    """How far a round has got."""

    WATCHING = auto()  # Nobody is racing here: it is a replay, a picture or a finished game.
    WAITING = auto()  # For everyone to be ready.
    COUNTDOWN = auto()
    RACING = auto()
    MOMENT = auto()  # A call has ended the round.


class RaceListener:
    """The receiver of a race's events. This one takes no notice."""

    def on_warm_up(self) -> None:
        pass

    def on_ready(self) -> None:
        """A person has said that they are ready, or taken it back."""

    def on_count(self) -> None:
        pass

    def on_start(self) -> None:
        pass

    def on_press(self, seat: int, events: Sequence[Event[Any]], refusal: Refusal | None) -> None:
        """The moves that a press made. Only a person is told of a refusal."""

    def on_finish(self) -> None:
        pass

    def on_fault(self, seat: int, error: Exception) -> None:
        """A rival raised. If this returns, a `random` one takes its place."""
        raise error


class Race(Generic[S]):
    """The flow of a match in real time, from the warm-up to the last call."""

    def __init__(
        self,
        match: Match[S],
        clock: Clock,
        listener: RaceListener,
        people: Collection[int] = (),
        is_rehearsal: bool = False,
        thinks_aside: bool = False,
    ) -> None:
        """The presses of the `people` will be handed in. A rehearsal is one round, with no warm-up."""
        self.match = match
        self.phase = RacePhase.WATCHING
        self.practice: Match[S] | None = None  # The warm-up is a match of its own, which counts for nothing.
        self.practice_rolls: Counter[int] = Counter()  # Those of the warm-ups that are over.
        self.racers: dict[int, Racer] = {}
        self.ready: set[int] = set()
        self.count = 0
        self.was_finished_here = False
        self._clock, self._listener, self.people, self._is_rehearsal = clock, listener, people, is_rehearsal
        self._rival_timers = [clock.timer() for _ in match.players]
        self._thinks_aside = thinks_aside
        self._zero = 0.0  # What the clock read when the race's time was nothing.

    @property
    def now(self) -> int:
        """The race's time, in milliseconds. It stands still between rounds."""
        ticking = self.phase is RacePhase.RACING or self.practice is not None
        elapsed = round((self._clock.now - self._zero) * 1000) if ticking else 0
        return max((self.practice or self.match).time, elapsed)

    @property
    def awaited(self) -> list[int]:
        """The people in the coming round who have not said that they are ready."""
        return [seat for seat in self.people if seat in self.match.state.racers and seat not in self.ready]

    def begin(self) -> None:
        if self.match.outcome is None:
            self._wait()

    def press(self, seat: int, press: Press) -> None:
        if self.phase is RacePhase.WAITING and press is Press.CALL:
            self._set_ready(self.ready ^ {seat})
        elif self.phase is RacePhase.WAITING and press is PLACE and not self.practice:
            self._set_ready(self.ready | {seat})
        elif seat in self.racers and (self.phase is RacePhase.RACING or self.practice):
            self._press(seat, press)
            mat = self.racers[seat].mat
            if self.practice and mat.has_tray and mat.is_tied:
                self._set_ready(self.ready | {seat})

    def warm_up_again(self) -> None:
        """If there is a warm-up, since someone has changed their controls."""
        if self.practice:
            self._end_practice()
            self._warm_up()

    def change_hands(self) -> None:
        """Somebody has another level of help, which holds at once."""
        if self.practice:
            self.practice.setups = self.match.setups
        for seat in self.racers.keys() & self.people:
            self.racers[seat] = racer_for(self.practice or self.match, seat, not self.practice)

    @property
    def is_between_computers(self) -> bool:
        is_on = self.phase in (RacePhase.COUNTDOWN, RacePhase.RACING)
        return is_on and all(self.match.players[seat].kind != HUMAN for seat in self.match.state.racers)

    def skip(self) -> None:
        """To the end of a round between computers. It is raced just as it would have been."""
        while self.is_between_computers and len(self.match.log) < MOVE_CAP and self._clock.run_next():
            pass

    def _set_ready(self, seats: set[int]) -> None:
        if seats != self.ready:
            self.ready = seats
            self._listener.on_ready()
            if not self.awaited:
                self._begin_count()

    def _wait(self) -> None:
        match = self.match
        self.phase, self.ready, self.racers = RacePhase.WAITING, set(), {}
        if self._is_rehearsal or not self.awaited:
            self._begin_count()
        elif not match.log or (in_pairs(type(match.game)) and not match.state.running):
            self._warm_up()

    def _warm_up(self) -> None:
        practice = self.practice = self.match.until(len(self.match.log))
        practice.source, self._zero = seeded(new_seed()), self._clock.now - practice.time / 1000
        practice.play(practice.state.racers[0], opening_move(self.match))
        self._take_mats(practice)
        self._listener.on_warm_up()

    def _end_practice(self) -> None:
        if self.practice:
            self.practice_rolls += self.practice.times_rolled - self.match.times_rolled
            self.practice = None

    def _take_mats(self, match: Match[S]) -> None:
        self.racers = {seat: racer_for(match, seat, match is self.match) for seat in match.state.racers}

    def _begin_count(self) -> None:
        goes_straight_on = self.match.log and not self.match.state.running and not self.practice
        self._end_practice()
        self._count_down(_SHORT_COUNT if goes_straight_on else _FULL_COUNT)

    def _count_down(self, count: int) -> None:
        self.phase, self.count, self.racers = RacePhase.COUNTDOWN, count, {}
        self._listener.on_count()
        self._clock.after(_COUNT_SECONDS, partial(self._count_down, count - 1) if count > 1 else self._start)

    def _start(self) -> None:
        match = self.match
        self.phase, self._zero = RacePhase.RACING, self._clock.now - match.time / 1000
        if not match.state.running:
            match.play(match.state.racers[0], opening_move(match), self.now)
        self._take_mats(match)
        self._listener.on_start()
        for seat in self.racers:
            if (kind := match.players[seat].kind) != HUMAN:
                self._rival_acts(seat, self._new_rival(kind, seat))

    def _new_rival(self, kind: str, seat: int) -> Rival:
        seed = bot_seed(self.match.seed, len(self.match.log))
        return Rival(kind, seed, seat, slowness(self.match.game), self._thinks_aside)

    def _rival_acts(self, seat: int, rival: Rival) -> None:
        racer, timer, now = self.racers[seat], self._rival_timers[seat], self.now
        try:
            press = rival.act(racer.mat, racer.cursor, now)
        except Exception as error:
            self._listener.on_fault(seat, error)
            racer.let_go()
            timer.start(_RECOVERY_SECONDS, partial(self._rival_acts, seat, self._new_rival("random", seat)))
            return
        timer.start((rival.due - now) / 1000, partial(self._rival_acts, seat, rival))
        if press and self._press(seat, press):
            rival.stumble()
            racer.let_go()

    def _press(self, seat: int, press: Press) -> Refusal | None:
        match = self.practice or self.match
        before = len(match.log)
        refusal = self.racers[seat].press(press, self.now)
        if not match.state.running:
            self.phase = RacePhase.MOMENT
            for timer in self._rival_timers:
                timer.cancel()
            self._clock.release_keys()
            waits = self.people and not match.outcome and not in_pairs(type(match.game))
            self._clock.after(
                _DEAF_SECONDS if waits or self._is_rehearsal else MOMENT_SECONDS, self._after_moment
            )
        self._listener.on_press(seat, match.log[before:], refusal if seat in self.people else None)
        return refusal

    def _after_moment(self) -> None:
        if self.match.outcome or self._is_rehearsal:
            self.phase, self.racers, self.was_finished_here = RacePhase.WATCHING, {}, True
            self._listener.on_finish()
        else:
            self._wait()


def race_out(match: Match[Any], cap: int = MOVE_CAP) -> float:
    """Let the rivals race to the end or to the cap. Returns the seconds that the slowest thought took."""
    clock, slowest = Clock(), 0.0
    Race(match, clock, RaceListener()).begin()
    while len(match.log) < cap and clock.pending:
        started = time.perf_counter()
        clock.run_next()
        slowest = max(slowest, time.perf_counter() - started)
    return slowest
