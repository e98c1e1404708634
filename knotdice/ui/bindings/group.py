"""A page of the dialog of keys: some jobs, and the keys or buttons that each has."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from knotdice.core.messages import Text, in_a_row, msg
from knotdice.store.settings_format import Settings


class KeyKind(Enum):
    """What a binding goes by."""

    NAME = auto()  # As in `ctrl+z`. It follows the layout.
    TEXT = auto()  # The same, but a sign goes by what it types, and no letter will do.
    PLACE = auto()  # One key's position, whatever is printed on it.
    BUTTON = auto()  # Of a gamepad.


class Binding(NamedTuple):
    """One key or button that can be changed."""

    group: str
    name: str
    usual: str
    use: Text
    kind: KeyKind

    @property
    def id(self) -> str:
        """Its name in the settings."""
        return f"{self.group} {self.name}"

    def key(self, settings: Settings) -> str:
        return settings.keys.get(self.id, self.usual)


class KeyGroup:
    """The bindings of one page, in rows. A row is one job."""

    is_shared = False  # Its keys work beside those of every other group that goes by name.

    def __init__(
        self,
        group_id: str,
        title: Text,
        rows: Iterable[Sequence[Binding]],
        headings: Sequence[Text] = (),
        note: Text = "",
    ) -> None:
        self.id, self.title, self.rows, self.note = group_id, title, list(rows), note
        self.headings = headings or (msg("Key"), msg("Second key"), msg("Third key"))
        self.bindings = [binding for row in self.rows for binding in row]
        self.usual_keys = frozenset(binding.usual for binding in self.bindings)

    def chosen(self, settings: Settings) -> dict[Binding, str]:
        return {binding: binding.key(settings) for binding in self.bindings}

    def stored(self, keys: Mapping[Binding, str]) -> dict[str, str]:
        """Those of its keys that belong in the setting `keys`."""
        return {binding.id: keys[binding] for binding in self.bindings if keys[binding] != binding.usual}

    def other_settings(self, keys: Mapping[Binding, str]) -> dict[str, object]:
        """Any setting of its own that holds the rest."""
        return {}

    def where(self, binding: Binding) -> Text:
        """For a sentence, as in "Turn in the left keys"."""
        return msg("“{key}”", key=self.title)


def named_rows(
    group_id: str, uses: Mapping[str, Text | tuple[Text, ...]], kind: KeyKind = KeyKind.NAME
) -> list[list[Binding]]:
    """For each row, its usual keys with spaces between, and the one or more things that they do."""
    return [
        [
            Binding(group_id, key, key, in_a_row(use) if isinstance(use, tuple) else use, kind)
            for key in keys.split()
        ]
        for keys, use in uses.items()
    ]
