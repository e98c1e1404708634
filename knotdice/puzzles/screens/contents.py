"""The book's contents, which fill with the knots that have been solved."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from knotdice.core.messages import Message, Text, msg, msg_in, msg_n
from knotdice.engine.chance import new_seed
from knotdice.jobs.job import Job
from knotdice.puzzles import book
from knotdice.puzzles.files import read_puzzle
from knotdice.puzzles.grades import GRADE_NAMES, GRADE_NEEDS, GRADES
from knotdice.puzzles.progress import PuzzleProgress, Star
from knotdice.puzzles.progress_store import ProgressStore, file_name
from knotdice.puzzles.puzzle import Puzzle
from knotdice.puzzles.registry import KINDS, spec_of
from knotdice.puzzles.screens.miniatures import miniature
from knotdice.puzzles.screens.routes import PuzzleRouter
from knotdice.puzzles.screens.solver_jobs import start_solver
from knotdice.puzzles.spec import PuzzleSpec
from knotdice.puzzles.words import RULES_PAGE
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
_GAP = 6
_ROW_LENGTH = 7  # Of a kind, in a chapter.
_LEAVES_ACROSS, _LEAVES_DOWN = 8, 4
_LEAVES_IN_SIGHT = _LEAVES_ACROSS * _LEAVES_DOWN
_MENU, _RULES = msg("Main menu"), msg("Rules")


class PuzzleContents(Scene):
    """The puzzle book's contents: a card for each puzzle of one chapter, and the ways to get another."""

    def __init__(self, shell: Shell, router: PuzzleRouter, store: ProgressStore) -> None:
        super().__init__()
        self._shell, self._router, self._store = shell, router, store
        self._cards = {grade: [*map(store.of, book.chapter(grade))] for grade in GRADES}
        self._show_leaves_from(0)
        self._making, self._asked_for = Job(), ""  # With the control whose puzzle is being made.
        self._caption: Text = ""
        self._is_pointed_at = False
        self.chapter = GRADES[0]

    def on_enter(self) -> None:
        """It opens where the player left off."""
        latest = [file_name(progress.puzzle) for progress in self._store.latest(1)]
        for chapter, cards in self._cards.items():
            if latest and latest[0] in (self._names[id(card)] for card in cards):
                self.chapter = chapter
        self.controls.focus = latest[0] if latest else self._names[id(self._cards[self.chapter][0])]
        self._look_for_daily(date.today())

    def _show_leaves_from(self, first: int) -> None:
        """One more is read than is shown, to know whether there are any older."""
        self._first_leaf = first
        self._cards[LOOSE_LEAVES] = self._store.latest(first + _LEAVES_IN_SIGHT + 1, book.whole_book())
        self._names = {id(card): file_name(card.puzzle) for cards in self._cards.values() for card in cards}
        while self._store.problems:
            self._shell.notify(self._store.problems.pop())

    def actions(self) -> list[Action]:
        return [
            Action("menu", ("escape",), _MENU, self._router.to_menu),
            Action("rules", ("h", "f1"), _RULES, partial(self._router.show_rules, RULES_PAGE)),
            Action("next chapter", ("pagedown",), msg("Next chapter"), partial(self._turn_chapter, 1)),
            Action("previous chapter", ("pageup",), msg("Previous chapter"), partial(self._turn_chapter, -1)),
        ]

    @property
    def _about_the_chapter(self) -> Message:
        return GRADE_NEEDS.get(self.chapter, msg("Your new, daily and given puzzles are kept here."))

    def _turn_chapter(self, way: int) -> None:
        self.chapter = _CHAPTERS[(_CHAPTERS.index(self.chapter) + way) % len(_CHAPTERS)]
        self.controls.focus = f"chapter {self.chapter}"

    def _make(self, control: str, make: Callable[[], Puzzle], then: Callable[[Puzzle], None]) -> None:
        self._making.cancel()
        self._making, self._asked_for = start_solver(self._shell, make, then), control

    def _label(self, control: str, usual: Message) -> Message:
        return msg("Making…") if control == self._asked_for and self._making.is_pending else usual

    def _open_file(self) -> None:
        def take(path: Path) -> None:
            doubts: list[Text] = []
            self._router.open_puzzle(files.load(path, lambda text: read_puzzle(text, doubts.append)), doubts)

        self._shell.open(OpenFile(self._shell, msg("Open a puzzle"), self._store.folder, (".json",), take))

    # The day's puzzle, which is known by its dice, as any other is.

    def _look_for_daily(self, day: date) -> None:
        """It is made unasked only if it may be among those that are solved."""
        solved = {(card.puzzle.kind, card.puzzle.grade) for card in self._cards[LOOSE_LEAVES] if card.stars}
        if day not in self._store.dailies and book.kind_and_grade_on(day) in solved:
            self._make("", partial(book.puzzle_of, day), partial(self._store.dailies.__setitem__, day))

    def _has_solved_daily(self, day: date) -> bool:
        daily = self._store.dailies.get(day)
        name = daily and file_name(daily)
        return any(card.stars and self._names[id(card)] == name for card in self._cards[LOOSE_LEAVES])

    def _open_daily(self, day: date) -> None:
        def open_it(puzzle: Puzzle) -> None:
            self._store.dailies[day] = puzzle
            self._router.open_puzzle(puzzle)

        self._make("daily", partial(book.puzzle_of, day), open_it)

    # Painting.

    def paint(self, ui: Painter) -> None:
        margin = max(16, (ui.width - 1400) / 2)
        head = Rect(margin, 10, ui.width - 2 * margin, 52)
        for offset, colour in ((2, faded(theme.NIGHT, 0.7)), (0, theme.GOLD)):
            place = head._replace(x=head.x + 2 + offset, y=head.y + offset)
            ui.text(msg("Puzzles"), place, theme.TITLE, colour)
        sheet = Rect(margin, head.bottom + 8, head.width, ui.height - head.bottom - 22)
        ui.panel(sheet)
        inner = sheet.inset(18, 14)
        column = Column(inner)
        self._paint_tabs(ui, column.take(widgets.ROW, 8))
        self._caption, self._is_pointed_at = self._about_the_chapter, False
        count = _LEAVES_DOWN if self.chapter == LOOSE_LEAVES else len(KINDS)
        height = (inner.bottom - column.y - 22) / count - _GAP
        rows = [column.take(height, _GAP) for _ in range(count)]
        if self.chapter == LOOSE_LEAVES:
            places = [place for row in rows for place in split(row, *[1] * _LEAVES_ACROSS, gap=_GAP)]
            for card, place in zip(self._cards[LOOSE_LEAVES][self._first_leaf :], places, strict=False):
                self._paint_puzzle(ui, card, place, spec_of(card.puzzle).words.title)
        else:
            for spec, row in zip(KINDS.values(), rows, strict=True):
                self._paint_row(ui, spec, row)
        self._paint_foot(ui, column.take(22))
        self._paint_buttons(ui, Rect(head.right - 600, head.y + 2, 600, 50))

    def _paint_buttons(self, ui: Painter, rect: Rect) -> None:
        today = date.today()
        is_done = self._has_solved_daily(today)
        ui.panel(rect)
        daily, opening, rules, back = split(rect.inset(10, 8), 1.7, 1.1, 0.8, 1.1, gap=6)
        label = self._label("daily", msg("Today's is solved") if is_done else msg("Puzzle of the day"))
        widgets.button(ui, "daily", label, daily, partial(self._open_daily, today), primary=not is_done)
        widgets.button(ui, "open", msg("Open a file"), opening, self._open_file)
        widgets.button(ui, "rules", _RULES, rules, partial(self._router.show_rules, RULES_PAGE))
        widgets.button(ui, "menu", _MENU, back, self._router.to_menu)

    def _paint_tabs(self, ui: Painter, row: Rect) -> None:
        for chapter, place in zip(_CHAPTERS, split(row, *[1] * len(_CHAPTERS), gap=_GAP), strict=True):
            cards, choose = self._cards[chapter], partial(setattr, self, "chapter", chapter)
            name = (
                msg("{number}. {grade}", number=chapter, grade=GRADE_NAMES[chapter])
                if chapter
                else msg("Loose leaves")
            )
            widgets.button(ui, f"chapter {chapter}", name, place, choose, primary=chapter == self.chapter)
            if chapter and (share := sum(bool(card.stars) for card in cards) / len(cards)):
                track = Rect(place.x + 5, place.bottom - 6, place.width - 10, 3)
                ui.box(track, faded(theme.GREEN, 0.18), 1)
                ui.box(track._replace(width=track.width * share), theme.GREEN, 1)

    def _paint_row(self, ui: Painter, spec: PuzzleSpec[Any], row: Rect) -> None:
        """A kind that the book has none of still offers new ones."""
        cards = [card for card in self._cards[self.chapter] if card.puzzle.kind == spec.id]
        label, *places, more = split(row, 1.15, *[1] * max(len(cards), _ROW_LENGTH), 0.8, gap=_GAP)
        lines = ui.lines(spec.words.aim, theme.SMALL, label.width)
        lines = lines if 30 + 19 * len(lines) <= row.height else []
        column = Column(label._replace(y=label.centre[1] - (30 + 19 * len(lines)) / 2))
        ui.text(spec.words.title, column.take(30), theme.HEADING, theme.GREEN)
        for line in lines:
            ui.text(line, column.take(19), theme.SMALL, theme.SOFT_INK)
        first = book.number_of(cards[0].puzzle) if cards else None
        for number, (card, place) in enumerate(zip(cards, places, strict=False), first or 0):
            self._paint_puzzle(ui, card, place, str(number))
        self._paint_new(ui, spec, more)

    def _paint_new(self, ui: Painter, spec: PuzzleSpec[Any], rect: Rect) -> None:
        control, grade, kind = f"new {spec.id}", self.chapter, spec.words.name

        def make() -> None:
            self._make(control, partial(spec.generate, grade, new_seed()), self._router.open_puzzle)

        if self._paint_card(ui, Control(control, rect, make, label=msg("New {kind}", kind=kind)), False):
            self._caption = msg("A new {kind} puzzle of this grade. They never run out.", kind=kind)
        x, y = rect.centre
        ui.icon("plus", Rect(x - 11, y - 23, 22, 22), theme.DEEP_GOLD)
        label = self._label(control, msg_in("a puzzle", "New"))
        ui.text(label, Rect(rect.x, y + 2, rect.width, 22), theme.SMALL_BOLD, theme.INK, 0.5)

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

    def _caption_of(self, title: Text, grade: int | None) -> Message:
        title = title or msg("A puzzle with no name")
        if self.chapter == LOOSE_LEAVES and grade:
            return msg("{title}. {grade}.", title=title, grade=GRADE_NAMES[grade])
        # For translators: a puzzle's title, and then a whole sentence about its chapter.
        return msg("{title}. {about}", title=title, about=self._about_the_chapter)

    def _paint_puzzle(self, ui: Painter, progress: PuzzleProgress, rect: Rect, label: Text) -> None:
        puzzle, name, stars = progress.puzzle, self._names[id(progress)], progress.stars
        title = spec_of(puzzle).words.shown(puzzle.title)
        control = Control(name, rect, partial(self._router.open_puzzle, puzzle), label=title)
        if self._paint_card(ui, control, bool(stars)):
            self._caption = self._caption_of(title, puzzle.grade)
        contrast = self._shell.settings.high_contrast
        space = Rect(rect.x + 5, rect.y + 5, rect.width - 10, rect.height - 26)
        ui.picture((name, bool(progress.knot), contrast), space, partial(miniature, progress, contrast))
        foot = Rect(rect.x + 6, rect.bottom - 20, rect.width - 12, 19)
        ui.text(label, foot, theme.SMALL_BOLD, theme.SOFT_INK)
        if progress.moves and not stars:
            ui.text(msg_in("a puzzle", "begun"), foot, theme.SMALL, theme.RED, 1)
        for at in range(len(Star)) if stars else ():
            place = Rect(foot.right - (len(Star) - at) * 15, foot.y + 2, 15, 15)
            ui.icon("star", place, faded(theme.DEEP_GOLD, 1.0 if at < len(stars) else 0.2))

    def _paint_foot(self, ui: Painter, row: Rect) -> None:
        stars = [len(card.stars) for grade in GRADES for card in self._cards[grade]]
        totals = msg_n(
            "{solved} of {all} solved, {count} star",
            "{solved} of {all} solved, {count} stars",
            sum(stars),
            solved=sum(map(bool, stars)),
            all=len(stars),
        )
        used = ui.text(totals, row, theme.BOLD, theme.GREEN, 1)
        row = row._replace(width=row.width - used - 16)
        if self.chapter == LOOSE_LEAVES and len(self._cards[LOOSE_LEAVES]) > _LEAVES_IN_SIGHT:
            self._paint_leaf_buttons(ui, Rect(row.right - 170, row.y - 1, 170, row.height + 6))
            row = row._replace(width=row.width - 186)
        ui.text(self._caption, row, theme.BODY, theme.SOFT_INK)

    def _paint_leaf_buttons(self, ui: Painter, rect: Rect) -> None:
        buttons = (("newer", msg("Newer"), -1), ("older", msg("Older"), 1))
        for (control, label, way), place in zip(buttons, split(rect, 1, 1, gap=_GAP), strict=True):
            first = self._first_leaf + way * _LEAVES_IN_SIGHT
            has_any = 0 <= first < len(self._cards[LOOSE_LEAVES])
            run = partial(self._show_leaves_from, first) if has_any else None
            widgets.button(ui, control, label, place, run)
