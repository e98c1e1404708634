"""What is said to the racers."""

from collections.abc import Mapping

from knotdice.core.messages import Message, Text, msg, msg_n
from knotdice.core.nouns import dice
from knotdice.games.races.expert_plans import Task
from knotdice.games.races.nouns import in_seconds
from knotdice.games.races.racer import ROLL, Press, Racer
from knotdice.games.races.rivals import Advice
from knotdice.games.races.rules import CallFault, KnotCall
from knotdice.games.races.simple import SimpleRacer, is_doomed
from knotdice.table.panels import Prompt
from knotdice.ui import theme, widgets

KNOT_DONE = msg("Knot Done!")


def announcement(call: KnotCall, name: Text) -> Prompt:
    if not call.correct:
        return Prompt(name, _false_call(call), call.seat, theme.RED)
    text = msg("Knot Done! {dice} in {time} seconds.", dice=dice(len(call.board)), time=in_seconds(call.took))
    return Prompt(name, text, call.seat, theme.GREEN)


def _false_call(call: KnotCall) -> Message:
    if call.fault is CallFault.CLASH:
        return msg("A false call: a path ran into a closed side.")
    if call.fault is CallFault.OPEN_END:
        return msg("A false call: a path was left open.")
    return msg_n(
        "A false call: that was {count} knot, not one.",
        "A false call: that was {count} knots, not one.",
        len(call.board.designs),
    )


def hint(advice: Advice, has_tray: bool) -> Message:
    if isinstance(task := advice.task, Task):
        if task.to is not None:
            return msg("Hint: carry the lit die to the other lit space, where your knot needs its face.")
        if task.turns:
            return msg("Hint: the lit die is in the right place. Turn it.")
        return msg("Hint: reroll the lit die. Your knot has no use for its face.")
    if task:
        return msg("Hint: choose the lit die, and place it in the lit space, turned as in the picture.")
    if advice.presses == [Press.DOWN]:
        return msg("Hint: take a die back. The dice that are left cannot close this knot.")
    if advice.presses == [ROLL]:
        return msg("Hint: roll. The knot needs other faces than these.")
    return (
        msg("Hint: wait for your dice.")
        if has_tray
        else msg("Hint: wait for your dice, or call if the knot is closed.")
    )


def way_out(racer: Racer, now: int, labels: Mapping[Press, str]) -> Text:
    """For someone with the simple controls whose ghost is red or missing. A mouse has no `labels`."""
    if not isinstance(racer, SimpleRacer) or racer.mat.is_rolling(now):
        return ""
    if is_doomed(racer.mat):
        if not labels:
            return msg("This cannot close. Undo")
        return msg("This cannot close. Undo ({key})", key=widgets.key_name(labels[Press.DOWN]))
    hopeful = [each.ways[0].can_close for each in racer.fitting_dice(now)]
    if racer.mat.tray and not any(hopeful):
        if not labels:
            return msg("No die helps. Roll")
        return msg("No die helps. Roll ({key})", key=widgets.key_name(labels[ROLL]))
    if not hopeful or hopeful[0]:
        return ""
    if not labels:
        return msg("Not this die. Choose another")
    return msg("Not this die. Choose another ({key})", key=widgets.key_name(labels[Press.RIGHT]))
