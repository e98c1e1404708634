"""Every group of keys that can be changed."""

from knotdice.games.registry import GAMES
from knotdice.puzzles.play.key_group import PUZZLE_KEYS
from knotdice.table.tools.key_group import GAME_KEYS
from knotdice.ui.bindings.group import KeyGroup
from knotdice.ui.bindings.rebinding import fault_in
from knotdice.ui.bindings.shared import CAMERA, EVERYWHERE, GAMEPAD
from knotdice.ui.shell import Shell
from knotdice.workbench.keys.group import BENCH_KEYS


def every_key_group() -> list[KeyGroup]:
    own = dict.fromkeys(spec.own_keys() for spec in GAMES.values() if spec.own_keys)
    return [EVERYWHERE, CAMERA, GAME_KEYS, *own, PUZZLE_KEYS, BENCH_KEYS, GAMEPAD]


def check_keys(shell: Shell) -> None:
    """The file of settings may have been written by hand."""
    if fault := fault_in(every_key_group(), shell.settings):
        shell.notify(fault)
