"""How wide a die in play is on the screen, half-way through each game."""

import statistics
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from stagehand import Stagehand

from benchmarks.baseline import SIZE
from knotdice.engine.match import Match
from knotdice.games.registry import GAMES
from knotdice.games.showcase import half_played
from knotdice.games.spec import GameSpec
from knotdice.render.gl import windowless_context

_SEEDS = (1, 2, 3)
_WITH_TWO, _WITH_MORE, _WHEN_SMALL = 85, 65, 45
_SMALL = (960, 600)


def _die_width(hand: Stagehand, spec: GameSpec, match: Match[Any]) -> float:
    """The median over the dice on the boards, or where a game has none, over all that are in full colour."""
    hand.router.play(match)
    hand.settle()
    boards = spec.parts().picture(match).boards(match.state).values()
    faces = [surface.at(*cell, 0.5) for surface, board in boards for cell in board]
    points = np.array(faces or [die.at for die in hand.stage.final.dice if not die.tint[3]])
    across = hand.camera.project(points + hand.camera.axes[0]) - hand.camera.project(points)
    return float(np.median(across[:, 0])) * hand.display.scale


def room() -> dict[str, object]:
    """The median over the seeds in the usual window, and the least in a small one."""
    figures: dict[str, object] = {}
    with tempfile.TemporaryDirectory() as home:
        hand = Stagehand(windowless_context(), Path(home), SIZE)
        for game_id, spec in GAMES.items():
            for players in sorted({2, spec.info.players[-1]} & set(spec.info.players)):
                matches, name = (
                    [half_played(spec, players, seed) for seed in _SEEDS],
                    f"{game_id} for {players}",
                )
                for size, least, pick, key in (
                    (SIZE, _WITH_TWO if players == 2 else _WITH_MORE, statistics.median, name),
                    (_SMALL, _WHEN_SMALL, min, f"{name}, small"),
                ):
                    hand.app.resize(size)
                    pixels = round(pick([_die_width(hand, spec, match) for match in matches]))
                    figures[key] = {"pixels": pixels, "target": least, "met": pixels >= least}
        hand.close()
    return figures
