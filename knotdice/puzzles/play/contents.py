"""The book's contents, which fill with the knots that have been solved."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path

from knotdice.core.messages import Text
from knotdice.core.words import counted
from knotdice.engine.chance import new_seed
from knotdice.puzzles import book
from knotdice.puzzles.files import read_puzzle
from knotdice.puzzles.grades import NAMES
from knotdice.puzzles.making.generator import generate
from knotdice.puzzles.play import words
from knotdice.puzzles.play.errands import Errands
from knotdice.puzzles.play.miniatures import miniature
from knotdice.puzzles.play.routes import PuzzleRouter
from knotdice.puzzles.progress import Album, Page, Star, file_name
from knotdice.puzzles.puzzle import GRADES, Kind, Puzzle
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.store import files
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action, Control
from knotdice.ui.file_dialogs import OpenFile
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.screen import Scene
from knotdice.ui.shell import Shell

LOOSE_LEAVES = 0  # The chapter of those that are not in the book.
_CHAPTERS = (*GRADES, LOOSE_LEAVES)
_ACROSS, _GAP = 8, 6
_LEAVES_IN_SIGHT = _ACROSS * len(Kind)


class Contents(Scene):
    def __init__(self, shell: Shell, router: PuzzleRouter, album: Album) -> None:
        super().__init__()
        self._shell, self._router, self._album = shell, router, album
        self._errands = Errands(shell)
        self._pages = {grade: [*map(album.page, book.chapter(grade))] for grade in GRADES}
        self._show_leaves_from(0)
        self._asked_for = ""  # The control whose puzzle is being made.
        self._caption, self._is_pointed_at = "", False
        self.chapter = GRADES[0]

    def on_enter(self) -> None:
        """It opens where the player left off."""
        latest = [file_name(page.puzzle) for page in self._album.latest(1)]
        for chapter, pages in self._pages.items():
            if latest and latest[0] in (self._names[id(page)] for page in pages):
                self.chapter = chapter
        self.controls.focus = latest[0] if latest else self._names[id(self._pages[self.chapter][0])]

    def _show_leaves_from(self, first: int) -> None:
        """One more is read than is shown, to know whether there are any older."""
        self._first_leaf = first
        self._pages[LOOSE_LEAVES] = self._album.latest(first + _LEAVES_IN_SIGHT + 1, book.whole_book())
        self._names = {id(page): file_name(page.puzzle) for pages in self._pages.values() for page in pages}
        while self._album.problems:
            self._shell.notify(self._album.problems.pop())

    def on_leave(self) -> None:
        self._errands.cancel()

    def actions(self) -> list[Action]:
        return [
            Action("menu", ("escape",), "Main menu", self._router.to_menu),
            Action("rules", ("h", "f1"), "Rules", partial(self._router.show_rules, words.RULES_PAGE)),
            Action("next chapter", ("pagedown",), "Next chapter", partial(self._leaf, 1)),
            Action("previous chapter", ("pageup",), "Previous chapter", partial(self._leaf, -1)),
        ]

    @property
    def _about_the_chapter(self) -> str:
        return words.NEEDS.get(self.chapter, "Your new, daily and given puzzles are kept here.")

    def _leaf(self, way: int) -> None:
        self.chapter = _CHAPTERS[(_CHAPTERS.index(self.chapter) + way) % len(_CHAPTERS)]
        self.controls.focus = f"chapter {self.chapter}"

    def _make(self, control: str, make: Callable[[], Puzzle]) -> None:
        self._asked_for = control
        self._errands.send("new", make, self._router.open_puzzle)

    def _label(self, control: str, usual: str) -> str:
        return "Making…" if control == self._asked_for and "new" in self._errands else usual

    def _open_file(self) -> None:
        def take(path: Path) -> None:
            doubts: list[Text] = []
            self._router.open_puzzle(files.load(path, lambda text: read_puzzle(text, doubts.append)), doubts)

        self._shell.open(OpenFile(self._shell, "Open a puzzle", self._album.folder, (".json",), take))

    def paint(self, ui: Painter) -> None:
        margin = max(16, (ui.width - 1400) / 2)
        head = Rect(margin, 10, ui.width - 2 * margin, 52)
        for offset, colour in ((2, faded(theme.NIGHT, 0.7)), (0, theme.GOLD)):
            ui.text("Puzzles", head._replace(x=head.x + 2 + offset, y=head.y + offset), theme.TITLE, colour)
        sheet = Rect(margin, head.bottom + 8, head.width, ui.height - head.bottom - 22)
        ui.panel(sheet)
        inner = sheet.inset(18, 14)
        column = Column(inner)
        self._paint_tabs(ui, column.take(widgets.ROW, 8))
        self._caption, self._is_pointed_at = self._about_the_chapter, False
        height = (inner.bottom - column.y - 22) / len(Kind) - _GAP
        rows = [column.take(height, _GAP) for _ in Kind]
        if self.chapter == LOOSE_LEAVES:
            places = [place for row in rows for place in split(row, *[1] * _ACROSS, gap=_GAP)]
            for page, place in zip(self._pages[LOOSE_LEAVES][self._first_leaf :], places, strict=False):
                self._paint_page(ui, page, place, page.puzzle.kind.capitalize())
        else:
            for kind, row in zip(Kind, rows, strict=True):
                self._paint_row(ui, kind, row)
        self._paint_foot(ui, column.take(22))
        self._paint_buttons(ui, Rect(head.right - 600, head.y + 2, 600, 50))

    def _paint_buttons(self, ui: Painter, rect: Rect) -> None:
        today = date.today()
        begun = [page for page in self._pages[LOOSE_LEAVES] if page.puzzle.title == book.title_on(today)]
        is_done = any(page.stars for page in begun)
        ui.panel(rect)
        daily, opening, rules, back = split(rect.inset(10, 8), 1.7, 1.1, 0.8, 1.1, gap=6)
        label = self._label("daily", "Today's is solved" if is_done else "Puzzle of the day")
        make = partial(self._make, "daily", partial(book.puzzle_of, today))
        widgets.button(ui, "daily", label, daily, make, primary=not is_done)
        widgets.button(ui, "open", "Open a file", opening, self._open_file)
        widgets.button(ui, "rules", "Rules", rules, partial(self._router.show_rules, words.RULES_PAGE))
        widgets.button(ui, "menu", "Main menu", back, self._router.to_menu)

    def _paint_tabs(self, ui: Painter, row: Rect) -> None:
        for chapter, place in zip(_CHAPTERS, split(row, *[1] * len(_CHAPTERS), gap=_GAP), strict=True):
            pages, choose = self._pages[chapter], partial(setattr, self, "chapter", chapter)
            name = f"{chapter}. {NAMES[chapter]}" if chapter else "Loose leaves"
            widgets.button(ui, f"chapter {chapter}", name, place, choose, primary=chapter == self.chapter)
            if chapter and (share := sum(bool(page.stars) for page in pages) / len(pages)):
                track = Rect(place.x + 5, place.bottom - 6, place.width - 10, 3)
                ui.box(track, faded(theme.GREEN, 0.18), 1)
                ui.box(track._replace(width=track.width * share), theme.GREEN, 1)

    def _paint_row(self, ui: Painter, kind: Kind, row: Rect) -> None:
        pages = [page for page in self._pages[self.chapter] if page.puzzle.kind is kind]
        label, *places, more = split(row, 1.15, *[1] * len(pages), 0.8, gap=_GAP)
        lines = ui.lines(words.AIMS[kind], theme.SMALL, label.width)
        lines = lines if 30 + 19 * len(lines) <= row.height else []
        column = Column(label._replace(y=label.centre[1] - (30 + 19 * len(lines)) / 2))
        ui.text(kind.capitalize(), column.take(30), theme.HEADING, theme.GREEN)
        for line in lines:
            ui.text(line, column.take(19), theme.SMALL, theme.SOFT_INK)
        first = book.number_of(pages[0].puzzle) or 0
        for number, (page, place) in enumerate(zip(pages, places, strict=True), first):
            self._paint_page(ui, page, place, str(number))
        control, grade = f"new {kind}", self.chapter

        def make() -> None:
            self._make(control, partial(generate, kind, grade, new_seed()))

        if self._paint_card(ui, Control(control, more, make, label=f"New {kind}"), False):
            self._caption = f"A new {kind} puzzle of this grade. They never run out."
        x, y = more.centre
        ui.icon("plus", Rect(x - 11, y - 23, 22, 22), theme.DEEP_GOLD)
        ui.text(
            self._label(control, "New"), Rect(more.x, y + 2, more.width, 22), theme.SMALL_BOLD, theme.INK, 0.5
        )

    def _paint_card(self, ui: Painter, control: Control, is_solved: bool) -> bool:
        """True if the caption is to be about it."""
        hovered, focused = ui.control(control)
        ui.box(control.rect, faded(theme.PAPER, 1.0 if hovered or is_solved else 0.4))
        ui.box(
            control.rect, faded(theme.DEEP_GOLD, 1.0 if hovered else 0.7 if is_solved else 0.3), thickness=1
        )
        if focused:
            ui.box(control.rect.inset(-2), theme.GREEN, 8, 2.5)
        self._is_pointed_at |= hovered
        return hovered or (focused and not self._is_pointed_at)

    def _paint_page(self, ui: Painter, page: Page, rect: Rect, label: str) -> None:
        puzzle, name = page.puzzle, self._names[id(page)]
        control = Control(name, rect, partial(self._router.open_puzzle, puzzle), label=puzzle.title)
        is_begun = bool(page.moves) and not page.stars
        if self._paint_card(ui, control, bool(page.stars)):
            is_graded = self.chapter == LOOSE_LEAVES and puzzle.grade
            about = f"{NAMES[puzzle.grade or 1]}." if is_graded else self._about_the_chapter
            self._caption = f"{puzzle.title or 'A puzzle with no name'}. {about}"
        contrast = self._shell.settings.high_contrast
        space = Rect(rect.x + 5, rect.y + 5, rect.width - 10, rect.height - 26)
        ui.picture((name, bool(page.knot), contrast), space, partial(miniature, page, contrast))
        foot = Rect(rect.x + 6, rect.bottom - 20, rect.width - 12, 19)
        ui.text(label, foot, theme.SMALL_BOLD, theme.SOFT_INK)
        if is_begun:
            ui.text("begun", foot, theme.SMALL, theme.RED, 1)
        for at in range(len(Star)) if page.stars else ():
            place = Rect(foot.right - (len(Star) - at) * 15, foot.y + 2, 15, 15)
            ui.icon("star", place, faded(theme.DEEP_GOLD, 1.0 if at < len(page.stars) else 0.2))

    def _paint_foot(self, ui: Painter, row: Rect) -> None:
        pages: Sequence[Page] = [page for grade in GRADES for page in self._pages[grade]]
        solved, stars = sum(bool(page.stars) for page in pages), sum(len(page.stars) for page in pages)
        used = ui.text(
            f"{solved} of {len(pages)} solved, {counted(stars, 'star')}", row, theme.BOLD, theme.GREEN, 1
        )
        row = row._replace(width=row.width - used - 16)
        if self.chapter == LOOSE_LEAVES and len(self._pages[LOOSE_LEAVES]) > _LEAVES_IN_SIGHT:
            self._paint_turners(ui, Rect(row.right - 170, row.y - 1, 170, row.height + 6))
            row = row._replace(width=row.width - 186)
        ui.text(self._caption, row, theme.BODY, theme.SOFT_INK)

    def _paint_turners(self, ui: Painter, rect: Rect) -> None:
        for label, way, place in zip(("Newer", "Older"), (-1, 1), split(rect, 1, 1, gap=_GAP), strict=True):
            first = self._first_leaf + way * _LEAVES_IN_SIGHT
            has_any = 0 <= first < len(self._pages[LOOSE_LEAVES])
            run = partial(self._show_leaves_from, first) if has_any else None
            widgets.button(ui, label.lower(), label, place, run)
