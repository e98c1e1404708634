"""What other threads do for a frame, and what is put off to a later one, never changes what is seen."""

import os
import subprocess
import sys
import threading

import numpy as np
import pytest

from knotdice.games.registry import GAMES
from knotdice.jobs.runner import JobRunner
from knotdice.render.canvas import read_picture
from knotdice.render.gl import is_software
from knotdice.render.quality import Quality
from knotdice.render.renderer import _RECIPES, Renderer
from knotdice.stage.layout import Layout, Tag
from knotdice.ui import overlay
from tests.people import begin

SMALL = (640, 400)


@pytest.fixture
def live(launch, tmp_path):
    """With its threads, as in a window, but with no chores."""
    hand = launch(SMALL, folder=tmp_path / "live", jobs=JobRunner())
    hand.app.chores.close()
    hand.app.chores = None
    return hand


def shown_at_rest(hand):
    """By frames alone, as the window would draw them."""
    while (wait := hand.app.next_wake()) is not None and (wait < 0.11 or hand.app.director.is_behind):
        hand.app.advance(max(wait, 0.1))
        hand.draw()
    return np.asarray(read_picture(hand._screen)).astype(int)


def test_the_table_and_panels_come_to_the_same_with_threads_and_without(launch, live):
    pictures = []
    for hand in (launch(SMALL), live):
        begin(hand, "kells")
        hand.draw()
        hand.settle()
        hand.key("space")
        hand.draw()
        hand.settle()
        for die in hand.stage.final.dice:
            hand.point_at(die.at)
        pictures.append(shown_at_rest(hand))
    assert np.abs(pictures[0] - pictures[1]).max() <= 8


def test_a_move_shows_on_the_table_first_and_on_the_panels_a_frame_later(live):
    live.router.workbench()
    live.draw()
    painted = live.app.director.paint()
    live.key("enter")
    assert live.draw() and len(live.stage.frame().dice) == 1
    assert live.app.director.is_behind and live.app.director._painted is painted
    live.app.advance(1 / 60)
    live.draw()
    assert live.app.director._painted is not painted


def test_a_wandering_pointer_does_not_use_up_that_frame(live):
    live.router.workbench()
    live.draw()
    director = live.app.director
    painted = director.paint()
    with director.pointing():
        pass
    live.app.advance(0.09)
    with director.handling():
        next(each for each in live.screen.actions() if "enter" in each.keys).run()
    live.app.advance(1 / 30)
    assert live.draw() and len(live.stage.frame().dice) == 1
    assert director._painted is painted


def test_an_answer_that_is_only_a_label_is_in_the_very_next_frame(live):
    director, layout = live.app.director, Layout()
    director.scene.layout = lambda: layout
    live.draw()
    with director.handling():
        layout = Layout(tags=[Tag("Not there", (0.0, 0.0, 0.0))])
    assert live.draw() and not director.is_behind
    assert "Not there" in director._painted.words


def test_the_last_panels_stay_whole_until_the_sprites_of_the_next_are_drawn(live, monkeypatch):
    live.router.workbench()
    before, may_draw, fill = shown_at_rest(live), threading.Event(), overlay._fill
    monkeypatch.setattr(overlay, "_fill", lambda orders: (orders and may_draw.wait(30), fill(orders))[1])
    live.display._overlay.clear()  # As when the atlas is full.
    live.key("escape")
    live.display.canvas.forget()
    live.display.quality.is_fast = False
    assert live.draw() and live.display.is_lagging
    assert np.abs(before - read_picture(live._screen)).max() <= 8
    may_draw.set()
    assert np.abs(before - shown_at_rest(live)).max() > 100


def test_rivals_make_the_same_presses_when_they_think_on_another_thread(launch, live):
    logs = []
    for hand in (launch(SMALL), live):
        hand.router.play(match := GAMES["fast"].new_match(["hard", "medium"], 2))
        hand.wait(12)
        logs.append([(event.seat, event.move) for event in match.log])
    assert logs[0] == logs[1] and len(logs[0]) > 5


@pytest.mark.slow
def test_every_shader_is_used_before_the_first_dice_are_shown(launch, monkeypatch):
    hand, used, draw = launch(SMALL), set(), Renderer._draw
    monkeypatch.setattr(
        Renderer, "_draw", lambda own, name, rows: (len(rows) and used.add(name), draw(own, name, rows))
    )
    for _ in hand.display.rehearse():
        pass
    assert set(_RECIPES) - used == (set() if is_software(hand.context) else {"dim"})
    assert set(hand.display._renderer._props) == {"prop", "cast"}


def test_a_screen_that_opens_before_the_shaders_are_made_has_its_panels_at_once(launch, monkeypatch):
    steps = iter(range(3))
    monkeypatch.setattr("knotdice.ui.display.Display.rehearse", lambda _: (None for _ in steps))
    monkeypatch.setattr("knotdice.app.chores._HURRIED_FOR", 0)
    hand, dice_drawn, load = launch(SMALL, jobs=JobRunner()), [], Renderer.load
    monkeypatch.setattr(
        Renderer, "load", lambda own, frame: (dice_drawn.append(len(frame.dice)), load(own, frame))
    )
    hand.router.set_up("kells")
    assert hand.draw() and "Start" in hand.words() and not any(dice_drawn)
    assert next(steps) == 0 and "Fetching the dice…" in hand.words()
    while hand.app.director.is_table_bare:
        assert hand.app.next_wake() == 0
        hand.app.advance(1)
    assert hand.scene.clock.now == 0 and "Fetching" not in hand.words()
    assert hand.draw() and dice_drawn[-1] == len(hand.stage.layout.dice) > 0


def after(quality, fine, fast):
    """A second or two of frames that take so long at each quality."""
    for _ in range(90):
        quality.note_frame(fast if quality.is_fast else fine)
    return quality.is_fast


@pytest.mark.parametrize(
    ("setting", "fine", "fast", "ends_fast"),
    [
        ("auto", 1 / 120, 1 / 120, False),
        ("auto", 1 / 60, 1 / 60, False),
        ("auto", 1 / 30, 1 / 60, True),
        ("auto", 1 / 10, 1 / 25, True),
        ("auto", 1 / 30, 1 / 30, False),  # The display is what is slow.
        ("best", 1 / 10, 1 / 60, False),
        ("fast", 1 / 120, 1 / 120, True),
    ],
)
def test_automatic_quality_steps_down_where_that_helps(setting, fine, fast, ends_fast):
    assert after(Quality(setting, in_software=False), fine, fast) is ends_fast


def test_a_few_slow_frames_lower_no_quality():
    quality = Quality("auto", in_software=False)
    for frame in range(300):
        quality.note_frame(0.2 if frame % 4 == 0 else 1 / 60)
        assert not quality.is_fast


@pytest.mark.slow
def test_after_loading_ahead_a_game_opens_with_no_import(context):
    program = """
import sys, tempfile, pathlib, stagehand
from knotdice.app.router import GAMES, load_ahead
from knotdice.render.gl import windowless_context
with tempfile.TemporaryDirectory() as home:
    hand = stagehand.Stagehand(windowless_context(), pathlib.Path(home), (640, 400))
    list(load_ahead())
    before = set(sys.modules)
    hand.router.play(GAMES["kells"].new_match(["human"] * 2, 1))
    hand.words()
    print(*(name for name in set(sys.modules) - before if name.startswith("knotdice")))
    hand.close()
"""
    paths = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.check_output([sys.executable, "-c", program], env=paths, text=True).split() == []
