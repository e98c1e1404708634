"""One page that shows how to make a build with real dice, a layer at a time."""

import unicodedata
from collections.abc import Collection, Iterator, Mapping

from knotdice.core.build import TOKEN_COLOURS, Build, Position, Token
from knotdice.core.cube import FRONT, TOP, shown
from knotdice.core.errors import KnotDiceError
from knotdice.core.faces import GLYPHS, OPEN_SIDES, Glyph
from knotdice.core.knot_faces import is_meant_as_a_solid
from knotdice.core.messages import Message, Text, all_of, in_a_row, msg, msg_in, msg_n
from knotdice.core.nouns import dice
from knotdice.core.solid import Solid
from knotdice.core.words import with_semicolons
from knotdice.export.ribbons import UNIT, piece_path
from knotdice.export.svg import INK, document, text
from knotdice.jobs.stopping import report_progress, stop_if_unwanted

_PAGE = (210, 279)  # Millimetres. It fits both A4 and US Letter.
_MARGIN, _HEAD, _FOOT = 14, 27, 10
_LARGEST_DIE = 20
# In dice: a front face's height, and the room for a layer's title, for its numbers, and between layers.
_FRONT, _TITLE, _NUMBERS, _BETWEEN = 0.62, 0.95, 0.45, 0.45
_APART = 0.16
_WIDEST_GAP = 3
_MOST_PLACES = 100_000  # In all the layers. With so many, a die is about half a millimetre wide.
_LARGEST_TITLE = 7.5
_SHADING = msg("A shaded place stays empty, and has a die of the layer before just under it.")
_KEY_TO_ONE_LAYER = msg("The layer is seen from above, with you at the foot of the page.")
_KEY_TO_A_STACK = msg(
    "Work up from layer 1. Each die shows its top face, and under it, in grey, the face towards you."
)
_COLOURS = {
    "yellow": msg_in("a token", "yellow"),
    "blue": msg_in("a token", "blue"),
    "white": msg_in("a token", "white"),
    "black": msg_in("a token", "black"),
}
_TOKENS_ON_THE_FIRST_LINE = 3


def check_plannable(build: Build) -> None:
    columns, rows = (len(_places(set(each))) for each in zip(*build.columns, strict=True))
    if columns * rows * build.levels > _MOST_PLACES:
        raise KnotDiceError(msg("The dice are too far apart to show on a plan"))


def plan_svg(build: Build, title: Text) -> str:
    check_plannable(build)
    solid = Solid.of(build)
    levels = build.levels
    is_wrapped = is_meant_as_a_solid(build)
    page = _PlanPage(build, shows_fronts=levels > 1 or is_wrapped)
    facts = [dice(build.dice), msg_n("{count} layer", "{count} layers", levels)]
    if is_wrapped:
        facts.append(msg_n("wrapped in {count} loop", "wrapped in {count} loops", len(solid.loops)))
    key = _KEY_TO_A_STACK if page.shows_fronts else _KEY_TO_ONE_LAYER
    has_shading = any(at.level + 1 < levels and not build.die_at(at.moved(TOP.normal)) for at in build.places)
    body = [
        f'<rect width="{_PAGE[0]}" height="{_PAGE[1]}" fill="#fff"/>',
        *_faces(page.glyphs),
        f'<g font-family="Helvetica, Arial, sans-serif" fill="{INK}">',
        _words(title, _MARGIN, _MARGIN + 6, _title_size(str(title)), ' font-weight="bold"'),
        _words(in_a_row(facts), _MARGIN, _MARGIN + 13, 4.2),
        _words(key, _MARGIN, _MARGIN + 19, 3.3),
        *([_words(_SHADING, _MARGIN, _MARGIN + 23.5, 3.3)] if has_shading else []),
        *page.layers(levels),
        *(
            _words(line, _MARGIN, _PAGE[1] - _MARGIN - 4 + 4 * at, 3.1)
            for at, line in enumerate(page.tokens())
        ),
        "</g>",
    ]
    return document(title, _PAGE, (0, 0, *_PAGE), body)


def _title_size(title: str) -> float:
    """The largest at which the whole of it should fit across the page, whatever the reader's font."""
    ems = sum(1.0 if unicodedata.east_asian_width(each) in ("W", "F") else 0.6 for each in title)
    return min(_LARGEST_TITLE, (_PAGE[0] - 2 * _MARGIN) / max(ems, 1))


def _words(words: Text, x: float, y: float, size: float, more: str = "") -> str:
    return f'<text x="{x:.2f}" y="{y:.2f}" font-size="{size:.2f}"{more}>{text(words)}</text>'


def _faces(glyphs: Collection[Glyph]) -> Iterator[str]:
    """Each is drawn once, and takes its ground's colour from where it is used."""
    yield f'<defs><clipPath id="square"><rect width="{UNIT}" height="{UNIT}"/></clipPath>'
    for glyph in sorted(glyphs):
        pieces = "".join(piece_path(glyph, side) for side in sorted(OPEN_SIDES[glyph]))
        yield (
            f'<g id="face-{GLYPHS.index(glyph)}" stroke="{INK}" stroke-linejoin="round">'
            f'<rect width="{UNIT}" height="{UNIT}" stroke-width="14"/>'
            f'<path d="{pieces}" fill="#fff" stroke-width="24" clip-path="url(#square)"/></g>'
        )
    yield "</defs>"


def _places(used: Collection[int]) -> dict[int, int]:
    """Where each row or column goes on the page. A wide gap is closed up, and shows only in the numbers."""
    last = max(used)
    shown = {min(each + on, last) for each in used for on in range(_WIDEST_GAP + 1)}
    return {each: place for place, each in enumerate(sorted(shown))}


class _PlanPage:
    """The layout of a plan: where each row and column of the build goes on the page."""

    def __init__(self, build: Build, shows_fronts: bool) -> None:
        self.shows_fronts, self._build = shows_fronts, build
        self._columns, self._rows = (_places(set(each)) for each in zip(*build.columns, strict=True))
        self._origin = (min(self._columns), min(self._rows))
        self._views = (TOP, FRONT) if shows_fronts else (TOP,)
        self._column_width, self._row_height = (
            (1 + _APART, 1 + _FRONT + _APART) if shows_fronts else (1.0, 1.0)
        )
        self.glyphs = {shown(die.orientation, view) for _, die in build for view in self._views}

    def layers(self, levels: int) -> Iterator[str]:
        """In as many columns as lets the dice be largest."""
        width = len(self._columns) * self._column_width + _NUMBERS + _BETWEEN
        height = len(self._rows) * self._row_height + _TITLE + _BETWEEN
        width = max(width, 3.6)
        room = (_PAGE[0] - 2 * _MARGIN, _PAGE[1] - 2 * _MARGIN - _HEAD - _FOOT)
        side, across = max(
            (min(room[0] / (across * width), room[1] / (-(-levels // across) * height), _LARGEST_DIE), across)
            for across in range(1, levels + 1)
        )
        for level in range(levels):
            report_progress(level / levels)
            x, y = _MARGIN + level % across * width * side, _MARGIN + _HEAD + level // across * height * side
            placing = f"translate({x:.2f} {y:.2f}) scale({side / UNIT:.6f})"
            yield f'<g id="layer-{level + 1}" transform="{placing}">'
            yield from self._layer(level)
            yield "</g>"

    def tokens(self) -> list[Message]:
        """The lines that say where they go."""
        places = [self._token(TOKEN_COLOURS[number], token) for number, token in self._build.tokens.items()]
        first, rest = places[:_TOKENS_ON_THE_FIRST_LINE], places[_TOKENS_ON_THE_FIRST_LINE:]
        if rest:
            return [
                msg("Tokens, by column and row: {tokens};", tokens=with_semicolons(first)),
                # For translators: the second line of a list of tokens.
                msg("{tokens}.", tokens=with_semicolons(rest)),
            ]
        return [msg("Tokens, by column and row: {tokens}.", tokens=all_of(first))] if first else []

    def _token(self, colour: str, token: Token) -> Message:
        name = _COLOURS[colour]
        column, row = token.column[0] - self._origin[0] + 1, token.column[1] - self._origin[1] + 1
        if token.face_up:
            return msg("{colour} at ({column}, {row})", colour=name, column=column, row=row)
        return msg("{colour} face down at ({column}, {row})", colour=name, column=column, row=row)

    def _layer(self, level: int) -> Iterator[str]:
        count = sum(at.level == level for at in self._build.places)
        yield _words(
            msg("Layer {number}: {dice}", number=level + 1, dice=dice(count)),
            _NUMBERS * UNIT,
            0.4 * UNIT,
            0.34 * UNIT,
            ' font-weight="bold"',
        )
        yield from self._numbers(self._columns, self._rows)
        for z, row in self._rows.items():
            stop_if_unwanted()
            for x, column in self._columns.items():
                left, top = _NUMBERS + column * self._column_width, _TITLE + row * self._row_height
                yield from self._place(Position(x, z, level), round(left * UNIT), round(top * UNIT))

    def _place(self, at: Position, left: int, top: int) -> Iterator[str]:
        if die := self._build.die_at(at):
            for view in self._views:
                face = GLYPHS.index(shown(die.orientation, view))
                y, squash, fill = (top, 1.0, "#7cc39b") if view == TOP else (top + UNIT, _FRONT, "#b9b9b9")
                placing = f"translate({left} {y}) scale(1 {squash:g})"
                yield f'<use xlink:href="#face-{face}" fill="{fill}" transform="{placing}"/>'
        else:
            # An empty place is shaded where it has a die just below it.
            fill = "#eee" if self._build.die_at(at.below) else "none"
            size = f'width="{UNIT}" height="{round(UNIT * (1 + _FRONT * self.shows_fronts))}"'
            yield f'<rect x="{left}" y="{top}" {size} fill="{fill}" stroke="#ccc" stroke-width="8"/>'

    def _numbers(self, columns: Mapping[int, int], rows: Mapping[int, int]) -> Iterator[str]:
        style, size = ' text-anchor="middle" fill="#777"', 0.24 * UNIT
        for x, at in columns.items():
            yield _words(
                str(x - self._origin[0] + 1),
                (_NUMBERS + at * self._column_width + 0.5) * UNIT,
                (_TITLE - 0.12) * UNIT,
                size,
                style,
            )
        for z, at in rows.items():
            y = (_TITLE + at * self._row_height + 0.58) * UNIT
            yield _words(str(z - self._origin[1] + 1), _NUMBERS / 2 * UNIT, y, size, style)
