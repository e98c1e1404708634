"""Playing Tri na Coillte."""

from collections.abc import Sequence
from functools import partial

from knotdice.bots.luck import played
from knotdice.core.board import Cell
from knotdice.core.faces import FACE_OF
from knotdice.core.messages import Text, msg, one_of, sentences
from knotdice.core.nouns import a_face
from knotdice.engine.moves import Move, Roll
from knotdice.engine.pushing import Push
from knotdice.games.coillte.bot import CoillteEvaluator
from knotdice.games.coillte.danger import is_exposed, risk_of, risks_in_reach
from knotdice.games.coillte.ending import CoillteEnding
from knotdice.games.coillte.hints import what_a_move_does
from knotdice.games.coillte.narrator import CoillteNarrator
from knotdice.games.coillte.nouns import steps
from knotdice.games.coillte.picture import CoilltePicture
from knotdice.games.coillte.rules import (
    Chase,
    Coillte,
    CoilltePhase,
    CoillteState,
    Corner,
    Step,
    carried,
    routes,
)
from knotdice.games.coillte.walking import Walking
from knotdice.games.duels.scene import DuelPresenter
from knotdice.games.duels.threat_marks import diamond
from knotdice.games.duels.threats import SURE
from knotdice.stage.layout import Layout, Shape
from knotdice.table import slots
from knotdice.table.presenter import Query, SceneParts
from knotdice.table.surface import FLAT
from knotdice.table.table import Table
from knotdice.table.tools.tool import Tool
from knotdice.ui import theme
from knotdice.ui.controls import Action
from knotdice.ui.painter import Column, Painter


class CoilltePresenter(DuelPresenter[CoillteState]):
    """The presenter of Tri na Coillte."""

    game: Coillte
    ending = CoillteEnding
    evaluator = CoillteEvaluator
    narrator = CoillteNarrator
    play_slots = (slots.rolling(msg("Roll the chase")), slots.PUSH, slots.TURN, slots.TRACE)

    def __init__(self, table: Table[CoillteState]) -> None:
        super().__init__(table)
        self.walking = Walking(table)

    @property
    def picture(self) -> CoilltePicture:
        return CoilltePicture(self.table.match, has_landed=not self.table.awaits_stage)

    @property
    def tools(self) -> Sequence[Tool]:
        return (self.tracing, self.pushing, self.walking)

    def reason(self, move: Move) -> Text:
        return what_a_move_does(self.game, self.state, move).words

    @property
    def chosen(self) -> Move | None:
        return self.pushing.previewed or self.walking.targets.chosen

    @property
    def hides_tracing(self) -> bool:
        """A lit strand would drown the dice that are in reach."""
        return super().hides_tracing or self.walking.targets.chosen is not None

    def warning(self, move: Move) -> Query | None:
        """Before the first turn even a chance of a catch is asked about, since it has to be seen so early."""
        if isinstance(move, Corner | Chase):
            risk = partial(risk_of, self.game, self.state)
            if risk(move) > min(map(risk, self.table.moves())):
                text = sentences(self.reason(move), msg("Another choice is safer."))
                return self.danger(move, text)
        return super().warning(move)

    def _risks(self) -> dict[Cell, int | None]:
        """The dice on which the mover could be caught next turn, with what the rival would need."""
        game, state, seat = self.game, self.state, self.seat
        if push := self.pushing.previewed:
            risks = risks_in_reach(game, played(game, state, seat, push), seat)
        else:
            choices = self.walking.targets.choices
            if state.phase is CoilltePhase.CORNER:
                return {cell: None for cell in choices if is_exposed(game, state, Corner(cell))}
            risks = {cell: risk_of(game, state, move) for cell, move in choices.items()}
        return {cell: risk for cell, risk in risks.items() if risk}

    def _with_key(self, task: Text) -> Text:
        """It says what the diamonds mean, while there are any."""
        if not (self.shows_threats and (risks := self._risks())):
            return task
        if self.state.phase is CoilltePhase.CORNER:
            return msg(
                "Choose a corner for your token. From one with a diamond, you could be caught at once."
            )
        if self.state.phase is CoilltePhase.NAME_CHASE:
            return msg("Choose which die is the chase. One with a diamond could get you caught at once.")
        if set(risks.values()) == {SURE}:
            return sentences(task, msg("On a diamond you can be caught."))
        return sentences(
            task, msg("On a diamond you can be caught, and its number is the faces in 6 that do it.")
        )

    def decorate(self, layout: Layout) -> None:
        if not self.table.shows_moves or not self.table.help.keeps_books:
            return
        if push := self.pushing.aimed:
            self._preview_tokens(layout, push)
        if self.pushing.entries and (barred := self.state.barred):
            cross = FLAT.figure(*self.pushing.outside(*barred), 0.5, 0.5, theme.BRIGHT_RED, theme.NIGHT)
            layout.marks.append(cross._replace(shape=Shape.CROSS, thickness=0.02))
        super().decorate(layout)
        for cell, faces in self._risks().items() if self.shows_threats else ():
            layout.marks += diamond(cell, faces)

    def _preview_tokens(self, layout: Layout, push: Push) -> None:
        """Where the push would carry the tokens, and where a Learner could then walk."""
        state = self.state
        grid, _ = state.grid.pushed(push, state.tree)
        self.picture.carry_tokens(layout, state, push)
        if not self.table.help.advises:
            return
        start = carried(state.tokens[state.turn], push)
        in_reach = routes(grid.board, start, state.steps).keys() - {start}
        layout.marks += map(FLAT.lit, sorted(in_reach))

    def instruction(self) -> Text:
        state = self.state
        if advice := self.advice_on(self.walking.targets.chosen):
            return advice
        allowed = steps(state.steps)
        task = {
            CoilltePhase.CORNER: (
                msg("Choose a corner for your token. Your opponent starts opposite, and moves first.")
            ),
            CoilltePhase.FIRST_ROLL: msg("Roll the two extra dice."),
            CoilltePhase.NAME_CHASE: (
                msg("Choose which die is the chase. The other is your opponent's first tree.")
            ),
            CoilltePhase.CHOOSE: self.pushing_instruction(
                msg("Push the tree in, for {steps}. Or roll the chase and push that.", steps=allowed)
            ),
            CoilltePhase.PUSH: self.pushing_instruction(
                msg("Push the rolled die in. The new chase gives you {steps}.", steps=allowed)
            ),
            CoilltePhase.STEP: msg("Move your token up to {steps} along the paths, or stay.", steps=allowed),
        }[state.phase]
        return task if self.pushing.entries else self._with_key(task)

    def play_actions(self) -> list[Action]:
        state, can_push = self.state, bool(self.pushing.entries)
        if state.phase is CoilltePhase.STEP:
            own = self.table.action("stay here", "space", msg("Stay here"), Step(state.tokens[state.turn]))
        else:
            own = self.table.offer(
                "roll", "space", msg("Roll the chase") if can_push else msg("Roll"), Roll(), not can_push
            )
        return [own, *self.walking.actions(), *self.pushing.actions(), *self.concession_actions()]

    def paint_game(self, ui: Painter, column: Column) -> None:
        ui.paragraph(msg("Land on the other token to win."), column, theme.SMALL_BOLD)
        ui.paragraph(msg("Steps that the chase gives:"), column, theme.SMALL, theme.SOFT_INK, 4)
        for count, glyphs in enumerate(("╷", "│╭┌", "┬", "┼")):
            row = column.take(28, 4)
            for at, glyph in enumerate(glyphs):
                ui.face(glyph, row._replace(x=row.x + at * 31, width=28))
            faces = one_of(a_face(FACE_OF[glyph]) for glyph in glyphs)
            with ui.read_as(msg("{name}: {value}", name=faces, value=steps(count)), row):
                ui.text(steps(count), row, theme.BODY, align=1)


PARTS = SceneParts(CoilltePicture, CoilltePresenter)
