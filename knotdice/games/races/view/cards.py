"""The card beside each mat: the racer, their score, how near they are, and their keys."""

from collections.abc import Sequence
from typing import NamedTuple

from knotdice.core.messages import Text, fitted_name, msg
from knotdice.games.races.racer import Press
from knotdice.games.races.view.keys.legend import USUAL_WIDTH, Legend
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Choice
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.text.key_words import key_and_use

SLIM_CARD = 30
_MOUSE_CARD = 84
_NARROW_CARD = 340
_MARGIN = 7
_MOST_FOR_KEYS = 0.66
_LEAST_FOR_NAME = 100
_SHORT_NAME = 96  # The score gives up its unit rather than cut one of these.


class CardScore(NamedTuple):
    """A score in words, and as the bare figure that a narrow card has room for."""

    words: Text = ""
    figure: Text = ""


class RacerCard(NamedTuple):
    """All that is on the card beside one mat."""

    seat: int
    name: Text
    score: CardScore
    dice: int
    to_go: int | None = None  # While a round is on.
    is_a_threat: bool = False
    knots: CardScore = CardScore()  # Which knot it is, where a handicap asks for several.
    status: Text = ""  # In place of the bar that shows how near the racer is.
    status_key: str = ""
    legend: Legend = Legend()
    lit: Press | None = None
    buttons: Sequence[Choice] = ()  # For a seat that uses the mouse.
    gestures: Text = ""

    @property
    def height(self) -> float:
        if self.legend.caps:
            return self.legend.height + 2 * _MARGIN
        return _MOUSE_CARD if self.gestures else SLIM_CARD


def paint_card(ui: Painter, rect: Rect, card: RacerCard) -> None:
    if rect.height > SLIM_CARD:
        ui.panel(rect)
    else:
        plate(ui, rect)
    side = 13 if rect.width > _NARROW_CARD else 10
    inner = rect.inset(side, _MARGIN) if rect.height > SLIM_CARD else rect.inset(8, 3)
    if card.legend.caps:
        width = min(card.legend.columns * USUAL_WIDTH, inner.width * _MOST_FOR_KEYS)
        width = min(width, inner.width - _LEAST_FOR_NAME - 4)
        keys = msg("The keys of {name}: {keys}.", name=card.name, keys=card.legend.in_words)
        with ui.read_as(keys, rect._replace(height=0)):
            card.legend.paint(ui, inner._replace(x=inner.right - width, width=width), card.lit)
        inner = inner._replace(width=max(inner.width - width - 10, _LEAST_FOR_NAME))
    elif card.buttons:
        inner, mouse = split(inner, 1, 1.5 if card.gestures else 0.4 * max(2, len(card.buttons)))
        _paint_mouse(ui, mouse, card)
    if rect.height > SLIM_CARD:
        head, foot = (Rect(inner.x, inner.centre[1] + down, inner.width, 24) for down in (-27, 3))
        _paint_head(ui, head, card)
    else:
        cap = widgets.cap_width(ui, card.status_key) + 5 if card.status_key else 0
        foot = _paint_head(
            ui, inner, card, 0.4, cap + ui.measure(card.status or card.knots.words, theme.SMALL_BOLD)
        )
    if card.status:
        _paint_status(ui, foot, card)
        return
    knots = (
        card.knots.words if ui.measure(card.knots.words, theme.SMALL_BOLD) < foot.width else card.knots.figure
    )
    used = ui.text(knots, foot, theme.SMALL_BOLD, theme.GREEN) + 6 if knots else 0
    if card.to_go is not None:
        _paint_nearness(ui, foot._replace(x=foot.x + used, width=foot.width - used).inset(0, 4), card)


def _paint_status(ui: Painter, rect: Rect, card: RacerCard) -> None:
    if not card.status_key:
        ui.text(card.status, rect, theme.SMALL_BOLD, theme.GREEN)
        return
    said = msg("{name}: {value}", name=card.name, value=key_and_use(card.status_key, card.status))
    with ui.announcing(), ui.read_as(said, rect):
        used = widgets.key_cap(ui, card.status_key, rect.x, rect.centre[1]) + 5
        ui.text(card.status, rect._replace(x=rect.x + used, width=rect.width - used), theme.SMALL_BOLD)


def plate(ui: Painter, rect: Rect) -> None:
    """A panel that is too low for a ruled border."""
    ui.controls.solid.append(rect)
    ui.box(rect, theme.VELLUM, 7)
    ui.box(rect, theme.DEEP_GOLD, 7, 1)


def _paint_head(ui: Painter, row: Rect, card: RacerCard, most: float = 1.0, status: float = 0) -> Rect:
    """The name takes at most so much of the row. Gives the space up to the score, for a status so wide."""
    widgets.emblem(ui, card.seat, row.x + 2, row.centre[1], 18)
    needed = (
        ui.measure(card.score.words, theme.BOLD) + min(ui.measure(card.name, theme.BOLD), _SHORT_NAME) + 36
    )
    has_room = needed <= min(row.width * (most + 1) / 2, row.width - status)
    shown = card.score.words if has_room else card.score.figure
    score = ui.text(shown, row, theme.BOLD, align=1) + 8 if shown else 0
    room = min(max(row.width * most, _SHORT_NAME), row.width - 28 - score)
    name = 28 + ui.text(fitted_name(card.name), row._replace(x=row.x + 28, width=room), theme.BOLD) + 10
    return row._replace(x=row.x + name, width=row.width - name - score)


def _paint_nearness(ui: Painter, rect: Rect, card: RacerCard) -> None:
    dice, to_go = card.dice, card.to_go or 0
    done = theme.BRIGHT_RED if card.is_a_threat else theme.GREEN
    if rect.width > 3 * dice:
        for at, part in enumerate(split(rect, *[1] * dice, gap=2)):
            ui.box(part, done if at < dice - to_go else faded(theme.SOFT_INK, 0.2), 3)


def _paint_mouse(ui: Painter, rect: Rect, card: RacerCard) -> None:
    if card.gestures:
        style, lines = ui.fitted(card.gestures, theme.SMALL, rect.width, 2 * theme.SMALL.line)
        column = Column(rect._replace(y=rect.centre[1] - 17 - 8 * len(lines)))
        for line in lines:
            ui.text(line, column.take(min(16, style.line)), style, theme.SOFT_INK, 0.5)
        rect = rect._replace(y=rect.centre[1] - 13 + 8 * len(lines), height=29)
    places = split(rect, *[1] * len(card.buttons), gap=4)
    for button, place in zip(card.buttons, places, strict=True):
        is_last = button is card.buttons[-1]
        widgets.button(ui, button.id, button.label, place, button.run, primary=is_last, focusable=False)
