"""The bar of keys. Each is a button too, with a place of its own that it keeps from turn to turn."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from knotdice.core.messages import Text
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action, Control
from knotdice.ui.painter import Painter
from knotdice.ui.text import lettering

HEIGHT, GAP = 32, 4
_PADDING = 20


class KeySlot(NamedTuple):
    """An action's place in the bar. Its key and label are shown faintly while the action is out of use."""

    action_id: str | None
    key: str
    label: Text
    longest: Text = ""  # A longer label that it sometimes has.

    @classmethod
    def of(cls, action: Action) -> "KeySlot":
        return cls(action.id, action.keys[0], action.label)

    @classmethod
    def shared(cls, key: str, label: Text, longest: Text = "") -> "KeySlot":
        """The place of a key that several actions have in turn, as Space rolls, passes and goes on."""
        return cls(None, key, label, longest)

    def holds(self, action: Action) -> bool:
        return action.keys[0] == self.key if self.action_id is None else action.id == self.action_id

    @property
    def shown_key(self) -> str:
        return Action.writing(self.key)

    @property
    def width(self) -> int:
        """It is the same at any scale, so that the room left for the table can be worked out unpainted."""
        return _width(self.shown_key, str(self.label), str(self.longest))


@lru_cache(maxsize=512)
def _width(key: str, *labels: str) -> int:
    words = max(lettering.width(each, theme.SMALL_BOLD, 1.0) for each in labels)
    return round(widgets.cap_width_at(key, 1.0) + words * 1.03 + _PADDING)


class Bar(NamedTuple):
    """The slots of the bar of keys."""

    play: Sequence[KeySlot] = ()  # From the left.
    extras: Sequence[KeySlot] = ()  # From the right. Blank while out of use, unless they have a row alone.
    corner: Sequence[KeySlot] = ()  # Under the side panel.

    def places(self, room: Rect) -> dict[KeySlot, Rect]:
        """`room` is the bottom row. The extras stay there, as many as it holds, and the others go above."""
        places, right, extras = {}, room.right, list(self.extras)
        while extras and right - extras[-1].width >= room.x:
            slot = extras.pop()
            places[slot] = room._replace(x=right - slot.width, width=slot.width)
            right -= slot.width + GAP
        x, rows = room.x, [dict[KeySlot, float]()]
        for slot in (*self.play, *extras):
            if x + slot.width > room.right:
                x = room.x
                rows.append({})
            rows[-1][slot] = x
            x += slot.width + GAP
        if x - GAP > right:
            rows.append({})
        for above, row in enumerate(reversed(rows)):
            y = room.y - above * (HEIGHT + GAP)
            places |= {slot: Rect(left, y, slot.width, HEIGHT) for slot, left in row.items()}
        return places

    def height(self, width: float) -> float:
        return HEIGHT - min((rect.y for rect in self.places(Rect(0, 0, width, HEIGHT)).values()), default=0)

    def with_room_for(self, actions: Sequence[Action]) -> "Bar":
        """An action that was given no slot goes after the others, so that none is left out."""
        known = [slot for slots in self for slot in slots]
        more = [KeySlot.of(each) for each in actions if not any(slot.holds(each) for slot in known)]
        return self._replace(play=(*self.play, *more))


def paint(ui: Painter, bar: Bar, actions: Sequence[Action], room: Rect, corner: Rect) -> Rect:
    """Gives its top row."""
    by_key: dict[str, Action] = {}
    for each in actions:
        if each.in_bar:
            by_key.setdefault(each.keys[0], each)  # The first to ask for a key has it.
    shown = list(by_key.values())
    bar = bar.with_room_for(shown)
    places = bar.places(room)
    x, spare = corner.x, corner.width + GAP - sum(slot.width + GAP for slot in bar.corner)
    for slot in bar.corner:
        places[slot] = corner._replace(x=x, width=slot.width + spare // len(bar.corner))
        x = places[slot].right + GAP
    is_lifted = bool(bar.play) and places[bar.play[-1]].y < room.y
    blank = () if is_lifted else bar.extras  # A blank row would leave the others hanging over nothing.
    for slot, rect in places.items():
        action = next(filter(slot.holds, shown), None)
        if action or slot not in blank:
            ui.controls.solid.append(rect)  # Notices keep clear of it, as the pointer does of the table.
        if action:
            _paint_key(ui, action, rect)
        elif slot not in blank:
            _paint_unused(ui, slot, rect)
    return room._replace(y=room.bottom - bar.height(room.width))


def _paint_key(ui: Painter, action: Action, rect: Rect) -> None:
    control = Control(action.control_id, rect, action.run, focusable=False, label=action.label)
    hovered = ui.control(control)[0] and action.run is not None
    ui.box(rect, theme.GOLD if action.primary else faded(theme.NIGHT, 0.85), 8)
    if hovered:
        ui.box(rect, theme.PAPER if action.primary else theme.GOLD, 8, 1.5)
    elif action.run and not action.primary:
        ui.box(rect, faded(theme.DEEP_GOLD, 0.7), 8, 1)
    widgets.key_cap(ui, action.shown_key, rect.x + 5, rect.centre[1])
    colour = theme.INK if action.primary else theme.VELLUM
    ui.text(action.label, _words(ui, action.shown_key, rect), theme.SMALL_BOLD, colour)


def _paint_unused(ui: Painter, slot: KeySlot, rect: Rect) -> None:
    ui.box(rect, faded(theme.NIGHT, 0.5), 8)
    widgets.faint_key_cap(ui, slot.shown_key, rect.x + 5, rect.centre[1])
    ui.text(slot.label, _words(ui, slot.shown_key, rect), theme.SMALL_BOLD, widgets.FAINT)


def _words(ui: Painter, key: str, rect: Rect) -> Rect:
    used = widgets.cap_width(ui, key) + 11
    return rect._replace(x=rect.x + used, width=rect.width - used)
