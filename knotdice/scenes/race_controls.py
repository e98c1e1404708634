"""Which keys, mouse or gamepad each racer uses. The choice is kept in the match's notes."""

from typing import Any

from knotdice.match.match import HUMAN, Match
from knotdice.match.racer import Press
from knotdice.scenes.race_keys import PAD_BUTTONS, SET_NAMES, key_sets
from knotdice.store.settings import Settings

MOUSE = "mouse"
EITHER_KEYS = "keys"  # Where only two race at once: the keys on the side of the racer's mat.
KEY_DEVICES = tuple(f"keys{number}" for number in range(len(SET_NAMES)))
PAD_DEVICES = tuple(f"pad{number}" for number in range(6))
DEVICE_NAMES = {
    EITHER_KEYS: "Keyboard",
    **dict(zip(KEY_DEVICES, SET_NAMES, strict=True)),
    MOUSE: "Mouse",
    **{device: f"Gamepad {number}" for number, device in enumerate(PAD_DEVICES, start=1)},
}


def offered(game_id: str) -> tuple[str, ...]:
    return ((EITHER_KEYS,) if game_id == "fast-too" else KEY_DEVICES) + (MOUSE, *PAD_DEVICES)


def default_device(game_id: str, people_before: int) -> str:
    return EITHER_KEYS if game_id == "fast-too" else offered(game_id)[people_before]


def devices(match: Match[Any], on_table: list[int]) -> dict[int, str]:
    """The device of each person whose mat is on the table."""
    game_id = match.game.info.id
    people = [seat for seat, player in enumerate(match.players) if player.kind == HUMAN]
    chosen = {}
    for at, seat in enumerate(people):
        device = match.notes.get(f"controls {seat}", "")
        if seat in on_table:
            chosen[seat] = device if device in offered(game_id) else default_device(game_id, at)
    sharing = [seat for seat in on_table if chosen.get(seat) == EITHER_KEYS]
    return chosen | dict(zip(sharing, KEY_DEVICES, strict=False))


def is_aided(match: Match[Any], seat: int) -> bool:
    return match.notes.get(f"aid {seat}") == "on"


def bindings(device: str, settings: Settings) -> dict[Press, str]:
    """The key position or gamepad button for each press."""
    if device in KEY_DEVICES:
        return key_sets(settings)[KEY_DEVICES.index(device)]
    return (
        {press: f"{device}:{button}" for press, button in PAD_BUTTONS.items()}
        if device in PAD_DEVICES
        else {}
    )
