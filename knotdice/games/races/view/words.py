"""What is said to the racers."""

from collections.abc import Mapping
from typing import Any

from knotdice.core.board import Board
from knotdice.core.messages import Message, Text, msg, msg_n
from knotdice.core.nouns import dice
from knotdice.core.strands import loops
from knotdice.engine.game import Game
from knotdice.games.races.goal import CallFault
from knotdice.games.races.mat import Mat
from knotdice.games.races.nouns import in_seconds
from knotdice.games.races.options import ONE_LOOP, SHAPES
from knotdice.games.races.planning.expert_plans import Task
from knotdice.games.races.racer import ROLL, Press, Racer
from knotdice.games.races.rivals import Advice
from knotdice.games.races.rules import KnotCall
from knotdice.games.races.simple import SimpleRacer, doom_of
from knotdice.games.races.standard import StandardRacer
from knotdice.games.races.ways import Doom
from knotdice.table.panels import Prompt
from knotdice.ui import theme, widgets

KNOT_DONE = msg("Knot Done!")


def announcement(call: KnotCall, name: Text) -> Prompt:
    if call.fault:
        return Prompt(name, false_call(call.fault, call.board), call.seat, theme.RED)
    text = msg("Knot Done! {dice} in {time} seconds.", dice=dice(len(call.board)), time=in_seconds(call.took))
    return Prompt(name, text, call.seat, theme.GREEN)


def false_call(fault: CallFault, board: Board) -> Message:
    if fault is CallFault.CLASH:
        return msg("A false call: a path ran into a closed side.")
    if fault is CallFault.OPEN_END:
        return msg("A false call: a path was left open.")
    if fault is CallFault.OFF_THE_OUTLINE:
        return msg("A false call: the knot did not fill the outline.")
    if fault is CallFault.SEVERAL_LOOPS:
        return msg_n(
            "A false call: that was {count} loop, not one.",
            "A false call: that was {count} loops, not one.",
            len(loops(board)),
        )
    return msg_n(
        "A false call: that was {count} knot, not one.",
        "A false call: that was {count} knots, not one.",
        len(board.designs),
    )


def task(game: Game[Any]) -> Message:
    if game.has(SHAPES) and game.has(ONE_LOOP):
        return msg("Fill the outline with one closed knot, of a single strand.")
    if game.has(SHAPES):
        return msg("Fill the outline with one closed knot.")
    if game.has(ONE_LOOP):
        return msg("Join all your dice in one closed knot, of a single strand.")
    return msg("Join all your dice in one closed knot.")


def hint(advice: Advice, mat: Mat) -> Message:
    if isinstance(step := advice.task, Task):
        if step.to is not None:
            return msg("Hint: carry the lit die to the other lit space, where your knot needs its face.")
        if step.turns:
            return msg("Hint: the lit die is in the right place. Turn it.")
        return msg("Hint: reroll the lit die. Your knot has no use for its face.")
    if step:
        return msg("Hint: choose the lit die, and place it in the lit space, turned as in the picture.")
    if mat.has_tray and (doom := doom_of(mat)):
        if doom is Doom.LOOPS:
            return msg("Hint: take a die back. This knot is heading for more than one loop.")
        return msg("Hint: take a die back. The dice that are left cannot close this knot.")
    if advice.presses == [ROLL]:
        return msg("Hint: roll. The knot needs other faces than these.")
    return (
        msg("Hint: wait for your dice.")
        if mat.has_tray
        else msg("Hint: wait for your dice, or call if the knot is closed.")
    )


def way_out(racer: Racer, now: int, labels: Mapping[Press, str]) -> Text:
    """For a Learner whose ghost is red or missing, or a warm-up's bad knot. A mouse has no `labels`."""
    if isinstance(racer, StandardRacer) and not (racer.mat.tray or racer.mat.is_tied):
        return msg("In a race, that would be a false call")
    if not isinstance(racer, SimpleRacer) or racer.mat.is_rolling(now):
        return ""
    if (doom := doom_of(racer.mat)) is Doom.LOOPS:
        if not labels:
            return msg("This makes a second loop. Undo")
        return msg("This makes a second loop. Undo ({key})", key=widgets.key_name(labels[Press.DOWN]))
    if doom:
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
