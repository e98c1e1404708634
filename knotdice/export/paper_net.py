"""A solid as a net to cut out and fold, with every outer face, numbered tabs, and 20 mm to a die."""

from collections.abc import Iterator, Sequence
from itertools import count, product

from knotdice.core.board import STEPS, Cell, Edge, Extent, around, beside
from knotdice.core.faces import SIDES, Side, turned
from knotdice.core.messages import Text, msg
from knotdice.core.net import SIDE_NAMES
from knotdice.core.solid import OuterFace, Rim, Solid
from knotdice.core.strands import Piece
from knotdice.export.line_art import Dyed, dyed, ribbons
from knotdice.export.ribbons import UNIT
from knotdice.export.style import DIE_MILLIMETRES, PLAIN, KnotStyle
from knotdice.export.unfolding import NetPiece, net_pieces, turned_piece
from knotdice.export.vector import (
    INK,
    WHITE,
    Corner,
    VectorArt,
    VectorBox,
    VectorItem,
    VectorLine,
    VectorText,
    fitting_size,
    wrapped_lines,
)
from knotdice.jobs.stopping import report_progress, stop_if_unwanted

# In dice.
_TAB, _MARGIN, _HEAD = 0.3, 0.72, 0.75
_LEAST_WIDTH, _USUAL_WIDTH = 6, 12
_KEY_SIZE, _NUMBER_SIZE, _NAME_SIZE, _HEADING_SIZE = 0.15, 0.16, 0.18, 0.32
_GREY, _TAB_FILL = "#777777", "#f1f1f1"
_CUT_LINE, _FOLD_LINE = 20, 12
_ALL_ROUND = tuple(product((-1, 0, 1), repeat=2))
_AWAY, _TOWARDS = (70.0, 45.0), (12.0, 40.0)
_KEY = msg(
    "Cut along the solid lines. Fold the dashed lines away from you, and the dotted ones towards you. "
    "Glue each tab under the edge that has its number."
)


def net_art(solid: Solid, title: Text, style: KnotStyle = PLAIN) -> VectorArt:
    """With no paper it is one sheet, as large as it needs to be."""
    report_progress(0)
    above = _HEAD * bool(style.heading)
    room = None
    if style.paper:
        width, height = (each / DIE_MILLIMETRES for each in style.paper.size)
        room = (int(width - 2 * _MARGIN), int(height - 2 * _MARGIN - above - _below(width)))
    pages = _packed(list(net_pieces(solid.hull, room)), room)
    if not style.paper:
        extent = Extent.of(pages[0])
        width = max(extent.width, _LEAST_WIDTH) + 2 * _MARGIN
        height = extent.height + 2 * _MARGIN + above + _below(width)
    box = (-_MARGIN * UNIT, -(_MARGIN + above) * UNIT, width * UNIT, height * UNIT)
    numbers, found = _tab_numbers(solid, pages), list(dyed(solid.strands, style))
    drawn = [
        [
            *([VectorBox(*box, WHITE)] if style.paper else []),
            *_faces(solid, page, found, style, f"-page-{number}" if pages[1:] else ""),
            *_edges(solid, page, numbers),
            *_names(page),
            *_words(style.heading, box),
        ]
        for number, page in enumerate(pages, 1)
    ]
    return VectorArt(title, (width * DIE_MILLIMETRES, height * DIE_MILLIMETRES), box, drawn)


def _key_lines(width: float) -> list[str]:
    return wrapped_lines(_KEY, width - 1, _KEY_SIZE)


def _below(width: float) -> float:
    return 0.2 + 1.4 * _KEY_SIZE * len(_key_lines(width))


def _words(heading: str, box: tuple[float, float, float, float]) -> Iterator[VectorText]:
    left, top, width, height = box
    if heading:
        size = fitting_size(heading, width - UNIT, _HEADING_SIZE * UNIT)
        yield VectorText(heading, left + UNIT / 2, top + _HEAD * UNIT, size, is_bold=True)
    lines = _key_lines(width / UNIT)
    for at, line in enumerate(lines, 1 - len(lines)):
        yield VectorText(
            line, left + UNIT / 2, top + height + (1.4 * at * _KEY_SIZE - 0.3) * UNIT, _KEY_SIZE * UNIT, _GREY
        )


def _packed(pieces: Sequence[NetPiece], room: tuple[int, int] | None) -> list[NetPiece]:
    """The largest first, each in the first place that leaves a cell all round it for the tabs."""
    extents = [Extent.of(piece) for piece in pieces]
    size = room or (
        max(_USUAL_WIDTH, *(each.width for each in extents)),
        sum(each.height + 1 for each in extents),
    )
    pages: list[tuple[NetPiece, set[Cell]]] = []  # Each with the cells that are taken.
    for piece in sorted(pieces, key=len, reverse=True):
        turns = [turned_piece(piece, quarters) for quarters in range(4)]
        for number in count():
            if number == len(pages):
                pages.append(({}, set()))
            page, taken = pages[number]
            if placed := next((each for turn in turns for each in _places(turn, taken, size)), None):
                page |= placed
                taken.update((x + across, y + down) for x, y in placed for across, down in _ALL_ROUND)
                break
    return [page for page, _ in pages]


def _places(piece: NetPiece, taken: set[Cell], size: tuple[int, int]) -> Iterator[NetPiece]:
    """Wherever it can lie on a page, in reading order."""
    stop_if_unwanted()
    extent = Extent.of(piece)
    for top, left in product(range(size[1] - extent.height + 1), range(size[0] - extent.width + 1)):
        if taken.isdisjoint((left + x, top + y) for x, y in piece):
            yield {(left + x, top + y): laid for (x, y), laid in piece.items()}


def _cuts(page: NetPiece) -> Iterator[Edge]:
    in_order = sorted(page, key=lambda cell: cell[::-1])
    return ((cell, way) for cell in in_order for way in SIDES if beside(cell, way) not in page)


def _tab_numbers(solid: Solid, pages: Sequence[NetPiece]) -> dict[Rim, tuple[int, bool]]:
    """Each cut side's number, and whether it is the one of its pair that has the tab."""
    numbers: dict[Rim, tuple[int, bool]] = {}
    counter = count(1)
    for rim in (page[cell].rim(way) for page in pages for cell, way in _cuts(page)):
        if rim not in numbers:
            number = next(counter)
            numbers[rim], numbers[solid.hull.meets[rim]] = (number, True), (number, False)
    return numbers


def _faces(
    solid: Solid, page: NetPiece, found: Sequence[Dyed[OuterFace]], style: KnotStyle, suffix: str
) -> Iterator[VectorItem]:
    """Nothing is ruled between the dice of a flat side, since it might be taken for a line to cut."""
    stop_if_unwanted()
    if ground := style.ground:
        yield from (VectorBox(x * UNIT, y * UNIT, UNIT, UNIT, ground, ground, 4) for x, y in page)
    places = {face: (cell, turn) for cell, (face, turn) in page.items()}

    def laid(piece: Piece[OuterFace]) -> Piece:
        cell, turn = places[piece.cell]
        return Piece(cell, piece.entry.turned(turn), piece.exit.turned(turn), piece.clockwise)

    here = [
        (name + suffix, fill, [laid(each) for each in pieces if each.cell in places])
        for name, fill, pieces in found
    ]
    glyphs = {cell: turned(solid.glyphs[face], turn) for cell, (face, turn) in page.items()}
    yield from ribbons(glyphs, [each for each in here if each[2]], style, is_flush=True)


def _spot(cell: Cell, way: Side, out: float, along: float = 0.0) -> Corner:
    """So far beyond the middle of a side, and so far along it."""
    (x, y), (across, down) = cell, STEPS[way]
    reach = 0.5 + out
    return (
        (x + 0.5 + across * reach - down * along) * UNIT,
        (y + 0.5 + down * reach + across * along) * UNIT,
    )


def _edges(solid: Solid, page: NetPiece, numbers: dict[Rim, tuple[int, bool]]) -> Iterator[VectorItem]:
    for cell, laid in page.items():
        stop_if_unwanted()
        for way in SIDES:
            ends = [_spot(cell, way, 0, -0.5), _spot(cell, way, 0, 0.5)]
            far, _ = solid.hull.meets[rim := laid.rim(way)]
            number, has_tab = numbers.get(rim, (0, False))
            if has_tab:
                outer = [_spot(cell, way, _TAB, along * (0.5 - _TAB)) for along in (-1, 1)]
                yield VectorLine([ends[0], *outer, ends[1]], INK, _CUT_LINE, fill=_TAB_FILL, kind="tab")
            if number:
                x, y = _spot(cell, way, _TAB / 2 + 0.03)
                yield VectorText(
                    str(number), x, y + 0.35 * _NUMBER_SIZE * UNIT, _NUMBER_SIZE * UNIT, _GREY, "middle"
                )
            if number and not has_tab:
                yield VectorLine(ends, INK, _CUT_LINE, kind="cut")
            elif far.view != laid.face.view and (has_tab or way in (Side.E, Side.S)):
                is_an_edge = far.position == laid.face.position
                yield VectorLine(
                    ends,
                    _GREY,
                    _FOLD_LINE,
                    _AWAY if is_an_edge else _TOWARDS,
                    kind="mountain" if is_an_edge else "valley",
                )


def _names(page: NetPiece) -> Iterator[VectorText]:
    """Each side is named once, above or below one of its faces where nothing else is near."""
    taken = set(page)
    for view, name in SIDE_NAMES.items():
        own = sorted(cell for cell, laid in page.items() if laid.face.view == view)
        middle = (own[0][0] + own[-1][0]) / 2 if own else 0
        free = [
            (abs(cell[0] - middle), way != Side.S, cell, way)
            for cell in own
            for way in (Side.S, Side.N)
            if (near := beside(cell, way)) not in taken and sum(each in page for each in around(near)) == 1
        ]
        if free:
            *_, cell, way = min(free)
            taken.add(beside(cell, way))
            x, y = _spot(cell, way, _TAB + 0.16)
            yield VectorText(str(name), x, y + 0.3 * _NAME_SIZE * UNIT, _NAME_SIZE * UNIT, _GREY, "middle")
