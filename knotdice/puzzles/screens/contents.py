"""The book's contents, which fill with the knots that have been solved."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from knotdice.core.messages import Message, Text, in_a_row, msg, msg_in, msg_n
from knotdice.core.nouns import dice
from knotdice.engine.chance import new_seed
from knotdice.jobs.job import Job
from knotdice.puzzles import book
from knotdice.puzzles.calendar_file import Day
from knotdice.puzzles.files import read_puzzle
from knotdice.puzzles.grades import GRADE_NAMES, GRADES, PuzzleSize
from knotdice.puzzles.progress import PuzzleProgress
from knotdice.puzzles.progress_store import ProgressStore, file_name
from knotdice.puzzles.puzzle import Puzzle
from knotdice.puzzles.registry import KINDS, spec_of
from knotdice.puzzles.screens.calendar_page import CalendarPage, control_of
from knotdice.puzzles.screens.cards import GAP, CardSheet
from knotdice.puzzles.screens.giving import PASTE_A_CODE, ask_for_code
from knotdice.puzzles.screens.routes import PuzzleRouter
from knotdice.puzzles.screens.solver_jobs import start_solver
from knotdice.puzzles.spec import PuzzleSpec
from knotdice.puzzles.words import CALENDAR, RULES_PAGE
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.store import dates, files
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action, Control
from knotdice.ui.file_dialogs import OpenFile
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.screen import Scene
from knotdice.ui.shell import Shell

LOOSE_LEAVES, DAYS = 0, -1  # The chapter of those that are not in the book, and the calendar.
_CHAPTERS = (*GRADES, LOOSE_LEAVES, DAYS)
_FOOT, _TITLE_WIDTH = 26, 210
_ROW_LENGTH = 7  # Of a kind, in a chapter.
_LEAVES_ACROSS, _LEAVES_DOWN = 4, 5
_LEAVES_IN_SIGHT = _LEAVES_ACROSS * _LEAVES_DOWN
_MENU, _RULES = msg("Main menu"), msg("Rules")
_SIZES = {
    PuzzleSize.USUAL: msg("New: usual size"),
    PuzzleSize.SMALL: msg("New: small"),
    PuzzleSize.MEDIUM: msg("New: medium"),
    PuzzleSize.LARGE: msg("New: large"),
}
_ABOUT = {
    LOOSE_LEAVES: msg("Every other puzzle that you have opened is kept here, with its stars."),
    DAYS: msg(
        "Any past day can be played. One that is solved on the day has a diamond, and adds to the streak."
    ),
}


class PuzzleContents(Scene):
    """The puzzle book's contents: a card for each puzzle of one chapter, and the ways to get another."""

    def __init__(self, shell: Shell, router: PuzzleRouter, store: ProgressStore) -> None:
        super().__init__()
        self._shell, self._router, self._store = shell, router, store
        store.calendar.catch_up()
        self._calendar = CalendarPage(store, self._open_day, self._label)
        self._cards = {grade: [*map(store.of, book.chapter(grade))] for grade in GRADES}
        self._show_leaves_from(0)
        self._making, self._asked_for = Job(), ""  # With the control whose puzzle is being made.
        self.chapter = GRADES[0]

    def on_enter(self) -> None:
        """It opens where the player left off."""
        latest = [file_name(progress.puzzle) for progress in self._store.latest(1)]
        for chapter, cards in self._cards.items():
            if latest and latest[0] in (self._names[id(card)] for card in cards):
                self.chapter = chapter
        self.controls.focus = latest[0] if latest else self._names[id(self._cards[self.chapter][0])]
        if latest and (day := self._store.calendar.state.day_of(latest[0])):
            self.chapter, self.controls.focus = DAYS, control_of(day)
            self._calendar.show(day)
        self._look_for_daily(dates.now().date())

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

        def take(puzzle: Puzzle) -> None:
            if self._store.of(puzzle).stars:
                self._store.calendar.note(day, Day(file_name(puzzle), True, True))
                self._calendar.show(day)

        if not self._store.on(day) and book.kind_and_grade_on(day) in solved:
            self._make("", partial(book.puzzle_of, day), take)

    def _open_day(self, day: date, control: str = "") -> None:
        """A day that was begun keeps its puzzle, whatever a later release would make of it."""

        def begin(puzzle: Puzzle) -> None:
            self._store.calendar.note(day, Day(file_name(puzzle)))
            self._router.open_puzzle(puzzle)

        if progress := self._store.on(day):
            self._router.open_puzzle(progress.puzzle)
        else:
            self._make(control or control_of(day), partial(book.puzzle_of, day), begin)

    # Painting.

    def paint(self, ui: Painter) -> None:
        margin = max(16, (ui.width - 1400) / 2)
        head = Rect(margin, 10, ui.width - 2 * margin, 52)
        for offset, colour in ((2, faded(theme.NIGHT, 0.7)), (0, theme.GOLD)):
            place = Rect(head.x + 2 + offset, head.y + offset, _TITLE_WIDTH - 12, head.height)
            ui.text(msg("Puzzles"), place, theme.TITLE, colour)
        panel = Rect(margin, head.bottom + 8, head.width, ui.height - head.bottom - 22)
        ui.panel(panel)
        inner = panel.inset(18, 14)
        column = Column(inner)
        self._paint_tabs(ui, column.take(widgets.ROW, 8))
        about = _ABOUT.get(self.chapter, msg("Each row climbs from its easiest."))
        sheet = CardSheet(ui, about, self._shell.settings.high_contrast)
        room = column.take(inner.bottom - column.y - _FOOT)
        if self.chapter == DAYS:
            self._calendar.paint(sheet, room)
        elif self.chapter == LOOSE_LEAVES:
            places = [
                place
                for row in _rows(room, _LEAVES_DOWN)
                for place in split(row, *[1] * _LEAVES_ACROSS, gap=GAP)
            ]
            for card, place in zip(self._cards[LOOSE_LEAVES][self._first_leaf :], places, strict=False):
                self._paint_leaf(sheet, card, place)
        else:
            for spec, row in zip(KINDS.values(), _rows(room, len(KINDS)), strict=True):
                self._paint_row(sheet, spec, row)
        self._paint_foot(ui, column.take(_FOOT), sheet.caption)
        width = min(720, head.width - _TITLE_WIDTH)
        self._paint_buttons(ui, Rect(head.right - width, head.y + 2, width, 50))

    def _paint_buttons(self, ui: Painter, rect: Rect) -> None:
        today = dates.now().date()
        entry = self._store.calendar.state.days.get(today)
        is_done = entry is not None and entry.solved
        ui.panel(rect)
        daily, opening, code, rules, back = split(rect.inset(10, 8), 1.6, 1.1, 1.25, 0.7, 1.1, gap=6)
        label = self._label("daily", msg("Today's is solved") if is_done else msg("Puzzle of the day"))
        widgets.button(
            ui, "daily", label, daily, partial(self._open_day, today, "daily"), primary=not is_done
        )
        widgets.button(ui, "open", msg("Open a file"), opening, self._open_file)
        widgets.button(ui, "code", PASTE_A_CODE, code, partial(ask_for_code, self._shell, self._router))
        widgets.button(ui, "rules", _RULES, rules, partial(self._router.show_rules, RULES_PAGE))
        widgets.button(ui, "menu", _MENU, back, self._router.to_menu)

    def _paint_tabs(self, ui: Painter, row: Rect) -> None:
        names = {grade: msg("{number}. {grade}", number=grade, grade=GRADE_NAMES[grade]) for grade in GRADES}
        names |= {LOOSE_LEAVES: msg("Loose leaves"), DAYS: CALENDAR}
        for chapter, place in zip(_CHAPTERS, split(row, *[1] * len(_CHAPTERS), gap=GAP), strict=True):
            choose, is_open = partial(setattr, self, "chapter", chapter), chapter == self.chapter
            widgets.button(ui, f"chapter {chapter}", names[chapter], place, choose, primary=is_open)
            if chapter in GRADES and (solved := sum(bool(card.stars) for card in self._cards[chapter])):
                track = Rect(place.x + 5, place.bottom - 6, place.width - 10, 3)
                ui.box(track, faded(theme.GREEN, 0.18), 1)
                ui.box(track._replace(width=track.width * solved / len(self._cards[chapter])), theme.GREEN, 1)

    def _paint_row(self, sheet: CardSheet, spec: PuzzleSpec[Any], row: Rect) -> None:
        """A kind that the book has none of still offers new ones."""
        ui, cards = sheet.ui, [card for card in self._cards[self.chapter] if card.puzzle.kind == spec.id]
        label, *places, more = split(row, 1.45, *[1] * max(len(cards), _ROW_LENGTH), 1, gap=GAP)
        lines = ui.lines(spec.words.aim, theme.SMALL, label.width)
        lines = lines if 30 + 19 * len(lines) <= row.height else []
        column = Column(label._replace(y=label.centre[1] - (30 + 19 * len(lines)) / 2))
        ui.text(spec.words.title, column.take(30), theme.HEADING, theme.GREEN)
        for line in lines:
            ui.text(line, column.take(19), theme.SMALL, theme.SOFT_INK)
        first = book.number_of(cards[0].puzzle) if cards else None
        for number, (card, place) in enumerate(zip(cards, places, strict=False), first or 0):
            self._paint_puzzle(sheet, card, place, str(number))
        self._paint_new(sheet, spec, more)

    def _paint_new(self, sheet: CardSheet, spec: PuzzleSpec[Any], rect: Rect) -> None:
        control, grade, kind = f"new {spec.id}", self.chapter, spec.words.name

        def make() -> None:
            generate = partial(spec.generate, grade, new_seed(), self._store.calendar.state.size)
            self._make(control, generate, self._router.open_puzzle)

        caption = msg("A new {kind} puzzle of this grade. They never run out.", kind=kind)
        sheet.card(Control(control, rect, make, label=msg("New {kind}", kind=kind)), caption)
        x, y = rect.centre
        sheet.ui.icon("plus", Rect(x - 8, y - 25, 16, 16), theme.DEEP_GOLD)
        label, row = (
            self._label(control, msg_in("a puzzle", "New")),
            Rect(rect.x + 2, y - 9, rect.width - 4, 17),
        )
        sheet.ui.text(label, row, theme.SMALL_BOLD, theme.INK, 0.5)
        if spec.dice_counts:
            counts = spec.dice_counts(grade, self._store.calendar.state.size)
            span = "–".join(map(str, sorted({min(counts), max(counts)})))
            # For translators: a number of dice, or a range of them such as 12–16.
            size = msg("{span} dice", span=span)
            sheet.ui.text(size, row._replace(y=row.bottom), theme.SMALL, theme.SOFT_INK, 0.5)

    def _caption_of(self, title: Text, puzzle: Puzzle) -> Text:
        title, grade = title or msg("A puzzle with no name"), puzzle.grade
        if self.chapter != LOOSE_LEAVES and (needs := spec_of(puzzle).words.needs.get(self.chapter)):
            # For translators: a puzzle's title, and then a whole sentence about its grade.
            return msg("{title}. {about}", title=title, about=needs)
        return msg("{title}. {grade}.", title=title, grade=GRADE_NAMES[grade]) if grade else title

    def _paint_card(self, sheet: CardSheet, progress: PuzzleProgress, rect: Rect, picture: Rect) -> None:
        puzzle, name = progress.puzzle, self._names[id(progress)]
        title = spec_of(puzzle).words.shown(puzzle.title)
        control = Control(name, rect, partial(self._router.open_puzzle, puzzle), label=title)
        sheet.card(control, self._caption_of(title, puzzle), bool(progress.stars))
        sheet.picture(name, progress, picture)

    def _paint_puzzle(self, sheet: CardSheet, progress: PuzzleProgress, rect: Rect, number: str) -> None:
        self._paint_card(
            sheet, progress, rect, Rect(rect.x + 5, rect.y + 4, rect.width - 10, rect.height - 23)
        )
        _paint_standing(sheet, progress, Rect(rect.x + 6, rect.bottom - 20, rect.width - 11, 19), number)

    def _paint_leaf(self, sheet: CardSheet, progress: PuzzleProgress, rect: Rect) -> None:
        """It has no number or row to be known by, so it has words beside its picture."""
        puzzle, side = progress.puzzle, min(rect.height, rect.width / 3)
        self._paint_card(sheet, progress, rect, rect._replace(width=side).inset(4))
        words = spec_of(puzzle).words
        column = Column(Rect(rect.x + side + 2, rect.centre[1] - 26, rect.width - side - 8, 0))
        title = words.shown(puzzle.title) or msg("A {kind} puzzle", kind=words.name)
        sheet.ui.text(title, column.take(17), theme.SMALL_BOLD)
        facts = in_a_row([words.title, *([GRADE_NAMES[puzzle.grade]] if puzzle.grade else [])])
        sheet.ui.text(facts, column.take(17), theme.SMALL, theme.SOFT_INK)
        _paint_standing(sheet, progress, column.take(18), dice(len(puzzle.places)), theme.SMALL)

    def _paint_foot(self, ui: Painter, row: Rect, caption: Text) -> None:
        buttons = Rect(row.right - 170, row.y, 170, row.height + 2)
        if self.chapter in GRADES:
            file = self._store.calendar
            widgets.chooser(
                ui, "size", buttons, list(_SIZES), file.state.size, file.set_size, _SIZES.__getitem__
            )
            row = row._replace(width=row.width - buttons.width - 12)
        elif self.chapter == LOOSE_LEAVES and len(self._cards[LOOSE_LEAVES]) > _LEAVES_IN_SIGHT:
            self._paint_leaf_buttons(ui, buttons)
            row = row._replace(width=row.width - buttons.width - 12)
        if self.chapter in GRADES:
            stars = [len(card.stars) for grade in GRADES for card in self._cards[grade]]
            totals = msg_n(
                "{solved} of {all} solved, {count} star",
                "{solved} of {all} solved, {count} stars",
                sum(stars),
                solved=sum(map(bool, stars)),
                all=len(stars),
            )
            row = row._replace(width=row.width - ui.text(totals, row, theme.SMALL_BOLD, theme.GREEN, 1) - 12)
        ui.text(caption, row._replace(y=row.y - 2, height=row.height + 6), theme.BODY, theme.SOFT_INK)

    def _paint_leaf_buttons(self, ui: Painter, rect: Rect) -> None:
        buttons = (("newer", msg("Newer"), -1), ("older", msg("Older"), 1))
        for (control, label, way), place in zip(buttons, split(rect, 1, 1, gap=GAP), strict=True):
            first = self._first_leaf + way * _LEAVES_IN_SIGHT
            has_any = 0 <= first < len(self._cards[LOOSE_LEAVES])
            run = partial(self._show_leaves_from, first) if has_any else None
            widgets.button(ui, control, label, place, run)


def _paint_standing(
    sheet: CardSheet, progress: PuzzleProgress, row: Rect, label: Text, style: theme.Style = theme.SMALL_BOLD
) -> None:
    """After the label, its stars, or that it has been begun."""
    used = sheet.ui.text(label, row, style, theme.SOFT_INK) + 3
    if progress.stars:
        sheet.stars(progress, row)
    elif progress.moves:
        beside = row._replace(x=row.x + used, width=row.width - used)
        sheet.ui.text(msg_in("a puzzle", "begun"), beside, theme.SMALL, theme.RED, 1)


def _rows(room: Rect, count: int) -> list[Rect]:
    column = Column(room)
    return [column.take(room.height / count - GAP, GAP) for _ in range(count)]
