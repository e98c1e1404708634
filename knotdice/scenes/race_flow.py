"""How a race goes: the warm-up, the countdown, every press, the rivals and the calls."""

from collections import Counter
from enum import Enum, auto
from functools import partial
from typing import TypeVar

from knotdice.bots.rivals import Rival
from knotdice.bots.rivals_plan import Task
from knotdice.match.chance import new_seed
from knotdice.match.match import HUMAN, Match
from knotdice.match.racer import Press, Racer
from knotdice.rules.game import Outcome
from knotdice.rules.race import ROLL_MILLISECONDS, Call, Mat, RaceState, Start
from knotdice.scenes import race_controls
from knotdice.scenes.game_scene import GameScene
from knotdice.scenes.host import Host
from knotdice.scenes.race_table import Course
from knotdice.ui.app import App

S = TypeVar("S", bound=RaceState)
TRUE_CALL, FALSE_CALL = "Knot Done!", "False call"
_COUNT_SECONDS = 0.6
_MOMENT_SECONDS = 2.4
_REMARK_SECONDS = 1.6


class Phase(Enum):
    WATCHING = auto()  # Nobody is racing here: it is a replay, a picture or a finished game.
    WAITING = auto()  # For everyone to be ready.
    COUNTDOWN = auto()
    RACING = auto()
    MOMENT = auto()  # A call has ended the round.


class RaceFlow(GameScene[S]):
    waits_between_rounds = False

    def __init__(self, app: App, match: Match[S], host: Host | None = None) -> None:
        super().__init__(app, match, host)
        self.phase = Phase.WATCHING
        self.practice: Match[S] | None = None  # The warm-up is a match of its own, which counts for nothing.
        self.racers: dict[int, Racer] = {}
        self.ready: set[int] = set()
        self._rivals: dict[int, Rival] = {}
        self.coach: Rival | None = None
        self.advice: Task | None = None
        self.remarks: dict[int, str] = {}
        self.last_press: dict[int, Press] = {}
        self.practice_rolls: Counter[int] = Counter()
        self.count = 0
        self._zero = 0.0  # What the scene's clock read when the race's read nothing.

    def mats(self, state: S) -> dict[int, Mat]:
        """The mats that are on the table."""
        raise NotImplementedError

    @property
    def shown(self) -> Match[S]:
        return self.practice or self.match

    def course(self, state: S) -> Course:
        return Course.of(self.mats(state))

    @property
    def result(self) -> Outcome | None:
        return super().result if self.phase is Phase.WATCHING else None

    @property
    def now(self) -> int:
        ticking = self.phase is Phase.RACING or self.practice is not None
        return max(self.shown.time, round((self.clock - self._zero) * 1000) if ticking else 0)

    @property
    def devices(self) -> dict[int, str]:
        chosen = race_controls.devices(self.match, list(self.mats(self.shown.state)))
        return {seat: device for seat, device in chosen.items() if self.host.takes_input(seat)}

    def on_enter(self) -> None:
        self.awaits_stage = True
        self.host.on_enter()
        if self.match.outcome is None and any(map(self.host.takes_input, range(len(self.match.players)))):
            self._wait(warm_up=self.host.is_real_game)
        elif self.match.outcome is None and self.host.is_real_game:
            self._count_down(3)

    def on_leave(self) -> None:
        super().on_leave()
        self._save()

    def _save(self) -> None:
        if self.match.log and self.phase is not Phase.WATCHING:
            self.host.save()

    def on_interrupt(self) -> None:
        if self.phase in (Phase.COUNTDOWN, Phase.RACING, Phase.MOMENT) and not self.app.dialogs:
            self.pause()

    def pause(self) -> None:
        self._save()
        super().pause()

    def _wait(self, warm_up: bool) -> None:
        self.phase, self.ready, self.racers = Phase.WAITING, set(), {}
        if not self.devices.keys() & self.state.racers:
            self._count_down(3)
        elif warm_up and not self.match.log:
            self.practice, self._zero = Match(self.game, self.match.players, new_seed()), self.clock
            self.practice.play(self.state.racers[0], Start())
            self._take_mats(self.practice)
            self._expect_landing("practice")
        elif not self.host.is_real_game:
            self._count_down(3)

    def _take_mats(self, match: Match[S]) -> None:
        self.racers = {
            seat: Racer(match, seat, race_controls.is_aided(self.match, seat)) for seat in match.state.racers
        }

    def _count_down(self, count: int) -> None:
        if self.practice:
            self.practice_rolls, self.practice = self.practice.times_rolled, None
        self.phase, self.count, self.racers, self.remarks = Phase.COUNTDOWN, count, {}, {}
        self.app.sound("count")
        self.later("flow", _COUNT_SECONDS, partial(self._count_down, count - 1) if count > 1 else self._go)

    def _go(self) -> None:
        self.phase, self._zero = Phase.RACING, self.clock - self.match.time / 1000
        if not self.state.running:
            self.match.play(self.state.racers[0], Start(), self.now)
            self.host.on_change()
        self._take_mats(self.match)
        players = self.match.players
        self._rivals = {
            seat: Rival(racer, players[seat].kind)
            for seat, racer in self.racers.items()
            if players[seat].kind != HUMAN
        }
        for seat in self._rivals:
            self._rival_acts(seat)
        coached = self.coach and self.racers.get(self.coach.racer.seat)
        self.coach, self.advice = Rival(coached, "hard") if coached else None, None
        self._expect_landing("all")

    def _expect_landing(self, who: object) -> None:
        """The marks on a die appear when the rules say that it has landed."""
        self.later(f"land {who} {self.now}", ROLL_MILLISECONDS / 1000 + 0.002, self.advise)

    def _rival_acts(self, seat: int) -> None:
        if self.phase is Phase.RACING:
            rival, moves = self._rivals[seat], len(self.match.log)
            rival.act(self.now)
            self.later(f"rival {seat}", (rival.due - self.now) / 1000, partial(self._rival_acts, seat))
            self._after_press(seat, moves)

    def press(self, seat: int, press: Press) -> None:
        self.last_press[seat] = press
        if self.phase is Phase.WAITING and press is Press.CALL:
            self.ready ^= {seat}
            self.app.sound("tick")
            if self.ready >= self.devices.keys() & self.state.racers:
                self._count_down(3)
        elif seat in self.racers and (self.phase is Phase.RACING or self.practice):
            moves = len(self.shown.log)
            if refusal := self.racers[seat].press(press, self.now):
                self._remark(seat, refusal.reason)
            self._after_press(seat, moves)
            self.advise()

    def _remark(self, seat: int, text: str, seconds: float = _REMARK_SECONDS) -> None:
        self.remarks[seat] = text
        self.later(f"remark {seat}", seconds, partial(self.remarks.pop, seat, None))

    def _after_press(self, seat: int, moves_before: int) -> None:
        events = self.shown.log[moves_before:]
        if any(event.rolled for event in events):
            self._expect_landing(seat)
        call = self.state.last_call
        if events and isinstance(events[-1].move, Call) and call:
            self.app.sound("call" if call.correct else "refuse")
            said = TRUE_CALL if call.correct else FALSE_CALL
            self._remark(seat, said, _MOMENT_SECONDS)
            self.host.on_change()
            if not self.state.running:
                self.phase, self.advice = Phase.MOMENT, None
                self.release_keys()
                self.later("flow", _MOMENT_SECONDS, self._after_moment)
        elif events and not self.host.is_real_game:
            self.host.on_change()

    def _after_moment(self) -> None:
        if self.match.outcome or not self.host.is_real_game:
            self.phase, self.racers, self.awaits_stage = Phase.WATCHING, {}, True
        elif self.waits_between_rounds:
            self._wait(warm_up=False)
        else:
            self._count_down(2)

    def advise(self) -> None:
        self.advice = self.coach.advice(self.now) if self.coach and self.phase is Phase.RACING else None
