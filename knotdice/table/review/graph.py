"""The graph of a review: the prospects, the moves of note, and each player's totals of luck and choice."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PIL import Image, ImageDraw

from knotdice.bots.review import Measure
from knotdice.core.messages import Text, figures, msg, msg_in, msg_n
from knotdice.core.nouns import percent
from knotdice.stage.layout import Colour, faded
from knotdice.stage.space import Rect
from knotdice.table.review.game_review import GameReview
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Control
from knotdice.ui.painter import Column, Painter

_LABELS, _CAPTION, _ROW, _MARGIN = 60, 22, 20, 10
_NAMES, _TOTAL, _EMBLEM = 104, 56, 21  # The widths of the columns of totals.
_MOST_FOR_NAMES = 0.22  # Of the graph's width. Their column widens this far for a long one.
_LEAST_HEIGHT = 120
_PARTS = 8  # The curves are pictures of this many parts, each made once, as soon as its moves are known.
_FINENESS, _MARK = 3, 18
_LINE_GAP = 0.032  # Of the height, so that level players' lines lie side by side.
_RULE = faded(theme.SOFT_INK, 0.35)


def height_of(review: GameReview) -> float:
    return max(_LEAST_HEIGHT, 2 * _MARGIN + _CAPTION + _ROW * review.match.game.players)


class Curve(NamedTuple):
    """One line of the graph."""

    heights: Sequence[float]  # From 0 at the bottom to 1 at the top.
    line: Colour
    above: Colour | None = None  # It is filled from the base, in these colours.
    below: Colour | None = None


class Graph:
    """One painting of the graph."""

    def __init__(self, ui: Painter, review: GameReview, rect: Rect) -> None:
        self._ui, self._review, self._rect = ui, review, rect
        inner = rect.inset(16, _MARGIN)
        longest = max(ui.measure(player.name, theme.SMALL) for player in review.match.players)
        self._names = max(_NAMES, math.ceil(min(_EMBLEM + longest + 1, _MOST_FOR_NAMES * inner.width)))
        totals = self._names + _TOTAL * (1 + review.has_luck)
        self._totals = inner._replace(x=inner.right - totals, width=totals)
        column = Column(inner._replace(x=inner.x + _LABELS, width=inner.width - _LABELS - totals - 18))
        self._caption, self._curves = column.take(_CAPTION), column.take(inner.height - _CAPTION - _ROW, 2)
        self._now = column.take(_ROW)
        self._moves = max(1, len(review.match.log))
        game, measure = review.match.game, review.scale.measure
        self._is_duel = game.players == 2 and measure in (Measure.EDGE, Measure.LEAD)
        self._seats = range(1 if self._is_duel or game.info.cooperative else game.players)
        self._low, self._high = self._range()

    def paint(self, position: int, seek: Callable[[int], None]) -> None:
        ui, curves = self._ui, self._curves
        ui.panel(self._rect)

        def scrub(x: float, y: float, dragging: bool) -> None:
            seek(round((x - curves.x) / curves.width * self._moves))

        ui.control(Control("timeline", curves.inset(-8, 0), point=scrub, focusable=False))
        self._paint_caption(position)
        self._paint_curves()
        self._paint_totals()
        for index in self._review.breaks:
            ui.box(Rect(self._x(index + 0.5), curves.y, 1, curves.height), theme.SOFT_INK, 0)
        ui.box(Rect(self._x(position) - 1, curves.y - 2, 2, curves.height + 2), theme.RED, 0)
        marks = self._marks()
        for seat, index in self._review.best_moves.items():
            hovered, _ = ui.control(
                Control(f"star {seat}", marks[index], partial(seek, index), focusable=False)
            )
            paint_star(ui, marks[index], hovered or index == position)
        for rank, index in enumerate(self._review.costliest, 1):
            hovered, _ = ui.control(
                Control(f"mark {rank}", marks[index], partial(seek, index), focusable=False)
            )
            paint_rank(ui, marks[index], rank, hovered or index == position)

    def _marks(self) -> dict[int, Rect]:
        """Each keeps to the side that the curve leaves free, unless another is there."""
        room, marks = self._curves, dict[int, Rect]()
        for index in (*self._review.costliest, *self._review.best_moves.values()):
            x = min(max(self._x(index) - _MARK / 2, room.x), room.right - _MARK)
            tops = [room.y, room.centre[1] - _MARK / 2, room.bottom - _MARK]
            if self._review.findings[index].prospects[0] > (self._low + self._high) / 2:
                tops.reverse()
            taken = [mark.y for mark in marks.values() if abs(mark.x - x) < _MARK]
            marks[index] = Rect(x, min(tops, key=taken.count), _MARK, _MARK)
        return marks

    def _x(self, position: float) -> float:
        return self._curves.x + self._curves.width * position / self._moves

    def _range(self) -> tuple[float, float]:
        measure = self._review.scale.measure
        if measure in (Measure.CHANCE, Measure.EDGE):
            return (0 if measure is Measure.CHANCE else -1), 1
        values = [0.0, *(each for finding in self._review.findings for each in finding.prospects)]
        low, high = 5 * math.floor(min(values) / 5), max(5, 5 * math.ceil(max(values) / 5))
        return (-max(high, -low), max(high, -low)) if self._is_duel else (low, high)

    def _paint_caption(self, position: int) -> None:
        ui, review = self._ui, self._review
        row = self._caption._replace(x=self._caption.x - _LABELS, width=self._caption.width + _LABELS)
        now = msg("Move {number} of {moves}", number=position, moves=len(review.match.log))
        if review.scale.measure is Measure.CHANCE and position < len(review.findings):
            now = msg("{move}: {chance}", move=now, chance=percent(review.findings[position].prospects[0]))
        ui.text(review.scale.caption, row, theme.SMALL_BOLD, theme.GREEN)
        used = ui.text(now, self._now, theme.SMALL, theme.SOFT_INK, 1)
        if points := sum(mistake.points for mistake in review.mistakes.values()):
            wasted = msg_n(
                "Choices put {count} point out of reach.", "Choices put {count} points out of reach.", points
            )
            ui.text(wasted, self._now._replace(x=row.x, width=row.width - used - 12), theme.SMALL)

    def _paint_curves(self) -> None:
        ui, room, review = self._ui, self._curves, self._review
        low, high = self._low, self._high
        base = -low / (high - low)
        # On a middle tone, a white line and a black one both show.
        ui.box(room, faded(theme.SOFT_INK, 0.42) if len(self._seats) > 1 else faded(theme.PAPER, 0.6), 0)
        edges = [
            round(self._x(self._moves * part / _PARTS) * ui.scale) / ui.scale for part in range(_PARTS + 1)
        ]
        for part in range(_PARTS):
            if len(review.findings) > min(self._moves, math.ceil(self._moves * (part + 1) / _PARTS) + 1):
                rect = room._replace(x=edges[part], width=edges[part + 1] - edges[part])
                key = ("review", review.serial, part, low, high, room)
                ui.picture(key, rect, partial(self._draw, rect, base))
        ui.box(Rect(room.x, room.bottom - base * room.height - 0.5, room.width, 1), _RULE, 0)
        for seat, (value, y) in enumerate(((high, room.y + 8), (low, room.bottom - 8))):
            if self._is_duel:
                widgets.emblem(ui, seat, room.x - _LABELS + 1, y, 15)
            if review.scale.measure is Measure.CHANCE:
                self._label(percent(value), y)
            elif review.scale.measure is not Measure.EDGE:
                self._label(
                    msg_in("a lead", "by {number}", number=abs(value)) if self._is_duel else figures(value), y
                )

    def _draw(self, part: Rect, base: float, size: tuple[int, int]) -> Image.Image:
        looks, findings = self._ui.looks, self._review.findings
        across = [(self._x(index) - part.x) / part.width for index in range(len(findings))]
        curves = []
        for seat in self._seats:
            heights = [(each.prospects[seat] - self._low) / (self._high - self._low) for each in findings]
            if self._is_duel:
                curves.append(Curve(heights, theme.INK, looks[0].paint, looks[1].paint))
            elif len(self._seats) == 1:
                curves.append(Curve(heights, theme.GREEN, faded(theme.GREEN, 0.3), faded(theme.RED, 0.3)))
            else:
                aside = _LINE_GAP * (len(self._seats) / 2 - 0.5 - seat)
                curves.append(Curve([each + aside for each in heights], looks[seat].paint))
        return _picture(across, curves, base, size, self._ui.scale)

    def _paint_totals(self) -> None:
        ui, review, column = self._ui, self._review, Column(self._totals)
        totals = [(msg("Luck"), review.luck_of_seat)] if review.has_luck else []
        totals.append((msg("Choice"), review.choices_of_seat))

        def paint_row(
            row: Rect, indent: float, name: Text, texts: Sequence[Text], style: theme.Style
        ) -> None:
            ink = theme.GREEN if style is theme.SMALL_BOLD else theme.INK
            ui.text(name, row._replace(x=row.x + indent, width=self._names - indent), style, ink)
            for at, text in enumerate(texts):
                ui.text(text, row._replace(x=row.x + self._names + at * _TOTAL, width=_TOTAL), style, ink, 1)

        paint_row(
            column.take(_CAPTION), 0, review.totals_are_in, [each for each, _ in totals], theme.SMALL_BOLD
        )
        for seat, player in enumerate(review.match.players):
            row = column.take(_ROW)
            widgets.emblem(ui, seat, row.x + 1, row.centre[1], 14)
            paint_row(row, _EMBLEM, player.name, [total(seat) for _, total in totals], theme.SMALL)

    def _label(self, text: Text, middle: float) -> None:
        rect = Rect(self._curves.x - _LABELS, middle - 10, _LABELS - 7, 20)
        self._ui.text(text, rect, theme.SMALL, theme.SOFT_INK, 1)


def paint_rank(ui: Painter, rect: Rect, rank: int, is_lit: bool) -> None:
    ui.box(rect.inset(-1.5), theme.INK if is_lit else theme.PAPER, rect.width)
    ui.box(rect, theme.GOLD if is_lit else theme.RED, rect.width)
    ui.text(str(rank), rect, theme.SMALL_BOLD, theme.INK if is_lit else theme.PAPER, 0.5)


def paint_star(ui: Painter, rect: Rect, is_lit: bool) -> None:
    ui.box(rect.inset(-1.5), theme.INK if is_lit else theme.PAPER, rect.width)
    ui.box(rect, theme.GOLD if is_lit else theme.GREEN, rect.width)
    ui.icon("star", rect.inset(2), theme.INK if is_lit else theme.PAPER)


def _picture(
    across: Sequence[float], curves: Sequence[Curve], base: float, size: tuple[int, int], scale: float
) -> Image.Image:
    width, height, pixel = size[0] * _FINENESS, size[1] * _FINENESS, scale * _FINENESS
    image = Image.new("RGBA", (width, height))

    def down(share: float) -> float:
        return pixel + (1 - share) * (height - 2 * pixel)

    def levels(colour: Colour) -> tuple[int, ...]:
        return tuple(round(255 * each) for each in colour)

    for curve in curves:
        points = [(x * width, down(share)) for x, share in zip(across, curve.heights, strict=True)]
        zero = round(down(base))
        for colour, top, bottom in ((curve.above, 0, zero), (curve.below, zero, height)):
            if colour:
                fill = Image.new("RGBA", image.size)
                ImageDraw.Draw(fill).polygon(
                    [(points[0][0], zero), *points, (points[-1][0], zero)], levels(colour)
                )
                image.paste(fill.crop((0, top, width, bottom)), (0, top))
        thickness = 1.4 if curve.above else 2.6
        ImageDraw.Draw(image).line(points, levels(curve.line), round(thickness * pixel), "curve")
    return image.resize(size, Image.Resampling.BOX)
