"""Make assets/gallery. The flat designs are written out here, and the solver wraps the stacks."""

import sys
from collections.abc import Sequence
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from knotdice.core.build import Build, Position
from knotdice.core.cube import FRONT, ORIENTATIONS, showing
from knotdice.core.faces import OPEN_SIDES
from knotdice.core.notation import from_rows
from knotdice.core.solid import Solid
from knotdice.solver.search import Backtracking
from knotdice.solver.solids import wrappings
from knotdice.store.builds import write_build
from knotdice.store.resources import ASSETS

_TRIES = 400


def flat(*rows: str) -> Build:
    return Build.flat(from_rows(rows))


def wall(*rows: str) -> Build:
    board = from_rows(rows)
    return Build.of(
        (Position(x, 0, len(rows) - 1 - y), showing(glyph, FRONT)) for (x, y), glyph in board.items()
    )


def wrapped(*heights: str) -> Build:
    """Each digit is the height of a column. Of many ways in one loop, it takes the most woven."""
    places = [
        Position(x, z, level)
        for z, row in enumerate(heights)
        for x, height in enumerate(row.replace(".", "0"))
        for level in range(int(height))
    ]

    def weave(dice: Sequence[tuple[Position, int]]) -> int:
        glyphs = Solid(dice).glyphs.items()
        return sum(min(len(OPEN_SIDES[glyph]), 3) for face, glyph in glyphs if min(face.view.normal) >= 0)

    choices = dict.fromkeys(places, ORIENTATIONS)
    ways = (list(next(wrappings(choices, 1, search=Backtracking(seed))).items()) for seed in range(_TRIES))
    return Build.of(max(ways, key=weave))


def builds() -> dict[str, Build]:
    return {
        "endless-plait": flat("┌┬┬┬┬┐", "├┼┼┼┼┤", "├┼┼┼┼┤", "├┼┼┼┼┤", "└┴┴┴┴┘"),
        "carpet-page": flat("┌┬╮╭┬┐", "├╯├┤╰┤", "╰┬┼┼┬╯", "╭┴┼┼┴╮", "├╮├┤╭┤", "└┴╯╰┴┘"),
        "ringed-cross": flat("...╷...", ".╭─┼─╮.", ".│┌┼┐│.", "╶┼┼┼┼┼╴", ".│└┼┘│.", ".╰─┼─╯.", "...╵..."),
        "heart": flat("╭┬╮.╭┬╮", "├┼┼┬┼┼┤", "╰┼┼┼┼┼╯", ".╰┼┼┼╯.", "..╰┼╯..", "...╵..."),
        "picture-frame": flat("┌┬───┬┐", "├╯...╰┤", "│.....│", "├╮...╭┤", "└┴───┴┘"),
        "gable": wall("...╷...", "..┌┼┐..", ".┌┼┴┼┐.", "┌┼┤╷├┼┐", "└┴┴┴┴┴┘"),
        "little-cube": wrapped("22", "22"),
        "great-cube": wrapped("333", "333", "333"),
        "pyramid": wrapped("11111", "12221", "12321", "12221", "11111"),
        "winding-stair": wrapped("567", "4.8", "321"),
        "throne": wrapped("4554", "2112", "2112"),
        "keep": wrapped("3223", "2..2", "2..2", "3223"),
    }


def main() -> None:
    folder = ASSETS / "gallery"
    folder.mkdir(exist_ok=True)
    for old in folder.glob("*.json"):
        old.unlink()
    for number, (name, build) in enumerate(builds().items(), 1):
        (folder / f"{number:02}-{name}.json").write_text(write_build(build), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
