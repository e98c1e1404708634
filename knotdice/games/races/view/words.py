"""What is said to the racers."""

from collections.abc import Mapping

from knotdice.core.words import dice
from knotdice.games.races.expert_plans import Task
from knotdice.games.races.racer import ROLL, Press, Racer
from knotdice.games.races.rivals import Advice
from knotdice.games.races.rules import KnotCall
from knotdice.games.races.simple import SimpleRacer, is_doomed
from knotdice.table.panels import Prompt
from knotdice.ui import theme, widgets


def announcement(call: KnotCall, name: str) -> Prompt:
    if not call.correct:
        return Prompt(name, f"A false call: {fault_of(call)}.", call.seat, theme.RED)
    return Prompt(
        name, f"Knot Done! {dice(len(call.board))} in {call.took / 1000:.1f} seconds.", call.seat, theme.GREEN
    )


def fault_of(call: KnotCall) -> str:
    board = call.board
    if board.clashes:
        return "a path ran into a closed side"
    return "a path was left open" if board.open_ends else f"that was {len(board.designs)} knots, not one"


def hint(advice: Advice, has_tray: bool) -> str:
    if isinstance(task := advice.task, Task):
        if task.to is not None:
            return "Hint: carry the lit die to the other lit space, where your knot needs its face."
        if task.turns:
            return "Hint: the lit die is in the right place. Turn it."
        return "Hint: reroll the lit die. Your knot has no use for its face."
    if task:
        return "Hint: choose the lit die, and place it in the lit space, turned as in the picture."
    if advice.presses == [Press.DOWN]:
        return "Hint: take a die back. The dice that are left cannot close this knot."
    if advice.presses == [ROLL]:
        return "Hint: roll. The knot needs other faces than these."
    return (
        "Hint: wait for your dice."
        if has_tray
        else "Hint: wait for your dice, or call if the knot is closed."
    )


def way_out(racer: Racer, now: int, labels: Mapping[Press, str]) -> str:
    """For someone with the simple controls whose ghost is red or missing."""
    if not isinstance(racer, SimpleRacer) or racer.mat.is_rolling(now):
        return ""

    def key(press: Press) -> str:
        return f" ({widgets.key_name(labels[press])})" if labels else ""

    if is_doomed(racer.mat):
        return f"This cannot close. Undo{key(Press.DOWN)}"
    hopeful = [option.ways[0].can_close for option in racer.options(now)]
    if racer.mat.tray and not any(hopeful):
        return f"No die helps. Roll{key(ROLL)}"
    return f"Not this die. Choose another{key(Press.RIGHT)}" if hopeful and not hopeful[0] else ""
