"""Changing keys so that no key ever has two jobs at once, and no job is left without one."""

from collections.abc import Iterable, Sequence

from knotdice.core.messages import Message, Text, msg
from knotdice.store.settings_format import RESERVED_KEYS, Settings
from knotdice.ui.bindings.group import Binding, KeyGroup, KeyKind
from knotdice.ui.bindings.shared import MENU_KEYS, PAUSE_BUTTON
from knotdice.ui.text.key_words import has_name, is_written, key_name

MODIFIERS = ("shift", "ctrl", "alt", "command", "option", "capslock")
_BY_NAME = (KeyKind.NAME, KeyKind.TEXT)
_NEEDED = {
    KeyKind.NAME: ("escape",),
    KeyKind.TEXT: (*MENU_KEYS, "space", "ctrl+v"),
    KeyKind.PLACE: RESERVED_KEYS,
    KeyKind.BUTTON: (PAUSE_BUTTON, "guide"),
}


def objection(binding: Binding, key: str, label: str) -> Message | None:
    """Why it could not have this key even if nothing else did. The label is what the key prints."""
    name = key_name(label)
    if key == binding.usual:
        return None
    if key in _NEEDED[binding.kind]:
        return msg("The game needs {key} for itself. Press another key.", key=name)
    if binding.kind is KeyKind.BUTTON:
        return None
    if key.endswith(MODIFIERS):
        return msg("{key} cannot be used here. Press another key.", key=name)
    bare = key.removeprefix("ctrl+").removeprefix("shift+") if binding.kind in _BY_NAME else key
    if label == key and not has_name(bare):
        return msg("That key cannot be used here. Press another key.")
    if binding.kind is KeyKind.TEXT and is_written(key):
        return msg("Every letter writes in this game. Press another key.")
    return None


class Rebinding:
    """Every binding's key, as the settings have them. Changes are made here, and then given back."""

    def __init__(self, groups: Sequence[KeyGroup], settings: Settings) -> None:
        self.groups = {group.id: group for group in groups}
        self.keys = {binding: key for group in groups for binding, key in group.chosen(settings).items()}

    def owners(self, binding: Binding, key: str) -> list[Binding]:
        """The others that have this key where the binding is heard."""
        return [other for other, own in self.keys.items() if own == key and self._meet(binding, other)]

    def clash(self, binding: Binding, key: str, label: str) -> Text:
        for owner in self.owners(binding, key)[:1]:
            where = self.groups[owner.group].where(owner)
            return msg("{key} is already “{use}” in {keys}.", key=key_name(label), use=owner.use, keys=where)
        return ""

    def swapped(self, binding: Binding, key: str) -> dict[Binding, str] | None:
        """The changes that give it the key, and its old one to each owner. None if one could not take it.

        An owner may be heard in more places, where the two keys are then exchanged as well.
        """
        other_key = {key: self.keys[binding], self.keys[binding]: key}
        changes = {binding: key}
        for changed in (chain := [binding]):
            for owner in self.owners(changed, changes[changed]):
                if owner not in changes:
                    changes[owner] = other_key[self.keys[owner]]
                    chain.append(owner)
        return None if any(objection(each, changes[each], "") for each in chain[1:]) else changes

    def restore(self, bindings: Iterable[Binding]) -> None:
        """Whatever has taken one of their usual keys goes back to its own too."""
        for binding in (chain := list(bindings)):
            self.keys[binding] = binding.usual
            chain += [each for each in self.owners(binding, binding.usual) if each not in chain]

    def is_wrong(self, binding: Binding) -> bool:
        """Only a file that was written by hand can make it so."""
        key = self.keys[binding]
        label = key if binding.kind in _BY_NAME else ""
        return key != binding.usual and bool(self.owners(binding, key) or objection(binding, key, label))

    def settings(self) -> dict[str, object]:
        groups = self.groups.values()
        own = {name: value for group in groups for name, value in group.other_settings(self.keys).items()}
        return own | {
            "keys": {name: key for group in groups for name, key in group.stored(self.keys).items()}
        }

    def _meet(self, one: Binding, other: Binding) -> bool:
        """Two that usually share a key are meant to, as a puzzle's key may cover one of the camera's."""
        if one.usual == other.usual:
            return False
        if one.kind in _BY_NAME and other.kind in _BY_NAME:
            return one.group == other.group or any(self.groups[each.group].is_shared for each in (one, other))
        return (one.group, one.kind) == (other.group, other.kind)


def fault_in(groups: Sequence[KeyGroup], settings: Settings) -> Text:
    """What to say of keys that the dialog would not have allowed."""
    rebinding = Rebinding(groups, settings)
    known = {binding.id for binding in rebinding.keys}
    wrong = [binding.id for binding in rebinding.keys if rebinding.is_wrong(binding)]
    for name in [*wrong, *sorted(settings.keys.keys() - known)][:1]:
        return msg(
            "The key that the settings give for “{name}” cannot be used. Change it in Settings.", name=name
        )
    return ""
