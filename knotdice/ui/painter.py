"""Screens paint themselves afresh through this whenever something changes. Lengths are in interface units."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import wraps
from struct import Struct
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from PIL import Image

from knotdice.core.faces import Glyph, Side
from knotdice.core.messages import Message, Text, catalogue_in_use
from knotdice.stage.layout import Colour, faded
from knotdice.stage.space import Rect
from knotdice.ui import sprites, theme
from knotdice.ui.bindings.in_force import Keys
from knotdice.ui.controls import Control, Controls, Scroller
from knotdice.ui.overlay import Overlay, Sprite
from knotdice.ui.text import direction, lettering
from knotdice.ui.theme import Style

P = ParamSpec("P")
T = TypeVar("T")
Quad = tuple[float, ...]
Box = tuple[int, int, int, int]
QUAD = Struct("12f")  # Its box, the box of its source in the atlas, and its colour.
_ROUND_LINES = 4  # Kept clear, above and below together, when a label takes several lines.
_PANEL_EDGE = 4  # Inside this, a panel's round corners hide the table too.


class Painted(NamedTuple):
    """What a painter has painted, as it is drawn."""

    on_table: bytes  # The quads of the lowest layer, which follows the camera.
    panels: bytes
    covers: list[Box]


class Column:
    """A rectangle whose rows are handed out from the top."""

    def __init__(self, rect: Rect) -> None:
        self.x, self.y, self.width = rect.x, rect.y, rect.width

    def take(self, height: float, gap: float = 0) -> Rect:
        rect = Rect(self.x, self.y, self.width, height)
        self.y += height + gap
        return rect


def split(rect: Rect, *shares: float, gap: float = 8) -> list[Rect]:
    """Side by side, in proportion."""
    unit = (rect.width - gap * (len(shares) - 1)) / sum(shares)
    return [
        Rect(rect.x + sum(shares[:at]) * unit + at * gap, rect.y, share * unit, rect.height)
        for at, share in enumerate(shares)
    ]


def as_text(value: object) -> Text:
    """A number is written out, and a message is left for the painter to word and to fit."""
    return value if isinstance(value, Message) else str(value)


def remembered(paint: Callable[Concatenate["Painter", P], T]) -> Callable[Concatenate["Painter", P], T]:
    """For what paints no control, and goes by its arguments alone. Most is just as in the last painting."""

    @wraps(paint)
    def again(ui: "Painter", /, *arguments: P.args, **named: P.kwargs) -> T:
        key = (paint, arguments, ui._clip, ui.scale, *named.items())
        result: T
        if known := ui._laid.get(key):
            quads, words, result = known
            ui.quads.append(quads)
            ui.words += words
            return result
        first_quad, first_word = len(ui.quads), len(ui.words)
        result = paint(ui, *arguments, **named)
        ui.quads[first_quad:] = [quads := b"".join(ui.quads[first_quad:])]
        ui._overlay.keep(key, (quads, ui.words[first_word:], result))
        return result

    return again


class Painter:
    """One painting of the interface: it turns boxes, text and pictures into quads, and notes the controls."""

    def __init__(
        self, overlay: Overlay, size: tuple[float, float], scale: float, high_contrast: bool
    ) -> None:
        self.width, self.height = size
        self.scale = scale
        self.quads: list[bytes] = []  # Those of each thing that was painted.
        self.words: list[str] = []  # Every line that was painted, in order.
        self.tags: list[Rect] = []
        self.notices: list[Rect] = []
        self.height_of_notices: Callable[[Painter, float], float] = lambda ui, width: (
            0
        )  # In a column so wide.
        self.covers: list[Box] = []  # Pixels through which no table shows.
        self.looks: Sequence[theme.SeatLook] = theme.SEATS  # Of the seats in the scene.
        self._overlay = overlay
        overlay.set_wording((catalogue_in_use(), Keys.settings.keys, Keys.pad_in_hand))
        self._laid: Mapping[Hashable, Any] = overlay.laid
        self._high_contrast = high_contrast
        self._clip: Rect | None = None
        self._scroller = ""
        self.first = (0, 0)  # How many of the quads and words `redo_first` painted.
        self.begin(Controls(), None, False)

    def begin(self, controls: Controls, pointer: tuple[float, float] | None, shows_focus: bool) -> None:
        """Start on a screen. Only the one on top is given the pointer and shows its focus."""
        self.controls, self._pointer, self._shows_focus = controls, pointer, shows_focus
        self.notice_room: Rect | None = None  # A column whose foot this screen has left for notices.
        controls.every, controls.solid, controls.shown_scrollers = [], [], []

    def control(self, control: Control) -> tuple[bool, bool]:
        """Add a control. Says whether it is under the pointer, and whether it shows the focus."""
        control.scroller, control.visible = self._scroller, self._clip
        self.controls.every.append(control)
        hovered = self._pointer is not None and control.holds(*self._pointer)
        return hovered, self._shows_focus and control.focusable and self.controls.focus == control.id

    @contextmanager
    def scrolling(self, name: str, rect: Rect, margin: float = 3) -> Iterator[Column]:
        """`margin` is shown above and below, for the ring round a control."""
        scroller = self.controls.scrollers.setdefault(name, Scroller(rect))
        scroller.rect = rect
        scroller.move(0)
        self.controls.shown_scrollers.append(scroller)
        column = Column(rect._replace(y=rect.y - scroller.offset))
        self._clip, self._scroller = rect.inset(-5, -margin), name
        yield column
        self._clip, self._scroller = None, ""
        scroller.length = column.y - rect.y + scroller.offset
        if scroller.length > max(rect.height, 0) + 4:
            self._scroll_bar(name, scroller)

    def shrink(self, name: str) -> float:
        """A scroller that has just been painted is made no taller than what it holds. Gives its bottom."""
        scroller = self.controls.scrollers[name]
        scroller.rect = scroller.rect._replace(height=min(scroller.rect.height, scroller.length))
        return scroller.rect.bottom

    def is_visible(self, rect: Rect) -> bool:
        return self._clip is None or (rect.y < self._clip.bottom and rect.bottom > self._clip.y)

    def box(self, rect: Rect, colour: Colour, corner: float = 6, thickness: float = 0) -> None:
        """A rounded box, or only its outline."""
        key = (rect, colour, corner, thickness, self._clip, self.scale)
        if (quads := self._laid.get(key)) is None:
            quads = self._keep(key, self._box_quads(rect, colour, corner, thickness))
        self.quads.append(quads)

    def panel(self, rect: Rect) -> None:
        self.controls.solid.append(rect)
        if (quads := self._laid.get(key := ("panel", rect, self._clip, scale := self.scale))) is None:
            size = (sprites.vellum_side(scale),) * 2
            sprite = self._overlay.sprite(("vellum", scale), lambda: sprites.vellum(scale), size)
            pixels, corner = (
                self._pixels(rect.inset(-sprites.PANEL_SHADOW)),
                round(sprites.PANEL_CORNER * scale),
            )
            quads = self._keep(key, _nine_slices(pixels, sprite, corner, theme.WHITE, hollow=False))
        self.quads.append(quads)
        if self._clip is None:
            self.covers.append(self._pixels(rect.inset(_PANEL_EDGE)))

    @contextmanager
    def beneath(self, mark: int) -> Iterator[None]:
        """Paint under everything that was painted since there were so many quads."""
        self.quads, above = self.quads[:mark], self.quads[mark:]
        yield
        self.quads += above

    def redo_first(self, paint: Callable[["Painter"], None]) -> None:
        """Paint the lowest layer, which follows the camera, in place of what it had. The rest is kept."""
        quads, words = self.quads[self.first[0] :], self.words[self.first[1] :]
        self.quads, self.words, self.tags = [], [], []
        paint(self)
        self.first = (len(self.quads), len(self.words))
        self.quads += quads
        self.words += words

    @property
    def painting(self) -> Painted:
        first = self.first[0]
        return Painted(b"".join(self.quads[:first]), b"".join(self.quads[first:]), self.covers)

    def set_prompt(self, *texts: Text) -> None:
        """The banner's title and words. The voice reads these, and not the rest of a screen that has them."""

    def announcing(self, is_ready: bool = True) -> AbstractContextManager[None]:
        """The voice reads what is painted within as soon as it appears, even beside a prompt."""
        return nullcontext()

    def read_as(self, text: Text, rect: Rect) -> AbstractContextManager[None]:
        """For the voice, the whole of what is painted within piece by piece."""
        return nullcontext()

    def measure(self, text: Text, style: Style = theme.BODY) -> float:
        return lettering.width(str(text), style, self.scale)

    def text(
        self, text: Text, rect: Rect, style: Style = theme.BODY, colour: Colour = theme.INK, align: float = 0
    ) -> float:
        """One line. `align` runs from 0, left, to 1, right. Gives its width.

        A message that is too long is made smaller, or given more lines. Only if that fails is it cut short,
        as a player's own text is at once.
        """
        return self._text(str(text), isinstance(text, Message), rect, style, colour, align)

    @remembered
    def _text(
        self, words: str, may_shrink: bool, rect: Rect, style: Style, colour: Colour, align: float
    ) -> float:
        label = lettering.label(words, style, self.scale, room := rect.width + 0.5)
        if not (label.is_cut and may_shrink):
            self._align(label, rect, rect.y + (rect.height - style.line) / 2, style, colour, align)
            return label.width
        style, lines = lettering.fitted(words, style, self.scale, room, rect.height - _ROUND_LINES)
        labels = [lettering.label(line, style, self.scale, room) for line in lines]
        top = rect.y + (rect.height - len(labels) * style.line) / 2
        for at, label in enumerate(labels):
            self._align(label, rect, top + at * style.line, style, colour, align)
        return max(label.width for label in labels)

    def _align(
        self, label: lettering.Label, rect: Rect, top: float, style: Style, colour: Colour, align: float
    ) -> None:
        side = align or label.text.startswith(direction.RIGHT_TO_LEFT)  # As a line of a paragraph may.
        place = Rect(rect.x + (rect.width - label.width) * side, top, label.width, style.line)
        self.line(label, place, style, colour, self._clip is None or self.is_visible(rect))

    def line(self, label: lettering.Label, place: Rect, style: Style, colour: Colour, in_sight: bool) -> None:
        """All that is written comes through here, once it has been fitted and placed."""
        if in_sight and label.words.strip():
            self.words.append(label.words)
            self.quads.append(self._packed(self._line_quads(label, place, style, colour)))

    def fitted(self, text: Text, style: Style, width: float, height: float) -> tuple[Style, list[str]]:
        """Lines for a box of this size, with their style, which is smaller if it has to be."""
        style, lines = lettering.fitted(str(text), style, self.scale, width, height)
        return style, list(lines)

    def lines(self, text: Text, style: Style, width: float, most: int = 0) -> list[str]:
        """Each is ready for `text`, with a mark of its paragraph's direction if it needs one."""
        return list(lettering.lines(str(text), style, self.scale, width, most))

    def paragraph(
        self,
        text: Text,
        column: Column,
        style: Style = theme.BODY,
        colour: Colour = theme.INK,
        gap: float = 6,
        align: float = 0,
    ) -> None:
        lines = tuple(self.lines(text, style, column.width))
        self._paragraph(lines, column.take(len(lines) * style.line, gap), style, colour, align)

    @remembered
    def _paragraph(
        self, lines: tuple[str, ...], rect: Rect, style: Style, colour: Colour, align: float
    ) -> None:
        for at, line in enumerate(lines):
            side = align or line.startswith(direction.RIGHT_TO_LEFT)
            self.text(
                line,
                Rect(rect.x - 4 * side, rect.y + at * style.line, rect.width + 4, style.line),
                style,
                colour,
                side,
            )

    def icon(self, name: str, rect: Rect, colour: Colour) -> None:
        self._square(rect, colour, sprites.icon, name)

    def face(self, glyph: Glyph, rect: Rect, opacity: float = 1.0) -> None:
        self._square(rect, (1.0, 1.0, 1.0, opacity), _face, glyph, self._high_contrast)

    def piece(self, glyph: Glyph, over_side: Side, rect: Rect, colour: Colour) -> None:
        """One piece of strand, over its face."""
        self._square(rect, colour, sprites.piece, glyph, over_side)

    def _square(
        self, rect: Rect, colour: Colour, draw: Callable[..., Image.Image], *subject: Hashable
    ) -> None:
        """`draw` is given the subject, and then the side in pixels."""
        if (quads := self._laid.get(key := (draw, subject, rect, colour, self._clip, self.scale))) is None:
            if not self.is_visible(rect):
                return
            side, _ = self._size_of(rect)
            sprite = self._overlay.sprite((draw, subject, side), lambda: draw(*subject, side), (side, side))
            quads = self._keep(key, [self._quad(sprite, rect, colour)])
        self.quads.append(quads)

    def drawing(
        self,
        key: Hashable,
        rect: Rect,
        make: Callable[[tuple[int, int]], Image.Image],
        colour: Colour = theme.WHITE,
    ) -> None:
        """A picture that any thread can make, at just the size that it is given."""
        self.picture(key, rect, make, colour, can_wait=True)

    def sunburst(self, rect: Rect, colour: Colour) -> None:
        self.drawing("sunburst", rect, sprites.sunburst, colour)

    def picture(
        self,
        key: Hashable,
        rect: Rect,
        make: Callable[[tuple[int, int]], Image.Image],
        colour: Colour = theme.WHITE,
        can_wait: bool = False,
    ) -> None:
        """It is made once for each size, when first in view: at once, on this thread, unless it can wait."""
        if self.is_visible(rect):
            size = self._size_of(rect)
            sprite = self._overlay.sprite((key, size), lambda: make(size), size if can_wait else None)
            self.quads.append(self._packed([self._quad(sprite, rect, colour)]))

    def _scroll_bar(self, name: str, scroller: Scroller) -> None:
        rect = scroller.rect
        track = Rect(rect.right + 5, rect.y, 5, rect.height)

        def drag(x: float, y: float, dragging: bool) -> None:
            scroller.move((y - rect.y) / rect.height * scroller.length - rect.height / 2 - scroller.offset)

        self.control(Control(f"scroll {name}", track.inset(-4, 0), point=drag, focusable=False))
        share = rect.height / scroller.length
        self.box(track, faded(theme.SOFT_INK, 0.15), 2)
        self.box(Rect(track.x, rect.y + scroller.offset * share, 5, rect.height * share), theme.DEEP_GOLD, 2)

    def _pixels(self, rect: Rect) -> Box:
        """Halves all go up. `round` would take 11.5 and 12.5 both to 12, and lose the line between them."""
        scale = self.scale
        return (
            math.floor(rect.x * scale + 0.5),
            math.floor(rect.y * scale + 0.5),
            math.floor(rect.right * scale + 0.5),
            math.floor(rect.bottom * scale + 0.5),
        )

    def _size_of(self, rect: Rect) -> tuple[int, int]:
        return (max(2, round(rect.width * self.scale)), max(2, round(rect.height * self.scale)))

    def _box_quads(self, rect: Rect, colour: Colour, corner: float, thickness: float) -> Iterable[Quad]:
        pixels = left, top, right, bottom = self._pixels(rect)
        line = max(1, round(thickness * self.scale)) if thickness else 0
        radius = max(line, min(round(corner * self.scale), (right - left) // 2, (bottom - top) // 2))
        size = (2 * radius + 2,) * 2
        sprite = self._overlay.sprite(("box", radius, line), lambda: sprites.box(radius, line), size)
        return _nine_slices(pixels, sprite, radius, colour, hollow=bool(line))

    def _line_quads(
        self, label: lettering.Label, place: Rect, style: Style, colour: Colour
    ) -> Iterator[Quad]:
        key, (size, margin, _, has_colours) = (label.text, style, self.scale), label.sheet
        ink = self._overlay.sprite(key, lambda: sprites.white(lettering.ink(*key)), size)
        yield self._quad(ink, place, colour, margin)
        if has_colours:
            emoji = self._overlay.sprite(("emoji", key), lambda: lettering.colours(*key), size)
            yield self._quad(emoji, place, faded(theme.WHITE, colour[3]), margin)

    def _quad(self, sprite: Sprite, rect: Rect, colour: Colour, margin: int = 0) -> Quad:
        x, y = round(rect.x * self.scale) - margin, round(rect.y * self.scale) - margin
        u, v, width, height = sprite
        return (x, y, x + width, y + height, u, v, u + width, v + height, *colour)

    def _keep(self, key: Hashable, quads: Iterable[Quad]) -> bytes:
        """Most things are just where they were in the painting before."""
        return self._overlay.keep(key, self._packed(quads))

    def _packed(self, quads: Iterable[Quad]) -> bytes:
        if self._clip:
            _, top, _, bottom = self._pixels(self._clip)
            quads = [_clipped(quad, top, bottom) for quad in quads if quad[1] < bottom and quad[3] > top]
        return b"".join([QUAD.pack(*quad) for quad in quads])


def _face(glyph: Glyph, high_contrast: bool, pixels: int) -> Image.Image:
    return sprites.face(glyph, pixels, high_contrast)


def _clipped(quad: Quad, top: int, bottom: int) -> Quad:
    if top <= quad[1] and quad[3] <= bottom:
        return quad
    x0, y0, x1, y1, u0, v0, u1, v1, *colour = quad
    low, high, slope = max(y0, top), min(y1, bottom), (v1 - v0) / (y1 - y0)
    return (x0, low, x1, high, u0, v0 + (low - y0) * slope, u1, v0 + (high - y0) * slope, *colour)


def _nine_slices(box: Box, sprite: Sprite, corner: int, colour: Colour, hollow: bool) -> list[Quad]:
    def cuts(low: int, high: int, source: int, length: int) -> list[tuple[int, int, int, int]]:
        end = source + length
        return [
            (low, low + corner, source, source + corner),
            (low + corner, high - corner, source + corner, end - corner),
            (high - corner, high, end - corner, end),
        ]

    columns = cuts(box[0], box[2], sprite.x, sprite.width)
    return [
        (x0, y0, x1, y1, u0, v0, u1, v1, *colour)
        for row, (y0, y1, v0, v1) in enumerate(cuts(box[1], box[3], sprite.y, sprite.height))
        for x0, x1, u0, u1 in (columns[::2] if hollow and row == 1 else columns)
        if x1 > x0 and y1 > y0
    ]
