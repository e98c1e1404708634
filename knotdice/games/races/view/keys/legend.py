"""A racer's keys, drawn where they lie on the keyboard or the gamepad, each with what it does."""

from collections.abc import Collection, Mapping
from enum import Enum, auto
from itertools import accumulate, pairwise
from typing import NamedTuple

from knotdice.core.messages import Message, Text, msg_in
from knotdice.core.words import with_semicolons
from knotdice.games.races.racer import DIRECTIONS, PLACE, ROLL, Press
from knotdice.stage.space import Rect
from knotdice.ui import theme, widgets
from knotdice.ui.painter import Painter
from knotdice.ui.text.key_words import key_and_use, key_name

ROW_HEIGHT, USUAL_WIDTH = 35, 62
_SMALLEST_NAME = 10  # A long name, such as Enter, shrinks to fit a narrow key.
_WIDEST_GAP = 1.3  # Between the middles of two keys. A wider one is closed up.
# Each row's keys, after how far its first is from the left. The keypad's middle keys have two names.
_ROWS = (
    (-1, 2, "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12"),
    (0, 0, "` 1 2 3 4 5 6 7 8 9 0 - = backspace"),
    (1, 1.5, "q w e r t y u i o p [ ] \\"),
    (2, 1.75, "a s d f g h j k l ; ' enter"),
    (3, 2.25, "z x c v b n m , . /"),
    (4, 6.25, "space"),
    (1, 15, "up"),
    (2, 14, "left down right"),
    (-1, 14, "insert home pageup"),
    (0, 14, "delete end pagedown"),
    (0, 19, "num_divide num_multiply num_subtract"),
    (1, 18, "num_7 num_8 num_9 num_add"),
    (2, 18, "num_4 num_5 num_6"),
    (3, 18, "num_1 num_2 num_3 num_enter"),
    (4, 18.5, "num_0 num_decimal"),
    (1, 18, "num_home num_up num_page_up"),
    (2, 18, "num_left num_begin num_right"),
    (3, 18, "num_end num_down num_page_down"),
    (4, 18.5, "num_insert num_delete"),
    (4, 19.5, "num_separator"),
)
_KEYBOARD = {key: (left + at, row) for row, left, keys in _ROWS for at, key in enumerate(keys.split())}
_PAD: dict[str, tuple[float, float]] = {
    "up": (1, 0),
    "left": (0, 1),
    "down": (1, 1),
    "right": (2, 1),
    "x": (3.3, 0.5),
    "y": (4.3, 0),
    "a": (4.3, 1),
    "b": (5.3, 0.5),
    "rightshoulder": (5.3, -0.6),
    "leftshoulder": (0, -0.6),
    "back": (2.3, -0.6),
    "leftstick": (1, 2),
    "rightstick": (4.3, 2),
}
_CHOOSE = (msg_in("on a key", "Choose"), msg_in("on a narrow key", "Pick"))
_PICK_UP = (msg_in("on a key", "Pick up"), msg_in("on a narrow key", "Lift"))
_PLACE, _TURN, _ROLL, _UNDO = (
    (word,)
    for word in (
        msg_in("on a key", "Place"),
        msg_in("on a key", "Turn"),
        msg_in("on a key", "Roll"),
        msg_in("on a key", "Undo"),
    )
)
_CALL = (msg_in("on a key", "Done!"), msg_in("on a narrow key", "Call"))
_IN_THE_TRAY = {Press.LEFT: _CHOOSE, Press.RIGHT: _CHOOSE, Press.DOWN: _UNDO, ROLL: _ROLL}
_CARRYING = {**dict.fromkeys(DIRECTIONS, ()), Press.TURN: _TURN, ROLL: _ROLL}


class KeyUse(Enum):
    """What a racer's keys are for just now."""

    LEARNER = auto()
    CHOOSING = auto()  # At Standard, as the next two are.
    CARRYING = auto()
    CARRYING_THE_LAST = auto()
    EXPERT = auto()


# A word, and a shorter one for a narrow key. A direction with no word gets an arrow.
_WORDS: dict[KeyUse, dict[Press, tuple[Message, ...]]] = {
    KeyUse.LEARNER: {
        **_IN_THE_TRAY,
        Press.UP: (msg_in("on a key", "Next fit"), msg_in("on a narrow key", "Fit")),
        PLACE: _PLACE,
    },
    KeyUse.CHOOSING: {**_IN_THE_TRAY, Press.UP: _PICK_UP, PLACE: _PICK_UP, Press.TURN: _TURN},
    KeyUse.CARRYING: {**_CARRYING, PLACE: _PLACE},
    KeyUse.CARRYING_THE_LAST: {**_CARRYING, PLACE: _CALL},
    KeyUse.EXPERT: {
        **dict.fromkeys(DIRECTIONS, ()),
        Press.GRAB: (msg_in("on a key", "Pick"),),
        Press.TURN: _TURN,
        Press.TURN_BACK: (msg_in("on a key, for turning the other way", "Back"),),
        Press.REROLL: (msg_in("on a key", "Reroll"), msg_in("on a narrow key", "Roll")),
        Press.REROLL_LOOSE: (msg_in("on a key", "Loose"), msg_in("on a narrow key", "All")),
        Press.CALL: _CALL,
    },
}


class Cap(NamedTuple):
    """One key of a legend. `x` and `y` are in keys, from the legend's top left."""

    press: Press
    label: str
    words: tuple[Message, ...]
    x: float
    y: float


class Legend(NamedTuple):
    """A picture of a racer's keys."""

    caps: tuple[Cap, ...] = ()

    @classmethod
    def of(cls, use: KeyUse, keys: Mapping[Press, str], labels: Mapping[Press, str]) -> "Legend":
        """`keys` are positions, or a gamepad's buttons as in `pad0:a`."""
        words = _WORDS[use]
        if keys[PLACE].startswith("pad"):
            spots = [_PAD.get(keys[press].partition(":")[2], (9 + at, 1)) for at, press in enumerate(words)]
        else:
            spots = [_KEYBOARD.get(keys[press], (30 + at, 2)) for at, press in enumerate(words)]
        xs, ys = (
            _closed_up(each, most)
            for each, most in zip(zip(*spots, strict=True), (_WIDEST_GAP, 1), strict=True)
        )
        return cls(
            tuple(
                Cap(press, labels[press], words[press], xs[x], ys[y])
                for press, (x, y) in zip(words, spots, strict=True)
            )
        )

    def folded(self, rows: int) -> "Legend":
        """Down to so many rows if it can be: a key alone in the bottom or the top row joins the next."""
        caps, ys = self.caps, sorted({cap.y for cap in self.caps})
        if len(ys) <= rows:
            return self
        for outer, inner in ((ys[-1], ys[-2]), (ys[0], ys[1])):
            lone, *others = (cap for cap in caps if cap.y == outer)
            if not others and abs(outer - inner) == 1:
                x = max(lone.x, *(cap.x + 1 for cap in caps if cap.y == inner))
                moved = [cap._replace(x=x, y=inner) if cap is lone else cap for cap in caps]
                left, top = min(cap.x for cap in moved), min(cap.y for cap in moved)
                return Legend(tuple(cap._replace(x=cap.x - left, y=cap.y - top) for cap in moved)).folded(
                    rows
                )
        return self

    @property
    def columns(self) -> float:
        return max((cap.x + 1 for cap in self.caps), default=0)

    @property
    def height(self) -> float:
        return ROW_HEIGHT * max((cap.y + 1 for cap in self.caps), default=0)

    @property
    def in_words(self) -> Text:
        uses = ((cap.label, cap.words[0] if cap.words else key_name(str(cap.press))) for cap in self.caps)
        return with_semicolons([key_and_use(key, use) for key, use in uses])

    def paint(self, ui: Painter, rect: Rect, lit: Press | None) -> None:
        step, top = rect.width / self.columns, rect.centre[1] - self.height / 2
        for cap in self.caps:
            place = Rect(rect.x + cap.x * step, top + cap.y * ROW_HEIGHT, step, ROW_HEIGHT).inset(1, 0.5)
            _paint_cap(ui, place, cap, cap.press is lit)


def _closed_up(places: Collection[float], most: float) -> dict[float, float]:
    in_order = sorted(set(places))
    steps = (min(most, after - before) for before, after in pairwise(in_order))
    return dict(zip(in_order, accumulate(steps, initial=0.0), strict=True))


def _paint_cap(ui: Painter, rect: Rect, cap: Cap, lit: bool) -> None:
    ui.box(rect, theme.SOFT_INK, 5)
    ui.box(
        Rect(rect.x + 1, rect.y + 1, rect.width - 2, rect.height - 3), theme.GOLD if lit else theme.PAPER, 4
    )
    upper, lower = rect._replace(y=rect.y + 1, height=16), rect._replace(y=rect.y + 15, height=16)
    if cap.label in widgets.CAP_ICONS:
        _arrow(ui, widgets.CAP_ICONS[cap.label], upper if cap.words else rect)
    else:
        name, style = widgets.key_name(cap.label), theme.SMALL_BOLD
        while style.size > _SMALLEST_NAME and ui.measure(name, style) > rect.width - 3:
            style = style._replace(size=style.size - 1)
        ui.text(name, upper, style, align=0.5)
        if not cap.words:
            _arrow(ui, cap.press, lower)
    for word in cap.words:
        if word is cap.words[-1] or ui.measure(word, theme.SMALL) <= rect.width - 4:
            ui.text(word, lower, theme.SMALL, theme.SOFT_INK, 0.5)
            break


def _arrow(ui: Painter, way: str, rect: Rect) -> None:
    ui.icon(str(way), Rect(rect.centre[0] - 6, rect.centre[1] - 6, 12, 12), theme.INK)
