"""Tri na Coillte on the table."""

from dataclasses import dataclass, replace
from itertools import pairwise

from knotdice.core.board import Cell
from knotdice.core.faces import FACE_OF
from knotdice.core.messages import Text, msg
from knotdice.core.nouns import face_name
from knotdice.core.spoken import token_at
from knotdice.engine.moves import Move
from knotdice.engine.pushing import Push, lane, outside
from knotdice.games.coillte.nouns import steps
from knotdice.games.coillte.rules import SIZE, CoilltePhase, CoillteState, Corner, Step, carried
from knotdice.games.duels.picture import DuelPicture
from knotdice.games.duels.threats import Threat
from knotdice.stage.finishes import Finish
from knotdice.stage.layout import Colour, Layout, Mark, TokenView
from knotdice.stage.space import Point, shifted
from knotdice.table.furniture import Tray
from knotdice.table.picture import Footprint
from knotdice.table.surface import FLAT
from knotdice.ui import theme

TREE_CELL, CHASE_CELL = (-3, 2), (6, 2)
_TREE, _CHASE = Tray("tree", *TREE_CELL, 1, spacing=1.3), Tray("chase", *CHASE_CELL, 1, spacing=1.3)
_TOKEN_SIZE = 0.6


def _perch(cell: Cell, seat: int) -> Point:
    """A far corner of the die, where a small token hides none of its open sides."""
    return FLAT.at(cell[0] + (0.3 if seat else -0.3), cell[1] - 0.28, 0.5)


def _token_id(seat: int) -> str:
    return f"seat {seat}"


@dataclass(frozen=True)
class CoilltePicture(DuelPicture[CoillteState]):
    """The picture of the forest, its tokens, the tree and the chase."""

    finish = Finish.MOSS
    has_landed: bool = True  # The last move has been shown, so the tokens may be edged.

    def opening(self) -> None:
        """The forest is too tightly packed for its dice to be thrown into it."""

    def layout(self, state: CoillteState) -> Layout:
        layout = Layout()
        self.lay_grid(layout, state, marked_sides=False)
        named = state.phase not in (CoilltePhase.CORNER, CoilltePhase.FIRST_ROLL, CoilltePhase.NAME_CHASE)
        pushing = bool(self.game.glyphs(state)) and not state.ended
        tree = msg("Rolled: push it") if state.phase is CoilltePhase.PUSH else msg("Tree")
        _TREE.lay(layout, tree if named else "", lit=pushing)
        _CHASE.lay(layout, msg("Chase: {steps}", steps=steps(state.steps)) if named else "")
        layout.dice += self.on_tray(_TREE, [state.tree]) + self.on_tray(_CHASE, [state.chase])
        last = self.match.log[-1] if self.match.log and state is self.match.state else None
        for seat in (0, 1):
            at = _perch(state.tokens[seat], seat) if state.tokens else (_TREE.x + seat - 0.5, 0.0, -0.3)
            route: tuple[Point, ...] = ()
            if last and last.seat == seat and isinstance(last.move, Step):
                route = tuple(
                    _perch(cell, seat) for cell in self.match.previous_state.reach[last.move.cell][:-1]
                )
            layout.tokens.append(
                TokenView(
                    _token_id(seat), at, self.look(seat).paint, route=route, hops=True, size=_TOKEN_SIZE
                )
            )
            if state.tokens and self.has_landed and state is self.match.state:
                edging = theme.keyline(self.look(seat).paint)  # So that it shows on the dice.
                layout.marks.append(
                    Mark(shifted(at, y=0.012), 0.56, 0.56, edging, corner=1, id=_token_id(seat))
                )
        layout.shot = self.shot(layout, [*_TREE.corners(), *_CHASE.corners()])
        return layout

    def place_in_words(self, cell: Cell) -> Text:
        if cell in (TREE_CELL, CHASE_CELL):
            die = self.match.state.tree if cell == TREE_CELL else self.match.state.chase
            return face_name(FACE_OF[die.top])
        return super().place_in_words(cell)

    def pieces_in_words(self, state: CoillteState) -> list[Text]:
        return [
            token_at(self.name(seat), self.place_in_words(cell)) for seat, cell in enumerate(state.tokens)
        ]

    def footprint(self, before: CoillteState, move: Move, after: CoillteState) -> Footprint | None:
        if isinstance(move, Corner | Step):
            return Footprint(FLAT, move.cell)
        return super().footprint(before, move, after)

    def draw_gain(self, layout: Layout, before: CoillteState, move: Move, colour: Colour) -> None:
        """A run, over the dice as they will lie by then."""
        if not isinstance(move, Step):
            return
        start = before.tokens[before.turn]
        layout.marks += (FLAT.step(*cells, colour) for cells in pairwise((start, *before.reach[move.cell])))

    def draw_threat(self, layout: Layout, state: CoillteState, threat: Threat) -> None:
        """Only the rival's push. Their run is over dice that have yet to slide, and would mislead."""
        self.draw_pushes(layout, state, threat)

    def carry_tokens(self, layout: Layout, state: CoillteState, push: Push) -> None:
        """They ride on the dice of a push that is being previewed."""
        for seat, cell in enumerate(state.tokens):
            if (ridden := carried(cell, push)) != cell:
                layout.change_token(_token_id(seat), at=_perch(ridden, seat), hops=False, route=())
                layout.remove_marks([_token_id(seat)])

    def after_sliding(self, layout: Layout, before: CoillteState, push: Push) -> None:
        last_cell = lane(SIZE, push.side, push.line)[-1]
        for seat, cell in enumerate(before.tokens):
            ridden = (
                outside(SIZE, push.side.opposite, push.line) if cell == last_cell else carried(cell, push)
            )
            layout.change_token(_token_id(seat), at=_perch(ridden, seat), hops=False)

    def beats(self, before: CoillteState, seat: int, move: Move) -> list[Layout]:
        """A token that was pushed out leaps back to the die that went in, before its die is taken away."""
        layouts = super().beats(before, seat, move)
        if isinstance(move, Push) and lane(SIZE, move.side, move.line)[-1] in before.tokens:
            layouts.append(replace(layouts[-1], tokens=self.layout(self.match.state).tokens))
        return layouts
