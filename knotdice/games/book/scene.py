"""Kells: The Book on the table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from knotdice.core.messages import msg, msg_in
from knotdice.games.book.picture import BookPicture
from knotdice.games.illumination.campaign import finished_pages
from knotdice.games.illumination.campaign_scene import CampaignPresenter
from knotdice.games.illumination.rules import IlluminationState
from knotdice.stage.space import Ray
from knotdice.table.panels import Prompt
from knotdice.table.presenter import SceneParts
from knotdice.table.table import Table
from knotdice.table.tool_table import ToolTable
from knotdice.table.tools.tool import Tool
from knotdice.ui.bindings.in_force import for_the_device
from knotdice.ui.controls import Action


class _LeafingTool(Tool):
    """The tool for a bound book: a click turns the page that it falls on."""

    def __init__(self, table: ToolTable[IlluminationState], leaf_by: Callable[[int], None]) -> None:
        super().__init__(table)
        self._leaf_by = leaf_by

    def on_click(self, ray: Ray, button: str) -> bool:
        book = self.table.world.stage.final.codex
        if book is None or button != "left" or (spot := ray.meets_plane(book.spine)) is None:
            return False
        across, _, down = (spot - book.spine).tolist()
        if abs(down) < book.depth / 2 and (-book.width if book.turned else 0) < across < book.width:
            self._leaf_by(1 if across > 0 else -1)
        return True


class BookPresenter(CampaignPresenter):
    """The presenter of the Book."""

    picture_kind = BookPicture
    export_folder = "books"

    def __init__(self, table: Table[IlluminationState]) -> None:
        super().__init__(table)
        self._leafing = _LeafingTool(table, self.leaf_by)

    @property
    def tools(self) -> Sequence[Tool]:
        return (self._leafing,) if self.leaf is not None or self.shows_the_work else super().tools

    def work_actions(self) -> list[Action]:
        return [
            Action(
                "open the book",
                ("pagedown", "space", "."),
                msg_in("a book", "Open"),
                partial(self.leaf_by, 1),
            )
        ]

    def view_actions(self) -> list[Action]:
        """Leafing past either end of a bound book shuts it."""
        actions, shut = super().view_actions(), msg_in("a book", "Shut")
        last = len(finished_pages(self.state)) - 1
        if self.table.result and self.leaf == last:
            actions = [replace(each, label=shut) if each.id == "leaf on" else each for each in actions]
        if self.table.result and self.leaf == 0:
            back = partial(self.leaf_by, -1)
            actions.append(Action("shut the book", ("pageup", ","), shut, back, in_bar=last > 0))
        return actions

    def prompt(self) -> Prompt:
        if self.leaf is None or not self.table.result:
            return super().prompt()
        place = msg("Page {number} of {total}", number=self.leaf + 1, total=len(finished_pages(self.state)))
        title = self.picture.title
        return Prompt(place, for_the_device(msg("{title}. Click a page to turn it.", title=title), pad=title))


PARTS = SceneParts(BookPicture, BookPresenter)
