import subprocess
import sys
import time
from itertools import cycle

import psutil
import pytest

from knotdice.games.races.controls import key_sets
from knotdice.games.races.race import RacePhase
from knotdice.games.races.racer import Press
from knotdice.games.races.rivals import Rival
from knotdice.table.surface import Surface
from tests.app.desktop import ROOT, Desktop, eventually, x_server
from tests.people import KeysPerson, begin, notes_of


def moves_of(match):
    return [(event.seat, event.move) for event in match.log]


@pytest.mark.slow
def test_a_whole_game_of_kells_typed_faster_than_it_animates(desktop, twin):
    scene = begin(twin, "kells", ["human", "human"], seed=3)
    outcome = KeysPerson(twin).play_out()

    desktop.start("play", "kells", "--players", "human,human", "--seed", 3)
    desktop.keys(*twin.pressed)

    eventually(lambda: desktop.moves() == moves_of(scene.match))
    assert desktop.saved().outcome == outcome
    desktop.keys("escape")
    time.sleep(0.3)
    assert desktop.process.poll() is None
    desktop.keys(*["down"] * 8, "enter")
    assert desktop.process.wait(20) == 0
    assert desktop.process.stderr.read() == ""


def test_a_die_is_dragged_to_the_table_with_the_real_mouse(desktop, twin):
    scene = begin(twin, "kells", seed=3)
    twin.key("space")
    twin.settle()
    die = scene.state.hands[0][1]
    start = twin.pixel_of(next(view.at for view in twin.stage.final.dice if view.number == die.number))

    desktop.start("play", "kells", "--seed", 3)
    desktop.keys("space")
    desktop.point(*start)
    desktop.run("xdotool", "mousedown", 1)
    desktop.point(*twin.pixel_of(Surface().at(0, 0, 0.5)))
    desktop.run("xdotool", "mouseup", 1)

    _, (_, placement) = eventually(lambda: desktop.moves()[1:] and desktop.moves())
    assert (placement.die, placement.cell) == (die.number, (0, 0))


def start_race(desktop, *options):
    desktop.start("play", "fast", "--seed", 4, *options)
    desktop.keys("x", ",")
    eventually(desktop.moves)
    time.sleep(0.7)


@pytest.mark.parametrize(
    "layout",
    [
        "fr",
        *(pytest.param(each, marks=pytest.mark.slow) for each in ("us", "de", "us -variant dvorak", "ru")),
    ],
)
@pytest.mark.slow
def test_two_racers_at_fifteen_presses_a_second_lose_none(desktop, twin, layout):
    scene = begin(twin, "fast", seed=4)
    twin.key("x", ",")
    twin.until(lambda: scene.presenter.race.phase is RacePhase.RACING)
    twin.wait(0.7)
    left, right = "fdwfsafsdwfs" * 4, ";l;kji;kl;kk" * 4
    presses = [key for pair in zip(left, right, strict=True) for key in pair]
    twin.key(*presses)
    assert len(scene.match.log) > 35

    desktop.run("setxkbmap", *layout.split())
    desktop.run("xdotool", "key", "Caps_Lock")
    start_race(desktop)
    desktop.keys(*presses, pause=1 / 30)
    desktop.keys("escape")

    assert eventually(lambda: desktop.moves()[1:]) == moves_of(scene.match)[1:]


def _one_round(twin, minds):
    """The racers press by turns. So that timing cannot matter, a refused key fills the wait for a roll."""
    race, sets = twin.scene.presenter.race, key_sets(twin.shell.settings)
    twin.key("x", ",")
    twin.until(lambda: race.phase is RacePhase.RACING)
    twin.pressed.clear()
    for seat in cycle((0, 1)):
        if race.phase is not RacePhase.RACING:
            break
        racer = race.racers[seat]
        is_safe = not racer.mat.is_rolling(race.now - 350)
        press = minds[seat].next_presses(racer.mat, racer.cursor, race.now)[0] if is_safe else Press.CALL
        twin.key(sets[seat][press])
        twin.app.advance(1 / 30)
    twin.wait(1.5, 0.5)
    return list(twin.pressed)


@pytest.mark.slow
def test_a_whole_race_on_one_keyboard_at_fifteen_presses_a_second_each(desktop, twin):
    scene, minds, rounds = begin(twin, "fast", seed=4), [Rival("hard", 1, seat) for seat in (0, 1)], []
    while not scene.match.outcome:
        rounds.append((len(scene.match.log), _one_round(twin, minds)))

    desktop.start_watched("play", "fast", "--seed", 4)
    for moves_before, presses in rounds:
        time.sleep(1.4)
        desktop.keys("x", ",")
        eventually(lambda moves=moves_before: len(desktop.moves()) > moves)
        desktop.keys(*presses, pause=1 / 30)
        eventually(lambda moves=moves_before: len(desktop.moves()) > moves + 1)

    eventually(lambda: desktop.moves() == moves_of(scene.match))
    assert len(desktop.heard("press")) == sum(len(presses) + 2 for _, presses in rounds)
    assert desktop.saved().outcome == scene.match.outcome


@pytest.mark.slow
def test_the_computer_thinks_in_another_process_that_does_not_outlive_the_game(desktop):
    desktop.start("play", "osbox", "--players", "hard,hard", "--seed", 1)
    eventually(desktop.moves)
    children = psutil.Process(desktop.process.pid).children(recursive=True)
    assert children
    desktop.process.kill()
    eventually(
        lambda: not any(child.is_running() and child.status() != psutil.STATUS_ZOMBIE for child in children)
    )


@pytest.mark.slow
def test_a_roll_survives_a_window_of_one_pixel_and_being_minimised(desktop):
    desktop.start("play", "kells", "--seed", 3)
    desktop.keys("space")
    for change in (
        ("windowsize", 1, 1),
        ("windowunmap",),
        ("windowmap",),
        ("windowsize", 900, 640),
        ("windowfocus",),
    ):
        desktop.run("xdotool", change[0], desktop.window, *change[1:])
        time.sleep(0.15)
    desktop.keys("1", "enter", "space", "f11")
    time.sleep(1)
    eventually(lambda: len(desktop.moves()) == 3)
    assert desktop.process.poll() is None


def test_with_no_opengl_it_explains_itself_in_two_lines(home):
    with x_server("-extension", "GLX") as display:
        environment = Desktop(display, home).environment
        done = subprocess.run(
            [sys.executable, "-m", "knotdice"], env=environment, cwd=ROOT, capture_output=True, text=True
        )
    assert done.returncode == 1
    first, second = done.stderr.splitlines()
    assert "OpenGL 3.3" in first
    assert "libgl1-mesa-dri" in second


FAILS_AFTER_A_MOVE = """
import sys
from knotdice.cli import main
from knotdice.app.router import AppRouter
AppRouter.show_rules = lambda router, page: 1 / 0
sys.exit(main(["play", "kells"]))
"""


@pytest.mark.slow
def test_an_unexpected_error_saves_the_game_and_writes_a_log(desktop, home):
    desktop.start(program=("-c", FAILS_AFTER_A_MOVE))
    desktop.keys("space", "1", "enter", "h", pause=0)
    assert desktop.process.wait(20) == 1
    (log,) = (home / "logs").iterdir()
    assert str(log) in desktop.process.stderr.read()
    assert len(desktop.moves()) == 2


@pytest.mark.slow
def test_dead_keys_type_accents_and_no_game_key_fires(desktop):
    desktop.run("setxkbmap", "us", "-variant", "intl")
    desktop.start("play", "story", "--seed", 2)
    desktop.point(400, 300)
    desktop.keys("enter", "tab", "enter", "'", "e", "u", "`", "a", "enter")
    assert eventually(lambda: desktop.moves() and notes_of(desktop.saved()).get("part 1") == "éuà")
    assert len(desktop.moves()) == 1


WITHOUT_LIBRARY = """
import sys, pyglet.lib
load = pyglet.lib.load_library
def load_all_but_one(*names, **options):
    if sys.argv[1] in names:
        raise ImportError(f'Library "{names[0]}" not found.')
    return load(*names, **options)
pyglet.lib.load_library = load_all_but_one
from knotdice.cli import main
sys.exit(main([]))
"""


@pytest.mark.parametrize(("library", "package"), [("GL", "libgl1"), ("X11", "libx11-6")])
def test_a_missing_library_names_its_package(desktop, library, package):
    command = [sys.executable, "-c", WITHOUT_LIBRARY, library]
    done = subprocess.run(
        command, env=desktop.environment, cwd=ROOT, capture_output=True, text=True, timeout=30
    )
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 2)
    assert package in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "blamed"),
    [
        ("del sys.modules['pyglet.libs.x11.xlib'].XGetWindowProperty", "unexpected error"),
        ("os.environ['MESA_GL_VERSION_OVERRIDE'] = '2.1'", "OpenGL 3.3 is not available"),
    ],
)
def test_only_a_fault_of_the_driver_is_blamed_on_opengl(desktop, fault, blamed):
    program = "import os, sys, pyglet; pyglet.options.shadow_window = False; import pyglet.window; "
    desktop.process = desktop.spawn(
        desktop.python, "-c", f"{program}{fault}; from knotdice.cli import main; main([])"
    )
    assert desktop.process.communicate(timeout=60)[1].startswith(f"knotdice: {blamed}")
