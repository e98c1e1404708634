"""What a finished book and a finished abbey are both made with: their materials, and the words on them."""

from functools import lru_cache

from PIL import Image

from knotdice.core.board import Board, Cell, Extent, design_score
from knotdice.core.messages import Message, Text, all_of, msg, msg_n
from knotdice.core.nouns import dice, points
from knotdice.render.gl import open_texture
from knotdice.stage.finishes import Finish
from knotdice.ui.text import lettering
from knotdice.ui.theme import Style

PIXELS_A_DIE = 96  # As in the grounds' own pictures.
_NUMERALS = (
    (100, "C"),
    (90, "XC"),
    (50, "L"),
    (40, "XL"),
    (10, "X"),
    (9, "IX"),
    (5, "V"),
    (4, "IV"),
    (1, "I"),
)
_SHRINKING = (1.0, 0.85, 0.72, 0.6, 0.5, 0.4, 0.32)


@lru_cache(maxsize=4)
def _field(finish: Finish) -> Image.Image:
    picture = open_texture(f"grounds/{finish.name.lower()}.jpg")
    return picture.crop((0, 0, picture.width, picture.width))


def ground_picture(finish: Finish, size: tuple[int, int], corner: tuple[int, int] = (0, 0)) -> Image.Image:
    """Part of a ground's field, which repeats for ever."""
    image, field = Image.new("RGB", size), _field(finish)
    for x in range(-(corner[0] % field.width), size[0], field.width):
        for y in range(-(corner[1] % field.width), size[1], field.width):
            image.paste(field, (x, y))
    return image


def inscribe(
    image: Image.Image,
    text: Text,
    style: Style,
    scale: float,
    colour: tuple[int, ...],
    box: tuple[int, int, int, int],
) -> None:
    """In the middle of a box, in letters that are as much smaller as they need be to fit it."""
    left, top, right, bottom = box
    words = str(text)
    for size in (scale * each for each in _SHRINKING):
        room, step = (right - left) / size, style.line * size
        lines = lettering.lines(words, style, size, room)
        has_whole_words = all(lettering.width(word, style, size) <= room for word in words.split())
        if len(lines) * step <= bottom - top and has_whole_words:
            break
    for number, line in enumerate(lines):
        middle = (top + bottom) / 2 + (number - (len(lines) - 1) / 2) * step
        lettering.write(image, line, style, size, colour, ((left + right) // 2, round(middle)))


def roman(number: int) -> str:
    numeral = ""
    for value, letters in _NUMERALS:
        times, number = divmod(number, value)
        numeral += letters * times
    return numeral


def closed_knots(board: Board) -> Board:
    return Board((cell, board[cell]) for design in board.complete_designs for cell in sorted(design))


def knot_scores(board: Board) -> list[Message]:
    """How each closed knot scored, the best first."""
    return [
        msg(
            "{dice}, {length} long: {points}",
            dice=dice(len(design)),
            length=Extent.of(design).longest,
            points=points(design_score(design)),
        )
        for design in _best_first(board)
    ]


def knots_in_brief(board: Board) -> Message:
    """One sentence, for where several scores would run into each other."""
    best, *others = designs = _best_first(board)
    if not others:
        return msg(
            "One knot of {dice}, {length} long: {points}.",
            dice=dice(len(best)),
            length=Extent.of(best).longest,
            points=points(board.score),
        )
    return msg_n(
        "{count} knot, of {sizes} dice, scores {points} in all.",
        "{count} knots, of {sizes} dice, score {points} in all.",
        len(designs),
        sizes=all_of(map(len, designs)),
        points=points(board.score),
    )


def _best_first(board: Board) -> list[frozenset[Cell]]:
    return sorted(board.complete_designs, key=design_score, reverse=True)
