"""The outlines that flat puzzles fill."""

from functools import cache
from typing import NamedTuple

from knotdice.core.board import Cell, around
from knotdice.core.messages import msg_in
from knotdice.core.notation import from_rows
from knotdice.puzzles.grades import PuzzleSize
from knotdice.puzzles.words import as_saved

# Each is its rows, with spaces between. A corner at `^` is sharp, and the others are rounded.
_OUTLINES = {
    msg_in("an outline", "Ring"): (
        "### #.# ###",
        "#### #..# #..# ####",
        ".####. ###### ##..## ##..## ###### .####.",
    ),
    msg_in("an outline", "Great ring"): (
        "..####.. .######. ######## ###..### ###..### ######## .######. ..####..",
    ),
    msg_in("an outline", "Cross"): (
        ".#. ### .#.",
        ".##. #### #### .##.",
        "..^^.. ..##.. ^####^ ^####^ ..##.. ..^^..",
    ),
    msg_in("an outline", "Broad cross"): (
        ".^#^. ^###^ ##### ^###^ .^#^.",
        "..^#^.. ..###.. ^#####^ ####### ^#####^ ..###.. ..^#^..",
    ),
    msg_in("an outline", "High cross"): ("..^#^.. .#####. ^#####^ ^#####^ .#####. ..###.. ..###.. .^###^.",),
    msg_in("an outline", "Heart"): (
        "##.## ##### .###. ..#..",
        ".##.##. ####### ####### .#####. ..###.. ...#...",
        ".###.###. ######### ######### .#######. ..#####.. ...###... ....#....",
    ),
    msg_in("an outline", "Diamond"): (
        "..#.. .###. ##### .###. ..#..",
        "..^^.. .^##^. ^####^ ^####^ .^##^. ..^^..",
    ),
    msg_in("an outline", "Great diamond"): (
        "...^^... ..^##^.. .^####^. ^######^ ^######^ .^####^. ..^##^.. ...^^...",
    ),
    msg_in("an outline", "Tower"): (
        "#.# ### ### ^#^",
        "#.#.# ##### .###. .###. ^###^",
        "^^.^^.^^ ^######^ .######. .######. .######. ^######^",
    ),
    msg_in("an outline", "Spire"): (".#. .#. ### ^#^", "..#.. ..#.. .###. .###. ##### ^###^"),
    msg_in("an outline", "Keep"): ("^^...^^ ##.#.## ####### ####### ###.### ^#^.^#^",),
    msg_in("an outline", "Gate"): ("#### #### ^..^", ".####. ###### ###### ##..## ^^..^^"),
    msg_in("an outline", "Bridge"): (".#######. ######### ######### ##.###.## ^^.^#^.^^",),
    msg_in("an outline", "Crown"): ("#.#.# ##### ^###^", "#..#..# ##.#.## ####### ####### ^#####^"),
    msg_in("an outline", "Shield"): (
        "^#^ ### .#.",
        "^###^ ##### ##### .###. ..#..",
        "^####^ ###### ###### ###### .####. ..^^..",
    ),
    msg_in("an outline", "Chalice"): (
        "^###^ ##### .###. ..#.. .^#^.",
        "^#####^ ####### ####### .#####. ..###.. ..###.. .^###^.",
    ),
    msg_in("an outline", "Bell"): (
        "..#.. .###. .###. ^###^",
        "...#... ..###.. .#####. .#####. .#####. ^#####^ ...#...",
    ),
    msg_in("an outline", "Key"): ("###... ###### ###.#.", "####..... ######### ######### ####..#.#"),
    msg_in("an outline", "Oak"): (
        ".###. ##### .###. ..#..",
        "..###.. .#####. ####### ####### .#####. ...#... ..^#^..",
    ),
    msg_in("an outline", "Salmon"): (
        ".###.# ###### .###.#",
        "..####..^^ .######.## ########## .######.## ..####..^^",
    ),
    msg_in("an outline", "Butterfly"): ("##.## ##### ##.##", "###.### ####### .#####. ####### ###.###"),
    msg_in("an outline", "Clover"): (
        "..###.. ..###.. ####### ####### ####### ...#...",
        "###.### ####### ####### .#####. ####### ####### ###.###",
    ),
    msg_in("an outline", "Hourglass"): (
        "^###^ ##### .###. ##### ^###^",
        "^####^ ###### .####. .####. ###### ^####^",
    ),
    msg_in("an outline", "Pinwheel"): (".##... .##### .##### #####. #####. ...##.",),
    msg_in("an outline", "Two links"): (
        "###.. #.#.. ##### ..#.# ..###",
        "####... ####... ######. ####### .###### ...#### ...####",
    ),
    msg_in("an outline", "Brooch"): (
        ".###. ##### ##.## ##### .###.",
        "..###.. .#####. ####### ###.### ####### .#####. ..###..",
    ),
    msg_in("an outline", "Medallion"): (
        ".####. ###### ###### ###### ###### .####.",
        "..#####.. .#######. ######### ######### .#######. ..#####..",
    ),
    msg_in("an outline", "Tile"): ("^#^ ### ^#^", "^##^ #### #### ^##^", "^###^ ##### ##### ##### ^###^"),
    msg_in("an outline", "Band"): (
        "^##^ ^##^",
        "^####^ ###### ^####^",
        "^######^ ######## ######## ^######^",
    ),
    msg_in("an outline", "Panel"): ("^#####^ ####### ####### ####### ^#####^",),
    msg_in("an outline", "Carpet page"): ("^#######^ ######### ######### ######### ######### ^#######^",),
    msg_in("an outline", "Letter A"): ("### #.# ### #.#", ".####. ###### ##..## ###### ###### ^^..^^"),
    msg_in("an outline", "Letter C"): ("### #.. #.. ###", ".###^ ####^ ##... ##... ####^ .###^"),
    msg_in("an outline", "Letter D"): ("^###. ##### ##.## ##.## ##### ^###.",),
    msg_in("an outline", "Letter E"): ("^## #.. ### #.. ^##", "^###^ ####^ ##... ####. ##... ####^ ^###^"),
    msg_in("an outline", "Letter H"): ("#.# ### ### #.#", "^^..^^ ##..## ###### ###### ##..## ^^..^^"),
    msg_in("an outline", "Letter K"): ("^^..## ##.### #####. ####.. #####. ##.### ^^..##",),
    msg_in("an outline", "Letter M"): ("^#...#^ ###.### ####### ####### ##.#.## ^^...^^",),
    msg_in("an outline", "Letter S"): (".###^ ####^ ##... ##### ...## ^#### ^###.",),
    msg_in("an outline", "Letter T"): ("^####^ ^####^ ..##.. ..##.. ..^^..",),
    msg_in("an outline", "Letter U"): ("#..# #..# #### ####", "^^..^^ ##..## ##..## ###### .####."),
}


class PuzzleOutline(NamedTuple):
    """The cells that a flat puzzle covers, and those whose corners are sharp."""

    name: str  # As a title is saved.
    cells: tuple[Cell, ...]
    sharp: frozenset[Cell] = frozenset()

    @classmethod
    def drawn(cls, name: str, rows: str) -> "PuzzleOutline":
        marks = from_rows(rows.split())
        return cls(name, tuple(marks), frozenset(cell for cell, mark in marks.items() if mark == "^"))


@cache
def _inland(cells: tuple[Cell, ...]) -> int:
    """How many of them the rim says nothing about."""
    return sum(set(around(cell)) <= set(cells) for cell in cells)


OUTLINE_NAMES = tuple(_OUTLINES)
OUTLINES = tuple(
    PuzzleOutline.drawn(as_saved(name), rows) for name, drawings in _OUTLINES.items() for rows in drawings
)
INLAND = {1: 0, 2: 3, 3: 6, 4: 10, 5: 14}  # By grade: the fewest cells that should be away from the rim.
_FEWEST_OF_A_SIZE = 4


def outlines_for(usual: range, size: PuzzleSize, inland: int) -> list[PuzzleOutline]:
    """Among those that have enough cells inland. `usual` counts dice, and fewer seldom make the grade.

    The other sizes are the smallest few, the middle few and the largest few, so that they are far apart.
    """
    roomy = [each for each in OUTLINES if _inland(each.cells) >= inland and len(each.cells) >= usual.start]
    if size is PuzzleSize.USUAL:
        return [each for each in roomy if len(each.cells) in usual]
    roomy.sort(key=lambda each: len(each.cells))
    few = max(_FEWEST_OF_A_SIZE, len(roomy) // 6)
    first = (len(roomy) - few) * [PuzzleSize.SMALL, PuzzleSize.MEDIUM, PuzzleSize.LARGE].index(size) // 2
    return roomy[first : first + few]
