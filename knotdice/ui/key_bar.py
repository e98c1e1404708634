"""The bar of keys: one row of buttons that work now, each in a place of its own."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from knotdice.core.messages import Text
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.ui import theme, widgets
from knotdice.ui.bindings.in_force import Keys, caps_of
from knotdice.ui.controls import Action, Control
from knotdice.ui.painter import Painter, remembered
from knotdice.ui.text import lettering

HEIGHT, GAP = 32, 4
MOST_BUTTONS = 7
_PADDING = 20


class KeySlot(NamedTuple):
    """An action's place in the bar, which is blank while the action is out of use."""

    action_id: str | None
    key: str
    label: Text
    longest: Text = ""  # A longer label that it sometimes has.
    others: tuple["KeySlot", ...] = ()  # They may have the place meanwhile.

    @classmethod
    def of(cls, action: Action) -> "KeySlot":
        return cls(action.id, action.keys[0], action.label)

    @classmethod
    def shared(cls, key: str, label: Text, longest: Text = "") -> "KeySlot":
        """The place of a key that several actions have in turn, as Space rolls, passes and goes on."""
        return cls(None, key, label, longest)

    def or_else(self, *others: "KeySlot") -> "KeySlot":
        return self._replace(others=(*self.others, *others))

    def with_keys(self, key_for: Callable[[str], str]) -> "KeySlot":
        return self._replace(
            key=key_for(self.key), others=tuple(each.with_keys(key_for) for each in self.others)
        )

    def holds(self, action: Action) -> bool:
        return action.keys[0] == self.key if self.action_id is None else action.id == self.action_id

    def holder(self, actions: Sequence[Action]) -> Action | None:
        return next((each for slot in (self, *self.others) for each in actions if slot.holds(each)), None)

    @property
    def width(self) -> int:
        own = max(_width(cap, str(self.label), str(self.longest)) for cap in caps_of(self.key))
        return max([own, *(each.width for each in self.others)])


@lru_cache(maxsize=512)
def _width(key: str, *labels: str) -> int:
    words = max(lettering.width(each, theme.SMALL_BOLD, 1.0) for each in labels)
    return round(widgets.cap_width_at(key, 1.0) + words * 1.03 + _PADDING)


class Bar(NamedTuple):
    """The slots of the bar of keys. There are `MOST_BUTTONS` at most."""

    play: Sequence[KeySlot] = ()  # From the left.
    extras: Sequence[KeySlot] = ()  # They end at the right.

    def places(self, row: Rect) -> list[tuple[KeySlot, Rect]]:
        """Where they would not fit, all are narrowed alike."""
        slots = (*self.play, *self.extras)
        room, wanted = row.width - GAP * (len(slots) - 1), [slot.width for slot in slots]
        scale = min(1.0, room / max(1, sum(wanted)))
        widths = [int(width * scale) for width in wanted]
        places, x = [], row.x
        for at, (slot, width) in enumerate(zip(slots, widths, strict=True)):
            x += room - sum(widths) if at == len(self.play) else 0
            places.append((slot, Rect(x, row.y, width, row.height)))
            x += width + GAP
        return places


def paint(ui: Painter, bar: Bar, actions: Sequence[Action], row: Rect) -> None:
    by_key: dict[str, Action] = {}
    for each in actions:
        if each.in_bar and each.run:
            by_key.setdefault(each.keys[0], each)  # The first to ask for a key has it.
    for slot, rect in bar.places(row):
        if action := slot.holder(list(by_key.values())):
            paint_key(ui, action, rect)
        elif slot.key == "enter" and (aim := _aiming_by_pad(actions)):
            _paint_face(ui, "direction pad", aim.label, rect, False, False)


def _aiming_by_pad(actions: Sequence[Action]) -> Action | None:
    """For Enter's place while nothing is aimed, since a gamepad has no pointer to do it."""
    if Keys.pad_in_hand is None:
        return None
    return next((each for each in actions if each.keys[0] == "arrows" and each.in_bar), None)


def paint_key(ui: Painter, action: Action, rect: Rect) -> None:
    ui.controls.solid.append(rect)  # Notices keep clear of it, as the pointer does of the table.
    hovered, _ = ui.control(Control(action.control_id, rect, action.run, focusable=False, label=action.label))
    _paint_face(ui, action.shown_key, action.label, rect, action.primary, hovered)


@remembered
def _paint_face(ui: Painter, key: str, label: Text, rect: Rect, primary: bool, hovered: bool) -> None:
    ui.box(rect, theme.GOLD if primary else faded(theme.NIGHT, 0.85), 8)
    if hovered:
        ui.box(rect, theme.PAPER if primary else theme.GOLD, 8, 1.5)
    elif not primary:
        ui.box(rect, faded(theme.DEEP_GOLD, 0.7), 8, 1)
    words, used = rect.inset(5, 0), widgets.cap_width(ui, key) + 6
    longest_word = max(ui.measure(word, theme.SMALL_BOLD) for word in str(label).split())
    has_key = key and used + longest_word <= words.width + 5  # In a narrowed bar the label matters more.
    if has_key:
        widgets.key_cap(ui, key, words.x, rect.centre[1])
        words = words._replace(x=words.x + used, width=words.width - used + 1)
    colour = theme.INK if primary else theme.VELLUM
    ui.text(label, words, theme.SMALL_BOLD, colour, 0 if has_key else 0.5)
