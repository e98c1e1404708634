"""Puzzles in a real window, with the real mouse and the real second process."""

import pytest

from knotdice.puzzles import book
from knotdice.puzzles.files import write_puzzle
from knotdice.puzzles.progress import stars_on_offer
from knotdice.puzzles.progress_store import ProgressStore
from knotdice.puzzles.registry import KINDS
from knotdice.store.keeper import Keeper
from tests.app.desktop import eventually
from tests.puzzles.players import sit_down, solve_by_mouse


def clicks_that_solve(twin, puzzle):
    """As X numbers its buttons: 5 is a step of the wheel."""
    pointer, clicks = twin.app.pointer, []
    press, scroll = pointer.press, pointer.scroll
    pointer.press = lambda x, y, button: (
        clicks.append((x, y, 1 if button == "left" else 3)),
        press(x, y, button),
    )
    pointer.scroll = lambda x, y, *steps: (clicks.append((x, y, 5)), scroll(x, y, *steps))
    sit_down(twin, puzzle)
    solve_by_mouse(twin)
    pointer.press, pointer.scroll = press, scroll
    return clicks


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_a_puzzle_from_a_file_is_solved_with_the_real_mouse(desktop, twin, home, tmp_path, kind):
    puzzle, path = book.row(kind, 2)[1], tmp_path / "puzzle.json"
    path.write_text(write_puzzle(puzzle), encoding="utf-8")
    clicks = clicks_that_solve(twin, puzzle)
    desktop.start("puzzle", path)
    for x, y, button in clicks:
        desktop.point(x, y)
        desktop.run("xdotool", "click", "--delay", 1, button)
    eventually(lambda: ProgressStore(home, Keeper()).of(puzzle).stars == set(stars_on_offer(puzzle)))
    assert desktop.errors() == ""
