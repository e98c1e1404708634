"""The cards of the book's contents, and the caption of the one that is pointed at."""

from functools import partial

from knotdice.core.messages import Text
from knotdice.puzzles.progress import PuzzleProgress, stars_on_offer
from knotdice.puzzles.screens.miniatures import miniature
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.ui import theme
from knotdice.ui.controls import Control
from knotdice.ui.painter import Painter

GAP = 6
_STAR = 14


class CardSheet:
    """One painting of a page of cards."""

    def __init__(self, ui: Painter, caption: Text, high_contrast: bool) -> None:
        self.ui, self.caption, self._high_contrast = ui, caption, high_contrast
        self._is_pointed_at = False

    def card(self, control: Control, caption: Text, is_solved: bool = False) -> None:
        ui, rect = self.ui, control.rect
        hovered, focused = ui.control(control)
        ui.box(rect, faded(theme.PAPER, 1.0 if hovered or is_solved else 0.4))
        ui.box(rect, faded(theme.DEEP_GOLD, 1.0 if hovered else 0.7 if is_solved else 0.3), thickness=1)
        if focused:
            ui.box(rect.inset(-2), theme.GREEN, 8, 2.5)
        self._is_pointed_at |= hovered
        if hovered or (focused and not self._is_pointed_at):
            self.caption = caption

    def picture(self, name: str, progress: PuzzleProgress, space: Rect) -> None:
        """`name` is that of the progress file."""
        key = (name, bool(progress.knot), self._high_contrast)
        self.ui.picture(key, space, partial(miniature, progress, self._high_contrast))

    def stars(self, progress: PuzzleProgress, foot: Rect) -> None:
        """At the right of it. A star that is no longer on offer stays."""
        places = len({*stars_on_offer(progress.puzzle), *progress.stars})
        for at in range(places):
            place = Rect(foot.right - (places - at) * _STAR, foot.y + 2, _STAR, _STAR)
            self.ui.icon("star", place, faded(theme.DEEP_GOLD, 1.0 if at < len(progress.stars) else 0.2))
