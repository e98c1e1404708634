"""The daily puzzle, its calendar, its streak and its time."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.puzzles import book
from knotdice.puzzles.calendar_file import CalendarState, Day, read_calendar, write_calendar
from knotdice.puzzles.progress_store import ProgressStore, file_name, read_progress
from knotdice.store import dates
from knotdice.store.keeper import Keeper
from tests.puzzles.players import sit_down, solve_by_mouse

SAMPLES = Path(__file__).parents[1] / "samples"
MONDAY = date(2027, 1, 4)
FILE = "turn-0123456789abcdef.json"


@pytest.fixture(autouse=True)
def set_today(monkeypatch):
    def set_today(day):
        monkeypatch.setattr(dates, "now", lambda: datetime(day.year, day.month, day.day, 12).astimezone())

    set_today(MONDAY)
    return set_today


@pytest.fixture
def easy_days(monkeypatch):
    lessons = book.row("turn", 1) + book.row("shift", 1)
    monkeypatch.setattr(book, "puzzle_of", lambda day: lessons[day.toordinal() % len(lessons)])


def open_day(hand, *controls):
    hand.router.puzzle_book()
    for control in controls:
        hand.click(control)
    hand.wait(0.2)
    hand.settle()
    return hand.scene.host.attempt


def days_in(hand, home):
    hand.app.keeper.wait()
    return ProgressStore(home, Keeper()).calendar.state.days


@pytest.mark.slow
@pytest.mark.usefixtures("easy_days")
def test_days_solved_on_the_day_make_a_streak_and_a_past_one_only_fills_its_place(hand, home, set_today):
    open_day(hand, "daily")
    set_today(MONDAY + timedelta(1))  # Midnight passes in the sitting.
    solve_by_mouse(hand)
    open_day(hand, "daily")
    solve_by_mouse(hand)
    assert "That is 2 days in a row." in hand.words()
    open_day(hand, "day 2027-01-03")
    solve_by_mouse(hand)
    hand.wait(1)
    hand.key("enter")
    assert "2 days in a row Longest streak" in hand.words().replace(" 2 Longest", " Longest")
    assert "Today's is solved" in hand.words()
    assert [each.on_the_day for each in days_in(hand, home).values()] == [False, True, True]
    assert [each.id for each in hand.controls() if each.id.startswith(("day ", "later"))][
        -1
    ] == "day 2027-01-05"
    hand.click("earlier")
    assert "December 2026" in hand.words()


def test_a_day_that_was_begun_keeps_its_puzzle_when_the_maker_changes(launch, monkeypatch):
    first = open_day(hand := launch(), "daily").puzzle
    assert first == book.puzzle_of(MONDAY)
    hand.app.keeper.wait()
    monkeypatch.setattr(book, "puzzle_of", lambda day: book.row("fill", 1)[0])
    assert open_day(launch(), "daily").puzzle == first


def test_a_day_that_was_solved_before_there_was_a_calendar_is_in_it(hand, home):
    text = (SAMPLES / "progress" / "v1" / "daily.json").read_text(encoding="utf-8")
    name = file_name(read_progress(text).puzzle)
    (home / "progress").mkdir(parents=True)
    (home / "progress" / name).write_text(text, encoding="utf-8")
    assert len(open_day(hand, "day 2026-12-28").progress.stars) == 3
    assert days_in(hand, home) == {date(2026, 12, 28): Day(name, True, True)}


def test_the_day_s_puzzle_is_known_by_its_dice_and_not_by_its_title(launch):
    daily = book.puzzle_of(MONDAY)

    def after_solving(puzzle):
        sit_down(hand := launch(), puzzle)
        solve_by_mouse(hand)
        hand.app.keeper.wait()
        hand = launch()
        hand.router.puzzle_book()
        hand.wait(0.1)
        return hand.words()

    assert "Puzzle of the day" in after_solving(replace(book.row(daily.kind, 1)[0], title=daily.title))
    assert "Today's is solved" in after_solving(replace(daily, title="Another name"))


def test_the_time_is_shown_if_wanted_stops_in_a_pause_and_is_the_first_solving_s(hand, home):
    open_day(hand, "daily")
    hand.wait(60, step=10)
    assert "Time" not in hand.words()
    open_day(hand, "timed", "daily")
    hand.wait(5, step=0.5)
    assert "1:05" in hand.words()
    hand.key("escape")
    hand.wait(100, step=10)
    hand.key("escape")
    solve_by_mouse(hand)
    hand.key("n")
    solve_by_mouse(hand)
    assert days_in(hand, home)[MONDAY].seconds == 65
    hand.key("m")
    assert "1:05" in hand.words()


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.sets(st.integers(0, 8)))
def test_a_streak_counts_back_from_today_or_yesterday(ago):
    state = CalendarState({MONDAY - timedelta(each): Day(FILE, True, each in ago) for each in range(9)})
    first = 0 if 0 in ago else 1
    assert state.streak(MONDAY) == next(each for each in range(first, 10) if each not in ago) - first
    assert state.streak(MONDAY) <= state.longest_streak <= len(ago)
    assert read_calendar(write_calendar(state)) == state


def test_version_1_opens():
    text = (SAMPLES / "calendar" / "v1" / "calendar.json").read_text(encoding="utf-8")
    assert (read_calendar(text).streak(date(2026, 12, 30)), write_calendar(read_calendar(text))) == (1, text)


def test_two_copies_keep_each_other_s_days(home):
    keeper = Keeper()
    one, other = (ProgressStore(home, keeper).calendar for _ in range(2))
    one.note(MONDAY, Day(FILE, True, True, 9))
    keeper.wait()
    other.note(MONDAY, Day(FILE))
    other.note(MONDAY - timedelta(1), Day(FILE))
    keeper.wait()
    assert [each.seconds for each in ProgressStore(home, keeper).calendar.state.days.values()] == [None, 9]


@pytest.mark.parametrize(("old", "new"), [("2026-12-30", "2026-13-30"), (FILE, "../settings.json")])
def test_a_damaged_calendar_is_reported_and_kept(hand, home, old, new):
    text = (SAMPLES / "calendar" / "v1" / "calendar.json").read_text(encoding="utf-8").replace(old, new)
    (home / "progress").mkdir(parents=True)
    (home / "progress" / "calendar.json").write_text(text, encoding="utf-8")
    hand.router.puzzle_book()
    assert "The file is kept" in hand.words()
    open_day(hand, "daily")
    assert list(days_in(hand, home)) == [MONDAY]
    assert [path.read_text(encoding="utf-8") for path in home.rglob("*unreadable*")] == [text]
