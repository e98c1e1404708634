"""Playing A Celtic Yarn."""

from collections.abc import Sequence
from functools import partial

from knotdice.core.board import Board, Cell
from knotdice.core.faces import FACE_OF, Face
from knotdice.core.messages import Text, msg, msg_in, sentences
from knotdice.core.nouns import dice, face_title
from knotdice.core.strands import Strand
from knotdice.engine.moves import Move, Reroll, Roll
from knotdice.engine.pushing import Push
from knotdice.games.duels.scene import DuelPresenter
from knotdice.games.duels.threats import SURE, Threat
from knotdice.games.yarn.bot import YarnEvaluator
from knotdice.games.yarn.ending import YarnEnding
from knotdice.games.yarn.faults import mark_faults
from knotdice.games.yarn.hints import rivals_win, what_a_push_does
from knotdice.games.yarn.narrator import YarnNarrator
from knotdice.games.yarn.picture import YarnPicture
from knotdice.games.yarn.rules import (
    SIZE,
    STEPS_UP,
    StepUp,
    Yarn,
    YarnPhase,
    YarnState,
    near_misses,
    shortcomings,
)
from knotdice.stage.layout import Layout
from knotdice.stage.space import Rect
from knotdice.table import panels, slots
from knotdice.table.panels import HeldFace
from knotdice.table.presenter import SceneParts
from knotdice.table.table import Table
from knotdice.table.tools.placing import Placements, Placing
from knotdice.table.tools.tool import Tool
from knotdice.ui import theme
from knotdice.ui.bindings.in_force import for_the_device
from knotdice.ui.controls import Action
from knotdice.ui.painter import Column, Painter

_CHOICES = STEPS_UP[Face.END_CAP]


class _TanglePlacements(Placements):
    """The ways to lay a die in the tangle, where it need touch no other."""

    def spaces(self, index: int, board: Board, upright: bool) -> list[Cell]:
        return [(x, y) for y in range(SIZE) for x in range(SIZE) if (x, y) not in board]


class YarnPresenter(DuelPresenter[YarnState]):
    """The presenter of A Celtic Yarn."""

    game: Yarn
    ending = YarnEnding
    evaluator = YarnEvaluator
    narrator = YarnNarrator
    nothing_to_trace = msg("No strand is near: none leaves the tangle at both ends.")
    play_slots = (
        slots.rolling(msg("Reroll")).or_else(slots.NEXT_DIE),
        slots.PUSH,
        slots.TURN,
        slots.TRACE._replace(longest=msg("Near misses")),
    )

    def __init__(self, table: Table[YarnState]) -> None:
        super().__init__(table)
        self.placing = Placing(
            table,
            lambda: self.picture.boards(self.state),
            lambda: self.state.loose,
            self.remind,
            placements=_TanglePlacements(),
        )

    @property
    def picture(self) -> YarnPicture:
        return YarnPicture(self.table.match)

    @property
    def tools(self) -> Sequence[Tool]:
        return (self.tracing, self.pushing if self.pushing.entries else self.placing)

    def reset(self) -> None:
        self.pushing.reset()  # It settles which tool is in use.
        self.placing.reset()
        super().reset()

    def reason(self, move: Move) -> Text:
        assert isinstance(move, Push)
        return what_a_push_does(self.game, self.state, move).words

    def standing_threat(self) -> Threat:
        line = rivals_win(self.game, self.state)
        return Threat(SURE, line) if line else Threat()

    def decorate(self, layout: Layout) -> None:
        super().decorate(layout)
        strand = self.tracing.traced
        if strand and not self.pushing.aimed and not self.table.awaits_stage and shortcomings(strand):
            mark_faults(layout, strand)

    def traceable(self) -> list[Strand]:
        return near_misses(self.state.grid.board) if self.table.help.advises else super().traceable()

    @property
    def trace_label(self) -> Text:
        return msg("Near misses") if self.table.help.advises else super().trace_label

    def describe(self, strand: Strand) -> Text:
        if faults := shortcomings(strand):
            return sentences(msg("This strand does not win."), *faults)
        return msg("This strand wins, over {dice}.", dice=dice(len(strand.cells)))

    def instruction(self) -> Text:
        phase = self.state.phase
        if phase is YarnPhase.SET_UP and not self.placing.fits:
            return msg("No die can be placed without making a winning strand. Pick one and reroll it.")
        if phase is YarnPhase.SET_UP:
            return (
                self.placing.instruction(msg("Pick another."))
                if self.placing.picked
                else msg("Build the tangle: pick any die for it.")
            )
        if phase is YarnPhase.MUST_ROLL:
            return msg("Roll the extra die. It is never rolled again.")
        if phase is YarnPhase.STEP_UP:
            return msg("The end-cap that fell out steps up. Choose the face that your opponent gets.")
        reroll = msg("You may reroll it once first.") if phase is YarnPhase.MAY_ROLL else ""
        fair = msg("The first push may not win.") if self.state.is_fair_start else ""
        return self.pushing_instruction(
            sentences(self._threat(), msg("Push your die in at one of the arrows."), reroll, fair)
        )

    def _threat(self) -> Text:
        is_threatened = self.table.advises_mover and rivals_win(self.game, self.state)
        return msg("Your rival threatens to win with the push marked in red.") if is_threatened else ""

    def play_actions(self) -> list[Action]:
        state = self.state
        if state.phase is YarnPhase.STEP_UP:
            choices = enumerate(_CHOICES, start=1)
            own = [
                self.table.action(f"step up {at}", str(at), face_title(FACE_OF[glyph]), StepUp(glyph), True)
                for at, glyph in choices
            ]
        elif state.loose:
            own = [
                self.table.offer(
                    "reroll", "space", msg("Reroll"), Reroll((self.placing.picked or state.loose[0]).number)
                )
            ]
        else:
            own = [
                self.table.offer(
                    "roll",
                    "space",
                    msg("Roll") if state.phase is YarnPhase.MUST_ROLL else msg("Reroll"),
                    Roll(),
                    not self.pushing.entries,
                )
            ]
        return [*own, *self.pushing.actions(), *self.placing.actions(), *self.concession_actions()]

    def paint_game(self, ui: Painter, column: Column) -> None:
        state = self.state
        if state.phase is YarnPhase.STEP_UP and self.table.live:
            row = column.take(60, 8)
            for at, glyph in enumerate(_CHOICES):
                move: Move = StepUp(glyph)
                face = HeldFace(glyph, partial(self.table.attempt, move), id=str(move))
                panels.face_button(ui, Rect(row.x + 12 + at * 70, row.y, 58, 58), face)
        # For translators: it heads a list of three conditions.
        ui.paragraph(msg("To win, make one strand that"), column, theme.SMALL_BOLD, gap=2)
        for line in (
            msg_in("To win, make one strand that ...", "runs over four dice or more,"),
            msg_in("To win, make one strand that ...", "leaves on two different sides,"),
            msg_in("To win, make one strand that ...", "and is on top at both ends."),
        ):
            ui.paragraph(line, column, theme.SMALL, theme.SOFT_INK, 0)
        column.y += 8
        if self.table.help.keeps_books:
            ui.paragraph(
                for_the_device(
                    msg("Point at a strand to follow it."),
                    msg("Tap a strand to follow it."),
                    pad=msg(
                        "To follow strands, choose “{action}” in the list of actions.",
                        action=self.trace_label,
                    ),
                ),
                column,
                theme.SMALL,
                theme.SOFT_INK,
            )


PARTS = SceneParts(YarnPicture, YarnPresenter)
