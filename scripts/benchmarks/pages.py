"""How soon a player's page and the lists open among 5,000 saved games, and whether the window waits."""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import moderngl
from stagehand import FRAME, Stagehand

from benchmarks.common import against
from knotdice.engine.match import Player
from knotdice.games.registry import GAMES
from knotdice.jobs.runner import JobRunner
from knotdice.render.gl import windowless_context
from knotdice.store.keeper import Keeper
from knotdice.store.saves import Saves, SaveSlot

_GAMES, _TARGET_MS, _LONGEST_FRAME_MS = 5000, 250, 100


def _stock(home: Path) -> None:
    saves = Saves(home, GAMES, Keeper())
    for game_id in ("kells", "snakes", "osbox", "coillte"):
        match = GAMES[game_id].new_match(["easy"] * 2, 1)
        GAMES[game_id].play_out(match)
        match.players = (Player("Aoife"), Player("Bran"))
        SaveSlot(saves).save(match)
    saves.keeper.flush()
    texts = [path.read_bytes() for path in saves.folder.glob("*.json")]
    for number in range(len(texts), _GAMES):
        (saves.folder / f"{number}.json").write_bytes(texts[number % len(texts)])


def _open(hand: Stagehand, show: Callable[[], object], is_full: Callable[[], object]) -> tuple[float, float]:
    """The processor's milliseconds until it is painted in full, and the most that one frame took of them."""
    hand.close_dialogs()
    began, longest, step = time.process_time(), 0.0, show
    while True:
        frame = time.thread_time()
        step()
        hand.app.director.paint()
        longest = max(longest, time.thread_time() - frame)
        if is_full():
            return 1000 * (time.process_time() - began), 1000 * longest
        time.sleep(FRAME)
        step = partial(hand.app.advance, FRAME)


def _launch(context: moderngl.Context, folder: str) -> Stagehand:
    """To the menu, and until that has read the results."""
    hand = Stagehand(context, Path(folder), jobs=JobRunner())
    hand.get_ready()
    while hand.shell.jobs.is_busy:
        time.sleep(FRAME)
        hand.app.advance(FRAME)
    return hand


def _open_page(hand: Stagehand) -> tuple[float, float]:
    return _open(hand, partial(hand.click, "players"), lambda: getattr(hand.screen, "careers", None))


def _open_list(hand: Stagehand, name: str) -> tuple[float, float]:
    return _open(hand, partial(hand.click, name), lambda: not hand.shell.jobs.is_busy)


def pages() -> dict[str, object]:
    context, figures = windowless_context(), dict[str, object]()
    with tempfile.TemporaryDirectory() as folder:
        _stock(Path(folder))
        for launch in ("first", "next_launch"):
            began = time.process_time()
            hand = _launch(context, folder)
            launching = time.process_time() - began
            (opening, longest), (again, _) = _open_page(hand), _open_page(hand)
            figures[launch] = {
                "launch_ms": round(1000 * launching),
                "opening_ms": round(opening) if launch == "first" else against(opening, _TARGET_MS),
                "again_ms": against(again, _TARGET_MS),
                "longest_frame_ms": against(longest, _LONGEST_FRAME_MS),
            }
            hand.close()
        for name in ("saved games", "scores"):
            hand = _launch(context, folder)
            (opening, longest), (again, _) = _open_list(hand, name), _open_list(hand, name)
            figures[name] = {
                "filling_ms": round(opening),
                "again_ms": round(again),
                "longest_frame_ms": against(longest, _LONGEST_FRAME_MS),
            }
            hand.close()
    return figures
