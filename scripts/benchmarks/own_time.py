"""What limits a frame on a graphics card: the window thread's own work, with all drawing made free.

Times are the thread's processor time, in units. A unit is a fixed piece of Python, timed between the frames.
"""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from typing import TypeAlias
from unittest.mock import patch

import moderngl
from stagehand import FRAME, Stagehand

from benchmarks.common import against
from knotdice.core.build import Build, Position
from knotdice.core.cube import ORIENTATIONS
from knotdice.games.registry import GAMES
from knotdice.jobs.runner import JobRunner
from knotdice.puzzles import book
from knotdice.puzzles.registry import KINDS
from knotdice.render.gl import windowless_context

SIZE, DENSITY = (2880, 1800), 2
_FRAMES = 900  # Of each game, or all that it has.
_TARGETS = {"median": 1.5, "worst_percent": 3.5, "worst": 8.0, "opening": 40.0}
_DRAWING = {
    moderngl.VertexArray: ("render",),
    moderngl.Framebuffer: ("clear",),
    moderngl.Context: ("copy_framebuffer",),
    moderngl.Texture: ("build_mipmaps",),
    moderngl.TextureArray: ("build_mipmaps",),
}
_BUILDS = {"workbench, flat": (6, 6, 1), "workbench, block": (4, 3, 3)}
_SLACK = 0.006  # Of a frame at 120 Hz, in which other threads and the second process can work.
_NO_TIMER = 2  # With nothing due for so many seconds, it is waiting for a computer player.
_STROKE = 12  # The frames that the pointer takes from one die to the next.

# It opens its scene, and yields. After that it yields for each frame, to say whether it made any input.
Session: TypeAlias = Iterator[bool]


def _game(game_id: str, hand: Stagehand) -> Session:
    spec = GAMES[game_id]
    seats = next(count for count in spec.info.players if count > 1)
    match = spec.new_match(["hard" if spec.info.timed else "easy"] * seats, 1)
    hand.router.play(match)
    hand.shell.dialogs.clear()
    yield False
    while not match.outcome or hand.stage.animating:
        if hand.screen.text_buffer:
            hand.key("enter")
        yield False


def _fiddling(hand: Stagehand, keys: tuple[str, ...], buttons: tuple[str, ...]) -> Session:
    """The pointer goes from die to die, and at each there is a click or a key. Then the view is turned."""
    luck, pointer, at = Random(1), hand.app.pointer, (SIZE[0] / 2, SIZE[1] / 2)
    while True:
        for press in (*buttons, *keys):
            (x0, y0), (x1, y1) = at, (at := hand.pixel_of(luck.choice(hand.stage.final.dice).at))
            for step in range(1, _STROKE + 1):
                pointer.move(x0 + (x1 - x0) * step / _STROKE, y0 + (y1 - y0) * step / _STROKE)
                yield True
            if press in buttons:
                pointer.forget_click()
                pointer.press(*at, press)
                yield True
                pointer.release(*at, press)
            else:
                hand.key(press)
            yield True
            while hand.stage.busy:
                yield False
        pointer.press(*at, "right")
        for step in range(1, 2 * _STROKE):
            pointer.move(at[0] + 6 * step, at[1])
            yield True
        pointer.release(*at, "right")


def _workbench(sizes: tuple[int, int, int], hand: Stagehand) -> Session:
    luck, places = Random(1), (Position(*each) for each in product(*map(range, sizes)))
    hand.router.workbench(Build.of((at, luck.choice(ORIENTATIONS)) for at in places))
    yield False
    yield from _fiddling(hand, ("r", "space", "s", "d", "ctrl+z", "q"), ("left", "right"))


def _puzzle(kind: str, hand: Stagehand) -> Session:
    hand.router.open_puzzle(book.row(kind, 4)[-1])
    hand.shell.dialogs.clear()
    yield False
    yield from _fiddling(hand, ("right", "enter", "down", "r", "ctrl+z"), ("left", "right"))


SESSIONS: dict[str, Callable[[Stagehand], Session]] = {
    **{game_id: partial(_game, game_id) for game_id in GAMES},
    **{name: partial(_workbench, sizes) for name, sizes in _BUILDS.items()},
    **{f"puzzle, {kind}": partial(_puzzle, kind) for kind in KINDS},
}


def unit() -> float:
    started = time.thread_time()
    sum(i * i for i in range(20_000))
    return time.thread_time() - started


@contextmanager
def with_free_drawing() -> Iterator[Stagehand]:
    with tempfile.TemporaryDirectory() as home, ExitStack() as stack:
        for kind, names in _DRAWING.items():
            for name in names:
                stack.enter_context(patch.object(kind, name, lambda *_, **__: None))
        hand = Stagehand(windowless_context(), Path(home), SIZE, DENSITY, JobRunner())
        stack.callback(hand.close)
        hand.shell.change_settings(quality="best")
        hand.get_ready()
        yield hand


def steps(hand: Stagehand, session: Session) -> Iterator[tuple[float, bool]]:
    """The seconds of each step of time, and whether it had input or a frame. The first is the opening."""
    started, seconds = time.thread_time(), 0.0
    for has_input in session:
        hand.app.advance(seconds)
        has_drawn = hand.draw()
        yield time.thread_time() - started, has_drawn or has_input
        wait = hand.app.next_wake()
        if wait is None or wait > _NO_TIMER or hand.stage.is_planning or hand.display.is_lagging:
            time.sleep(_SLACK)
        started, seconds = time.thread_time(), FRAME


def _figures(hand: Stagehand, session: Session) -> dict[str, object]:
    units, frames, timed = [unit()], list[float](), steps(hand, session)
    opening, worst = next(timed)[0], 0.0
    for seconds, counts in timed:
        worst = max(worst, seconds)  # A step that draws nothing keeps input waiting just the same.
        frames += [seconds] * counts
        if counts and len(frames) % 20 == 0:
            units.append(unit())
        if len(frames) == _FRAMES:
            break
    frames.sort()
    measured = (statistics.median(frames), frames[len(frames) * 99 // 100], worst, opening)
    one = statistics.median(units)
    return {
        "frames": len(frames),
        "unit_ms": round(one * 1000, 2),
        **{
            name: against(each / one, most)
            for (name, most), each in zip(_TARGETS.items(), measured, strict=True)
        },
    }


def own_time() -> dict[str, object]:
    with with_free_drawing() as hand:
        return {name: _figures(hand, session(hand)) for name, session in SESSIONS.items()}
