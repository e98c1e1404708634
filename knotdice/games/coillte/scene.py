"""Playing Tri na Coillte."""

from collections.abc import Sequence

from knotdice.core.messages import Text, msg
from knotdice.engine.moves import Move, Roll
from knotdice.engine.pushing import Push
from knotdice.games.coillte.bot import CoillteEvaluator
from knotdice.games.coillte.ending import CoillteEnding
from knotdice.games.coillte.hints import coillte_reason
from knotdice.games.coillte.narrator import CoillteNarrator
from knotdice.games.coillte.nouns import steps
from knotdice.games.coillte.picture import CoilltePicture
from knotdice.games.coillte.rules import Coillte, CoilltePhase, CoillteState, Step, carried, routes
from knotdice.games.coillte.walking import Walking
from knotdice.games.duels.scene import DuelPresenter
from knotdice.stage.layout import Layout, Shape, faded
from knotdice.table import slots
from knotdice.table.presenter import SceneParts
from knotdice.table.surface import FLAT
from knotdice.table.table import Table
from knotdice.table.tools.tool import Tool
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import KeySlot
from knotdice.ui.painter import Column, Painter


class CoilltePresenter(DuelPresenter[CoillteState]):
    """The presenter of Tri na Coillte."""

    game: Coillte
    ending = CoillteEnding
    evaluator = CoillteEvaluator
    narrator = CoillteNarrator
    play_slots = (KeySlot.shared("space", msg("Roll"), msg("Roll the chase")), *slots.PUSHING)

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
        return coillte_reason(self.game, self.state, self.seat, move)

    def decorate(self, layout: Layout) -> None:
        if not self.table.shows_moves or not self.table.help.keeps_books:
            return
        if push := self.pushing.aimed:
            self._preview_tokens(layout, push)
        if self.pushing.entries and (barred := self.state.barred):
            cross = FLAT.figure(*self.pushing.outside(*barred), 0.5, 0.5, theme.BRIGHT_RED, theme.NIGHT)
            layout.marks.append(cross._replace(shape=Shape.CROSS, thickness=0.02))

    def _preview_tokens(self, layout: Layout, push: Push) -> None:
        """Where the push would carry the tokens, and where a Learner could then walk."""
        state = self.state
        grid, _ = state.grid.pushed(push, state.tree)
        for seat, cell in enumerate(state.tokens):
            if carried(cell, push) != cell:
                look = self.table.look(seat)
                mark = FLAT.figure(*carried(cell, push), 0.7, 0.7, faded(look.paint, 0.5), look.glow)
                layout.marks.append(mark._replace(corner=1))
        if not self.table.help.advises:
            return
        start = carried(state.tokens[state.turn], push)
        in_reach = routes(grid.board, start, state.steps).keys() - {start}
        layout.marks += [FLAT.lit(cell, self.table.look(state.turn).glow, 0.2) for cell in sorted(in_reach)]

    def instruction(self) -> Text:
        state = self.state
        if state.phase is CoilltePhase.STEP and (advice := self.advice_on(self.walking.targets.chosen)):
            return advice
        allowed = steps(state.steps)
        return {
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
        for seat in (0, 1):
            self.paint_seat(ui, column, seat)
        widgets.divider(ui, column)
        ui.paragraph(msg("Land on the other token to win."), column, theme.SMALL_BOLD)
        ui.paragraph(msg("Steps that the chase gives:"), column, theme.SMALL, theme.SOFT_INK, 4)
        for count, glyphs in enumerate(("╷", "│╭┌", "┬", "┼")):
            row = column.take(28, 4)
            for at, glyph in enumerate(glyphs):
                ui.face(glyph, row._replace(x=row.x + at * 31, width=28))
            ui.text(steps(count), row, theme.BODY, align=1)


PARTS = SceneParts(CoilltePicture, CoilltePresenter)
