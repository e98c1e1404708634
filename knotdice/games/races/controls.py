"""Which keys, mouse or gamepad each racer uses."""

from collections.abc import Mapping, Sequence
from typing import Any

from knotdice.engine.game import Game
from knotdice.engine.match import HUMAN, Match
from knotdice.games.races.racer import PLACE, Press
from knotdice.games.races.rules import RaceRules
from knotdice.store.settings_format import DEFAULT_KEYS, Settings

# Beside the default keys, these too say that a racer is ready. They lie under Down, so they never call.
SPARE_READY_KEYS = {"keys0": "x", "keys1": ","}
# Someone who races alone has these as well as their own, since they are the first that a newcomer tries.
LONE_KEYS = {"up": Press.UP, "right": Press.RIGHT, "down": Press.DOWN, "left": Press.LEFT, "enter": PLACE}
PAD_BUTTONS = dict(
    zip(
        Press,
        ("up", "right", "down", "left", "a", "x", "b", "y", "rightshoulder", "leftshoulder"),
        strict=True,
    )
)
KEY_GROUP = "races"  # Their page in the dialog of keys.
MOUSE = "mouse"
EITHER_KEYS = "keys"  # Where only two race at once: the keys on the side of the racer's mat.
KEY_DEVICES = tuple(f"keys{number}" for number in range(4))
PAD_DEVICES = tuple(f"pad{number}" for number in range(6))


def key_sets(settings: Settings) -> list[dict[Press, str]]:
    return [dict(zip(Press, keys.split(), strict=True)) for keys in settings.race_keys or DEFAULT_KEYS]


def pad_buttons(settings: Settings) -> dict[Press, str]:
    return {
        press: settings.keys.get(f"{KEY_GROUP} pad {press}", usual) for press, usual in PAD_BUTTONS.items()
    }


def in_pairs(rules: type[Game[Any]]) -> bool:
    return issubclass(rules, RaceRules) and rules.in_pairs


def offered(rules: type[Game[Any]]) -> tuple[str, ...]:
    return ((EITHER_KEYS,) if in_pairs(rules) else KEY_DEVICES) + (MOUSE, *PAD_DEVICES)


def default_device(rules: type[Game[Any]], people_before: int) -> str:
    return EITHER_KEYS if in_pairs(rules) else offered(rules)[people_before]


def devices(match: Match[Any], on_table: Sequence[int]) -> dict[int, str]:
    """The device of each person whose mat is on the table."""
    rules = type(match.game)
    people = [seat for seat, player in enumerate(match.players) if player.kind == HUMAN]
    chosen = {}
    for at, seat in enumerate(people):
        device = match.setups[seat].device
        if seat in on_table:
            chosen[seat] = device if device in offered(rules) else default_device(rules, at)
    sharing = [seat for seat in on_table if chosen.get(seat) == EITHER_KEYS]
    return chosen | dict(zip(sharing, KEY_DEVICES, strict=False))


def seat_for_pad(pad: str, match: Match[Any], awaited: Sequence[int], held: Mapping[int, str]) -> int | None:
    """Who would take up a gamepad that nobody has: the first on keys who is not yet ready."""
    if pad not in PAD_DEVICES or pad in (each.device for each in match.setups):
        return None
    return next((seat for seat in awaited if held.get(seat) in KEY_DEVICES), None)


def bindings(device: str, settings: Settings) -> dict[Press, str]:
    """The key position or gamepad button for each press."""
    if device in KEY_DEVICES:
        return key_sets(settings)[KEY_DEVICES.index(device)]
    return (
        {press: f"{device}:{button}" for press, button in pad_buttons(settings).items()}
        if device in PAD_DEVICES
        else {}
    )
