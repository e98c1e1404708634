"""A Celtic Yarn on the table."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from knotdice.core.board import STEPS, beside
from knotdice.core.cube import Die
from knotdice.core.faces import FACE_OF, Face
from knotdice.core.strands import Strand
from knotdice.core.words import dice
from knotdice.render.layout import Layout
from knotdice.render.space import Rect
from knotdice.rules.moves import Move, Reroll, Roll
from knotdice.rules.yarn import STEPS_UP, Phase, StepUp, Tangle, near_misses, shortcoming, winning_strand
from knotdice.scenes import panels
from knotdice.scenes.furniture import Tray
from knotdice.scenes.panels import HeldFace
from knotdice.scenes.pushing import SURFACE, PushingScene, numbers_in
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action
from knotdice.ui.painter import Column, Painter

_HANDS = (Tray("hand 0", -3.3, 2.6, 1, spacing=1.6), Tray("hand 1", 5.3, 2.6, 1, spacing=1.6))
_LOOSE = Tray("loose", -4.9, -1.0, 3, 3)
_CHOICES = STEPS_UP[Face.END_CAP]


class YarnScene(PushingScene[Tangle]):
    def die_to_push(self, state: Tangle) -> Die | None:
        return state.hands[state.turn]

    def holdable(self) -> Sequence[Die]:
        return self.state.loose

    def traceable(self) -> list[Strand]:
        return near_misses(self.state.grid.board)

    def describe(self, strand: Strand) -> str:
        fault = shortcoming(strand)
        return (
            f"This strand does not win: {fault}."
            if fault
            else f"This strand wins, over {dice(len(strand.cells))}."
        )

    def table(self, state: Tangle) -> Layout:
        layout, others = Layout(), []
        self.lay_grid(layout, state)
        for seat, (tray, die) in enumerate(zip(_HANDS, state.hands, strict=True)):
            tray.lay(layout, self.name(seat), seat, seat == state.turn and not state.ended)
            layout.dice += self.on_tray(tray, [die] if die else [])
            others += tray.corners()
        if state.loose:
            _LOOSE.lay(layout)
            layout.dice += self.on_tray(_LOOSE, state.loose)
            others += _LOOSE.corners()
        if strand := winning_strand(state.grid.board):
            layout.lights += SURFACE.lights(numbers_in(state.grid), strand.pieces, theme.GOLD, running=True)
            for end in strand.ends:
                # The yarn is drawn out beyond the tangle.
                (x, y), (across, _) = beside(end.cell, end.side), STEPS[end.side]
                size = (1.0, 0.17) if across else (0.17, 1.0)
                layout.marks.append(
                    SURFACE.figure(x, y, *size, theme.GOLD, theme.DEEP_GOLD)._replace(thickness=0.02)
                )
        layout.shot = self.shot(state, others)
        return layout

    def instruction(self) -> str:
        phase = self.state.phase
        if phase is Phase.SET_UP and not self.fits:
            return "No die can be placed without making a winning strand. Pick one and reroll it."
        if phase is Phase.SET_UP:
            return (
                self.placing_instruction("Pick another.")
                if self.picked
                else "Build the tangle: pick any die for it."
            )
        if phase is Phase.MUST_ROLL:
            return "Roll the extra die. It is never rolled again."
        if phase is Phase.STEP_UP:
            return "The end-cap that fell out steps up. Choose the face that your opponent gets."
        reroll = " You may reroll it once first." if phase is Phase.MAY_ROLL else ""
        return self.pushing_instruction(f"Push your die in at one of the arrows.{reroll}")

    def play_actions(self) -> list[Action]:
        state = self.state
        if state.phase is Phase.STEP_UP:
            choices = enumerate(_CHOICES, start=1)
            own = [
                self.action(str(at), FACE_OF[glyph].label.capitalize(), StepUp(glyph), True)
                for at, glyph in choices
            ]
        elif state.loose:
            own = [self.offer("space", "Reroll", Reroll((self.picked or state.loose[0]).number))]
        else:
            own = [
                self.offer(
                    "space", "Roll" if state.phase is Phase.MUST_ROLL else "Reroll", Roll(), not self.entries
                )
            ]
        return [*own, *super().play_actions()]

    def view_actions(self) -> list[Action]:
        return [replace(action, label="Near misses") for action in super().view_actions()]

    def paint_game(self, ui: Painter, column: Column) -> None:
        state = self.state
        for seat, die in enumerate(state.hands):
            self.paint_seat(ui, column, seat, dice=[die] if die else [])
        widgets.divider(ui, column)
        if state.phase is Phase.STEP_UP and self.live:
            row = column.take(60, 8)
            for at, glyph in enumerate(_CHOICES):
                move: Move = StepUp(glyph)
                face = HeldFace(glyph, partial(self.attempt, move), name=str(move))
                panels.face_button(ui, Rect(row.x + 12 + at * 70, row.y, 58, 58), face)
        ui.paragraph("To win, make one strand that", column, theme.SMALL_BOLD, gap=2)
        for line in (
            "runs over four dice or more,",
            "leaves on two different sides,",
            "and is on top at both ends.",
        ):
            ui.paragraph(line, column, theme.SMALL, theme.SOFT_INK, 0)
        column.y += 8
        ui.paragraph("Point at a strand to follow it.", column, theme.SMALL, theme.SOFT_INK)
