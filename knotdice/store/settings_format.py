"""The settings, and their file's format. `docs/formats.md` describes it."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from dataclasses import field as default
from itertools import chain

from knotdice.core.document import (
    as_word,
    choice_field,
    field,
    list_field,
    number_field,
    read_document,
    write_document,
)
from knotdice.core.errors import UnreadableError
from knotdice.core.messages import Text, msg
from knotdice.core.words import one_line, quoted, with_suggestion
from knotdice.store import languages

VERSION = 2
KEY_SETS, KEYS_IN_A_SET = 4, 10
# Positions on the keyboard, in the order of a race's presses. The first two are one shape under each hand.
DEFAULT_KEYS = (
    "w d s a f e q r 4 2",
    "i l k j ; o u p 0 8",
    "up right down left enter ' [ ] backspace -",
    "g n b v space h t y 6 m",
)
# What a race keeps for itself, with its lesson and the time trial. A racer's key would be heard first.
RESERVED_KEYS = ("escape", "tab", "f1", "f2", "f3", "f5", "f7", "f8", "f9", "f11")
_LONGEST_KEY = 40
QUALITIES = ("auto", "fast", "best")
_RANGES = {
    "volume": (0, 100),
    "animation_speed": (50, 400),
    "camera_speed": (25, 300),
    "text_size": (100, 150),
    "window_width": (1, 16384),
    "window_height": (1, 16384),
}


@dataclass
class Settings:
    """The value of every setting, under its name in the file."""

    names: list[str] = default(default_factory=list)
    # For each set of keys, its ten, with spaces between.
    race_keys: list[str] = default(default_factory=list)
    # Each other key or button that has been changed, by its group and its usual key, as in "games d".
    keys: dict[str, str] = default(default_factory=dict)
    lessons_done: list[str] = default(default_factory=list)
    challenges_done: list[str] = default(default_factory=list)
    language: str = languages.AUTO
    volume: int = 70
    muted: bool = False
    animation_speed: int = 100
    camera_speed: int = 100
    two_taps: bool = False
    reduced_motion: bool = False
    auto_roll: bool = False
    read_aloud: bool = False
    quality: str = "auto"
    high_contrast: bool = False
    text_size: int = 100
    full_screen: bool = False
    window_width: int = 1280
    window_height: int = 720
    # Fields of the file that mean nothing here. They are written back, for their owner to correct.
    unknown: dict[str, object] = default(default_factory=dict)


NAMES = [each.name for each in fields(Settings) if each.name != "unknown"]


def write_settings(settings: Settings) -> str:
    known = {name: getattr(settings, name) for name in NAMES}
    return write_document("settings", VERSION, known | settings.unknown)


def read_settings(text: str) -> tuple[Settings, list[Text]]:
    """Every setting that makes sense, and a problem for each that does not.

    Only a text that is not a settings file at all raises `UnreadableError`.
    """
    document = read_document(text, "settings", VERSION)
    settings = Settings()
    problems: list[Text] = []
    for name, value in document.items():
        if name in NAMES:
            try:
                setattr(settings, name, _setting(document, name, type(getattr(settings, name))))
            except UnreadableError as error:
                problems.append(error.message)
        elif name not in ("format", "version"):
            settings.unknown[name] = value
            problems.append(
                with_suggestion(msg("there is no setting {name}", name=quoted(name)), name, NAMES)
            )
    return settings, problems + _free_reserved_keys(settings)


def _setting(document: Mapping[str, object], name: str, kind: type[object]) -> object:
    if name in _RANGES:
        return number_field(document, name, *_RANGES[name])
    if name == "quality":
        return choice_field(document, name, QUALITIES)
    if name == "language":
        return choice_field(document, name, (languages.AUTO, *languages.codes()))
    if name == "race_keys":
        return _checked_keys(list_field(document, name, str))
    if name == "keys":
        keys = field(document, name, dict)
        return {each: one_line(field(keys, each, str)).lower()[:_LONGEST_KEY] for each in keys}
    if name in ("lessons_done", "challenges_done"):
        return [as_word(each) for each in list_field(document, name, str)]
    if name == "names":
        return [one_line(each) for each in list_field(document, name, str)]
    return field(document, name, kind)


def _free_reserved_keys(settings: Settings) -> list[Text]:
    """Earlier releases let some be bound."""
    key_sets = [each.split() for each in settings.race_keys]
    problems: list[Text] = []
    for number, keys in enumerate(key_sets):
        for at, key in enumerate(keys):
            if key in RESERVED_KEYS:
                keys[at] = _spare_key(key_sets, number, at)
                problems.append(
                    msg(
                        "a racer had {key}, which the game needs, and now has another key: "
                        "see “Keys and gamepads” in Settings",
                        key=key.capitalize(),
                    )
                )
    if problems:
        settings.race_keys = [" ".join(keys) for keys in key_sets]
    return problems


def _spare_key(key_sets: list[list[str]], number: int, at: int) -> str:
    """A default key that nobody has: that of this place in this set, if it is free."""
    defaults, taken = [each.split() for each in DEFAULT_KEYS], set(chain(*key_sets))
    own = defaults[number]
    return next(each for each in chain([own[at]], own, *defaults) if each not in taken)


def _checked_keys(race_keys: list[str]) -> list[str]:
    """A set of version 1 lacks the last key, and is given one."""
    key_sets = [each.split() for each in race_keys]
    for number, keys in enumerate(key_sets if len(key_sets) == KEY_SETS else ()):
        if len(keys) == KEYS_IN_A_SET - 1 and all(len(each) <= KEYS_IN_A_SET for each in key_sets):
            keys.append(_spare_key(key_sets, number, len(keys)))
    different = len({key for keys in key_sets for key in keys})
    if key_sets and (
        list(map(len, key_sets)) != [KEYS_IN_A_SET] * KEY_SETS or different != KEYS_IN_A_SET * KEY_SETS
    ):
        raise UnreadableError(
            msg(
                '"race_keys" must be {sets} sets of {keys} keys, all different',
                sets=KEY_SETS,
                keys=KEYS_IN_A_SET,
            )
        )
    return [" ".join(keys) for keys in key_sets]
