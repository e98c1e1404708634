"""The parts of a game's card: its picture, its facts and its tags."""

from functools import cache, partial
from pathlib import Path

from PIL import Image, ImageOps

from knotdice.core.messages import Message, Text, msg, msg_n, one_of
from knotdice.games.card import MenuCard
from knotdice.games.registry import GAMES
from knotdice.stage.space import Rect
from knotdice.store.resources import ASSETS
from knotdice.ui import theme, widgets
from knotdice.ui.painter import Painter
from knotdice.ui.shell import Shell


def player_counts(counts: tuple[int, ...]) -> Text:
    unbroken = len(counts) > 1 and len(counts) == counts[-1] - counts[0] + 1
    return f"{counts[0]}–{counts[-1]}" if unbroken else one_of(counts)


def company_note(card: MenuCard, people: int) -> Message | None:
    """How a game is played by a number of people that it is not for."""
    counts = card.players
    if not people or people in counts:
        return None
    if people > counts[-1]:
        return msg_n("{count} of you", "{count} of you", counts[-1])
    return msg("+ computer") if card.has_computers else msg("needs company")


def facts_of(card: MenuCard) -> Message:
    counts, minutes = player_counts(card.players), card.minutes
    time = msg("{minutes} min", minutes=minutes) if minutes else msg("no limit")
    return msg("{counts} players, {time}", counts=counts, time=time)


def paint_picture(ui: Painter, shell: Shell, card: MenuCard, rect: Rect) -> None:
    """Pictures are baked so that the menu opens at once. One that has not been is drawn now."""
    if path := _baked(card.id):
        ui.drawing(path, rect, partial(_fitted, path))
    else:
        from knotdice.games.showcase import close_up

        ui.picture(("menu", card.id), rect, lambda size: shell.picture(close_up(GAMES[card.id]), size))


@cache
def _baked(game_id: str) -> Path | None:
    path = ASSETS / "menu" / f"{game_id}.jpg"
    return path if path.exists() else None


def _fitted(path: Path, size: tuple[int, int]) -> Image.Image:
    with Image.open(path) as image:
        image.draft("RGB", size)
        return ImageOps.fit(image, size, Image.Resampling.BILINEAR)


def paint_corner_tag(ui: Painter, text: Message, picture: Rect, top: float, align: float) -> None:
    """`align` is 0 for the picture's left, and 1 for its right."""
    words = ui.measure(text, theme.SMALL_BOLD)
    middle = picture.x + 13 + words / 2 + (picture.width - 26 - words) * align
    widgets.tag(ui, text, widgets.tag_rect(ui, text, middle, top), (), False)
