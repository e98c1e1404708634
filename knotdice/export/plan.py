"""Pages that show how to make a build with real dice: the finished thing, and then a layer at a time."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from knotdice.core.build import TOKEN_COLOURS, Build, Position, Token
from knotdice.core.cube import FRONT, TOP, shown
from knotdice.core.errors import KnotDiceError
from knotdice.core.knot_faces import design_in, is_meant_as_a_solid
from knotdice.core.messages import Message, Text, all_of, in_a_row, msg, msg_in, msg_n
from knotdice.core.nouns import dice
from knotdice.core.solid import Solid
from knotdice.export.overview import GREEN, overview
from knotdice.export.ribbons import UNIT
from knotdice.export.style import Paper
from knotdice.export.vector import (
    INK,
    WHITE,
    VectorArt,
    VectorBox,
    VectorFace,
    VectorGroup,
    VectorItem,
    VectorText,
    ems,
    fitting_size,
    wrapped_lines,
)
from knotdice.jobs.stopping import report_progress, stop_if_unwanted

# In millimetres.
_PAGE = (210.0, 279.0)  # It fits both A4 and US Letter.
_MARGIN, _FOOT, _OVERVIEW = 14, 6, 72
_SIDES = range(20, 11, -1)  # Of a die, from the largest. At the last, a figure is still over 2 mm high.
_LARGEST_TITLE, _KEY_SIZE = 7.5, 3.3
# In dice: a front face's height, and the room for a layer's title and between layers.
_FRONT, _TITLE, _BETWEEN, _APART = 0.62, 1.0, 0.5, 0.16
_TITLE_SIZE, _NUMBER_SIZE = 0.33, 0.28
_WIDEST_GAP = 3
_MOST_PLACES = 100_000  # In all the layers.
_GREY, _SHADED, _RULE, _FAINT_INK = "#b9b9b9", "#eeeeee", "#cccccc", "#666666"
_SHADING = msg("A shaded place stays empty, and has a die of the layer before just under it.")
_GLUING = msg("A die in a heavy frame has nothing under it. Glue it to its neighbours.")
_KEY_TO_ONE_LAYER = msg("The layer is seen from above, with you at the foot of the page.")
_KEY_TO_A_STACK = msg(
    "Work up from layer 1. Each die shows its top face, and under it, in grey, the face towards you."
)
_RECONSTRUCTION = msg(
    "Which faces lie side by side on a die is our reconstruction, since the rulebook does not show it. "
    "Your dice may differ."
)
_TOO_LARGE = msg("The finished build is too large to show whole.")
_COLOURS = {
    "yellow": msg_in("a token", "yellow"),
    "blue": msg_in("a token", "blue"),
    "white": msg_in("a token", "white"),
    "black": msg_in("a token", "black"),
}


class _PlanPart(NamedTuple):
    """As much of a layer as fits across a page and down it. Its size is in dice."""

    level: int
    columns: Sequence[int]
    rows: Sequence[int]
    title: str
    width: float
    height: float


def check_plannable(build: Build) -> None:
    columns, rows = (len(_places(set(each))) for each in zip(*build.columns, strict=True))
    if columns * rows * len({at.level for at in build.places}) > _MOST_PLACES:
        raise KnotDiceError(msg("The dice are too far apart to show on a plan"))


def plan_art(build: Build, title: Text, paper: Paper | None = None) -> VectorArt:
    """The dice are as large as lets it be one page. If none does, they are the smallest that can be read."""
    check_plannable(build)
    width, height = size = paper.size if paper else _PAGE
    layers, room = _PlanLayers(build), (width - 2 * _MARGIN, height - 2 * _MARGIN - _FOOT)
    head, used = _head(layers, title, room[0])
    for side in _SIDES:
        placed = _shelved(layers.parts(room[0] / side, room[1] / side), side, room, used)
        if placed[-1][1] == 0:
            break
    pages: list[list[VectorItem]] = [[VectorBox(0, 0, *size, WHITE)] for _ in range(placed[-1][1] + 1)]
    pages[0] += head
    seen = Counter[int]()
    for done, (part, page, x, y) in enumerate(placed):
        report_progress(done / len(placed))
        name = f"layer-{part.level + 1}" + (f"-{seen[part.level] + 1}" if seen[part.level] else "")
        seen[part.level] += 1
        pages[page].append(
            VectorGroup(name, list(layers.items(part)), (_MARGIN + x, _MARGIN + y), side / UNIT)
        )
    for number, items in enumerate(pages if pages[1:] else (), 1):
        foot = msg("Page {number} of {total}", number=number, total=len(pages))
        items.append(VectorText(str(foot), width / 2, height - _MARGIN + 2, _KEY_SIZE, _FAINT_INK, "middle"))
    return VectorArt(title, size, (0, 0, *size), pages)


def _head(layers: "_PlanLayers", title: Text, width: float) -> tuple[list[VectorItem], float]:
    """The title, the key and the finished build, and how much of the first page they take."""
    build, words, y = layers.build, str(title), _MARGIN + 14.0
    design = design_in(build)
    faces, height = overview(build, design, (width, _OVERVIEW))
    items: list[VectorItem] = [
        VectorText(words, _MARGIN, _MARGIN + 6, fitting_size(words, width, _LARGEST_TITLE), is_bold=True),
        VectorText(str(in_a_row(layers.facts())), _MARGIN, _MARGIN + 13, 4.2),
    ]
    for note in (*layers.key(), *([] if faces else [_TOO_LARGE])):
        for line in wrapped_lines(note, width, _KEY_SIZE):
            items.append(VectorText(line, _MARGIN, y := y + 4.6, _KEY_SIZE))
    moved = [
        face._replace(placing=(*face.placing[:4], face.placing[4] + _MARGIN, face.placing[5] + y + 5))
        for face in faces
    ]
    return [*items, VectorGroup("finished", moved)], y + height + 10 - _MARGIN


def _shelved(
    parts: Iterator[_PlanPart], side: float, room: tuple[float, float], used: float
) -> list[tuple[_PlanPart, int, float, float]]:
    """In reading order, each with its page and its place there."""
    placed, page, x, y, floor = [], 0, 0.0, used, used
    for part in parts:
        if x and x + part.width * side > room[0]:
            x, y = 0.0, floor
        if y and y + part.height * side > room[1]:
            page, x, y, floor = page + 1, 0.0, 0.0, 0.0
        placed.append((part, page, x, y))
        x, floor = x + (part.width + _BETWEEN) * side, max(floor, y + (part.height + _BETWEEN) * side)
    return placed


def _places(used: Collection[int]) -> list[int]:
    """The rows or columns that are drawn. A wide gap is closed up, and shows only in the numbers."""
    last = max(used)
    return sorted({min(each + on, last) for each in used for on in range(_WIDEST_GAP + 1)})


class _PlanLayers:
    """The layers of a build as a plan draws them, with rows and columns numbered from 1."""

    def __init__(self, build: Build) -> None:
        self.build, self._is_wrapped = build, is_meant_as_a_solid(build)
        self._shows_fronts = build.levels > 1 or self._is_wrapped
        self._columns, self._rows = (_places(set(each)) for each in zip(*build.columns, strict=True))
        self._levels = sorted({at.level for at in build.places})
        self._step = (1 + _APART, 1 + _FRONT + _APART) if self._shows_fronts else (1.0, 1.0)
        self._gutter = 0.2 + _NUMBER_SIZE * ems(str(self._rows[-1] - self._rows[0] + 1))

    def facts(self) -> list[Message]:
        facts = [dice(self.build.dice), msg_n("{count} layer", "{count} layers", len(self._levels))]
        if self._is_wrapped:
            loops = len(Solid.of(self.build).loops)
            facts.append(msg_n("wrapped in {count} loop", "wrapped in {count} loops", loops))
        return facts

    def key(self) -> Iterator[Message]:
        """It tells of just what is on the pages."""
        build = self.build
        yield _KEY_TO_A_STACK if self._shows_fronts else _KEY_TO_ONE_LAYER
        if any(
            at.level + 1 in self._levels and not build.die_at(at.moved(TOP.normal)) for at in build.places
        ):
            yield _SHADING
        if build.hanging:
            yield _GLUING
        if self._shows_fronts:
            yield _RECONSTRUCTION
        if build.tokens:
            places = [self._token(TOKEN_COLOURS[number], token) for number, token in build.tokens.items()]
            yield msg("Tokens, by column and row: {tokens}.", tokens=all_of(places))

    def parts(self, width: float, height: float) -> Iterator[_PlanPart]:
        """Each fits in this room. One with no die in it is left out."""
        across, down = int((width - self._gutter) / self._step[0]), int((height - _TITLE) / self._step[1])
        column_of, row_of = ({each: at for at, each in enumerate(own)} for own in (self._columns, self._rows))
        counts = Counter(
            (level, row_of[z] // down, column_of[x] // across) for x, z, level in self.build.places
        )
        totals, seen = Counter(level for level, _, _ in counts), Counter[int]()
        for (level, row, column), count in sorted(counts.items()):
            seen[level] += 1
            if totals[level] == 1:
                title = str(msg("Layer {number}: {dice}", number=level + 1, dice=dice(count)))
            else:
                title = str(
                    msg(
                        "Layer {number}, part {part}: {dice}",
                        number=level + 1,
                        part=seen[level],
                        dice=dice(count),
                    )
                )
            columns, rows = self._columns[column * across :][:across], self._rows[row * down :][:down]
            inside = max(len(columns) * self._step[0], _TITLE_SIZE * ems(title))
            yield _PlanPart(
                level, columns, rows, title, self._gutter + inside, _TITLE + len(rows) * self._step[1]
            )

    def items(self, part: _PlanPart) -> Iterator[VectorItem]:
        (across, down), size = self._step, _NUMBER_SIZE * UNIT
        yield VectorText(part.title, self._gutter * UNIT, 0.4 * UNIT, _TITLE_SIZE * UNIT, is_bold=True)
        for at, x in enumerate(part.columns):
            spot = ((self._gutter + at * across + 0.5) * UNIT, (_TITLE - 0.12) * UNIT)
            yield VectorText(str(x - self._columns[0] + 1), *spot, size, _FAINT_INK, "middle")
        for at, z in enumerate(part.rows):
            spot = ((self._gutter - 0.06) / 2 * UNIT, (_TITLE + at * down + 0.6) * UNIT)
            yield VectorText(str(z - self._rows[0] + 1), *spot, size, _FAINT_INK, "middle")
        for row, z in enumerate(part.rows):
            stop_if_unwanted()
            for column, x in enumerate(part.columns):
                left, top = (
                    round((self._gutter + column * across) * UNIT),
                    round((_TITLE + row * down) * UNIT),
                )
                yield from self._place(Position(x, z, part.level), left, top)

    def _place(self, at: Position, left: int, top: int) -> Iterator[VectorItem]:
        height, has_footing = round(UNIT * (1 + _FRONT * self._shows_fronts)), self.build.die_at(at.below)
        if not (die := self.build.die_at(at)):
            yield VectorBox(left, top, UNIT, height, _SHADED if has_footing else "", _RULE, 8)
            return
        yield VectorFace(die.top, (1, 0, 0, 1, left, top), GREEN)
        if self._shows_fronts:
            yield VectorFace(shown(die.orientation, FRONT), (1, 0, 0, _FRONT, left, top + UNIT), _GREY)
        if at.level and not has_footing:
            yield VectorBox(left, top, UNIT, height, "", INK, 80)

    def _token(self, colour: str, token: Token) -> Message:
        name = _COLOURS[colour]
        column, row = token.column[0] - self._columns[0] + 1, token.column[1] - self._rows[0] + 1
        if token.face_up:
            return msg("{colour} at ({column}, {row})", colour=name, column=column, row=row)
        return msg("{colour} face down at ({column}, {row})", colour=name, column=column, row=row)
