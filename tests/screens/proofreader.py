"""A painter that reads what it paints, for plain English and for words that do not fit."""

import re
from itertools import combinations
from typing import NamedTuple

from knotdice.games.registry import GAMES
from knotdice.stage.space import Rect
from knotdice.ui.painter import Painter

_IRISH = {"Ar feabhas", "Go maith", "Cothram", "Níos mó obair ag teastáil"}
_NUMERALS = {" II", " III", " IV", " VI"}
_IN_EVERY_LANGUAGE = {"Knot Dice", *(spec.info.name for spec in GAMES.values()), *_IRISH, *_NUMERALS}
_FILE = re.compile(r"\S*/\S+/\S*|[\w-]*\.(json|svg|png|jpe?g|pdf|txt|html)\b|deal\d-[\w-]+")  # Or a code.
_SLACK = 1.5  # For the rounding of places.


class Line(NamedTuple):
    words: str
    ink: Rect
    scroller: str
    is_a_tag: bool


def meet(one, other):
    across = min(one.right, other.right) - max(one.x, other.x)
    return across > _SLACK and min(one.bottom, other.bottom) - max(one.y, other.y) > _SLACK


def is_inside(inner, outer):
    outer = outer.inset(-_SLACK)
    return outer.holds(inner.x, inner.y) and outer.holds(inner.right, inner.bottom)


class Proofreader(Painter):
    """It reads all that is painted, even out of sight, and measures the places of the screen on top."""

    def __init__(self, *arguments):
        self._texts, self._cut = [], []
        super().__init__(*arguments)
        self._laid = {}  # It remembers nothing, and so reads everything.

    def begin(self, controls, pointer, shows_focus):
        super().begin(controls, pointer, shows_focus)
        self._wrapped, self._lines, self._panels = set(), [], []

    def lines(self, text, *arguments, **named):
        found = super().lines(text, *arguments, **named)
        self._note(text, found)
        return found

    def fitted(self, text, *arguments):
        style, found = super().fitted(text, *arguments)
        self._note(text, found)
        return style, found

    def text(self, text, *arguments, **named):
        self._note(text)
        return super().text(text, *arguments, **named)

    def _note(self, text, lines=()):
        """A paragraph is read whole, since a name may be split between its lines."""
        if str(text) not in self._wrapped:
            self._texts.append((str(text), self._scroller))
        self._wrapped.update(lines)

    def panel(self, rect):
        self._panels.append(rect)
        super().panel(rect)

    def line(self, label, place, style, colour, in_sight):
        if label.is_cut and not _FILE.search(label.words):
            self._cut.append(label.words)
        ink = place.inset(0, (style.line - 0.75 * style.size) / 2)
        if label.words.strip() and (
            self._clip is None or self._clip.y <= ink.y <= self._clip.bottom - ink.height
        ):
            is_a_tag = not self._panels and any(is_inside(ink, each) for each in self.tags[-1:])
            self._lines.append(Line(label.words, ink, self._scroller, is_a_tag))
        super().line(label, place, style, colour, in_sight)

    def english(self, names=(), unread=()):
        """Each text with a word that has no accent. `unread` names any scrollers to pass over."""
        known = sorted({*_IN_EVERY_LANGUAGE, *names}, key=len, reverse=True)
        for text, scroller in self._texts:
            rest = re.sub("|".join(map(re.escape, known)), " ", _FILE.sub(" ", text))
            if scroller not in unread and any(map(str.isascii, re.findall(r"[^\W\d_]{2,}", rest))):
                yield f"plain English: {text!r}"

    def clipped(self, is_still=True):
        """While the dice or the camera move, the table's labels may pass under a panel."""
        if not is_still:
            self._lines = [each for each in self._lines if not each.is_a_tag]
        yield from (f"cut short: {words!r}" for words in self._cut)
        window, buttons = (
            Rect(0, 0, self.width, self.height),
            [each for each in self.controls.every if each.label],
        )
        for words, ink, scroller, _ in self._lines:
            frames = [*self._panels, *(each.rect for each in buttons if each.scroller == scroller)]
            if not all(is_inside(ink, frame) for frame in (window, *frames) if meet(ink, frame)):
                yield f"overflows: {words!r}"
        for one, other in combinations(self._lines, 2):
            # The same words twice are a shadow, and a clock is set figure by figure.
            is_meant = one.words == other.words or len(one.words) == len(other.words) == 1
            if meet(one.ink, other.ink) and not is_meant:
                yield f"overlap: {one.words!r} and {other.words!r}"
