"""How soon a player's page opens among 5,000 saved games, and whether the window waits meanwhile."""

import tempfile
import time
from pathlib import Path

from stagehand import FRAME, Stagehand

from benchmarks.common import against
from knotdice.engine.match import Player
from knotdice.games.registry import GAMES
from knotdice.jobs.runner import JobRunner
from knotdice.render.gl import windowless_context
from knotdice.screens.players.dialog import PlayersDialog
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


def _open(hand: Stagehand) -> tuple[float, float]:
    """The milliseconds until the page is painted, and the longest that the window's thread took meanwhile."""
    hand.close_dialogs()
    began = time.perf_counter()
    hand.router.show_players()
    hand.app.director.refresh()
    hand.app.director.paint()
    dialog, longest = hand.screen, time.perf_counter() - began
    assert isinstance(dialog, PlayersDialog)
    while dialog.careers is None:
        time.sleep(FRAME / 2)
        frame = time.perf_counter()
        hand.app.advance(FRAME)
        hand.app.director.paint()
        longest = max(longest, time.perf_counter() - frame)
    return 1000 * (time.perf_counter() - began), 1000 * longest


def pages() -> dict[str, object]:
    context, figures = windowless_context(), dict[str, object]()
    with tempfile.TemporaryDirectory() as folder:
        _stock(Path(folder))
        for launch in ("first", "next_launch"):
            hand = Stagehand(context, Path(folder), jobs=JobRunner())
            hand.router.to_menu()
            hand.controls()
            (opening, longest), (again, _) = _open(hand), _open(hand)
            figures[launch] = {
                "opening_ms": round(opening) if launch == "first" else against(opening, _TARGET_MS),
                "again_ms": against(again, _TARGET_MS),
                "longest_frame_ms": against(longest, _LONGEST_FRAME_MS),
            }
            hand.close()
    return figures
