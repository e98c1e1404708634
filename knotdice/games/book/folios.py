"""The pictures on a book's cover and its leaves."""

from dataclasses import dataclass

from PIL import Image, ImageDraw

from knotdice.core.board import Board
from knotdice.core.messages import Text, msg, msg_n
from knotdice.core.notation import from_rows
from knotdice.core.nouns import points
from knotdice.games.book.pigments import (
    GOLD,
    GROUNDS,
    INK,
    RED,
    STRANDS,
    Rgb,
    fitted,
    paint_panel,
    paint_strands,
)
from knotdice.games.illumination.inscriptions import (
    PIXELS_A_DIE,
    ground_picture,
    inscribe,
    knot_scores,
    roman,
)
from knotdice.stage.finishes import MAKES, Finish
from knotdice.stage.layout import Ground
from knotdice.stage.props import Art
from knotdice.ui import theme

WIDTH, DEPTH = 8.5, 10.0  # Of a bound page, in dice.
_SIZE = (round(WIDTH * PIXELS_A_DIE), round(DEPTH * PIXELS_A_DIE))
_MIDDLE = _SIZE[0] // 2
_BAND = 48  # The width of a border of knotwork, in pixels.
_MOST_SCORES = 5


def _border(image: Image.Image, ground: Rgb | None, colours: tuple[Rgb, ...]) -> tuple[int, int, int, int]:
    """A plait all round, with no ground if it is tooled in leather. Gives the room inside it."""
    columns, rows = image.width // _BAND - 2, image.height // _BAND - 2
    inner = columns - 2
    ring = from_rows([f"┌{'─' * inner}┐", *[f"│{'.' * inner}│"] * (rows - 2), f"└{'─' * inner}┘"])
    left, top = (image.width - columns * _BAND) // 2, (image.height - rows * _BAND) // 2
    pen = ImageDraw.Draw(image)
    bands = [(7, _BAND + 14, INK), (5, _BAND + 10, GOLD), (1, _BAND + 2, ground)] if ground else []
    for out, width, colour in bands or [(7, 3, GOLD), (-_BAND - 4, 3, GOLD)]:
        box = (left - out, top - out, image.width - left + out - 1, image.height - top + out - 1)
        pen.rectangle(box, outline=colour, width=width)
    paint_strands(image, ring, (left, top), _BAND, colours)
    margin = _BAND + 44
    return (left + margin, top + margin, image.width - left - margin, image.height - top - margin)


def _vellum() -> Image.Image:
    return ground_picture(Finish.LEAF, _SIZE)


@dataclass(frozen=True)
class BlankArt(Art):
    """A blank leaf, or the inside of the cover."""

    finish: Finish

    def paint(self) -> Image.Image:
        return ground_picture(self.finish, _SIZE)


@dataclass(frozen=True)
class CoverArt(Art):
    """The front cover: the title, the best page's knots, and the makers."""

    title: Text
    makers: Text
    emblem: Board

    def paint(self) -> Image.Image:
        image = ground_picture(Finish.COVER, _SIZE).point(lambda level: level * 1.35)
        left, top, right, bottom = _border(image, None, (GOLD,))
        inscribe(image, self.title, theme.TITLE, 1.75, GOLD, (left - 20, top - 20, right + 20, top + 230))
        box = (left, top + 250, right, bottom - 90)
        paint_strands(image, self.emblem, *fitted(self.emblem, box, 120), (GOLD, STRANDS[2]))
        inscribe(image, self.makers, theme.SUBHEAD, 1.7, GOLD, (left, bottom - 65, right, bottom + 30))
        return image


@dataclass(frozen=True)
class KnotArt(Art):
    """A page's closed knots."""

    number: int
    knots: Board

    def paint(self) -> Image.Image:
        image = _vellum()
        room = _border(image, GROUNDS[self.number % len(GROUNDS)], STRANDS[:2])
        paint_panel(
            image, self.knots, *fitted(self.knots, room, 170), GROUNDS[(self.number - 1) % len(GROUNDS)]
        )
        return image


@dataclass(frozen=True)
class ScoresArt(Art):
    """The page that faces a page of knots: its number, in a panel, and their scores."""

    number: int
    knots: Board
    so_far: int

    def paint(self) -> Image.Image:
        image, (width, height) = _vellum(), _SIZE
        pen = ImageDraw.Draw(image)
        for out in (58, 66):
            pen.rectangle((out, out, width - out, height - out), outline=RED, width=2)
        frame = from_rows(["┌───────┐", *["│.......│"] * 3, "└───────┘"])
        origin, pixels = fitted(frame, (0, 120, width, 360), _BAND)
        ground = GROUNDS[(self.number - 1) % len(GROUNDS)]
        paint_panel(image, frame, origin, pixels, GROUNDS[self.number % len(GROUNDS)], STRANDS)
        panel = (origin[0] + pixels, origin[1] + pixels, width - origin[0] - pixels, origin[1] + 4 * pixels)
        pen.rectangle(panel, ground, GOLD, 3)
        inscribe(image, roman(self.number), theme.TITLE, 2.5, GOLD, panel)
        knots, score = len(self.knots.complete_designs), points(self.knots.score)
        heading = msg_n("{count} knot, {points}", "{count} knots, {points}", knots, points=score)
        inscribe(image, heading, theme.HEADING, 2.2, RED, (80, 400, width - 80, 480))
        lines = knot_scores(self.knots)
        if len(lines) > _MOST_SCORES:
            # For translators: the last line of a list of knots.
            rest = msg("and {number} more", number=len(lines) - _MOST_SCORES + 1)
            lines[_MOST_SCORES - 1 :] = [rest]
        for at, line in enumerate(lines):
            inscribe(image, line, theme.SUBHEAD, 1.8, INK, (80, 500 + 52 * at, width - 80, 552 + 52 * at))
        plait = from_rows(["╶───────╴"])
        paint_strands(image, plait, *fitted(plait, (0, 765, width, 815), _BAND), (STRANDS[1],))
        total = msg("{points} so far", points=points(self.so_far))
        inscribe(image, total, theme.SUBHEAD, 1.6, INK, (80, 820, width - 80, 875))
        return image


@dataclass(frozen=True)
class PlayedPageArt(Art):
    """A page that was played on, as its ground looks, with any knots painted where their dice lay."""

    ground: Ground
    knots: Board | None = None

    def paint(self) -> Image.Image:
        ground, border = self.ground, MAKES[self.ground.finish].border
        left, top = ground.at[0] - ground.width / 2, ground.at[2] - ground.height / 2

        def pixels(*lengths: float) -> tuple[int, int]:
            across, down = (round(each * PIXELS_A_DIE) for each in lengths)
            return across, down

        margin = round(border * PIXELS_A_DIE)
        image = ground_picture(Finish.LEAF, pixels(ground.width + 2 * border, ground.height + 2 * border))
        field = ground_picture(ground.finish, pixels(ground.width, ground.height), pixels(left, top))
        image.paste(field, (margin, margin))
        pen = ImageDraw.Draw(image)
        for out, line in ((margin - 2, 2), (margin - 6, 1)):
            pen.rectangle((out, out, image.width - out, image.height - out), outline=RED, width=line)
        if self.knots:
            origin = pixels(border - left - 0.5, border - top - 0.5)
            paint_panel(image, self.knots, origin, PIXELS_A_DIE, GROUNDS[0])
        return image
