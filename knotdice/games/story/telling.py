"""The story's words: telling a part, and reading back. Parts count from 1."""

from collections.abc import Callable

from knotdice.games.story.rules import StoryState
from knotdice.stage.space import Ray
from knotdice.table.surface import FLAT
from knotdice.table.tool_table import ToolTable
from knotdice.table.tools.tool import Tool
from knotdice.ui.text.editing import TextBuffer

PART_LIMIT = 4000


class Telling(Tool):
    """The tool that holds the part being typed, and the part being read."""

    table: ToolTable[StoryState]

    def __init__(
        self,
        table: ToolTable[StoryState],
        text_of: Callable[[int], str],
        keep: Callable[[int, str], None],
        may_edit: Callable[[], bool],
    ) -> None:
        """`may_edit` says whether a click on the knot is a wish to edit that part."""
        super().__init__(table)
        self._text_of, self._keep, self._may_edit = text_of, keep, may_edit

    def reset(self) -> None:
        self.reading: int | None = None
        self.tell(None)

    def tell(self, part: int | None, adds: bool = False) -> None:
        """Open a part's field, which then has the keys. `adds` says that a new word comes next."""
        self.part = part
        self._earlier = self._text_of(part or 0) if adds else ""
        self.buffer = TextBuffer(self._text_of(part or 0), PART_LIMIT, multiline=True)
        self.buffer.on_change = self._typed

    @property
    def is_early(self) -> bool:
        """The part that is being typed has no die yet."""
        return self.part is not None and self.part > len(self.table.state.tellers)

    @property
    def placed_part(self) -> int | None:
        return None if self.is_early else self.part

    def read_by(self, step: int) -> None:
        self.reading = ((self.reading or 0) + step) % (len(self.table.state.tellers) + 1) or None

    def on_point(self, ray: Ray) -> None:
        cells, cell = [cell for cell, _ in self.table.state.page.placed], FLAT.cell_under(ray)
        self.reading = (cells.index(cell) or None) if cell and cell in cells else None

    def on_aim(self, ray: Ray) -> bool:
        """The first tap on a die reads its part, and the second edits it."""
        before = self.reading
        self.on_point(ray)
        return self.reading not in (before, None)

    def on_click(self, ray: Ray, button: str) -> bool:
        edits = bool(self.reading) and button == "left" and self._may_edit()
        if edits:
            self.tell(self.reading)
        return edits

    def _typed(self, text: str) -> None:
        earlier, self._earlier = self._earlier, ""
        added = text.removeprefix(earlier) if text.startswith(earlier) else ""
        if earlier[-1:].strip() and added[:1].isalnum():
            self.buffer.replace_all(f"{earlier} {added}")
        else:
            self._keep(self.part or 0, text)
