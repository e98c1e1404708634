"""Other keys for a screen's actions, where their usual ones are wanted for something else."""

from collections.abc import Mapping
from dataclasses import replace

from knotdice.ui.controls import Action
from knotdice.ui.key_bar import Bar
from knotdice.ui.text.key_words import is_character


class Keymap:
    """The keys that take the place of some usual ones."""

    def __init__(self, in_place_of: Mapping[str, str]) -> None:
        self._in_place_of = in_place_of

    def key(self, usual: str) -> str:
        return self._in_place_of.get(usual, usual)

    def action(self, usual: Action) -> Action:
        """A letter stays behind the key that replaces it, since a gamepad's button may stand for it."""
        if self._in_place_of.keys().isdisjoint(usual.keys):
            return usual
        letters = (key for key in usual.keys if is_character(key))
        return replace(usual, keys=(*map(self.key, usual.keys), *letters))

    def bar(self, usual: Bar) -> Bar:
        return Bar(*([slot.with_keys(self.key) for slot in slots] for slots in usual))


USUAL_KEYS = Keymap({})
