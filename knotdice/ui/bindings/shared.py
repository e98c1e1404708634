"""The keys that every screen shares, the camera's, and a gamepad's buttons."""

from knotdice.core.messages import Text, in_a_row, msg, msg_in
from knotdice.ui.bindings.group import Binding, KeyGroup, KeyKind, named_rows

# The way back to the defaults needs these, so a menu takes them as usual whatever has been chosen.
MENU_KEYS = ("up", "left", "down", "right", "tab", "shift+tab", "enter", "escape")
PAUSE_BUTTON = "start"  # It is always Esc.
VOICE_USES: dict[str, Text] = {
    "f7": msg("Read aloud"),
    "f8": msg("Say it again"),
    "f9": msg("Describe the table"),
}
_USES: dict[str, Text | tuple[Text, ...]] = {
    "up": msg("Cursor up"),
    "left": msg("Cursor left"),
    "down": msg("Cursor down"),
    "right": msg("Cursor right"),
    "enter": (msg_in("a die", "Place"), msg("Choose")),
    "space": (msg("Roll"), msg("Pass"), msg("Next")),
    "r": msg_in("a die", "Turn"),
    "tab": (msg("Next die"), msg("Next face")),
    "shift+tab": (msg("Previous die"), msg("Previous face")),
    "u ctrl+z": msg("Undo"),
    "y ctrl+y ctrl+shift+z": msg("Redo"),
    "escape": (msg("Pause"), msg("Back")),
    "f2": msg("All keys and actions"),
    "h f1": msg("Rules"),
    "f11": msg("Full screen"),
    **VOICE_USES,
    "pageup ,": (msg("Earlier"), msg("Higher")),
    "pagedown .": (msg("Leaf on"), msg("Lower")),
    "shift+up": msg("Scroll the panel up"),
    "shift+down": msg("Scroll the panel down"),
    **{str(number): msg("Die, face or choice {number}", number=number) for number in range(1, 10)},
    "0": (msg("To the start"), msg("Add a black token")),
}
CAMERA_USES: dict[str, Text] = {
    "i": msg("Orbit up"),
    "j": msg("Orbit left"),
    "k": msg("Orbit down"),
    "l": msg("Orbit right"),
    "shift+i": msg("Pan up"),
    "shift+j": msg("Pan left"),
    "shift+k": msg("Pan down"),
    "shift+l": msg("Pan right"),
    "+ = shift+=": msg("Zoom in"),
    "-": msg("Zoom out"),
    "c home": msg("Reset the view"),
    "t": msg("View from the top"),
    "f": msg("View from the front"),
    "g": msg("View from the side"),
    "a": msg("Frame everything"),
    "o": msg("Turntable"),
}
# Each usual button, and the usual key that it stands for.
PAD_KEYS = {
    **{arrow: arrow for arrow in MENU_KEYS[:4]},
    "a": "enter",
    "y": "space",
    "x": "r",
    "rightshoulder": "tab",
    "leftshoulder": "shift+tab",
    "b": "escape",
    "back": "f2",
}


class SharedKeys(KeyGroup):
    """A group whose keys work at every table."""

    is_shared = True


def _button(usual: str, key: str) -> Binding:
    use = _USES[key]
    return Binding("pad", usual, usual, in_a_row(use) if isinstance(use, tuple) else use, KeyKind.BUTTON)


EVERYWHERE = SharedKeys(
    "everywhere",
    msg("Everywhere"),
    named_rows("everywhere", _USES),
    note=msg("In a menu, the usual keys for moving, choosing and going back always work too."),
)
CAMERA = SharedKeys("camera", msg("Camera"), named_rows("camera", CAMERA_USES))
GAMEPAD = KeyGroup(
    "pad",
    msg("Gamepad"),
    ([_button(usual, key)] for usual, key in PAD_KEYS.items()),
    (msg("Button"),),
    msg("These are for every gamepad. Racers, and those who play at once, have buttons of their own."),
)
