"""The keys and labels that the puzzles' tools share."""

from collections.abc import Callable, Mapping
from functools import partial

from knotdice.core.messages import Message, msg, msg_in
from knotdice.ui.controls import ARROWS, Action
from knotdice.ui.key_bar import KeySlot

CLOCKWISE_KEYS, ANTICLOCKWISE_KEYS = ("r", "enter"), ("e", "shift+r")
TURN, TURN_BACK = msg_in("a die", "Turn"), msg_in("a die", "Turn back")
NEXT_FACE, PREVIOUS_FACE = msg("Next face"), msg("Previous face")
_CURSOR, _PIN, _UNPIN = msg("Cursor"), msg_in("a die", "Pin"), msg_in("a die", "Unpin")
_CURSOR_STEPS = {
    "up": msg("Cursor up"),
    "right": msg("Cursor right"),
    "down": msg("Cursor down"),
    "left": msg("Cursor left"),
}
TURN_SLOT = KeySlot("turn", "r", TURN)
TURN_BACK_SLOT, PIN_SLOT = KeySlot("turn back", "e", TURN_BACK), KeySlot("pin", "space", _PIN, _UNPIN)


def pin_action(is_pinned: bool, run: Callable[[], object]) -> Action:
    return Action("pin", ("space", "p"), _UNPIN if is_pinned else _PIN, run)


def arrow_actions(
    step: Callable[[str], object], label: Message = _CURSOR, by_key: Mapping[str, Message] = _CURSOR_STEPS
) -> list[Action]:
    """One entry for the bar, and then one for each key."""
    steps = (
        Action(f"aim {key}", (key,), by_key[key], partial(step, key), False, repeats=True) for key in ARROWS
    )
    return [Action("aim", ("arrows",), label), *steps]
