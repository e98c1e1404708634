"""How many presses a whole game of turns takes, by mouse alone, for all the people at the table."""

import statistics
import tempfile
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

from stagehand import Stagehand

from benchmarks.baseline import SIZE
from knotdice.games.registry import GAMES
from knotdice.render.gl import windowless_context


def _count(hand: Stagehand, game_id: str, seed: int) -> int:
    """From the first move to the result."""
    people = import_module("tests.people")  # It has no types.
    people.begin(hand, game_id, ["human"] * max(2, GAMES[game_id].info.players[0]), seed=seed)
    hand.close_dialogs()
    with patch.object(hand.app.pointer, "press", wraps=hand.app.pointer.press) as press:
        # Two players who both keep scoring may never fill the grid of Osbox.
        people.MousePerson(hand).play_out("random" if game_id == "osbox" else "easy", limit=2000)
    return press.call_count


def presses(games: int = 3, only: str = "") -> dict[str, object]:
    figures: dict[str, object] = {}
    with tempfile.TemporaryDirectory() as home:
        hand = Stagehand(windowless_context(), Path(home), SIZE)
        for game_id, spec in GAMES.items():
            if spec.info.timed or only not in ("", game_id):
                continue
            counts = {}
            for name, is_on in (("rolling by hand", False), ("rolling by itself", True)):
                hand.shell.change_settings(auto_roll=is_on)
                counts[name] = round(
                    statistics.mean(_count(hand, game_id, seed) for seed in range(1, games + 1))
                )
            figures[game_id] = counts
        hand.close()
    return figures
