"""A racer's controls, in words."""

from collections.abc import Mapping

from knotdice.core.messages import Message, Text, in_a_row, msg
from knotdice.games.races.racer import PLACE, ROLL, Press
from knotdice.games.races.schemes import ControlMode
from knotdice.ui import widgets

GESTURES = {
    ControlMode.LEARNER: msg("Click a die, then a space. Right-click turns it."),
    ControlMode.STANDARD: msg("Click a die, then an open end. Right-click turns it."),
    ControlMode.EXPERT: msg("Drag a die. Right-click turns it. Wheel rerolls."),
}
TAPS = msg("Tap a die, then tap its place twice.")


def explained(name: Text, mode: ControlMode, labels: Mapping[Press, str]) -> Message:
    key = {press: _in_a_sentence(label) for press, label in labels.items()}
    directions = in_a_row(key[press] for press in (Press.UP, Press.LEFT, Press.DOWN, Press.RIGHT))
    if mode is ControlMode.LEARNER:
        return msg(
            "{name}: {left} and {right} choose a die, {up} tries the next way that it fits, and {place} "
            "places it. {down} takes the last die back, and {roll} rolls the tray.",
            name=name,
            left=key[Press.LEFT],
            right=key[Press.RIGHT],
            up=key[Press.UP],
            place=key[PLACE],
            down=key[Press.DOWN],
            roll=key[ROLL],
        )
    if mode is ControlMode.STANDARD:
        return msg(
            "{name}: {left} and {right} choose a die, and {place} picks it up. Then {directions} carry it "
            "to an open end, {turn} turns it, and {place} sets it down. With an empty hand, {down} lifts the "
            "last die off again, and then puts it back. {roll} rolls the tray. The last die is the call, "
            "true or false.",
            name=name,
            left=key[Press.LEFT],
            right=key[Press.RIGHT],
            place=key[PLACE],
            directions=directions,
            turn=key[Press.TURN],
            down=key[Press.DOWN],
            roll=key[ROLL],
        )
    return msg(
        "{name}: {directions} move the cursor, and {place} picks up or drops. {turn} and {back} turn a die. "
        "{reroll} rerolls it, and {loose} all the loose dice. {call} calls “Knot Done!”",
        name=name,
        directions=directions,
        place=key[PLACE],
        turn=key[Press.TURN],
        back=key[Press.TURN_BACK],
        reroll=key[Press.REROLL],
        loose=key[ROLL],
        call=key[Press.CALL],
    )


def _in_a_sentence(label: str) -> Text:
    """A key such as the semicolon would be read as punctuation."""
    name = widgets.key_name(label)
    return msg("“{key}”", key=name) if len(label) == 1 and not label.isalnum() else name
