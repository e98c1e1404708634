"""Every screen in four shapes of window, at two sizes of text: nothing is in the way, or clipped."""

import os
from functools import partial
from itertools import product
from pathlib import Path

import every_screen
import pytest

from knotdice.games.registry import GAMES
from knotdice.stage.layout import Tag
from knotdice.stage.space import Rect
from knotdice.table.lesson import BASICS, STRANDS
from knotdice.ui import display, tags
from tests.people import begin
from tests.screens.obstructions import obstructions
from tests.screens.proofreader import Proofreader
from tests.screens.test_tour import between_people, played_badly_with_every_option, solved_puzzles

WINDOWS = list(product([(960, 600), (1280, 720), (3440, 1440), (900, 1400)], [100, 150]))


@pytest.fixture
def hand(launch, monkeypatch):
    monkeypatch.setattr(display, "Painter", Proofreader)
    return launch()


def faults(hand):
    hand.app.director.pointer_at = None  # An icon's tip may lie over anything.
    hand.app.director.refresh()
    hand.stage.cut(hand.stage.final)
    hand.app.director.refresh()
    hand.camera.arrive()
    hand.app.director.repaint()
    return [*obstructions(hand), *hand.app.director.paint().clipped()]


def check(hand, *parts):
    """With KNOTDICE_TOUR set to a folder, a picture of each fault is left there."""
    found = {}
    for name in (name for part in parts for name in part(hand)):
        for size, text_size in WINDOWS:
            hand.shell.settings.text_size = text_size
            hand.app.resize(size)
            where = f"{name} at {size[0]}x{size[1]}, {text_size}"
            if (new := set(faults(hand)) - found.keys()) and (folder := os.environ.get("KNOTDICE_TOUR")):
                hand.screenshot().save(Path(folder) / f"{where}.png")
            found |= dict.fromkeys(new, where)
        hand.shell.settings.text_size = 100
        hand.app.resize((1280, 720))
    assert not found, "\n".join(f"{where}: {fault}" for fault, where in found.items())


def test_each_kind_of_obstruction_is_noticed(hand, monkeypatch):
    scene = begin(hand, "kells")
    assert not faults(hand)
    monkeypatch.setattr(scene, "viewport", lambda width, height: Rect(width / 2, 0, width, height))
    assert {"a panel covers a die", "a die is cut by the frame", "hand 1 is not whole"} & set(faults(hand))
    monkeypatch.undo()
    monkeypatch.setattr(display, "Painter", Proofreader)
    monkeypatch.setattr(tags, "_clear_of", lambda taken, rect, room: rect)
    monkeypatch.setattr(
        scene.host, "decorate", lambda layout: layout.tags.extend([Tag("12", layout.dice[0].at)] * 2)
    )
    assert {"a label covers a die", "two labels overlap"} <= set(faults(hand))


@pytest.mark.slow
@pytest.mark.parametrize("game_id", GAMES)
def test_a_game(hand, game_id):
    most = played_badly_with_every_option(game_id)
    stages = (partial(every_screen.stages, match) for match in (between_people(game_id), most))
    check(hand, partial(every_screen.set_up, game_id), *stages)


@pytest.mark.slow
@pytest.mark.parametrize(
    "part",
    [
        every_screen.menu,
        every_screen.whos_here,
        every_screen.cup,
        every_screen.the_week,
        every_screen.records,
        every_screen.racing,
        every_screen.time_trial,
        every_screen.workbench,
        every_screen.puzzles,
        solved_puzzles,
        pytest.param(partial(every_screen.lesson, BASICS), id="first_lesson"),
        pytest.param(partial(every_screen.lesson, STRANDS), id="strands"),
        pytest.param(lambda hand: every_screen.review(between_people("coillte"), hand), id="review"),
    ],
)
def test_another_part(hand, part):
    check(hand, part)
