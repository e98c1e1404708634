"""Measuring, wrapping and drawing text. Lengths are in the interface's units.

Plain Latin text goes straight to Pillow. Anything else is shaped, and only then is the shaper imported.
"""

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, NamedTuple

from PIL import Image

from knotdice.ui.text import direction, plain, segments
from knotdice.ui.theme import Style

if TYPE_CHECKING:
    from knotdice.ui.text.shaping import Run

_LONGEST_LINE = 400
_LEAST_SIZE, _LEAST_SHARE = 11, 0.7  # How small words may be made, so as to fit.
_CLOSE_LINES = 1.17  # The height of their lines then, in sizes.


class Span(NamedTuple):
    """The place of one cluster in a line's text, and where its reading starts and stops on the screen."""

    start: int
    end: int
    from_x: float
    to_x: float


class Sheet(NamedTuple):
    """The image that a line is drawn on, in pixels. It has a margin for letters that overhang."""

    size: tuple[int, int]
    margin: int
    baseline: int
    has_colours: bool


class Label(NamedTuple):
    """A line as it is shown. `words` is the text without its mark of direction."""

    text: str
    words: str
    width: float
    sheet: Sheet
    is_cut: bool


def _pixels(style: Style, scale: float) -> int:
    return max(1, round(style.size * scale))


def _runs(text: str, style: Style, scale: float) -> "tuple[Run, ...]":
    from knotdice.ui.text.shaping import shaped

    return shaped(text, style.font, _pixels(style, scale))


@lru_cache(maxsize=8192)
def width(text: str, style: Style, scale: float) -> float:
    if plain.can_draw(text, style.font):
        return plain.width(text, style.font, _pixels(style, scale)) / scale
    return sum(run.width for run in _runs(text, style, scale)) / scale


def _plain_spans(text: str, start: int, left: float, style: Style, scale: float) -> list[Span]:
    edges = pairwise(left + width(text[:at], style, scale) for at in range(len(text) + 1))
    return [Span(at, at + 1, *pair) for at, pair in enumerate(edges, start)]


@lru_cache(maxsize=64)
def spans(text: str, style: Style, scale: float) -> tuple[Span, ...]:
    """Every cluster of a line, in reading order."""
    if plain.can_draw(text, style.font):
        return tuple(_plain_spans(text, 0, 0, style, scale))
    found, left = [], 0.0
    for run in _runs(text, style, scale):
        right = left + run.width / scale
        if run.typeface is None:
            found += _plain_spans(run.text, run.cuts[0], left, style, scale)
        else:
            first, way = (right, -1) if run.from_the_right else (left, 1)
            edges = accumulate((way * each / scale for each in run.advances), initial=first)
            found += [
                Span(*cut, *pair) for cut, pair in zip(pairwise(run.cuts), pairwise(edges), strict=True)
            ]
        left = right
    return tuple(sorted(found))


def _longest_fit(text: str, ending: str, style: Style, scale: float, room: float) -> int:
    """How much of the text fits before the ending, in whole clusters."""
    cuts = segments.boundaries(text[: _LONGEST_LINE + 1])
    cuts = cuts[:-1] if len(text) > _LONGEST_LINE else cuts
    fitting = bisect_right(cuts, room, key=lambda cut: width(text[:cut] + ending, style, scale))
    return cuts[max(0, fitting - 1)]


@lru_cache(maxsize=1024)
def shortened(text: str, style: Style, scale: float, room: float) -> str:
    if len(text) <= _LONGEST_LINE and width(text, style, scale) <= room:
        return text
    return text[: _longest_fit(text, "…", style, scale, room)].rstrip() + "…"


@lru_cache(maxsize=512)
def wrapped(text: str, style: Style, scale: float, room: float) -> tuple[tuple[int, int], ...]:
    """Where each line starts and ends in the text."""
    found, first = [], 0
    for paragraph in text.split("\n"):
        cuts = (0, *_line_ends(paragraph, style, scale, room))
        found += [(first + start, first + end) for start, end in pairwise(cuts)]
        first += len(paragraph) + 1
    return tuple(found)


@lru_cache(maxsize=512)
def lines(text: str, style: Style, scale: float, room: float, most: int = 0) -> tuple[str, ...]:
    """Wrapped, and each with the mark of its paragraph's direction. The last of `most` takes all the rest."""
    spans = wrapped(text, style, scale, room)
    if most and len(spans) > most:
        spans = (*spans[: most - 1], (spans[most - 1][0], len(text)))
    return tuple(
        direction.mark_for_shown(text, start) + text[start:end].rstrip().replace("\n", " ")
        for start, end in spans
    )


@lru_cache(maxsize=512)
def fitted(
    text: str, style: Style, scale: float, room: float, height: float
) -> tuple[Style, tuple[str, ...]]:
    """The largest style in which the text fits a box with no word broken, and its lines in that style.

    If there is none, the style stays, and the last line that there is room for takes all the rest.
    """
    words = [text[start:end].strip() for start, end in pairwise((0, *segments.word_ends(text)))]
    least = max(_LEAST_SIZE, round(style.size * _LEAST_SHARE))
    smaller = (
        Style(style.font, size, round(size * _CLOSE_LINES)) for size in range(style.size - 1, least - 1, -1)
    )
    for each in (style, *smaller):
        found = lines(text, each, scale, room)
        is_low_enough = len(found) * each.line <= max(height, each.line)
        if is_low_enough and all(width(word, each, scale) <= room for word in words):
            return each, found
    return style, lines(text, style, scale, room, max(1, int(height // style.line)))


def _line_ends(paragraph: str, style: Style, scale: float, room: float) -> Iterator[int]:
    def fits(start: int, end: int, room: float) -> bool:
        words = paragraph[start:end].rstrip()
        return len(words) <= _LONGEST_LINE and width(words, style, scale) <= room

    if not paragraph:
        yield 0
    ends, is_plain = segments.word_ends(paragraph), plain.can_draw(paragraph, style.font)
    start = 0
    while start < len(paragraph):
        first = last = bisect_right(ends, start)
        end, used = start, 0.0
        # Words are measured one by one, since those widths are remembered from one key press to the next.
        while last < len(ends) and ends[last] - start <= _LONGEST_LINE and fits(end, ends[last], room - used):
            used += width(paragraph[end : ends[last]], style, scale)
            end, last = ends[last], last + 1
        # Shaped together, they may come out a little wider.
        while not is_plain and last > first + 1 and not fits(start, end, room):
            end, last = ends[last - 2], last - 1
        if end == start:
            word = paragraph[start : min(ends[first], start + _LONGEST_LINE + 1)]
            end = segments.boundary_after(
                paragraph, start + max(1, _longest_fit(word, "", style, scale, room))
            )
        yield (start := end)


def sheet(text: str, style: Style, scale: float) -> Sheet:
    is_plain = plain.can_draw(text, style.font)
    # Other scripts stack their marks well above and below the line.
    margin = 1 + round((2 if is_plain else style.size * 0.4) * scale)
    return Sheet(
        (round(width(text, style, scale) * scale) + 2 * margin, round(style.line * scale) + 2 * margin),
        margin,
        margin + round((style.line / 2 + style.size * 0.33) * scale),
        not is_plain and any(run.typeface and run.typeface.has_colour for run in _runs(text, style, scale)),
    )


@lru_cache(maxsize=2048)
def label(text: str, style: Style, scale: float, room: float) -> Label:
    """All that painting needs, for one look-up a line."""
    shown = shortened(text, style, scale, room)
    return Label(
        shown,
        direction.unmarked(shown),
        width(shown, style, scale),
        sheet(shown, style, scale),
        shown != text,
    )


def ink(text: str, style: Style, scale: float) -> Image.Image:
    """One line as a mask, without its emoji."""
    size, margin, baseline, _ = sheet(text, style, scale)
    mask = Image.new("L", size)
    if plain.can_draw(text, style.font):
        plain.draw(mask, text, style.font, _pixels(style, scale), margin, baseline)
    else:
        from knotdice.ui.text.glyphs import draw_ink

        draw_ink(mask, _runs(text, style, scale), style.font, _pixels(style, scale), margin, baseline)
    return mask


def colours(text: str, style: Style, scale: float) -> Image.Image:
    """The line's emoji alone, to lie over its ink."""
    from knotdice.ui.text.glyphs import draw_colours

    size, margin, baseline, _ = sheet(text, style, scale)
    image = Image.new("RGBA", size)
    draw_colours(image, _runs(text, style, scale), _pixels(style, scale), margin, baseline)
    return image


def write(
    image: Image.Image,
    text: str,
    style: Style,
    scale: float,
    colour: tuple[int, ...],
    middle: tuple[int, int],
) -> None:
    """One line on a picture, with its emoji."""
    mask = ink(text, style, scale)
    corner = (middle[0] - mask.width // 2, middle[1] - mask.height // 2)
    image.paste(colour, corner, mask)
    if sheet(text, style, scale).has_colours:
        emoji = colours(text, style, scale)
        image.paste(emoji, corner, emoji)
