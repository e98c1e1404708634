"""The keys and buttons that each person has to themself."""

from collections.abc import Sequence

from knotdice.core.messages import msg, msg_in
from knotdice.games.snakes.rules import Snakes
from knotdice.ui.bindings.group import Binding, KeyGroup, KeyKind
from knotdice.ui.shell import Shell

# For each person, by their place: in the order of `Steer`, and then the key that stops. None is a key that
# passes or rolls again, so one press too many chooses nothing.
KEYS = ("vbnmz", "p[]'\\", "34567", "jkl;h")
# There is room between the pairs for a hand over each. None does anything lasting if it is pressed too soon
# or too often.
PAIRS = (("s", "d"), (",", "."), ("1", "2"), ("9", "0"))
_BUTTONS = ("leftshoulder", "up", "rightshoulder", "x", "down", "left", "right")
_USES = {
    "left": msg_in("a snake", "Go left"),
    "straight": msg_in("a snake", "Go straight on"),
    "right": msg_in("a snake", "Go right"),
    "cap": msg("End-cap"),
    "stop": msg("Done"),
    "pass": msg("Pass"),
    "again": msg("Roll again"),
}
PLACING_KEYS, CHOOSING_KEYS = slice(0, 5), slice(5, 7)


def _column(name: str, keys: Sequence[str], kind: KeyKind) -> list[Binding]:
    uses = zip(_USES.items(), keys, strict=True)
    return [Binding(Snakes.info.id, f"{name} {job}", key, use, kind) for (job, use), key in uses]


_PEOPLE = [_column(str(at), (*KEYS[at], *pair), KeyKind.PLACE) for at, pair in enumerate(PAIRS)]
_PAD = _column("pad", _BUTTONS, KeyKind.BUTTON)
SNAKES_KEYS = KeyGroup(
    Snakes.info.id,
    Snakes.info.name,
    zip(*_PEOPLE, _PAD, strict=True),
    (*(msg("Person {number}", number=at + 1) for at in range(len(_PEOPLE))), msg("Gamepad")),
    msg("Choose a key to change it. Keys go by their place, so any layout works."),
)


def own_keys(shell: Shell, person: int, which: slice) -> list[str]:
    return [binding.key(shell.settings) for binding in _PEOPLE[person][which]]


def own_buttons(shell: Shell, people: Sequence[int], seat: int, which: slice) -> list[str]:
    """As positions. With too few pads to go round they are shared, and nobody has any."""
    pads = sorted(shell.pads)
    if not len(pads) >= len(people) > 1:
        return []
    return [f"pad{pads[people.index(seat)]}:{binding.key(shell.settings)}" for binding in _PAD[which]]
