"""Playing the Abbey, in which each die in hand offers its four sides."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from knotdice.core.cube import Die
from knotdice.core.faces import FACE_OF, Glyph
from knotdice.core.messages import Message, msg, msg_n
from knotdice.core.nouns import face_name
from knotdice.engine.moves import Move
from knotdice.games.abbey.building import planned
from knotdice.games.abbey.picture import AbbeyPicture
from knotdice.games.abbey.plan import AbbeyPlan
from knotdice.games.abbey.visiting import VisitingTool
from knotdice.games.illumination.campaign import finished_pages
from knotdice.games.illumination.campaign_scene import CampaignPresenter
from knotdice.games.illumination.hand import HandPlacements
from knotdice.games.illumination.inscriptions import knots_in_brief
from knotdice.games.illumination.rules import IlluminationState
from knotdice.stage.layout import Layout
from knotdice.stage.space import Rect
from knotdice.table import panels
from knotdice.table.panels import HeldFace, Prompt
from knotdice.table.presenter import SceneParts
from knotdice.table.table import Table
from knotdice.table.tools.tool import Tool
from knotdice.ui import theme, widgets
from knotdice.ui.bindings.in_force import for_the_device, key_of
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import KeySlot
from knotdice.ui.painter import Column, Painter

_VISITING_SLOTS = (
    KeySlot("next wall", "tab", msg("Next wall")),
    KeySlot("step outside", "s", msg("Step outside")),
)


class _SidePlacements(HandPlacements):
    """The ways to place a die by one of its sides. Its top plays no part in a wall, so is never named."""

    held_upright = True
    only_turn = msg("Only this side fits there.")

    def first_glyph(self, die: Die, fits: Collection[Mapping[Glyph, Move]]) -> Glyph:
        sides = self.glyphs(die)
        return next((side for side in sides if any(side in turns for turns in fits)), sides[0])

    def nowhere(self, die: Die) -> Message:
        return msg("None of that die's four sides fits anywhere.")

    def turn_fits_nowhere(self, glyph: Glyph) -> Message:
        return msg(
            "That {face} fits nowhere, but another side of the die does.", face=face_name(FACE_OF[glyph])
        )

    def where(self, die: Die, glyph: Glyph) -> Message:
        return msg("Its {face} is in front. Choose a lit space.", face=face_name(FACE_OF[glyph]))

    def here(self, glyph: Glyph, turns: int) -> Message:
        face = face_name(FACE_OF[glyph])
        if turns == 1:
            return msg("Place it with its {face} in front.", face=face)
        return msg_n(
            "Place it with its {face} in front, or turn it: {count} side fits here.",
            "Place it with its {face} in front, or turn it: {count} sides fit here.",
            turns,
            face=face,
        )


class AbbeyPresenter(CampaignPresenter):
    """The presenter of the Abbey."""

    placements = _SidePlacements
    picture_kind = AbbeyPicture
    export_folder = "abbeys"
    has_stacks = True

    def __init__(self, table: Table[IlluminationState]) -> None:
        super().__init__(table)
        self.visiting = VisitingTool(table, lambda: self.plan)

    @property
    def plan(self) -> AbbeyPlan:
        return planned(finished_pages(self.state))

    @property
    def tools(self) -> Sequence[Tool]:
        return (self.visiting,) if self.visiting.spot else super().tools

    @property
    def is_busy(self) -> bool:
        return super().is_busy or self.visiting.spot is not None

    def bar_slots(self) -> Sequence[KeySlot]:
        return _VISITING_SLOTS if self.visiting.spot else super().bar_slots()

    def reset(self) -> None:
        super().reset()
        self.visiting.reset()

    def on_enter(self) -> None:
        self.visiting.reset()

    def prompt(self) -> Prompt:
        if not self.visiting.spot:
            return super().prompt()
        if mural := self.visiting.mural:
            return Prompt(self.game.words.page(mural.number), knots_in_brief(mural.wall.board))
        return Prompt(
            self.picture.title,
            for_the_device(
                msg(
                    "Walk with {up}, {left}, {down} and {right}, or click the floor. Drag to look round.",
                    up=key_of("up"),
                    left=key_of("left"),
                    down=key_of("down"),
                    right=key_of("right"),
                ),
                msg("Tap the floor to walk there."),
                pad=msg(
                    "Walk with {up}, {left}, {down} and {right}.",
                    up=key_of("up"),
                    left=key_of("left"),
                    down=key_of("down"),
                    right=key_of("right"),
                ),
            ),
        )

    def view_actions(self) -> list[Action]:
        if not self.visiting.spot:
            # Last, since beside Step inside on the card there would be no room for their keys.
            return sorted(super().view_actions(), key=lambda action: action.id == "workbench")
        whole = [Action("workbench", ("w",), msg("Workbench"), self._explore_whole), *self.export_actions()]
        return [
            *self.visiting.actions(),
            Action("step outside", ("s", "space"), msg("Step outside"), self.visiting.reset),
            *whole,
        ]

    def work_actions(self) -> list[Action]:
        actions = [Action("workbench", ("w",), msg("Workbench"), self._explore_whole)]
        # A replay has its own use for the arrows.
        if self.table.host.is_real_game:
            actions.append(Action("step inside", ("s", "space"), msg("Step inside"), self.visiting.enter))
        return actions

    def _explore_whole(self) -> None:
        with self.table.shell.reporting():
            self.table.router.explore(self.plan.build(), True)

    def decorate(self, layout: Layout) -> None:
        """The die in hand spins to show the side that its ghost shows."""
        super().decorate(layout)
        placing = self.hand.placing
        if placing.picked and self.table.shows_moves:
            layout.change_dice(
                [placing.picked.number], orientation=placing.picked.spun_to(placing.glyph).orientation
            )

    def paint_game(self, ui: Painter, column: Column) -> None:
        """The table shows one side of each die, so the panel has all four. The mover's are large."""
        state = self.state
        if state.unplayed:
            ui.paragraph(msg("The four sides of each die in hand:"), column, theme.SMALL, theme.SOFT_INK, 2)
            mover, *others = self.game.seats_from(state.turn)
            for die in state.hands[mover]:
                self._paint_sides(ui, mover, [die], column.take(39, 1), 34)
            for seat in others:
                for first in range(0, len(state.hands[seat]), 2):
                    self._paint_sides(ui, seat, state.hands[seat][first : first + 2], column.take(24, 1), 21)
            widgets.divider(ui, column)
        super().paint_game(ui, column)

    def _paint_sides(self, ui: Painter, seat: int, dice: Sequence[Die], row: Rect, size: float) -> None:
        widgets.emblem(ui, seat, row.x + 3, row.centre[1], 20)
        for index, die in enumerate(dice):
            for side, glyph in enumerate(self.game.glyphs(die)):
                place = Rect(row.x + 32 + index * 99 + side * size * 1.12, row.y + 2, size, size)
                panels.face_button(ui, place, self._side_face(die, glyph))

    def _side_face(self, die: Die, glyph: Glyph) -> HeldFace:
        held = self.held_face(die)
        if held.choose is None:
            return held._replace(glyph=held.glyph and glyph)
        if die not in self.hand.placing.holdable():
            return held._replace(glyph=glyph, id=f"{held.id} {glyph}")
        usable = any(glyph in turns for turns in self.hand.placing.offered.get(die.number, {}).values())
        choose = partial(self.hand.placing.pick_turned, die, glyph)
        return HeldFace(
            glyph, choose, held.chosen and glyph == self.hand.placing.glyph, usable, f"{held.id} {glyph}"
        )


PARTS = SceneParts(AbbeyPicture, AbbeyPresenter)
