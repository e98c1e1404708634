"""Playing from a hand: roll, and then place a die or discard it."""

from collections.abc import Callable, Sequence

from knotdice.bots.luck import played
from knotdice.core.board import Board, Cell, Extent, beside
from knotdice.core.cube import Die
from knotdice.core.faces import Glyph
from knotdice.core.messages import Message, Text, msg, msg_n, sentences
from knotdice.core.nouns import dice
from knotdice.engine.chance import Draws, seeded
from knotdice.engine.moves import Draw, Move, Place, Reroll
from knotdice.games.illumination.bot import IlluminationEvaluator
from knotdice.games.illumination.picture import IlluminationPicture
from knotdice.games.illumination.rules import Discard, Illumination, IlluminationState, longest_side
from knotdice.stage.layout import Mark
from knotdice.stage.space import Ray
from knotdice.table.furniture import is_on_the_bag, is_on_the_box
from knotdice.table.surface import Surface
from knotdice.table.tools.placing import Placements, Placing
from knotdice.table.turns import TurnPresenter
from knotdice.ui import widgets
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import KeySlot
from knotdice.ui.painter import Column, Painter

DISCARD_SLOT = KeySlot("discard", "d", msg("Discard"))


def starts_another(board: Board, cell: Cell) -> bool:
    """No open end leads to this space, so whatever fits there joins none of the dice that are down."""
    return bool(board) and all(beside(*end) != cell for end in board.open_ends)


class HandPlacements(Placements):
    """The ways to place a die from a hand, as the game's rules give them."""

    def __init__(self, game: Illumination) -> None:
        self._game = game

    def glyphs(self, die: Die) -> Sequence[Glyph]:
        return self._game.glyphs(die)

    def opening(self, surface: Surface, board: Board, cell: Cell) -> Mark:
        return surface.fresh_start(cell) if starts_another(board, cell) else surface.opening(cell)

    def set_down(self, die: Die, glyph: Glyph, surface: Surface) -> Die:
        return self._game.set_down(die, glyph)


class HandTurn:
    """The turn that all three games share, round the placing tool."""

    def __init__(
        self,
        presenter: TurnPresenter[IlluminationState],
        picture: Callable[[], IlluminationPicture],
        placements: type[HandPlacements] = HandPlacements,
    ) -> None:
        self.table, self._presenter, self._picture = presenter.table, presenter, picture
        assert isinstance(presenter.game, Illumination)
        self._game = presenter.game
        self.placing = Placing(
            self.table,
            lambda: picture().boards(self.table.state),
            self._holdable,
            presenter.remind,
            self._on_click,
            placements(self._game),
        )

    @property
    def planned(self) -> tuple[Cell, ...]:
        """The page's cells, in order, with those that a sketch or a hint would fill."""
        ahead = self.table.host.ahead
        return tuple(cell for cell, _ in ahead.state.page.placed) if ahead else ()

    def _holdable(self) -> Sequence[Die]:
        state = self.table.state
        return () if state.must_draw else state.hands[state.turn]

    def instruction(self) -> Text:
        state = self.table.state
        if state.must_draw:
            return msg("Roll a die from the pool.")
        if self.table.is_rolling:
            return msg("Rolling…")
        if isinstance(move := self.placing.previewed, Place):
            return sentences(self.placing.instruction(), self._effect(move))
        if self.placing.picked:
            has_others = len(self._holdable()) > 1
            otherwise = msg("Pick another, or discard it.") if has_others else msg("Discard it.")
            task = sentences(self.placing.instruction(otherwise), self._legend())
        elif not self.table.help.keeps_books:
            task = msg("Pick one of your dice, to place or to discard.")
        elif self.placing.fits:
            task = msg("Pick one of your dice to place.")
        else:
            task = msg("None of your dice fits. Pick one to discard.")
        if state.has_rolled or state.pool:
            return task
        return sentences(task, msg("The pool is empty, so you may reroll one die first."))

    def _legend(self) -> Text:
        board, spots = self.table.state.page.board, self.placing.spots
        is_needed = self.table.help.keeps_books and any(starts_another(board, spot.cell) for spot in spots)
        return msg("A round one starts another knot.") if is_needed else ""

    def after(self, move: Move) -> IlluminationState:
        return played(self._game, self.table.state, self.table.seat, move)

    def merit(self, evaluator: type[IlluminationEvaluator], move: Move) -> int:
        """As the computer judges it at a glance."""
        judge = evaluator(self._game, self.table.seat, Draws(seeded(0), 0))
        verdict = judge.verdict(after := self.after(move))
        return judge.estimate(after) if verdict is None else verdict

    def _effect(self, move: Place) -> Message:
        before, after, cell = self.table.state.page.board, self.after(move).page.board, move.cell
        length, knot = longest_side(after, cell), next(each for each in after.designs if cell in each)
        if knot in after.complete_designs:
            return msg("It closes the knot, with {dice}.", dice=dice(len(knot)))
        was = max((longest_side(before, each) for each in knot - {cell}), default=length)
        ends = len(after.open_ends)
        if starts_another(before, cell):
            return msg_n(
                "It starts another knot, and leaves {count} open end.",
                "It starts another knot, and leaves {count} open ends.",
                ends,
            )
        if length > was:
            return msg_n(
                "It leaves {count} open end, and lengthens the knot to {length}.",
                "It leaves {count} open ends, and lengthens the knot to {length}.",
                ends,
                length=length,
            )
        return msg_n("It leaves {count} open end.", "It leaves {count} open ends.", ends)

    def actions(self) -> list[Action]:
        if self.placing.picked is None or self.table.state.pool:
            roll = self.table.offer("roll", "space", msg("Roll"), Draw(), primary=True)
        else:
            roll = self.table.offer("reroll", "space", msg("Reroll"), Reroll(self.placing.picked.number))
        discard = (
            [self.table.offer("discard", "d", msg("Discard"), Discard(self.placing.picked.number))]
            if self.placing.picked
            else []
        )
        return [roll, *self.placing.actions(), *discard]

    def _on_click(self, ray: Ray, die: int | None) -> bool:
        state, layout = self.table.state, self.table.world.stage.final
        move: Move | None = None
        if die is not None and self._game.holder(state, die) is not None:
            move = Discard(die)  # Never legal here, so the rules say why the die cannot be picked.
        elif is_on_the_bag(layout, ray):
            move = Reroll(self.placing.picked.number) if self.placing.picked and not state.pool else Draw()
        elif self.placing.picked and is_on_the_box(layout, ray):
            move = Discard(self.placing.picked.number)
        if move:
            self.table.attempt(move)
        return move is not None

    def paint_books(self, ui: Painter, column: Column) -> None:
        """A knot scores its dice less its longest side, so the players are shown how compact theirs is."""
        if not self.table.help.keeps_books:
            return
        widgets.figure(ui, column, msg("Open ends"), len(self.table.state.page.board.open_ends))
        knots = self.table.shown_state.page.board.designs
        largest = max(knots, key=len, default=None)
        label = msg("Side of the largest knot") if len(knots) > 1 else msg("Longest side")
        widgets.figure(ui, column, label, Extent.of(largest).longest if largest else 0)

    def paint_best(self, ui: Painter, column: Column, label: Message, best: int) -> None:
        rating = self._game.rating(best)
        rated = msg("{score}, {rating}", score=best, rating=rating.meaning) if rating else best
        widgets.figure(ui, column, label, rated)
