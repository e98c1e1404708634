"""Whether a list of a thousand saved games costs what one of ten does."""

import statistics
import tempfile
import time
from pathlib import Path

from stagehand import Stagehand

from benchmarks.common import against
from knotdice.games.registry import GAMES
from knotdice.render.gl import windowless_context
from knotdice.store.saves import SaveSlot

_FEW, _MANY = 10, 1000
_HOVERS = 200
_AS_GOOD = 1.25


def _stock(hand: Stagehand, games: int) -> None:
    """Finished abbeys, which are both in the list and in the library."""
    match = GAMES["abbey"].new_match(["easy"], 1)
    GAMES["abbey"].play_out(match, 2000)
    for _ in range(games):
        SaveSlot(hand.saves).save(match)
    hand.saves.keeper.flush()


def _open(hand: Stagehand, dialog: str) -> float:
    hand.router.to_menu()
    hand.settle()
    began = time.perf_counter()
    hand.click(dialog)
    hand.draw()
    return time.perf_counter() - began


def _hover(hand: Stagehand, turn: int) -> float:
    """From one row's button to another's, and the frame that shows it."""
    x, y = [control for control in hand.controls() if control.scroller][turn % 2].rect.centre
    began = time.perf_counter()
    hand.app.pointer.move(x, y)
    hand.draw()
    hand.context.finish()
    return time.perf_counter() - began


def cupboard() -> dict[str, object]:
    context, figures = windowless_context(), dict[str, object]()
    with tempfile.TemporaryDirectory() as folder:
        hands = [Stagehand(context, Path(folder, str(games))) for games in (_FEW, _MANY)]
        for hand, games in zip(hands, (_FEW, _MANY), strict=True):
            _stock(hand, games)
        for dialog in ("Saved games", "Scores"):
            opening = [_open(hand, dialog) for hand in hands]
            # In turn, so that a busy moment of the machine's costs both alike.
            times = [[_hover(hand, turn) for hand in hands] for turn in range(_HOVERS)]
            few, many = map(statistics.median, zip(*times, strict=True))
            figures[dialog] = {
                "hover_ms_with_10": round(few * 1000, 1),
                "hover_ms_with_1000": round(many * 1000, 1),
                "hover_ratio": against(many / few, _AS_GOOD),
                "opening_ms_with_1000": round(opening[1] * 1000),
            }
        for hand in hands:
            hand.close()
    return figures
