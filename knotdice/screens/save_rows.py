"""A saved game as a row of a list, and the way to open it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PIL import Image

from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import Text, in_a_row, msg
from knotdice.games.registry import GAMES, spec_of
from knotdice.stage.space import Rect
from knotdice.store.saves import Saves
from knotdice.store.summary import SavedGame
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Choice
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.router import Router
from knotdice.ui.shell import Shell

ROW_HEIGHT, _ROW_GAP, _LINE = 108, 8, 19


def title_of(save: SavedGame) -> str:
    return save.title or GAMES[save.game].info.name


def with_rank(save: SavedGame, result: Text) -> Text:
    return result if save.ranked else msg("{result} (unranked)", result=result)


def paint_buttons(ui: Painter, space: Rect, path: Path, buttons: Sequence[Choice]) -> None:
    rows = Column(space._replace(y=space.y + 8))
    places = [place for _ in range(2) for place in split(rows.take(32, 6), 1, 1, gap=6)]
    for at, (button, place) in enumerate(zip(buttons, places, strict=False)):
        widgets.button(ui, f"{button.id} {path.name}", button.label, place, button.run, primary=at == 0)


class SaveRows:
    """The painter of saved games as rows, and the way to open one."""

    def __init__(self, shell: Shell, router: Router, saves: Saves) -> None:
        self._shell, self._router, self._saves = shell, router, saves

    def resume(self, path: Path) -> None:
        with self._shell.reporting():
            self._router.play(*self._saves.open(path))

    def paint(self, ui: Painter, row: Rect, save: SavedGame, result: Text, buttons: Sequence[Choice]) -> None:
        row = row._replace(height=row.height - _ROW_GAP)
        words, actions = split(row._replace(x=row.x + 150, width=row.width - 150), 1.5, 1)
        thumbnail = partial(self._thumbnail, save.path)
        ui.picture((save, self._shell.settings.high_contrast), row._replace(width=138), thumbnail)
        lines = Column(words)
        when = in_a_row([GAMES[save.game].info.name, save.when]) if save.title else save.when
        ui.text(title_of(save), lines.take(24), theme.BOLD, theme.GREEN)
        who_lines = 1 + (ui.measure(save.who, theme.SMALL) > words.width)
        ui.text(save.who, lines.take(_LINE * who_lines), theme.SMALL)
        ui.text(when, lines.take(_LINE), theme.SMALL, theme.SOFT_INK)
        ui.text(result, lines.take(_LINE), theme.SMALL_BOLD, theme.SOFT_INK)
        paint_buttons(ui, actions, save.path, buttons)

    def _thumbnail(self, path: Path, size: tuple[int, int]) -> Image.Image:
        try:
            match, _ = self._saves.open(path)
        except KnotDiceError:
            return Image.new("RGB", size)  # Opening it will say what is wrong.
        return self._shell.picture(spec_of(match).parts().picture(match).layout(match.state), size)
