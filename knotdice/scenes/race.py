"""A race as it looks: the mats, the cursors, the banner and each racer's card."""

import math
from collections.abc import Sequence
from functools import partial

from knotdice.core.board import Board, Cell
from knotdice.core.cube import Die
from knotdice.core.words import dice, listed
from knotdice.match.racer import Racer
from knotdice.render.layout import CLEAR, Colour, DieView, Layout, Shot, Tag, faded
from knotdice.render.space import Point, Rect, shifted
from knotdice.rules.race import Called
from knotdice.scenes import panels, race_controls
from knotdice.scenes.panels import GAP, Prompt
from knotdice.scenes.race_cards import SHORT_CARD, TALL_CARD, Card, paint_card
from knotdice.scenes.race_flow import FALSE_CALL, TRUE_CALL, Phase, S
from knotdice.scenes.race_input import RaceInput
from knotdice.scenes.race_keys import PAD_BUTTONS
from knotdice.scenes.race_table import Course, fault_of, lay_mat, mark_faults, mark_sides, rows_of
from knotdice.ui import theme
from knotdice.ui.painter import Painter, split

_LIFT = 1.06
_PAD_CAPS = {"rightshoulder": "RB"}


def _announcement(call: Called, name: str) -> Prompt:
    if not call.correct:
        return Prompt(name, f"A false call: {fault_of(call)}.", call.seat, theme.RED)
    return Prompt(
        name, f"Knot Done! {dice(len(call.board))} in {call.took / 1000:.1f} seconds.", call.seat, theme.GREEN
    )


class RaceScene(RaceInput[S]):
    def lay_extras(self, layout: Layout, state: S, course: Course) -> Sequence[Point]:
        raise NotImplementedError

    def score(self, seat: int) -> str:
        raise NotImplementedError

    def standing(self) -> Prompt:
        """What is at stake in this round."""
        raise NotImplementedError

    def opening(self) -> None:
        return None

    def die_view(self, die: Die, at: Point, yaw: float = 0.0, tint: Colour = CLEAR) -> DieView:
        rolls = self.shown.times_rolled[die.number] + self.practice_rolls[die.number]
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
        return self.remarks.get(seat) == FALSE_CALL

    def _lay_cursor(self, layout: Layout, course: Course, racer: Racer) -> None:
        surface, glow = course.surfaces[racer.seat], theme.SEATS[racer.seat].glow
        cursor = surface.outline(racer.cursor, glow)._replace(thickness=0.1, width=1.14, height=1.14)
        layout.marks += [cursor._replace(line=theme.NIGHT, thickness=0.16, width=1.2, height=1.2), cursor]
        if racer.held is not None:
            layout.marks.append(
                cursor._replace(at=shifted(cursor.at, y=_LIFT), thickness=0.05, width=1.04, height=1.04)
            )
        if self.advice and self.coach and self.coach.racer is racer:
            cells: list[Cell] = [self.advice.cell, *filter(None, [self.advice.to])]
            layout.marks += [surface.lit(cell, theme.WHITE, 0.25) for cell in cells]

    def _advice_text(self) -> str:
        task = self.advice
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
            return self.host.prompt(_announcement(call, self.name(call.seat)))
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
        elif self.coach and self.phase is Phase.RACING:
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
        remark, colour = self.remarks.get(seat, ""), theme.RED
        if device in race_controls.PAD_DEVICES:
            keys = {press: _PAD_CAPS.get(button, button) for press, button in PAD_BUTTONS.items()}
            if race_controls.PAD_DEVICES.index(device) not in self.app.keyboard.pads:
                remark = f"Plug in {race_controls.DEVICE_NAMES[device].lower()}"
        if remark == TRUE_CALL:
            colour = theme.GREEN
        elif self.phase is Phase.WAITING and seat in self.ready:
            remark, colour = "Ready", theme.GREEN
        press = partial(self.press, seat) if device == race_controls.MOUSE else None
        return Card(
            seat, self.name(seat), self.score(seat), remark, colour, keys, self.last_press.get(seat), press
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
            ui.text(str(self.count), disc, theme.TITLE, theme.GOLD, 0.5)
        self.host.paint(ui)
