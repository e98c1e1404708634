"""Playing the Book and the Abbey: turning the page, leafing back, and naming the finished work."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from knotdice.core.messages import Text, msg, msg_in, msg_n, sentences
from knotdice.core.nouns import dice
from knotdice.engine.moves import Move, NextRound, Place
from knotdice.engine.pieces import Page
from knotdice.games.illumination.album import PICTURE_SIZE, album
from knotdice.games.illumination.bot import CampaignEvaluator
from knotdice.games.illumination.campaign import (
    Campaign,
    Close,
    can_turn_back,
    finished_pages,
    kept_and_lost,
    total_score,
)
from knotdice.games.illumination.campaign_picture import CampaignPicture
from knotdice.games.illumination.ceiling import most_points
from knotdice.games.illumination.ending import CampaignEnding
from knotdice.games.illumination.hand import DISCARD_SLOT, HandPlacements, HandTurn
from knotdice.games.illumination.narrator import IlluminationNarrator
from knotdice.games.illumination.rules import Discard, IlluminationState
from knotdice.stage.layout import Layout
from knotdice.store import files
from knotdice.table import slots
from knotdice.table.panels import Prompt
from knotdice.table.presenter import Query
from knotdice.table.table import Table
from knotdice.table.tools.tool import Tool
from knotdice.table.turns import TurnPresenter
from knotdice.ui import widgets
from knotdice.ui.controls import Action
from knotdice.ui.dialogs import AskName, confirm
from knotdice.ui.file_dialogs import ask_to_save_page
from knotdice.ui.key_bar import KeySlot
from knotdice.ui.painter import Column, Painter

_LEAFING_SLOTS = (
    KeySlot.shared("pageup", msg("Earlier")),
    KeySlot.shared("pagedown", msg("Leaf on")),
    slots.WORKBENCH,
)


class CampaignPresenter(TurnPresenter[IlluminationState]):
    """The presenter that the Book and the Abbey share."""

    game: Campaign
    ending = CampaignEnding
    narrator = IlluminationNarrator
    picture_kind: ClassVar[type[CampaignPicture]]
    placements: ClassVar[type[HandPlacements]] = HandPlacements
    export_folder: ClassVar[str]  # In the player's home folder.

    def __init__(self, table: Table[IlluminationState]) -> None:
        super().__init__(table)
        self.play_slots = (
            slots.rolling(self.game.words.next_page).or_else(slots.NEXT_DIE),
            slots.PLACE,
            slots.TURN,
            DISCARD_SLOT.or_else(KeySlot("finish", "e", msg("Finish"))),
        )
        self.leaf: int | None = None
        self.hand = HandTurn(self, lambda: self.picture, self.placements)

    @property
    def picture(self) -> CampaignPicture:
        table = self.table
        return self.picture_kind(
            table.match,
            self.leaf,
            keeps_books=table.help.keeps_books,
            planned=self.hand.planned,
        )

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
        pages, words, number = finished_pages(self.state), self.game.words, self.leaf + 1
        scored = words.earlier_page(number, len(pages), pages[self.leaf].board.score)
        return Prompt(words.page(number), sentences(scored, msg("Leaf on to come back.")))

    def instruction(self) -> Text:
        if self.state.unplayed:
            return self.hand.instruction()
        kept, lost = map(len, kept_and_lost(self.state.page))
        if lost:
            going_on = msg_n(
                "{dice} go on, and {count} die leaves.",
                "{dice} go on, and the {count} dull ones leave for good.",
                lost,
                dice=dice(kept),
            )
        else:
            going_on = msg("All {dice} go on.", dice=dice(kept))
        return sentences(self.game.words.page_scores(self.state.page.board.score), going_on)

    def play_actions(self) -> list[Action]:
        if self.state.unplayed:
            return self.hand.actions()
        go_on = self.table.action("next round", "space", self.game.words.next_page, NextRound(), True)
        return [go_on, self._finish_action(partial(self.table.attempt, Close()))]

    def _finish_action(self, finish: Callable[[], None]) -> Action:
        kept = self.state.unplayed or len(kept_and_lost(self.state.page)[0])
        text = msg("You could go on with {dice}.", dice=dice(kept))
        ask = confirm(
            self.table.shell, self.game.words.finish_question, text, msg("Not yet"), msg("Finish"), finish
        )
        return Action("finish", ("e",), msg("Finish"), ask)

    @property
    def _may_finish_late(self) -> bool:
        """It is for the people to say, even if a computer player begins the page."""
        host = self.table.host
        has_people = any(map(host.takes_input, range(self.game.players)))
        return can_turn_back(self.state) and host.is_real_game and has_people and not self.is_busy

    def merit(self, move: Move) -> float:
        return self.hand.merit(CampaignEvaluator, move)

    def warning(self, move: Move) -> Query | None:
        def is_doomed(after: IlluminationState) -> bool:
            board = after.page.board
            return bool(board.open_ends) and most_points(self.game, after) == board.score

        if not isinstance(move, Place | Discard) or not is_doomed(after := self.hand.after(move)):
            return None
        others = (self.hand.after(each) for each in self.table.moves() if isinstance(each, Place | Discard))
        if all(most_points(self.game, each) <= after.page.board.score for each in others):
            return None
        text = msg("No rolls could close an open knot for points after it. Another move may still do so.")
        return Query(msg("That move dooms the knot"), text, msg("Think again"), msg("Play it anyway"))

    def view_actions(self) -> list[Action]:
        pages = len(finished_pages(self.state))
        actions = self.work_actions() if self.shows_the_work else []
        if self._may_finish_late:
            actions.append(self._finish_action(lambda: self.table.play(self.seat, Close())))
        if pages and self.leaf != 0:
            back = partial(self.leaf_by, -1)
            actions.append(Action("leaf back", ("pageup", ","), msg("Earlier"), back, self.is_busy))
        if self.leaf is not None:
            actions.append(
                Action(
                    "leaf on",
                    ("pagedown", "space", "."),
                    msg("Leaf on"),
                    partial(self.leaf_by, 1),
                    primary=True,
                )
            )
        is_played_out = self.leaf is not None or not (self.state.unplayed or self.shows_the_work)
        if self.page_on_show.placed and is_played_out:
            actions.append(self.workbench_action(self.page_on_show, self.picture.surface.upright))
        if self.table.result and self.table.host.is_real_game:
            actions.append(
                Action("name the work", ("e",), msg_in("to give a name", "Name"), self._ask_for_name)
            )
        return [*actions, *self.export_actions()]

    def export_actions(self) -> list[Action]:
        return [Action("export", ("x",), msg("Export"), self._export)] * self.can_export

    @property
    def can_export(self) -> bool:
        return bool(self.table.result and self.table.result.winners) and self.table.host.is_real_game

    def bar_slots(self) -> Sequence[KeySlot]:
        return super().bar_slots() if self.leaf is None else _LEAFING_SLOTS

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
        state, words = self.table.shown_state, self.game.words
        if state.unplayed:
            self.hand.paint_books(ui, column)
            widgets.figure(ui, column, words.page_so_far, state.page.board.score)
            if self.table.help.advises:
                self.hand.paint_best(ui, column, msg("At most"), most_points(self.game, state))
        else:
            widgets.figure(ui, column, msg("Dice lost"), len(state.box) + len(kept_and_lost(state.page)[1]))
        widgets.figure(ui, column, msg("Score"), total_score(state))
        pages = finished_pages(state)
        if pages:
            widgets.divider(ui, column)
        for number, page in enumerate(pages):
            label = words.page_with_points(number + 1, page.board.score)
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

    def on_result_shown(self) -> None:
        table = self.table
        if finished_pages(self.state) and table.host.is_real_game and not table.match.writing.title:
            table.shell.notify(self.game.words.naming_notice)

    def leaf_by(self, step: int) -> None:
        """The present page, or the whole work, comes both before the first page and after the last."""
        order = [*range(len(finished_pages(self.state))), None]
        self.leaf = order[(order.index(self.leaf) + step) % len(order)]

    def _export(self) -> None:
        table, words, work = self.table, self.game.words, self.picture_kind(self.table.match)
        ending = msg("{game}. {ending}", game=self.game.info.name, ending=table.match.ending)
        ask_to_save_page(
            table.shell,
            words.export_title,
            files.home() / self.export_folder,
            str(work.title),
            partial(table.shell.large_picture, work.layout(self.state), PICTURE_SIZE),
            partial(album, work.title, work.makers, words, finished_pages(self.state), ending=ending),
        )

    def _ask_for_name(self) -> None:
        def name(title: str) -> None:
            self.table.match.writing = self.table.match.writing._replace(title=title)
            self.table.host.save()

        shell, match = self.table.shell, self.table.match
        text = sentences(match.ending, msg("It goes into your library, under Scores."))
        shell.open(AskName(shell, self.game.words.naming_title, text, match.writing.title, name))
