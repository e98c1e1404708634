"""The racers' keys and buttons, as the dialog of keys offers them."""

from collections.abc import Mapping

from knotdice.core.messages import Text, msg
from knotdice.games.races.controls import KEY_DEVICES, KEY_GROUP, PAD_BUTTONS, key_sets
from knotdice.games.races.racer import Press
from knotdice.games.races.view.keys.names import PRESS_NAMES, device_title, the_device
from knotdice.store.settings_format import Settings
from knotdice.ui.bindings.group import Binding, KeyGroup, KeyKind

_SETS = [
    {
        press: Binding(KEY_GROUP, f"{at} {press}", keys[press], PRESS_NAMES[press], KeyKind.PLACE)
        for press in Press
    }
    for at, keys in enumerate(key_sets(Settings()))
]
_PAD = {
    press: Binding(KEY_GROUP, f"pad {press}", button, PRESS_NAMES[press], KeyKind.BUTTON)
    for press, button in PAD_BUTTONS.items()
}


class RaceKeys(KeyGroup):
    """The group whose four sets of keys have a setting of their own."""

    def chosen(self, settings: Settings) -> dict[Binding, str]:
        sets = zip(_SETS, key_sets(settings), strict=True)
        return super().chosen(settings) | {own[press]: keys[press] for own, keys in sets for press in Press}

    def stored(self, keys: Mapping[Binding, str]) -> dict[str, str]:
        return {each.id: keys[each] for each in _PAD.values() if keys[each] != each.usual}

    def other_settings(self, keys: Mapping[Binding, str]) -> dict[str, object]:
        is_changed = any(keys[each] != each.usual for own in _SETS for each in own.values())
        return {"race_keys": [" ".join(keys[each] for each in own.values()) for own in _SETS] * is_changed}

    def where(self, binding: Binding) -> Text:
        sets = zip(KEY_DEVICES, _SETS, strict=True)
        return next(
            (the_device(name) for name, own in sets if binding in own.values()), super().where(binding)
        )


RACE_KEYS = RaceKeys(
    KEY_GROUP,
    msg("Races"),
    ([own[press] for own in (*_SETS, _PAD)] for press in Press),
    (*map(device_title, KEY_DEVICES), msg("Gamepad")),
    msg("Choose a key to change it. Keys go by their place, so any layout works."),
)
