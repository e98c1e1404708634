"""An export is composed off the window's thread, and stops when it is given up."""

import threading
import time
from itertools import product

import pytest

from knotdice.core.build import Build, Position
from knotdice.jobs.runner import JobRunner
from knotdice.jobs.stopping import StoppedError, stop_if_unwanted, stopping_when
from knotdice.stage.layout import Layout
from knotdice.ui.file_dialogs import ask_to_export, ask_to_save_page
from tests.export.drawn import build_svg, plan_svg


def ask_for_a_drawing(shell, home, compose):
    ask_to_export(shell, "Export", home, "knot", [".svg"], lambda path: compose)
    return home / "knot.svg"


def ask_for_a_page(shell, home, compose):
    def draw():
        return shell.large_picture(Layout(), (16, 16))

    ask_to_save_page(shell, "Export", home, "knot", draw, lambda picture: compose())
    return home / "knot.html"


@pytest.fixture(params=[ask_for_a_drawing, ask_for_a_page])
def composing(request, launch, home):
    """The app and the path, with the composing under way, and two events: to end it, and that it has."""
    hand, began, may_end, ended = launch(jobs=JobRunner()), *(threading.Event() for _ in range(3))

    def compose():
        assert threading.current_thread() is not threading.main_thread()
        began.set()
        try:
            while not may_end.wait(0.001):
                stop_if_unwanted()
        finally:
            ended.set()
        return "the knot"

    hand.router.to_menu()
    path = request.param(hand.shell, home, compose)
    hand.key("enter")
    hand.until(lambda: began.wait(0.02))
    assert f"Drawing {path.name}" in hand.words()
    yield hand, path, may_end, ended
    may_end.set()


def test_the_file_is_written_once_it_is_composed(composing):
    hand, path, may_end, _ = composing
    may_end.set()
    hand.until(lambda: time.sleep(0.02) or "Saved as" in hand.words())
    assert path.read_text() == "the knot"


def test_escape_stops_the_composing_and_nothing_is_written(composing):
    hand, path, _, ended = composing
    hand.key("escape")
    assert ended.wait(10)
    hand.wait(0.2)
    hand.app.keeper.wait()
    assert not path.exists() and not hand.shell.dialogs


@pytest.mark.parametrize("compose", [build_svg, plan_svg])
def test_a_drawing_tells_its_progress_and_can_be_stopped(compose):
    cube, shares = Build.of((Position(*each), 3) for each in product(range(2), repeat=3)), []
    with stopping_when(lambda: shares[-1] >= 0.5, shares.append), pytest.raises(StoppedError):
        compose(cube, "")
    assert shares[0] == 0 and shares == sorted(shares) and 0.5 <= shares[-1] < 1
