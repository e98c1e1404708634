"""Kells: The Book on the table, with its scoreboard and its finished pages."""

from functools import partial

from knotdice.core.board import Extent, design_score
from knotdice.core.words import counted, dice
from knotdice.render.layout import DieView, Layout, Tag
from knotdice.render.space import Point, Ray
from knotdice.rules.book import Book, Close, finished_pages, kept_and_lost, total_score
from knotdice.rules.game import Outcome
from knotdice.rules.illumination import Desk
from knotdice.rules.moves import NextRound
from knotdice.rules.pieces import Page
from knotdice.scenes.desk import DeskScene, Plan, numbers_of
from knotdice.scenes.dialogs import AskText, confirm
from knotdice.scenes.furniture import DULL, SCOREBOARD_DEPTH, Tally, scoreboard
from knotdice.scenes.panels import Prompt
from knotdice.scenes.surface import Surface
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action
from knotdice.ui.painter import Column, Painter

_COPY = 100  # The dice of a finished page are copies, with numbers of their own.


class BookScene(DeskScene):
    game: Book
    box_size = (3, 3)
    explores = True

    @property
    def live(self) -> bool:
        return super().live and self.leaf is None

    def reset(self) -> None:
        self.leaf: int | None = None  # The finished page on show in place of the present one.
        super().reset()

    def lay_finished(
        self, layout: Layout, page: Page, surface: Surface, copy: int = 0, scores: bool = True
    ) -> None:
        """What scored is lit, and what did not is dull."""
        kept = kept_and_lost(page)[0]
        numbers = {cell: number + copy * _COPY for cell, number in numbers_of(page).items()}
        for cell, die in page.placed:
            view = DieView(numbers[cell], surface.at(*cell), die.orientation, surface.yaw)
            view = view if copy else self.die_view(die, view.at)
            layout.dice.append(view if die in kept else view._replace(tint=DULL))
        layout.lights += surface.celebration(numbers, page.board)
        for design in page.board.complete_designs if scores else ():
            extent = Extent.of(design)
            at = surface.at((extent.left + extent.right) / 2, (extent.top + extent.bottom) / 2 - 0.2, 0.5)
            layout.tags.append(Tag(f"{len(design)} − {extent.longest} = {design_score(design)}", at))

    def lay_page(self, layout: Layout, state: Desk) -> Page:
        if self.leaf is not None:
            page = finished_pages(state)[self.leaf]
            self.lay_finished(layout, page, self.surface, self.leaf + 1)
            return page
        if state.unplayed:
            return super().lay_page(layout, state)
        self.lay_finished(layout, state.page, self.surface)
        return state.page

    def lay_extras(self, layout: Layout, state: Desk, plan: Plan) -> list[Point]:
        if not self.host.keeps_score:
            return []
        pages, score = len(finished_pages(state)), total_score(state)
        tallies = [Tally("score", theme.SEATS[0].paint, score), Tally("pages", theme.SEATS[1].paint, pages)]
        label = f"{counted(pages, self.game.part)}, {counted(score, 'point')}"
        behind = (
            plan.box.z - plan.box.depth / 2 - SCOREBOARD_DEPTH / 2 - (4.0 if self.surface.upright else 1.4)
        )
        return scoreboard(layout, plan.box.x + 0.4, behind, tallies, label)

    def decorate(self, layout: Layout) -> None:
        if self.leaf is None:
            super().decorate(layout)

    def headline(self, outcome: Outcome) -> str:
        return self.match.notes.get("title") or f"The {self.game.whole} is finished"

    def prompt(self) -> Prompt:
        if self.leaf is None:
            return super().prompt()
        pages, part = finished_pages(self.state), self.game.part
        text = f"Finished {part} {self.leaf + 1} of {len(pages)} scored {pages[self.leaf].board.score}."
        return Prompt(f"{part.capitalize()} {self.leaf + 1}", f"{text} Leaf on to come back.")

    def instruction(self) -> str:
        if self.state.unplayed:
            return super().instruction()
        kept, lost = kept_and_lost(self.state.page)
        leaving = (
            f"the {len(lost)} dull ones leave for good" if len(lost) > 1 else f"{dice(len(lost))} leaves"
        )
        return f"This {self.game.part} scores {self.state.page.board.score}. " + (
            f"{dice(len(kept))} go on, and {leaving}." if lost else f"All {len(kept)} dice go on."
        )

    def play_actions(self) -> list[Action]:
        if self.state.unplayed:
            return super().play_actions()
        whole = self.game.whole
        text = f"You could go on with {dice(len(kept_and_lost(self.state.page)[0]))}."
        close = confirm(
            self.app, f"Finish the {whole}?", text, "Not yet", "Finish", partial(self.attempt, Close())
        )
        return [
            self.action("space", f"Next {self.game.part}", NextRound(), True),
            Action(("e",), f"Finish the {whole}", close),
        ]

    def view_actions(self) -> list[Action]:
        part, pages = self.game.part, len(finished_pages(self.state))
        actions = []
        if pages and self.leaf != 0:
            actions.append(Action(("pageup", ","), f"Earlier {part}", partial(self._leaf_by, -1)))
        if self.leaf is not None:
            actions.append(Action(("pagedown", "."), "Leaf on", partial(self._leaf_by, 1)))
        if self.page_on_show.placed and (self.leaf is not None or not self.state.unplayed):
            actions.append(self.workbench_action(self.page_on_show, self.surface.upright))
        if self.result and self.host.is_real_game:
            actions.append(Action(("e",), f"Name the {self.game.whole}", self._ask_for_name))
        return actions

    @property
    def page_on_show(self) -> Page:
        return self.state.page if self.leaf is None else finished_pages(self.state)[self.leaf]

    def paint_game(self, ui: Painter, column: Column) -> None:
        state, part = self.state, self.game.part
        if state.unplayed:
            super().paint_game(ui, column)
            widgets.figure(ui, column, f"This {part} so far", state.page.board.score)
        widgets.figure(
            ui,
            column,
            "Dice lost",
            len(state.box) + (0 if state.unplayed else len(kept_and_lost(state.page)[1])),
        )
        widgets.figure(ui, column, "Score", total_score(state))
        pages = finished_pages(state)
        if pages:
            widgets.divider(ui, column)
        for number, page in enumerate(pages):
            label = f"{part.capitalize()} {number + 1}: {counted(page.board.score, 'point')}"
            show = partial(setattr, self, "leaf", None if number == self.leaf else number)
            widgets.button(ui, label, column.take(28, 4), show, primary=number == self.leaf, focusable=False)

    def on_table_click(self, ray: Ray, die: int | None) -> bool:
        return not self.state.unplayed or super().on_table_click(ray, die)

    def on_still(self) -> None:
        super().on_still()
        state = self.state
        if self.result and self.result.winners and self.host.is_real_game and "title" not in self.match.notes:
            self.later("forced", 1.5, self._ask_for_name)
        elif self.match.log and len(state.page.board.complete_designs) > len(
            self.match.previous_state.page.board.complete_designs
        ):
            self.app.sound("chime")

    def _leaf_by(self, step: int) -> None:
        pages = len(finished_pages(self.state))
        leaf = (pages if self.leaf is None else self.leaf) + step
        self.leaf = leaf if leaf < pages else None

    def _ask_for_name(self) -> None:
        def name(title: str) -> None:
            self.match.notes["title"] = title
            self.host.save()

        self.timers.pop("forced", None)
        whole, outcome = self.game.whole, self.match.outcome
        text = f"{outcome.reason if outcome else ''} It goes into your library, under Scores."
        self.app.open(AskText(self.app, f"Name your {whole}", text, self.match.notes.get("title", ""), name))
