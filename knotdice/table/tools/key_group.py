"""The keys that the games share, as the dialog of keys offers them."""

from knotdice.core.messages import Text, msg, msg_in
from knotdice.ui.bindings.group import KeyGroup, named_rows
from knotdice.ui.bindings.in_force import GAMES_GROUP

GAME_USES: dict[str, Text | tuple[Text, ...]] = {
    "d": msg("Discard"),
    "q / shift+/": (msg("Hint"), msg("Show me")),
    "backspace": msg("Undo"),
    "x": (msg("Sketch"), msg("Export")),
    "shift+x": msg("Wipe"),
    "shift+enter": msg("As sketched"),
    "s": (msg("Trace"), msg("Step inside")),
    "z": msg("Look back a move"),
    "shift+z": msg("Look on a move"),
    "shift+m": msg("List every move"),
    "e": (msg("Finish"), msg_in("to give a name", "Name"), msg("One by one")),
    "b": (msg("Skyline"), msg("Strands")),
    "w": msg("Workbench"),
    "f3": msg("Skip the lesson"),
    "f5": (msg("Offer a draw"), msg("Again")),
    "f6": msg("Resign"),
    "n": (msg("Play again"), msg("Skip")),
    "shift+n": (msg("On with the cup"), msg("Next rival")),
    "v": msg("Watch the replay"),
    "p": msg("Save a picture"),
    "m": (msg("Main menu"), msg("The ladder")),
    "shift+left": msg("Back ten"),
    "shift+right": msg("On ten"),
    "end": msg("To the end"),
}
GAME_KEYS = KeyGroup(GAMES_GROUP, msg("Games"), named_rows(GAMES_GROUP, GAME_USES))
