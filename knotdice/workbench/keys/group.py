"""The bench's own keys, as the dialog of keys offers them."""

from knotdice.core.messages import Text, msg, msg_in
from knotdice.table.tools import ways
from knotdice.ui.bindings.group import KeyGroup, named_rows

_USES: dict[str, Text | tuple[Text, ...]] = {
    "shift+r": msg_in("a die", "Turn back"),
    "s": msg_in("a die", "Tip"),
    "m": msg_in("a die", "Move"),
    "d delete backspace": msg("Remove"),
    "shift+enter": msg("Join or cut a seam"),
    **ways.KEY_USES,
    "shift+v": msg("Next face of this die"),
    "e": msg("Flip the token"),
    "ctrl+a": msg("Select all"),
    "ctrl+c": msg("Copy"),
    "ctrl+x": msg("Cut"),
    "ctrl+v": msg("Paste"),
    "shift+m": msg_in("a die", "Mirror"),
    "shift+f": msg("Lock or unlock"),
    "shift+s": msg("Mirror what you make"),
    "shift+a": msg("Move the mirrors here"),
    "shift+b": msg("Glue"),
    "shift+t": msg("Words and frames"),
    "q": msg("Finish it for me"),
    "shift+q": msg("Finish in one loop"),
    "v": msg("Judge a wall"),
    "x": msg("Judge the whole outside"),
    "z": msg("Turn it over"),
    "shift+x": msg("Unfold it"),
    "shift+c": msg("Cut away the top"),
    "[": msg("Show a level fewer"),
    "]": msg("Show a level more"),
    "shift+z": msg("Show the cords alone"),
    "shift+y": msg("Go to the next clash"),
    "b": msg("Colour the loops"),
    "n": msg("Supply of dice"),
    "shift+n": msg("Tokens and score"),
    "p": msg("Files"),
    "ctrl+o": msg_in("a file", "Open"),
    "ctrl+s": msg("Save"),
    "ctrl+e": msg("Export"),
    "shift+g": msg("Gallery"),
    "shift+d": (msg("Give up the challenge"), msg("Next challenge")),
    "w": msg("Back to the game"),
}
BENCH_KEYS = KeyGroup("workbench", msg("Workbench"), named_rows("workbench", _USES))
