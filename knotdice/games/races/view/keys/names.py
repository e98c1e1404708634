"""What the racers' keys and devices are called."""

from knotdice.core.messages import Message, msg, msg_in
from knotdice.games.races.controls import EITHER_KEYS, KEY_DEVICES, MOUSE, PAD_DEVICES
from knotdice.games.races.racer import Press

PRESS_NAMES = {
    Press.UP: msg_in("a racer's key", "Up"),
    Press.RIGHT: msg_in("a racer's key", "Right"),
    Press.DOWN: msg_in("a racer's key", "Down"),
    Press.LEFT: msg_in("a racer's key", "Left"),
    Press.GRAB: msg("Place, or pick up"),
    Press.TURN: msg_in("a die", "Turn"),
    Press.TURN_BACK: msg("Turn back"),
    Press.REROLL: msg("Reroll one"),
    Press.REROLL_LOOSE: msg("Roll the rest"),
    Press.CALL: msg("Ready, Knot Done!"),
}
# Each as a label, and within a sentence.
_KEY_SETS = (
    (msg("Left keys"), msg("the left keys")),
    (msg("Right keys"), msg("the right keys")),
    (msg("Arrow keys"), msg("the arrow keys")),
    (msg("Middle keys"), msg("the middle keys")),
)
_DEVICES = {
    EITHER_KEYS: (msg("Keyboard"), msg("the keyboard")),
    **dict(zip(KEY_DEVICES, _KEY_SETS, strict=True)),
    MOUSE: (msg("Mouse"), msg("the mouse")),
    **{
        device: (msg("Gamepad {number}", number=number), msg("the gamepad {number}", number=number))
        for number, device in enumerate(PAD_DEVICES, start=1)
    },
}


def device_title(device: str) -> Message:
    return _DEVICES[device][0]


def the_device(device: str) -> Message:
    return _DEVICES[device][1]
