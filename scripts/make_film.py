"""Remake the README's moving picture: the last throw of a game of Kells, and its knot closing."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from environment import ROOT
from PIL import Image
from stagehand import Stagehand

from knotdice.engine.match import HUMAN, Player
from knotdice.games.registry import GAMES
from knotdice.render.gl import windowless_context
from knotdice.table.scene import TableScene

_SEED, _SIZE, _RATE = 3, (960, 540), 16


def _frames(hand: Stagehand, seconds: float) -> Iterator[Image.Image]:
    for _ in range(round(seconds * _RATE)):
        hand.app.advance(1 / _RATE)
        yield hand.screenshot().convert("RGB")


def film(hand: Stagehand) -> Iterator[Image.Image]:
    whole = GAMES["kells"].new_match(["hard"] * 2, _SEED)
    GAMES["kells"].play_out(whole)
    assert whole.outcome and whole.outcome.winners, "this seed's game is lost: choose another"
    first = max(at for at, event in enumerate(whole.log) if event.rolled and whole.before(at).pool)
    match = whole.until(first)
    match.players = (Player.unnamed(HUMAN, 0), Player.unnamed(HUMAN, 1))
    hand.router.play(match)
    hand.settle()
    scene = hand.scene
    assert isinstance(scene, TableScene)
    yield from _frames(hand, 0.4)
    for event in whole.log[first:]:
        scene.play(event.seat, event.move)
        hand.app.director.refresh()
        while scene.awaits_stage:
            yield from _frames(hand, 0.1)
    yield from _frames(hand, 3.5)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        hand = Stagehand(windowless_context(), Path(home), _SIZE)
        first, *rest = film(hand)
        hand.close()
    path = ROOT / "docs" / "pictures" / "closing.webp"
    first.save(path, save_all=True, append_images=rest, duration=1000 // _RATE, loop=0, quality=55)


if __name__ == "__main__":
    main()
