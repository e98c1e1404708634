"""Playing the Book and the Abbey: turning the page, leafing back, and naming the finished work."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from knotdice.core.words import counted, dice
from knotdice.engine.moves import NextRound
from knotdice.engine.pieces import Page
from knotdice.games.illumination.album import PICTURE_SIZE, album
from knotdice.games.illumination.campaign import Campaign, Close, finished_pages, kept_and_lost, total_score
from knotdice.games.illumination.campaign_picture import CampaignPicture
from knotdice.games.illumination.ceiling import most_points
from knotdice.games.illumination.ending import CampaignEnding
from knotdice.games.illumination.hand import HAND_SLOTS, HandPlacements, HandTurn
from knotdice.games.illumination.narrator import IlluminationNarrator
from knotdice.games.illumination.rules import IlluminationState
from knotdice.jobs.steps import Steps
from knotdice.stage.layout import Layout
from knotdice.store import files
from knotdice.table import slots
from knotdice.table.panels import Prompt
from knotdice.table.table import Table
from knotdice.table.tools.tool import Tool
from knotdice.table.turns import TurnPresenter
from knotdice.ui import widgets
from knotdice.ui.controls import Action
from knotdice.ui.dialogs import AskName, confirm
from knotdice.ui.file_dialogs import ask_to_save
from knotdice.ui.key_bar import Bar, KeySlot
from knotdice.ui.painter import Column, Painter


class CampaignPresenter(TurnPresenter[IlluminationState]):
    game: Campaign
    ending = CampaignEnding
    narrator = IlluminationNarrator
    picture_kind: ClassVar[type[CampaignPicture]]
    placements: ClassVar[type[HandPlacements]] = HandPlacements
    play_slots = (KeySlot("space", "Roll", "Next page"), *HAND_SLOTS)
    extra_slots: Sequence[KeySlot] = (
        KeySlot("e", "Finish"),
        slots.WORKBENCH,
        KeySlot("pageup", "Earlier"),
        KeySlot("pagedown", "Leaf on"),
    )

    def __init__(self, table: Table[IlluminationState]) -> None:
        super().__init__(table)
        self.leaf: int | None = None
        self.hand = HandTurn(self, lambda: self.picture, self.placements)

    @property
    def picture(self) -> CampaignPicture:
        return self.picture_kind(self.table.match, self.leaf, self.table.host.keeps_score)

    @property
    def tools(self) -> Sequence[Tool]:
        return (self.hand.placing,) if self.state.unplayed else ()

    @property
    def is_busy(self) -> bool:
        return self.leaf is not None

    def reset(self) -> None:
        self.leaf = None
        self.hand.placing.reset()

    def prompt(self) -> Prompt:
        if self.leaf is None:
            return super().prompt()
        pages, part = finished_pages(self.state), self.game.part
        text = f"Finished {part} {self.leaf + 1} of {len(pages)} scored {pages[self.leaf].board.score}."
        return Prompt(f"{part.capitalize()} {self.leaf + 1}", f"{text} Leaf on to come back.")

    def instruction(self) -> str:
        if self.state.unplayed:
            return self.hand.instruction()
        kept, lost = kept_and_lost(self.state.page)
        leaving = (
            f"the {len(lost)} dull ones leave for good" if len(lost) > 1 else f"{dice(len(lost))} leaves"
        )
        return f"This {self.game.part} scores {self.state.page.board.score}. " + (
            f"{dice(len(kept))} go on, and {leaving}." if lost else f"All {len(kept)} dice go on."
        )

    def play_actions(self) -> list[Action]:
        if self.state.unplayed:
            return self.hand.actions()
        whole = self.game.whole
        text = f"You could go on with {dice(len(kept_and_lost(self.state.page)[0]))}."
        close = confirm(
            self.table.shell,
            f"Finish the {whole}?",
            text,
            "Not yet",
            "Finish",
            partial(self.table.attempt, Close()),
        )
        return [
            self.table.action("next round", "space", f"Next {self.game.part}", NextRound(), True),
            Action("finish", ("e",), "Finish", close),
        ]

    def view_actions(self) -> list[Action]:
        pages = len(finished_pages(self.state))
        actions = self.work_actions() if self.shows_the_work else []
        if pages and self.leaf != 0:
            actions.append(Action("earlier", ("pageup", ","), "Earlier", partial(self.leaf_by, -1)))
        if self.leaf is not None:
            actions.append(
                Action(
                    "leaf on", ("pagedown", "space", "."), "Leaf on", partial(self.leaf_by, 1), primary=True
                )
            )
        is_played_out = self.leaf is not None or not (self.state.unplayed or self.shows_the_work)
        if self.page_on_show.placed and is_played_out:
            actions.append(self.workbench_action(self.page_on_show, self.picture.surface.upright))
        if self.table.result and self.table.host.is_real_game:
            actions.append(Action("name", ("e",), "Name", self._ask_for_name))
        return [*actions, *self.export_actions()]

    def export_actions(self) -> list[Action]:
        return [Action("export", ("x",), "Export", self._export)] * self.can_export

    @property
    def can_export(self) -> bool:
        return bool(self.table.result and self.table.result.winners) and self.table.host.is_real_game

    @property
    def bar(self) -> Bar:
        return self.table.host.bar(Bar(self.play_slots, self.extras()))

    def extras(self) -> Sequence[KeySlot]:
        return (*[KeySlot("x", "Export")] * self.can_export, *self.extra_slots)

    def work_actions(self) -> list[Action]:
        """What can be done with the finished work."""
        return []

    @property
    def page_on_show(self) -> Page:
        return self.state.page if self.leaf is None else finished_pages(self.state)[self.leaf]

    @property
    def shows_the_work(self) -> bool:
        """The whole of it is on the table, finished, and not one of its pages."""
        return self.leaf is None and self.table.result is not None and bool(self.table.result.winners)

    def paint_game(self, ui: Painter, column: Column) -> None:
        state, part = self.table.shown_state, self.game.part
        if state.unplayed:
            self.hand.paint(ui, column)
            self.hand.paint_length(ui, column)
            widgets.figure(ui, column, f"This {part} so far", state.page.board.score)
            self.hand.paint_best(ui, column, "At most", most_points(self.game, state))
        else:
            widgets.figure(ui, column, "Dice lost", len(state.box) + len(kept_and_lost(state.page)[1]))
        widgets.figure(ui, column, "Score", total_score(state))
        pages = finished_pages(state)
        if pages:
            widgets.divider(ui, column)
        for number, page in enumerate(pages):
            label = f"{part.capitalize()} {number + 1}: {counted(page.board.score, 'point')}"
            show = partial(setattr, self, "leaf", None if number == self.leaf else number)
            widgets.button(
                ui,
                f"leaf {number}",
                label,
                column.take(28, 4),
                show,
                primary=number == self.leaf,
                focusable=False,
            )

    def decorate(self, layout: Layout) -> None:
        """A work that came to nothing shows the ends that were left open."""
        if self.table.result and not self.table.result.winners:
            layout.marks += map(self.picture.surface.cross, self.state.page.board.open_ends)

    def on_still(self) -> None:
        match = self.table.match
        if match.log and not match.outcome:
            before, now = (
                len(each.page.board.complete_designs) for each in (match.previous_state, match.state)
            )
            if now > before:
                self.table.shell.sound("chime")

    def on_result_told(self) -> None:
        table = self.table
        if finished_pages(self.state) and table.host.is_real_game and not table.match.writing.title:
            table.shell.notify(f"Press E to name your {self.game.whole}.")

    def leaf_by(self, step: int) -> None:
        """The present page, or the whole work, comes both before the first page and after the last."""
        order = [*range(len(finished_pages(self.state))), None]
        self.leaf = order[(order.index(self.leaf) + step) % len(order)]

    def _export(self) -> None:
        table, whole = self.table, self.picture_kind(self.table.match)

        def content() -> Steps[str]:
            picture = yield from table.shell.large_picture(whole.layout(self.state), PICTURE_SIZE)
            ending = f"{self.game.info.name}. {table.match.ending}"
            return album(
                whole.title, whole.makers, self.game.part, finished_pages(self.state), picture, ending
            )

        folder = files.home() / f"{self.game.whole}s"
        ask_to_save(table.shell, f"Export the {self.game.whole}", folder, whole.title, ".html", content)

    def _ask_for_name(self) -> None:
        def name(title: str) -> None:
            self.table.match.writing = self.table.match.writing._replace(title=title)
            self.table.host.save()

        whole = self.game.whole
        text = f"{self.table.match.ending} It goes into your library, under Scores."
        self.table.shell.open(
            AskName(self.table.shell, f"Name your {whole}", text, self.table.match.writing.title, name)
        )
