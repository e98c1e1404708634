"""The lesson on strands at the table: a few dice, close up, with two strands in colour."""

import math
from collections.abc import Sequence
from functools import partial

from knotdice.core.board import Board, Extent, beside
from knotdice.core.messages import Message, msg
from knotdice.core.spoken import Aiming
from knotdice.engine.match import Event
from knotdice.engine.moves import Move
from knotdice.games.strands.rules import Answer, StrandsState
from knotdice.stage.layout import Layout, Shape, Shot, faded
from knotdice.stage.space import Ray
from knotdice.table import slots
from knotdice.table.furniture import Tray, numeral
from knotdice.table.history.narrator import MoveDescription, Narrator
from knotdice.table.picture import Picture
from knotdice.table.presenter import SceneParts
from knotdice.table.strand_marks import BLUE, light_strands
from knotdice.table.surface import FLAT, Surface
from knotdice.table.table import Table
from knotdice.table.tool_table import ToolTable
from knotdice.table.tools.placing import Placing
from knotdice.table.tools.targets import Targets
from knotdice.table.tools.tool import Tool
from knotdice.table.turns import TurnPresenter
from knotdice.ui import theme
from knotdice.ui.controls import Action
from knotdice.ui.painter import Column, Painter

_CLEAR_OF_TAILS = 0.12  # How far a number stands out from the middle of its space.
_SUMMARY = (
    (msg("Two to a path"), msg("They cross at every open side, one over and one under.")),
    (msg("Over, then under"), msg("A strand changes from one to the other on each die.")),
    (msg("Ends and loops"), msg("It runs off the dice, stops at a closed side, or meets itself.")),
)


class StrandsPicture(Picture[StrandsState]):
    """A few dice, close up, with their strands in colour."""

    def boards(self, state: StrandsState) -> dict[int, tuple[Surface, Board]]:
        return {0: (FLAT, state.page.board)}

    def layout(self, state: StrandsState) -> Layout:
        first = self.match.first_state
        area = Extent.of([*first.page.board, *(beside(*end) for end in first.page.board.open_ends)])
        layout = Layout(self.on_board(FLAT, state.page.placed), light_seconds=2.5)
        subject = FLAT.corners(area)
        if first.held:
            tray = Tray("hand", area.right + 2.3, area.bottom - 0.3, 1)
            tray.lay(layout)
            layout.dice += self.on_tray(tray, [state.held] if state.held else [])
            subject += tray.corners()
        self._colour(layout, state)
        if state.start:
            (x, y), side = beside(*state.start), state.start[1]
            arrow = FLAT.figure(x, y, 0.42, 0.42, theme.GOLD, faded(theme.NIGHT, 0.75))
            yaw = -side.opposite * math.pi / 2
            layout.marks.append(arrow._replace(shape=Shape.ARROW, thickness=0.015, yaw=yaw))
        layout.shot = Shot(tuple(subject), 0.0, math.radians(82))
        return layout

    def _colour(self, layout: Layout, state: StrandsState) -> None:
        gold = state.strands(state.gold)
        if state.is_veiled:
            pieces = (each for each in gold[0].pieces if (each.cell, each.over_side) in state.gold)
            layout.lights += FLAT.lights(state.page.numbers, pieces, theme.GOLD)
            return
        if state.start and gold[0].ends[0][:2] != state.start:
            # The light is to run from the arrow.
            gold = [gold[0]._replace(pieces=tuple(each.reversed() for each in gold[0].pieces[::-1]))]
        blue = [(strand, BLUE) for strand in state.strands(state.blue)]
        light_strands(layout, [*blue, *((strand, theme.GOLD) for strand in gold)], tails=not state.held)
        if state.start and state.answer:
            layout.lights = [each for each in layout.lights if each.colour != theme.GOLD]
            light_strands(layout, [(gold[0], theme.GOLD)], running=True, tails=False)


class Answering(Tool):
    """The tool for choosing one of the numbered ends."""

    table: ToolTable[StrandsState]

    def reset(self) -> None:
        self.targets = Targets(self.table, {cell: Answer(cell) for cell in self.table.state.ends})

    @property
    def selection(self) -> object:
        return self.targets.cell

    @property
    def aiming(self) -> Aiming | None:
        if (cell := self.targets.cell) is None:
            return None
        return Aiming(msg("End {number}", number=list(self.targets.choices).index(cell) + 1), cell=cell)

    def actions(self) -> list[Action]:
        numbered = enumerate(self.targets.choices.values(), 1)
        return [
            *self.targets.actions(msg("Where"), msg("Choose"), self.table.attempt),
            *(
                Action(
                    f"end {at}",
                    (str(at),),
                    msg("End {number}", number=at),
                    partial(self.table.attempt, move),
                    False,
                )
                for at, move in numbered
            ),
        ]

    def decorate(self, layout: Layout) -> None:
        state = self.table.state
        for number, (cell, (_, side)) in enumerate(state.ends.items(), 1):
            across, down = beside((0, 0), side)
            x, y = cell[0] + across * _CLEAR_OF_TAILS, cell[1] + down * _CLEAR_OF_TAILS
            is_chosen = cell == (state.answer or self.targets.cell)
            disc = FLAT.figure(x, y, 0.5, 0.5, theme.VELLUM if is_chosen else theme.NIGHT, theme.VELLUM)
            layout.marks.append(disc._replace(corner=1, thickness=0.025))
            ink = theme.INK if is_chosen else theme.VELLUM
            layout.marks += numeral(str(number), FLAT.at(x, y, 0.52), 0.4, ink)

    def show_move(self, move: Move) -> None:
        if isinstance(move, Answer):
            self.targets.point(move.cell)

    def on_point(self, ray: Ray) -> None:
        if self.table.live:
            self.targets.point(self._answer_at(ray).cell)
            if self.targets.cell:
                self.table.refusal = None

    def on_click(self, ray: Ray, button: str) -> bool:
        if button == "left":
            self.table.attempt(self._answer_at(ray))
        return True

    def _answer_at(self, ray: Ray) -> Answer:
        """The crossing itself counts as well as its number."""
        spot = FLAT.under(ray) or (math.inf, math.inf)
        nearest = min(self.targets.choices, key=partial(math.dist, spot))
        return Answer(nearest if math.dist(spot, nearest) < 0.85 else (0, 0))


class StrandsNarrator(Narrator[StrandsState]):
    """The describer of the lesson's two moves."""

    def describe(self, before: StrandsState, event: Event[StrandsState]) -> MoveDescription:
        """Nothing is marked, since a frame so close up would hide the strands."""
        if before.asks:
            return MoveDescription(msg("{name} chose an end.", name=self.mover(event)))
        return MoveDescription(msg("{name} placed the corner.", name=self.mover(event)))


class StrandsPresenter(TurnPresenter[StrandsState]):
    """The presenter of the lesson on strands."""

    narrator = StrandsNarrator

    def __init__(self, table: Table[StrandsState]) -> None:
        super().__init__(table)
        self.answering = Answering(table)
        self.placing = Placing(
            table,
            lambda: self.picture.boards(self.state),
            lambda: [self.state.held] if self.state.held else [],
            self.remind,
        )
        self.play_slots = (slots.PLACE._replace(longest=msg("Choose")), slots.TURN)

    @property
    def picture(self) -> StrandsPicture:
        return StrandsPicture(self.table.match)

    @property
    def tools(self) -> Sequence[Tool]:
        return (self.answering if self.state.asks else self.placing,)

    def instruction(self) -> Message:
        return msg("Choose a number.") if self.state.asks else msg("Place the die.")

    def play_actions(self) -> list[Action]:
        return self.answering.actions() if self.state.asks else self.placing.actions()

    def paint_game(self, ui: Painter, column: Column) -> None:
        for title, text in _SUMMARY:
            ui.paragraph(title, column, theme.BOLD, gap=0)
            ui.paragraph(text, column, theme.SMALL, theme.SOFT_INK, 12)


PARTS = SceneParts(StrandsPicture, StrandsPresenter)
