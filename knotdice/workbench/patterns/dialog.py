"""The dialog that makes a word, a frame or a border, and shows it as it is chosen."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from knotdice.core.board import Board, Extent
from knotdice.core.errors import KnotDiceError
from knotdice.core.faces import Face
from knotdice.core.messages import Message, Text, msg, msg_in
from knotdice.core.nouns import dice
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.ui import theme, widgets
from knotdice.ui.dialogs import CANCEL, Dialog
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.shell import Shell
from knotdice.ui.text.editing import TextBuffer
from knotdice.workbench.patterns.frames import BorderWeave, FrameWeave, border, frame
from knotdice.workbench.patterns.words import HEART, word_knot

_WORD, _FRAME, _BORDER = "word", "frame", "border"
_TABS = {
    _WORD: msg_in("a pattern", "Word"),
    _FRAME: msg_in("a pattern", "Frame"),
    _BORDER: msg_in("a pattern", "Border"),
}
_WEAVES = {
    "cord": msg_in("a weave", "Cord"),
    "corners": msg_in("a weave", "Knotted corners"),
    "plait": msg_in("a weave", "Plait"),
    "links": msg_in("a weave", "Links"),
    "knots": msg_in("a weave", "Knots"),
    "waves": msg_in("a weave", "Waves"),
}
_POSES = {False: msg_in("a pattern", "Lying"), True: msg_in("a pattern", "Standing")}
_LONGEST_WORD, _LONGEST_SIDE, _DEEPEST_BORDER, _LARGEST_TILE = 24, 50, 6, 40


@dataclass
class PatternOrder:
    """What is asked for. It is kept from one opening of the dialog to the next."""

    kind: str = _WORD
    word: TextBuffer = field(default_factory=lambda: TextBuffer("", _LONGEST_WORD))
    is_on_a_line: bool = True
    stands: bool = False
    frame_weave: FrameWeave = FrameWeave.CORNERS
    width: int = 7
    height: int = 5
    border_weave: BorderWeave = BorderWeave.WAVES
    length: int = 9
    depth: int = 2

    @property
    def may_surround(self) -> bool:
        return self.kind == _FRAME and not self.stands

    def board(self, corner: Face) -> Board:
        if self.kind == _WORD:
            return word_knot(self.word.text, self.is_on_a_line)
        if self.kind == _BORDER:
            return border(self.length, self.depth, self.border_weave, corner)
        least = self.frame_weave.least
        self.width, self.height = max(least, self.width), max(least, self.height)
        return frame(self.width, self.height, self.frame_weave, corner)


class MakePattern(Dialog):
    """The dialog for words, frames and borders. `check` raises KnotDiceError if there are too few dice."""

    def __init__(
        self,
        shell: Shell,
        order: PatternOrder,
        corner: Face,
        check: Callable[[int], object],
        accept: Callable[[Board], object],
    ) -> None:
        super().__init__(shell)
        self._order, self._corner, self._check, self._accept = order, corner, check, accept
        self._show(order.kind)

    def _show(self, kind: str) -> None:
        self._order.kind = kind
        self._order.word.select_all()
        self.controls.focus = "text" if kind == _WORD else "ok"

    def _made(self) -> tuple[Board, Text]:
        """With whatever is wrong with it."""
        board = Board()
        try:
            board = self._order.board(self._corner)
            self._check(len(board))
        except KnotDiceError as error:
            return board, error.message
        return board, ""

    def _make(self) -> None:
        board, problem = self._made()
        if board and not problem:
            self.close()
            self._accept(board)

    def paint(self, ui: Painter) -> None:
        order, (board, problem) = self._order, self._made()
        space = self.frame(ui, msg("Words and frames"), 720, 410)
        column = Column(space)
        widgets.tabs(ui, column.take(30, 10), _TABS, order.kind, self._show)
        self._paint_choices(ui, column.take(widgets.ROW, 10))
        self._paint_board(ui, board, column.take(space.bottom - column.y - 76, 4))
        note = problem or (dice(len(board)) if board else "")
        ui.text(note, column.take(26), theme.SMALL_BOLD, theme.RED if problem else theme.SOFT_INK, 0.5)
        pose, _, make, cancel = split(space._replace(y=space.bottom - 38, height=38), 1.3, 0.7, 1, 1)
        widgets.chooser(
            ui, "pose", pose, list(_POSES), order.stands, self._setter("stands"), _POSES.__getitem__
        )
        widgets.button(
            ui, "ok", msg("Make it"), make, self._make if board and not problem else None, primary=True
        )
        widgets.button(ui, CANCEL.id, CANCEL.label, cancel, self.close)

    def _add_heart(self) -> None:
        word, self.controls.focus = self._order.word, "text"
        word.move_to(word.caret)
        word.insert(HEART)

    def _setter(self, name: str) -> Callable[[object], None]:
        return partial(setattr, self._order, name)

    def _paint_choices(self, ui: Painter, row: Rect) -> None:
        order = self._order
        if order.kind == _WORD:
            text, heart, line = split(row, 2.6, 1, 1.5)
            widgets.text_field(ui, "text", text, order.word, msg("Type a name or a word"), self._make)
            widgets.button(ui, "heart", msg("Add a heart"), heart, self._add_heart, focusable=False)
            flip = partial(self._setter("is_on_a_line"), not order.is_on_a_line)
            widgets.switch(ui, "line", msg("Tied to one line"), line, order.is_on_a_line, flip)
            return
        if order.kind == _FRAME:
            sides = range(order.frame_weave.least, _LONGEST_SIDE + 1)
            sizes, weaves = {"width": sides, "height": sides}, list[str](FrameWeave)
        else:
            sizes = {"length": range(2, _LONGEST_SIDE + 1), "depth": range(2, _DEEPEST_BORDER + 1)}
            weaves = list[str](BorderWeave)
        *places, last = split(row, 1, 1, 1.3)
        for (name, choices), describe, place in zip(sizes.items(), (_wide, _high), places, strict=True):
            widgets.chooser(ui, name, place, choices, getattr(order, name), self._setter(name), describe)
        name = f"{order.kind}_weave"
        widgets.chooser(
            ui, "weave", last, weaves, getattr(order, name), self._setter(name), _WEAVES.__getitem__
        )

    def _paint_board(self, ui: Painter, board: Board, room: Rect) -> None:
        ui.box(room, faded(theme.PAPER, 0.55))
        if not board:
            return
        extent, room = Extent.of(board), room.inset(10)
        fitting = min(room.width / extent.width, room.height / extent.height, _LARGEST_TILE)
        side = max(2, int(fitting * ui.scale)) / ui.scale  # Whole pixels, so that strands meet.
        left, top = (
            middle - count * side / 2
            for middle, count in zip(room.centre, (extent.width, extent.height), strict=True)
        )
        left, top = round(left * ui.scale) / ui.scale, round(top * ui.scale) / ui.scale
        for (x, y), glyph in board.items():
            ui.face(glyph, Rect(left + (x - extent.left) * side, top + (y - extent.top) * side, side, side))


def _wide(count: int) -> Message:
    return msg("{number} wide", number=count)


def _high(count: int) -> Message:
    return msg("{number} high", number=count)
