"""The things on a screen that can be pressed, and which of them has the focus."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, TypeAlias, TypeVar

from knotdice.core.messages import Text, msg
from knotdice.stage.space import Rect
from knotdice.ui.bindings.in_force import in_force, shown_key
from knotdice.ui.text.editing import TextBuffer

T = TypeVar("T")
ARROWS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
Writer: TypeAlias = Callable[[str], None]  # It takes text that is typed with no field open.


@dataclass(frozen=True)
class Action:
    """A thing that keys do now. One list of them drives the keys, the bar of keys and the list of actions."""

    id: str  # What it does. The program goes by this, so that its keys and its label can both change.
    keys: tuple[str, ...]  # The usual ones. The player may have put others in their place.
    label: Text
    run: Callable[[], object] | None = None  # With none, the entry only explains keys that others handle.
    in_bar: bool = True
    primary: bool = False
    repeats: bool = False
    listed: bool = True
    move: object = None  # The move that it makes, if it makes just one.
    key_group: str = ""  # The page of the dialog of keys that has its keys, if that is not the scene's.

    @property
    def keys_in_force(self) -> list[str]:
        return [in_force(key, self.key_group) for key in self.keys]

    @property
    def shown_key(self) -> str:
        """A gamepad may have a button for any of its keys, or for none."""
        return next(filter(None, (shown_key(key, self.key_group) for key in self.keys)), "")

    @property
    def control_id(self) -> str:
        return f"action {self.id}"


class Choice(NamedTuple):
    """A button. With nothing to run, it only closes the dialog that it is in."""

    id: str
    label: Text
    run: Callable[[], object] | None = None


@dataclass
class Control:
    """A part of a screen that can be pressed, pointed at or typed into."""

    id: str
    rect: Rect
    activate: Callable[[], object] | None = None
    adjust: Callable[[int], object] | None = None  # For the left and right keys.
    point: Callable[[float, float, bool], object] | None = None  # For a press, and then for dragging.
    buffer: TextBuffer | None = None
    focusable: bool = True
    on_notch: Callable[[int], object] | None = None  # Of the wheel: 1 for down, and -1 for up.
    label: Text = ""  # What it shows. Nothing in the program goes by this.
    spoken: Text = ""  # For the voice, if what it shows is not enough.
    is_on: bool | None = None  # Of a switch.
    scroller: str = ""
    visible: Rect | None = None

    def holds(self, x: float, y: float) -> bool:
        return self.rect.holds(x, y) and (self.visible is None or self.visible.holds(x, y))


@dataclass
class Scroller:
    """A window on a column that may be longer than it, and how far that has been scrolled."""

    rect: Rect
    offset: float = 0.0
    length: float = 0.0

    def move(self, by: float) -> None:
        self.offset = max(0.0, min(self.offset + by, self.length - self.rect.height))


@dataclass
class Controls:
    """One screen's controls as they were last painted."""

    focus: str = ""
    every: list[Control] = field(default_factory=list)
    solid: list[Rect] = field(default_factory=list)  # Panels, which keep the pointer off the table.
    scrollers: dict[str, Scroller] = field(default_factory=dict)
    shown_scrollers: list[Scroller] = field(default_factory=list)
    # The control that Up or Down came to, and the x that they keep to.
    _column: tuple[str, float] = ("", 0.0)

    @property
    def focusable(self) -> list[Control]:
        return [control for control in self.every if control.focusable]

    @property
    def focused(self) -> Control | None:
        return next((control for control in self.focusable if control.id == self.focus), None)

    def at(self, x: float, y: float) -> Control | None:
        return next((control for control in reversed(self.every) if control.holds(x, y)), None)

    def covers(self, x: float, y: float) -> bool:
        rects = (*self.solid, *(scroller.rect for scroller in self.shown_scrollers))
        return self.at(x, y) is not None or any(rect.holds(x, y) for rect in rects)

    def give_focus(self, control: Control) -> None:
        self.focus = control.id
        if scroller := self.scrollers.get(control.scroller):
            room = scroller.rect.inset(0, 12)
            scroller.move(max(0, control.rect.bottom - room.bottom) + min(0, control.rect.y - room.y))

    def navigate(self, key: str) -> bool:
        """Act on a key as a menu does. False if it means nothing here."""
        order, focused = self.focusable, self.focused
        if key in ("pageup", "pagedown"):
            for scroller in [each for each in self.shown_scrollers if each.length > each.rect.height][-1:]:
                scroller.move(scroller.rect.height * (0.85 if key == "pagedown" else -0.85))
        elif focused is None:
            return False
        elif key in ("tab", "shift+tab"):
            self.give_focus(order[(order.index(focused) + (1 if key == "tab" else -1)) % len(order)])
        elif key in ("left", "right") and focused.adjust:
            focused.adjust(ARROWS[key][0])
        elif key in ARROWS:
            self._step(focused, key)
        elif key in ("enter", "space") and focused.activate:
            focused.activate()
        else:
            return False
        return True

    def _whole_of(self, control: Control) -> Rect:
        """The window of the list that it is in, or else its own place."""
        return self.scrollers[control.scroller].rect if control.scroller else control.rect

    def _step(self, focused: Control, key: str) -> None:
        down = ARROWS[key][1]
        x = self._column[1] if down and self._column[0] == focused.id else focused.rect.x

        def cost(control: Control) -> float:
            here, there = focused.rect, control.rect
            gap_x = max(0, there.x - here.right, here.x - there.right)
            gap_y = max(0, there.y - here.bottom, here.y - there.bottom)
            if down and focused.scroller and control.scroller != focused.scroller:
                gap_y += 10_000  # A list is walked to its end, however much of it is out of sight.
            return (gap_y + 3 * gap_x if down else gap_x + 3 * gap_y) + abs(there.x - x) / 100

        def is_ahead(control: Control) -> bool:
            here, there = focused.rect, control.rect
            if down and control.scroller != focused.scroller:
                here, there = self._whole_of(focused), self._whole_of(control)
            across, y = there.centre
            if down:
                return y > here.bottom if down > 0 else y < here.y
            return across > here.right if key == "right" else across < here.x

        if ahead := list(filter(is_ahead, self.focusable)):
            self.give_focus(min(ahead, key=cost))
            self._column = (self.focus if down else "", x)
        elif down and (scroller := self.scrollers.get(focused.scroller)):
            scroller.move(60 * down)


def aim_keys(step: Callable[[str], object]) -> list[Action]:
    """The four arrows, each of which calls `step` with its key."""
    labels = {
        "left": msg("Aim left"),
        "right": msg("Aim right"),
        "up": msg("Aim up"),
        "down": msg("Aim down"),
    }
    return [
        Action(f"aim {key}", (key,), labels[key], partial(step, key), False, repeats=True) for key in ARROWS
    ]


def neighbour(places: Mapping[T, tuple[float, float]], current: T | None, key: str) -> T:
    """The place that an arrow key leads to, among places on a grid as the screen shows it.

    Left and right visit every column, and up and down every place in a column, so none is out of reach.
    """
    across, down = ARROWS[key]
    if current not in places or current is None:
        return max(places, key=lambda each: places[each][0] * across + places[each][1] * down)
    x, y = places[current]

    def cost(each: T) -> tuple[object, ...]:
        dx, dy = round(places[each][0] - x, 2), round(places[each][1] - y, 2)
        onward, aside = (dx * across, abs(dy)) if across else (dy * down, abs(dx))
        # With nothing onward, the cursor wraps round to the far side.
        return (onward <= 0, onward, aside) if across else (onward <= 0, aside > 0, onward, aside)

    return min((each for each in places if each != current), key=cost, default=current)
