"""The list of saved games."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PIL import Image

from knotdice.core.errors import KnotDiceError
from knotdice.core.words import counted, listed
from knotdice.render.space import Rect
from knotdice.rules.registry import GAMES
from knotdice.scenes import navigation
from knotdice.scenes.catalogue import CATALOGUE
from knotdice.scenes.dialogs import AskText, Choice, Dialog, confirm
from knotdice.store import files
from knotdice.store.saves import DamagedSave, SavedGame
from knotdice.ui import theme, widgets
from knotdice.ui.app import App
from knotdice.ui.painter import Column, Painter, split

_ROW = 86
_TABS = ("Under way", "Finished")


def resume(app: App, path: Path) -> None:
    with app.reporting():
        navigation.play(app, *app.saves.open(path))


def _thumbnail(app: App, path: Path, size: tuple[int, int]) -> Image.Image:
    try:
        match, _ = app.saves.open(path)
    except KnotDiceError:
        return Image.new("RGB", size)  # Opening it will say what is wrong.
    return app.picture(CATALOGUE[match.game.info.id].scene(app, match).table(match.state), size)


def describe_players(save: SavedGame) -> str:
    return listed(player.name for player in save.players) + (", with hints" if save.hinted else "")


def describe_date(save: SavedGame) -> str:
    return f"{save.saved.day} {save.saved:%b %Y, %H:%M}"


def paint_save(
    app: App, ui: Painter, column: Column, save: SavedGame, result: str, buttons: list[Choice]
) -> None:
    row = column.take(_ROW, 8)
    words, actions = split(row._replace(x=row.x + 150, width=row.width - 150), 1.5, 1)
    ui.picture(
        (save, app.settings.high_contrast), row._replace(width=138), partial(_thumbnail, app, save.path)
    )
    name, lines = GAMES[save.game].info.name, Column(words)
    ui.text(save.title or name, lines.take(25), theme.BOLD, theme.GREEN)
    ui.text(describe_players(save), lines.take(20), theme.SMALL)
    ui.text(
        f"{name + ', ' if save.title else ''}{describe_date(save)}",
        lines.take(20),
        theme.SMALL,
        theme.SOFT_INK,
    )
    ui.text(result, lines.take(20), theme.SMALL_BOLD, theme.SOFT_INK)
    _paint_buttons(ui, actions, save.path, buttons)


def _paint_buttons(ui: Painter, space: Rect, path: Path, buttons: list[Choice]) -> None:
    rows = Column(space._replace(y=space.y + 8))
    places = [place for _ in range(2) for place in split(rows.take(32, 6), 1, 1, gap=6)]
    for at, ((label, run), place) in enumerate(zip(buttons, places, strict=False)):
        widgets.button(ui, label, place, run, primary=at == 0, name=f"{label} {path.name}")


def _result(save: SavedGame) -> str:
    unranked = "" if save.ranked else " (unranked)"
    if not save.finished:
        return unranked.strip()
    if save.game == "story":
        return counted(save.scores[0], "part") + unranked
    if GAMES[save.game].info.cooperative:
        return (f"Score {save.scores[0]}" if save.winners else "Lost") + unranked
    winners = [save.players[seat].name for seat in save.winners]
    return (f"Won by {listed(winners)}" if winners else "A draw") + unranked


class SavedGames(Dialog):
    def __init__(self, app: App, on_change: Callable[[], None]) -> None:
        super().__init__(app)
        self._on_change = on_change
        self._saves: list[SavedGame | DamagedSave] | None = None
        self._tab = _TABS[0]

    def _change(self, act: Callable[..., object], *arguments: object) -> None:
        with self.app.reporting():
            act(*arguments)
        self._saves = None
        self._on_change()

    def _watch(self, path: Path) -> None:
        with self.app.reporting():
            navigation.watch(self.app, self.app.saves.open(path)[0])

    def _recover(self, path: Path) -> None:
        with self.app.reporting():
            navigation.play(self.app, *self.app.saves.recover(path))

    def _delete(self, path: Path, name: str) -> Callable[[], None]:
        delete = partial(self._change, self.app.saves.delete, path)
        return confirm(
            self.app,
            "Delete this game?",
            f"{name} and its scores will be gone for good.",
            "Keep it",
            "Delete it",
            delete,
        )

    def _rename(self, save: SavedGame) -> None:
        rename = partial(self._change, self.app.saves.rename, save.path)
        self.app.open(AskText(self.app, "Rename", "What is this game called?", save.title, rename))

    def paint(self, ui: Painter) -> None:
        if self._saves is None:
            self._saves = list(self.app.saves.newest_first())
        space = self.frame(ui, "Saved games", 820, ui.height)
        widgets.tabs(ui, space._replace(height=widgets.ROW), _TABS, self._tab, partial(setattr, self, "_tab"))
        finished = self._tab == _TABS[1]
        shown = [save for save in self._saves if (isinstance(save, SavedGame) and save.finished) == finished]
        with ui.scrolling(self._tab, Rect(space.x, space.y + 46, space.width, space.height - 98)) as column:
            for save in shown:
                if isinstance(save, DamagedSave):
                    self._paint_damaged(ui, column, save)
                    continue
                buttons: list[Choice] = [
                    ("Open" if finished else "Continue", partial(resume, self.app, save.path)),
                    ("Replay", partial(self._watch, save.path)),
                    ("Rename", partial(self._rename, save)),
                    (
                        "Delete",
                        self._delete(
                            save.path, f"{save.title or GAMES[save.game].info.name} ({describe_date(save)})"
                        ),
                    ),
                ]
                paint_save(self.app, ui, column, save, _result(save), buttons)
            if not shown:
                ui.text(
                    "There are none yet. Every game saves itself as you play.",
                    column.take(80),
                    colour=theme.SOFT_INK,
                    align=0.5,
                )
        self.buttons(ui, space, [("Back", None)])

    def _paint_damaged(self, ui: Painter, column: Column, save: DamagedSave) -> None:
        words, actions = split(Rect(column.x, column.y, column.width, _ROW), 2.15, 1)
        lines = Column(words)
        ui.paragraph(f"{save.problem[:1].upper()}{save.problem[1:]}.", lines, theme.SMALL, theme.RED)
        column.y = max(lines.y, column.y + 50) + 8
        recover = partial(self._recover, save.path) if files.exists(files.previous_copy(save.path)) else None
        _paint_buttons(
            ui,
            actions,
            save.path,
            [("Last good copy", recover), ("Delete", self._delete(save.path, save.path.name))],
        )
