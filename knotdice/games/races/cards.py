"""The card beside each mat: the racer, their score, and their keys."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from knotdice.games.races.racer import Press
from knotdice.stage.layout import Colour
from knotdice.stage.space import Rect
from knotdice.ui import theme, widgets
from knotdice.ui.painter import Painter, split

SHORT_CARD, TALL_CARD = 44, 100
_MOVES = (Press.UP, Press.LEFT, Press.DOWN, Press.RIGHT)
_WORDS = {
    Press.GRAB: "Pick, drop",
    Press.TURN: "Turn",
    Press.REROLL: "Reroll",
    Press.REROLL_LOOSE: "Reroll loose",
    Press.CALL: "Knot Done!",
}
_SHORT_WORDS = _WORDS | {Press.GRAB: "Pick", Press.REROLL_LOOSE: "Loose", Press.CALL: "Done!"}


class Card(NamedTuple):
    seat: int
    name: str
    score: str
    remark: str
    colour: Colour
    keys: Mapping[Press, str]  # What is printed on each key. There are none for a mouse or a computer.
    last_press: Press | None
    press: Callable[[Press], object] | None  # For a seat that uses the mouse.


def paint_card(ui: Painter, rect: Rect, card: Card) -> None:
    ui.panel(rect)
    inner = rect.inset(14, 9)
    head = inner._replace(height=26)
    widgets.emblem(ui, card.seat, head.x, head.centre[1], 20)
    right = ui.text(card.score, head, theme.BOLD, align=1) + 10
    left = 27 + ui.text(card.name, head._replace(x=head.x + 27, width=head.width * 0.36), theme.BOLD) + 10
    ui.text(
        card.remark,
        head._replace(x=head.x + left, width=head.width - left - right),
        theme.SMALL_BOLD,
        card.colour,
        0.5,
    )
    body = Rect(inner.x, head.bottom + 3, inner.width, inner.bottom - head.bottom - 3)
    if card.press:
        ui.text(
            "Click: pick, drop. Right: turn. Wheel: reroll.",
            body._replace(height=20),
            theme.SMALL,
            theme.SOFT_INK,
            0.5,
        )
        places = split(body._replace(y=body.y + 24, height=28), 1, 1)
        for press, place in zip((Press.REROLL_LOOSE, Press.CALL), places, strict=True):
            widgets.button(
                ui,
                str(press),
                _WORDS[press],
                place,
                partial(card.press, press),
                primary=press is Press.CALL,
                focusable=False,
            )
    elif card.keys:
        _paint_keys(ui, body, card)


def _paint_keys(ui: Painter, body: Rect, card: Card) -> None:
    def cap(press: Press, x: float, row: int) -> float:
        return widgets.key_cap(ui, card.keys[press], x, body.y + 13 + row * 25, press is card.last_press)

    widths = [widgets.cap_width(ui, card.keys[press]) + 2 for press in _MOVES[1:]]
    cap(Press.UP, body.x + widths[0], 0)
    for at, press in enumerate(_MOVES[1:]):
        cap(press, body.x + sum(widths[:at]), 1)
    left = body.x + sum(widths) + 8
    roomy = body.right - left > 300
    words = _WORDS if roomy else _SHORT_WORDS
    for row, presses in enumerate(((Press.REROLL, Press.TURN, Press.GRAB), (Press.REROLL_LOOSE, Press.CALL))):
        x = left
        for press in presses:
            x += cap(press, x, row) + 4
            x += ui.text(
                words[press], Rect(x, body.y + 2 + row * 25, body.right + 8 - x, 22), theme.SMALL
            ) + (16 if roomy else 6)
