"""A race on the table: the warm-up, the countdown, every racer's presses, and the rivals."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import TypeVar

from knotdice.bots.rivals import Rival
from knotdice.bots.rivals_plan import Task
from knotdice.core.board import Board, Cell
from knotdice.core.cube import Die
from knotdice.core.words import dice, listed
from knotdice.match.chance import new_seed
from knotdice.match.match import HUMAN, Match
from knotdice.match.racer import DIRECTIONS, Press, Racer
from knotdice.render.layout import CLEAR, Colour, DieView, Layout, Shot, Tag, faded
from knotdice.render.space import Point, Ray, Rect, shifted
from knotdice.rules.game import Outcome
from knotdice.rules.race import ROLL_MILLISECONDS, Call, Called, Mat, RaceState, Start
from knotdice.scenes import panels, race_controls
from knotdice.scenes.dialogs import Choice
from knotdice.scenes.game_scene import GameScene
from knotdice.scenes.host import Host
from knotdice.scenes.panels import GAP, Prompt
from knotdice.scenes.race_cards import SHORT_CARD, TALL_CARD, Card, paint_card
from knotdice.scenes.race_keys import PAD_BUTTONS, RaceKeysDialog
from knotdice.scenes.race_table import Course, fault_of, lay_mat, mark_faults, mark_sides, rows_of
from knotdice.ui import theme
from knotdice.ui.app import App
from knotdice.ui.controls import Action
from knotdice.ui.painter import Painter, split

S = TypeVar("S", bound=RaceState)
REPEAT_DELAY, REPEAT_INTERVAL = 0.22, 0.09
_COUNT_SECONDS = 0.6
_MOMENT_SECONDS = 2.4
_REMARK_SECONDS = 1.6
_TRUE_CALL, _FALSE_CALL = "Knot Done!", "False call"
_LIFT = 1.06
_PAD_CAPS = {"rightshoulder": "RB"}


class Phase(Enum):
    WATCHING = auto()  # Nobody is racing here: it is a replay, a picture or a finished game.
    WAITING = auto()  # For everyone to be ready.
    COUNTDOWN = auto()
    RACING = auto()
    MOMENT = auto()  # A call has ended the round.


def _announcement(call: Called, name: str) -> Prompt:
    if not call.correct:
        return Prompt(name, f"A false call: {fault_of(call)}.", call.seat, theme.RED)
    return Prompt(
        name, f"Knot Done! {dice(len(call.board))} in {call.took / 1000:.1f} seconds.", call.seat, theme.GREEN
    )


class RaceScene(GameScene[S]):
    waits_between_rounds = False

    def __init__(self, app: App, match: Match[S], host: Host | None = None) -> None:
        super().__init__(app, match, host)
        self.phase = Phase.WATCHING
        self.practice: Match[S] | None = None  # The warm-up is a match of its own, which counts for nothing.
        self.racers: dict[int, Racer] = {}
        self.ready: set[int] = set()
        self._rivals: dict[int, Rival] = {}
        self._coach: Rival | None = None
        self._advice: Task | None = None
        self._remarks: dict[int, str] = {}
        self._last_press: dict[int, Press] = {}
        self._practice_rolls: Counter[int] = Counter()
        self._count = 0
        self._zero = 0.0  # What the scene's clock read when the race's read nothing.
        self._wheel_rests = 0.0

    # What each race fills in.

    def mats(self, state: S) -> dict[int, Mat]:
        """The mats that are on the table."""
        raise NotImplementedError

    def lay_extras(self, layout: Layout, state: S, course: Course) -> Sequence[Point]:
        raise NotImplementedError

    def score(self, seat: int) -> str:
        raise NotImplementedError

    def standing(self) -> Prompt:
        """What is at stake in this round."""
        raise NotImplementedError

    # The flow of a race.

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
        self._release_keys()
        if self.phase in (Phase.COUNTDOWN, Phase.RACING, Phase.MOMENT) and not self.app.dialogs:
            self.pause()

    def pause(self) -> None:
        self._release_keys()
        self._save()
        super().pause()

    def _release_keys(self) -> None:
        self.timers = {name: timer for name, timer in self.timers.items() if not timer.for_held_key}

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
            self._practice_rolls, self.practice = self.practice.times_rolled, None
        self.phase, self._count, self.racers, self._remarks = Phase.COUNTDOWN, count, {}, {}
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
        self._coach = self._advice = None
        self._expect_landing("all")

    def _expect_landing(self, who: object) -> None:
        """The marks on a die appear when the rules say that it has landed."""
        self.later(f"land {who} {self.now}", ROLL_MILLISECONDS / 1000 + 0.002, self._advise)

    def _rival_acts(self, seat: int) -> None:
        if self.phase is Phase.RACING:
            rival, moves = self._rivals[seat], len(self.match.log)
            rival.act(self.now)
            self.later(f"rival {seat}", (rival.due - self.now) / 1000, partial(self._rival_acts, seat))
            self._after_press(seat, moves)

    def press(self, seat: int, press: Press) -> None:
        self._last_press[seat] = press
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
            self._advise()

    def _remark(self, seat: int, text: str, seconds: float = _REMARK_SECONDS) -> None:
        self._remarks[seat] = text
        self.later(f"remark {seat}", seconds, partial(self._remarks.pop, seat, None))

    def _after_press(self, seat: int, moves_before: int) -> None:
        events = self.shown.log[moves_before:]
        if any(event.rolled for event in events):
            self._expect_landing(seat)
        call = self.state.last_call
        if events and isinstance(events[-1].move, Call) and call:
            self.app.sound("call" if call.correct else "refuse")
            said = _TRUE_CALL if call.correct else _FALSE_CALL
            self._remark(seat, said, _MOMENT_SECONDS)
            self.host.on_change()
            if not self.state.running:
                self.phase, self._advice = Phase.MOMENT, None
                self._release_keys()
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

    # Input.

    def on_raw_key(self, position: str, down: bool) -> bool:
        if self.phase is Phase.WATCHING:
            return False
        for seat, device in self.devices.items():
            for press, bound in race_controls.bindings(device, self.app.settings).items():
                if bound == position:
                    if down:
                        self._hold(seat, press, REPEAT_DELAY)
                    else:
                        self.timers.pop(f"repeat {seat} {press}", None)
                    return True
        return False

    def _hold(self, seat: int, press: Press, seconds: float) -> None:
        if press in DIRECTIONS:
            self.later(
                f"repeat {seat} {press}", seconds, partial(self._repeat, seat, press), for_held_key=True
            )
        self.press(seat, press)

    def _repeat(self, seat: int, press: Press) -> None:
        self._hold(seat, press, REPEAT_INTERVAL)

    def _mouse_seat(self, ray: Ray) -> int | None:
        """The seat that uses the mouse, if the pointer is on its mat. Its cursor goes there."""
        for seat, device in self.devices.items():
            if device == race_controls.MOUSE and seat in self.racers:
                racer = self.racers[seat]
                cell = self.course(self.shown.state).surfaces[seat].cell_under(ray)
                if cell and all(0 <= at < end for at, end in zip(cell, racer.mat.size, strict=True)):
                    racer.cursor = cell
                    return seat
        return None

    def on_point(self, ray: Ray) -> None:
        self._mouse_seat(ray)

    on_drag = on_point

    def on_press(self, ray: Ray) -> bool:
        if (seat := self._mouse_seat(ray)) is not None:
            self.press(seat, Press.GRAB)
        return self.phase is not Phase.WATCHING

    def on_drop(self, ray: Ray | None) -> None:
        if ray and (seat := self._mouse_seat(ray)) is not None and self.racers[seat].held is not None:
            self.press(seat, Press.GRAB)

    def on_click(self, ray: Ray, button: str) -> None:
        if (seat := self._mouse_seat(ray)) is not None:
            self.press(seat, Press.TURN if button == "right" else Press.REROLL)

    def on_wheel(self, ray: Ray, steps: float) -> bool:
        # One flick of a wheel or trackpad sends many events, and must roll only once.
        if (seat := self._mouse_seat(ray)) is not None and self.clock >= self._wheel_rests:
            self.press(seat, Press.REROLL)
        self._wheel_rests = self.clock + 0.2
        return self.phase is not Phase.WATCHING

    def actions(self) -> list[Action]:
        """While people race, no stray letter may move the camera or open a page."""
        if self.phase is Phase.WATCHING:
            return super().actions()
        standing = [
            replace(action, keys=action.keys[-1:], in_bar=True) for action in self.standing_actions()[:2]
        ]
        return [*self._hint_action(), *(() if self.host.is_real_game else self.host.actions()), *standing]

    def pause_choices(self) -> list[Choice]:
        return [
            ("Keys for the races", partial(self.app.open, RaceKeysDialog(self.app))),
            *super().pause_choices(),
        ]

    def _hint_action(self) -> list[Action]:
        people = [player for player in self.match.players if player.kind == HUMAN]
        if len(people) != 1 or self.phase is not Phase.RACING or not self.devices.keys() & self.racers.keys():
            return []
        return [Action(("tab",), "No hints" if self._coach else "Hints", self._toggle_hints)]

    def _toggle_hints(self) -> None:
        self._coach = None if self._coach else Rival(self.racers[min(self.devices)], "hard")
        self.match.hinted = True
        self._advise()

    def _advise(self) -> None:
        self._advice = self._coach.advice(self.now) if self._coach and self.phase is Phase.RACING else None

    # The picture.

    def opening(self) -> None:
        return None

    def die_view(self, die: Die, at: Point, yaw: float = 0.0, tint: Colour = CLEAR) -> DieView:
        rolls = self.shown.times_rolled[die.number] + self._practice_rolls[die.number]
        return DieView(die.number, at, die.orientation, yaw, tint, 1.0, rolls)

    def layout(self) -> Layout:
        layout = self.table(self.shown.state)
        if self.app.dialogs and self.phase in (Phase.RACING, Phase.COUNTDOWN, Phase.WAITING):
            # A pause is no time to study the dice.
            layout.dice = [die._replace(opacity=0) for die in layout.dice]
            layout.marks = [mark for mark in layout.marks if mark.at[1] < 0.1]
        elif self.phase in (Phase.COUNTDOWN, Phase.WAITING) and self.state.running:
            layout.dice = [die._replace(opacity=0) for die in layout.dice]
        return layout

    def table(self, state: S) -> Layout:
        layout, course, call = Layout(racing=True), self.course(state), state.last_call
        for seat, mat in self.mats(state).items():
            surface, racer = course.surfaces[seat], self.racers.get(seat) if state.running else None
            lay_mat(layout, surface, mat, seat, seat in state.racers or not state.running)
            layout.tags.append(Tag("", shifted(surface.origin, -0.55, 0, -0.9), seat))
            held = racer.held if racer else None
            for spot in mat.spots:
                at = (
                    shifted(surface.at(*racer.cursor), y=_LIFT) if racer and spot.die.number == held else None
                )
                layout.dice.append(self.die_view(spot.die, at or surface.at(*spot.cell)))
            if state.running and seat in state.racers and (racer or self.phase is Phase.WATCHING):
                landed = mat.board(self.now)
                mark_sides(
                    layout,
                    surface,
                    Board(each for each in landed.items() if mat.by_cell[each[0]].die.number != held),
                )
            if racer:
                self._lay_cursor(layout, course, racer)
            showing_call = not state.running and self.phase in (Phase.MOMENT, Phase.WATCHING)
            if call and call.seat == seat and not call.correct and (showing_call or self._is_false(seat)):
                mark_faults(layout, surface, call)
            elif call and call.seat == seat and showing_call:
                numbers = {spot.cell: spot.die.number for spot in mat.spots}
                layout.lights += surface.celebration(numbers, call.board)
        layout.shot = Shot((*course.corners, *self.lay_extras(layout, state, course)), 0.0, math.radians(72))
        return layout

    def _is_false(self, seat: int) -> bool:
        return self._remarks.get(seat) == _FALSE_CALL

    def _lay_cursor(self, layout: Layout, course: Course, racer: Racer) -> None:
        surface, glow = course.surfaces[racer.seat], theme.SEATS[racer.seat].glow
        cursor = surface.outline(racer.cursor, glow)._replace(thickness=0.1, width=1.14, height=1.14)
        layout.marks += [cursor._replace(line=theme.NIGHT, thickness=0.16, width=1.2, height=1.2), cursor]
        if racer.held is not None:
            layout.marks.append(
                cursor._replace(at=shifted(cursor.at, y=_LIFT), thickness=0.05, width=1.04, height=1.04)
            )
        if self._advice and self._coach and self._coach.racer is racer:
            cells: list[Cell] = [self._advice.cell, *filter(None, [self._advice.to])]
            layout.marks += [surface.lit(cell, theme.WHITE, 0.25) for cell in cells]

    def _advice_text(self) -> str:
        task = self._advice
        if task is None:
            return "Hint: wait for your dice, or call if the knot is closed."
        if task.to is not None:
            return "Hint: carry the lit die to the other lit space, where your knot needs its face."
        return (
            "Hint: the lit die is in the right place. Turn it."
            if task.turns
            else "Hint: reroll the lit die. Your knot has no use for its face."
        )

    def instruction(self) -> str:
        return self.standing().text

    def prompt(self) -> Prompt:
        call, outcome = self.state.last_call, self.match.outcome
        if self.phase is Phase.MOMENT and call:
            return _announcement(call, self.name(call.seat))
        if outcome:
            return super().prompt()
        usual = self.standing()
        if self.phase is Phase.WAITING:
            waiting = listed(
                self.name(seat)
                for seat in self.devices
                if seat in self.state.racers and seat not in self.ready
            )
            title, text = (
                ("Warm-up", "Try your keys: nothing counts yet.")
                if self.practice
                else ("Up next", usual.text)
            )
            usual = Prompt(title, f"{text} Press “Knot Done!” when ready, {waiting}.")
        elif call and self._is_false(call.seat):
            usual = _announcement(call, self.name(call.seat))
        elif self._coach and self.phase is Phase.RACING:
            usual = usual._replace(text=self._advice_text(), colour=theme.GREEN)
        return self.host.prompt(usual)

    def _card_heights(self) -> list[float]:
        """For the top row of cards, and for the bottom row."""
        devices = self.devices if self.phase is not Phase.WATCHING else {}
        rows = rows_of(list(self.mats(self.shown.state)))
        heights = [(TALL_CARD if devices.keys() & row else SHORT_CARD) + GAP for row in rows]
        return [0.0, *heights][-2:]

    def viewport(self, width: float, height: float) -> Rect:
        above, below = self._card_heights()
        top = self.banner_height + GAP + above
        return Rect(
            0, top, width, height - top - below - panels.BAR_HEIGHT - GAP - self.host.extra_room
        ).inset(14, 8)

    def _card(self, seat: int) -> Card:
        device = self.devices.get(seat, "") if self.phase is not Phase.WATCHING else ""
        bound = race_controls.bindings(device, self.app.settings)
        keys = {press: self.app.keyboard.label(key) for press, key in bound.items()}
        remark, colour = self._remarks.get(seat, ""), theme.RED
        if device in race_controls.PAD_DEVICES:
            keys = {press: _PAD_CAPS.get(button, button) for press, button in PAD_BUTTONS.items()}
            if race_controls.PAD_DEVICES.index(device) not in self.app.keyboard.pads:
                remark = f"Plug in {race_controls.DEVICE_NAMES[device].lower()}"
        if remark == _TRUE_CALL:
            colour = theme.GREEN
        elif self.phase is Phase.WAITING and seat in self.ready:
            remark, colour = "Ready", theme.GREEN
        press = partial(self.press, seat) if device == race_controls.MOUSE else None
        return Card(
            seat, self.name(seat), self.score(seat), remark, colour, keys, self._last_press.get(seat), press
        )

    def paint(self, ui: Painter) -> None:
        panels.banner(ui, self.prompt(), self.banner_height, right=0)
        rows = rows_of(list(self.mats(self.shown.state)))
        above, below = self._card_heights()
        bottom = ui.height - panels.BAR_HEIGHT - GAP - self.host.extra_room - below
        places = [(self.banner_height + 2 * GAP, above - GAP), (bottom, below - GAP)][-len(rows) :]
        for row, (top, height) in zip(rows, places, strict=True):
            strip = Rect(GAP, top, ui.width - 2 * GAP, height)
            strip = strip.inset(strip.width * (1 - len(row) / len(rows[0])) / 2, 0)
            for seat, rect in zip(row, split(strip, *[1] * len(row), gap=GAP), strict=True):
                paint_card(ui, rect, self._card(seat))
        panels.key_bar(ui, self.actions(), right=0)
        if self.phase is Phase.COUNTDOWN:
            x, y = self.viewport(ui.width, ui.height).centre
            disc = Rect(x - 48, y - 48, 96, 96)
            ui.box(disc, faded(theme.NIGHT, 0.85), 48)
            ui.box(disc, theme.GOLD, 48, 3)
            ui.text(str(self._count), disc, theme.TITLE, theme.GOLD, 0.5)
        self.host.paint(ui)
