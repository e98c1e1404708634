"""What the table says and sounds as a race goes on, and the hints for someone who races alone."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from knotdice.core.messages import Text, msg
from knotdice.engine.chance import bot_seed
from knotdice.engine.game import Refusal
from knotdice.engine.match import Event
from knotdice.games.races.nearness import is_a_threat
from knotdice.games.races.race import MOMENT_SECONDS, Race, RaceListener, RacePhase
from knotdice.games.races.rivals import Advice, Rival
from knotdice.games.races.rules import Call, KnotCall
from knotdice.games.races.view.words import KNOT_DONE
from knotdice.table.table import Table

_REMARK_SECONDS, _FAULT_SECONDS = 1.6, 3.0
_JUST_AFTER = 0.002
_WARNINGS = ((0.45, 1.3), (0.6, 1.0), (0.8, 0.75), (1.0, 0.0))  # Each one's volume, and the wait after it.


class Commentary(RaceListener):
    """The remarks, sounds, warnings and hints that follow a race's events."""

    def __init__(self, table: Table[Any], race: Callable[[], Race[Any]], tick: int) -> None:
        """The clock on the table is read every `tick` milliseconds."""
        self.threats: list[int] = []  # The seats that need only one more die.
        self.remarks: dict[int, Text] = {}
        self.calls: dict[int, KnotCall] = {}  # Of the seats whose remark is about their call.
        self.coached: int | None = None  # The seat that has hints on.
        self.advice: Advice | None = None
        self._table, self._race = table, race
        self._coach: Rival | None = None
        self._remark_timers = [table.clock.timer() for _ in table.match.players]
        self._faulty: set[int] = set()
        self._tick, self._ticker, self._warner = tick, table.clock.timer(), table.clock.timer()

    @property
    def false_callers(self) -> list[int]:
        return [seat for seat, call in self.calls.items() if not call.correct]

    def coach(self, seat: int | None) -> None:
        match = self._table.match
        self.coached, self.advice = seat, None
        self._coach = None if seat is None else Rival("hard", bot_seed(match.seed, len(match.log)), seat)

    def advise(self) -> None:
        race, self.advice = self._race(), None
        if self._coach and self.coached is not None and race.phase is RacePhase.RACING:
            racer = race.racers[self.coached]
            self.advice = self._coach.advice(racer.mat, racer.cursor, race.now)

    def on_warm_up(self) -> None:
        self._expect_landing()

    def on_ready(self) -> None:
        self._table.shell.sound("tick")

    def on_count(self) -> None:
        self.remarks.clear()
        self.calls.clear()
        self._table.shell.sound("count")

    def on_start(self) -> None:
        self._table.host.on_change()
        self.coach(self.coached if self.coached in self._race().racers else None)
        self._expect_landing()
        self._keep_time()

    def on_press(self, seat: int, events: Sequence[Event[Any]], refusal: Refusal | None) -> None:
        table, call = self._table, self._table.state.last_call
        if refusal:
            self._remark(seat, refusal.reason, _REMARK_SECONDS)
        elif events and seat not in self.calls:
            self._drop_remark(seat)
        if any(event.rolled for event in events):
            self._expect_landing()
        called = bool(events) and isinstance(events[-1].move, Call)
        if called:
            table.shell.sound("call" if call.correct else "refuse")
            said = (KNOT_DONE, MOMENT_SECONDS) if call.correct else (msg("False call"), _FAULT_SECONDS)
            self._remark(seat, *said)
            self.calls[seat] = call
        # A game is saved at each call, and a lesson follows every move.
        if called or (events and not table.host.is_real_game):
            table.host.on_change()
        if seat == self.coached or not table.state.running:
            self.advise()
        self._watch_for_threats()

    def on_finish(self) -> None:
        self._table.awaits_stage = True

    def on_fault(self, seat: int, error: Exception) -> None:
        if seat not in self._faulty:
            self._faulty.add(seat)
            self._table.report_computer_fault(seat, error)

    def _remark(self, seat: int, remark: Text, seconds: float) -> None:
        self._drop_remark(seat)
        self.remarks[seat] = remark
        self._remark_timers[seat].start(seconds, partial(self._drop_remark, seat))

    def _drop_remark(self, seat: int) -> None:
        self.remarks.pop(seat, None)
        self.calls.pop(seat, None)

    def _expect_landing(self) -> None:
        """The marks on a die appear when the rules say that it has landed, and a timer redraws the table."""
        mats = [racer.mat for racer in self._race().racers.values()]
        self._table.clock.after(max(mat.roll_time for mat in mats) / 1000 + _JUST_AFTER, self._landed)

    def _landed(self) -> None:
        self.advise()
        self._watch_for_threats()

    def _keep_time(self) -> None:
        race = self._race()
        if race.phase is RacePhase.RACING:
            wait = self._tick - (race.now - self._table.state.started) % self._tick
            self._ticker.start(wait / 1000, self._keep_time)

    def _watch_for_threats(self) -> None:
        race, before = self._race(), self.threats
        racing = race.racers.items() if race.phase is RacePhase.RACING else ()
        setups = race.match.setups
        self.threats = [seat for seat, racer in racing if is_a_threat(racer.mat, race.now, setups[seat].help)]
        if not self._is_someone_threatened(self.threats):
            self._warner.cancel()
        elif not self._is_someone_threatened(before):
            self._warn(0)

    def _is_someone_threatened(self, threats: Sequence[int]) -> bool:
        race = self._race()
        heeding = (
            seat for seat in race.people if seat in race.racers and race.match.setups[seat].help.keeps_books
        )
        return any(seat != threat for seat in heeding for threat in threats)

    def _warn(self, times: int) -> None:
        """Louder and sooner each time, and then it leaves the racers in peace."""
        self._table.shell.sound("warning", _WARNINGS[times][0])
        if times + 1 < len(_WARNINGS):
            self._warner.start(_WARNINGS[times][1], partial(self._warn, times + 1))
