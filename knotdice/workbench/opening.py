"""Choosing a build by its picture: one of the player's own, one from the gallery, or a challenge."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from PIL import Image

from knotdice.core.build import Build
from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import Text, msg, msg_in
from knotdice.core.nouns import dice
from knotdice.export.visibility import check_visible
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.store import dates, files
from knotdice.store.builds import read_build
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Control
from knotdice.ui.dialogs import CANCEL
from knotdice.ui.file_dialogs import OpenFile
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.shell import Shell
from knotdice.workbench.challenges import CHALLENGES
from knotdice.workbench.gallery import gallery
from knotdice.workbench.portrait import portrait

_KINDS = (".json", ".txt", ".md", ".csv", ".tsv")
_WIDTH, _ACROSS, _PICTURE_HEIGHT, _ROW = 860, 4, 128, 162
_LARGEST_PICTURED = 100_000  # Bytes. A full bench is a sixth of that.
_OWN, _GALLERY, _CHALLENGES = "own", "gallery", "challenges"
_TABS = {_OWN: msg("Your builds"), _GALLERY: msg("Gallery"), _CHALLENGES: msg("Challenges")}
_CHALLENGE_ROW, _CHALLENGES_ACROSS = 80, 2


def listed_as(path: Path) -> Text:
    """A bench that was put away is named by its time, which is too long for a card and hard to read."""
    try:
        when = datetime.strptime(path.name, "bench-%Y%m%d-%H%M%S.json")
    except ValueError:
        return path.name
    return msg("Bench, {when}", when=dates.day_and_time(when))


class OpenBuild(OpenFile):
    """The dialog that shows builds as cards, on two tabs, and the challenges on a third."""

    def __init__(
        self,
        shell: Shell,
        folder: Path,
        take: Callable[[Path], object],
        take_up: Callable[[str], object],
        shows_gallery: bool,
    ) -> None:
        super().__init__(shell, msg_in("a file", "Open"), folder, _KINDS, take)
        self._take_up = take_up
        self._tab = _GALLERY if shows_gallery or not self._files else _OWN
        self._gallery: list[tuple[Text, Path]] = [(title, path) for path, title in gallery().items()]
        self._builds: dict[Path, Build | None] = {}
        self._show(self._tab)

    def _list(self, folder: Path) -> None:
        super()._list(folder)
        self._tab = _OWN

    def _show(self, tab: str) -> None:
        self._tab, self._problem = tab, ""
        if tab == _CHALLENGES:
            to_do = (each for each in CHALLENGES if each not in self.shell.settings.challenges_done)
            self.controls.focus = f"challenge {next(to_do, next(iter(CHALLENGES)))}"
        elif cards := self._cards:
            self.controls.focus = f"file {cards[0][1].name}"

    @property
    def _cards(self) -> list[tuple[Text, Path]]:
        return self._gallery if self._tab == _GALLERY else [(listed_as(path), path) for path in self._files]

    def paint(self, ui: Painter) -> None:
        space = self.frame(ui, self._title, _WIDTH, 3 * _ROW + 88)
        column = Column(space)
        tabs, words = split(column.take(30, 8), 1, 1.15, gap=14)
        widgets.tabs(ui, tabs, _TABS, self._tab, self._show)
        ui.text(self._note, words, theme.SMALL, theme.SOFT_INK)
        if self._problem:
            ui.paragraph(self._problem, column, theme.SMALL, theme.RED)
        with ui.scrolling(
            self._tab, space._replace(y=column.y, height=space.bottom - column.y - 48)
        ) as listing:
            (self._paint_challenges if self._tab == _CHALLENGES else self._paint_cards)(ui, listing)
        field, open_it, cancel = split(space._replace(y=space.bottom - 36, height=36), 4.4, 1, 1)
        if self._tab != _CHALLENGES:
            widgets.text_field(
                ui, "path", field, self._buffer, msg("Or type or paste a path"), self._open_typed
            )
            widgets.button(ui, "open", msg_in("a file", "Open"), open_it, self._open_typed, primary=True)
        widgets.button(ui, CANCEL.id, CANCEL.label, cancel, self.close)

    @property
    def _note(self) -> Text:
        if self._tab == _CHALLENGES:
            done = len(CHALLENGES.keys() & self.shell.settings.challenges_done)
            return msg(
                "{number} of {total} made. Each takes one set, and no solver.",
                number=done,
                total=len(CHALLENGES),
            )
        return (
            msg("Each is yours to change. The first half take one set.")
            if self._tab == _GALLERY
            else self._where
        )

    def _paint_cards(self, ui: Painter, listing: Column) -> None:
        cards = self._cards
        rows = [cards[at : at + _ACROSS] for at in range(0, len(cards), _ACROSS)]
        for row, rect in widgets.rows_in_sight(ui, listing, rows, _ROW):
            places = split(rect._replace(height=_ROW - 8), *[1] * _ACROSS)
            for (title, path), place in zip(row, places, strict=False):
                self._paint_card(ui, title, path, place)

    def _paint_challenges(self, ui: Painter, listing: Column) -> None:
        rows = (listing.take(_CHALLENGE_ROW - 8, 8) for _ in range(0, len(CHALLENGES), _CHALLENGES_ACROSS))
        places = [place for row in rows for place in split(row, *[1] * _CHALLENGES_ACROSS)]
        for (name, challenge), rect in zip(CHALLENGES.items(), places, strict=False):
            run = self.then(partial(self._take_up, name))
            hovered, focused = ui.control(Control(f"challenge {name}", rect, run, label=challenge.title))
            ui.box(rect, faded(theme.PAPER, 1.0 if hovered else 0.55))
            ui.box(rect, faded(theme.DEEP_GOLD, 1.0 if hovered else 0.55), thickness=1)
            is_done = name in self.shell.settings.challenges_done
            ui.icon(
                "star",
                Rect(rect.x + 12, rect.centre[1] - 15, 30, 30),
                faded(theme.DEEP_GOLD, 1 if is_done else 0.18),
            )
            words = Column(rect._replace(x=rect.x + 54, y=rect.y + 4, width=rect.width - 62))
            ui.text(challenge.title, words.take(24), theme.BOLD)
            style, lines = ui.fitted(challenge.task, theme.SMALL, words.width, 40)
            for line in lines:
                ui.text(line, words.take(style.line), style, theme.SOFT_INK)
            if focused:
                widgets.focus_ring(ui, rect)

    def _paint_card(self, ui: Painter, title: Text, path: Path, rect: Rect) -> None:
        run = partial(self._open, partial(Path, path))
        hovered, focused = ui.control(Control(f"file {path.name}", rect, run, label=title))
        if not ui.is_visible(rect):
            return
        ui.box(rect, faded(theme.PAPER, 1.0 if hovered else 0.55))
        frame, words = (
            rect._replace(height=_PICTURE_HEIGHT).inset(3),
            rect.inset(7, 0)._replace(y=rect.bottom - 27, height=24),
        )
        if build := self._build(path):
            ui.picture(("build", path, files.stamp(path)), frame, partial(self._picture, build))
            used = (
                ui.text(dice(build.dice), words, theme.SMALL, theme.SOFT_INK, 1)
                if self._tab == _GALLERY
                else 0
            )
            words = words._replace(width=words.width - used)
        else:
            ui.text(msg("No picture"), frame, theme.SMALL, theme.SOFT_INK, 0.5)
        ui.text(title, words, theme.SMALL_BOLD)
        ui.box(rect, faded(theme.DEEP_GOLD, 1.0 if hovered else 0.55), thickness=1)
        if focused:
            widgets.focus_ring(ui, rect)

    def _build(self, path: Path) -> Build | None:
        """Opening a file that has no picture says what is wrong with it."""
        if path not in self._builds:
            try:
                is_small = (files.stamp(path) or (0, 0))[1] <= _LARGEST_PICTURED
                self._builds[path] = build = files.load(path, read_build) if is_small else None
                if build:
                    check_visible(build)
            except KnotDiceError:
                self._builds[path] = None
        return self._builds[path]

    def _picture(self, build: Build, size: tuple[int, int]) -> Image.Image:
        return self.shell.picture(portrait(build), size).convert("RGBA")
