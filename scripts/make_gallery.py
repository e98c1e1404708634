"""Make assets/gallery. The flat designs are written out here, and the solver wraps the stacks."""

import sys
from collections.abc import Sequence
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from knotdice.core.build import Build, Position
from knotdice.core.cube import FRONT, showing
from knotdice.core.notation import from_rows
from knotdice.core.solid import Solid
from knotdice.solver.search import Backtracking
from knotdice.store.builds import write_build
from knotdice.store.resources import ASSETS
from knotdice.workbench.finishing.symmetry import symmetries_of
from knotdice.workbench.finishing.taste import weave_of
from knotdice.workbench.finishing.wrapping import WrapProblem
from knotdice.workbench.gallery import gallery_file

_TRIES = 30


def flat(*rows: str) -> Build:
    return Build.flat(from_rows(rows))


def wall(*rows: str) -> Build:
    board = from_rows(rows)
    return Build.of(
        (Position(x, 0, len(rows) - 1 - y), showing(glyph, FRONT)) for (x, y), glyph in board.items()
    )


def wrapped(places: Sequence[Position]) -> Build:
    """In one loop. Of many ways, it takes the most woven of those that are symmetric, if any is."""
    plain = Build.of(((at, 0) for at in places), is_glued=True)
    problem, symmetries = WrapProblem(plain, in_one_loop=True), list(symmetries_of(plain.places))

    def merit(solid: Solid) -> tuple[bool, float]:
        rims = solid.hull.meets
        is_symmetric = any(
            all(solid.is_open(*rim) == solid.is_open(*each.rim(rim)) for rim in rims) for each in symmetries
        )
        return (is_symmetric, weave_of(solid))

    ways = (next(problem.ways(Backtracking(seed), is_first=False)).orientations for seed in range(_TRIES))
    return Build.of(max(map(Solid, ways), key=merit).dice.items(), is_glued=bool(plain.hanging))


def stacked(*heights: str) -> Build:
    """Each digit is the height of a column."""
    return wrapped(
        [
            Position(x, z, level)
            for z, row in enumerate(heights)
            for x, height in enumerate(row.replace(".", "0"))
            for level in range(int(height))
        ]
    )


def glued(*slices: str) -> Build:
    """From the back to the front. Each is in rows from the top, with a mark for each die."""
    return wrapped(
        [
            Position(x, z, level)
            for z, rows in enumerate(slices)
            for level, row in enumerate(reversed(rows.split()))
            for x, mark in enumerate(row)
            if mark != "."
        ]
    )


def builds() -> dict[str, Build]:
    return {
        "little-heart": flat("╭╮.╭╮", "├┼┬┼┤", "╰┼┼┼╯", ".╰┼╯.", "..╵.."),
        "four-leaves": flat("┌╮╭┐", "╰┼┼╯", "╭┼┼╮", "└╯╰┘"),
        "small-cross": flat("..╷..", ".╭┼╮.", "╶┼┼┼╴", ".╰┼╯.", "..│..", "..│..", ".╶┴╴."),
        "braid": flat("┌╮╭┬┬┬╮╭┐", "└┴┴╯╵╰┴┴┘"),
        "little-gable": wall("..╷..", ".┌┼┐.", "┌┤│├┐", "└┴┴┴┘"),
        "tower": stacked("44", "44"),
        "steps": stacked("321", "321"),
        "whole-box": stacked("222", "222", "222"),
        "gateway": glued("..#.. ##### #...# #...# #...#"),
        "ring": glued("#### #..# #..# ####"),
        "bridge": glued(".###. ##.## #...#", ".###. ##.## #...#"),
        "lantern": glued("### #.# ###", "#.# ... #.#", "### #.# ###"),
        "endless-plait": flat("┌┬┬┬┬┐", "├┼┼┼┼┤", "├┼┼┼┼┤", "├┼┼┼┼┤", "└┴┴┴┴┘"),
        "carpet-page": flat("┌┬╮╭┬┐", "├╯├┤╰┤", "╰┬┼┼┬╯", "╭┴┼┼┴╮", "├╮├┤╭┤", "└┴╯╰┴┘"),
        "ringed-cross": flat("...╷...", ".╭─┼─╮.", ".│┌┼┐│.", "╶┼┼┼┼┼╴", ".│└┼┘│.", ".╰─┼─╯.", "...╵..."),
        "heart": flat("╭┬╮.╭┬╮", "├┼┼┬┼┼┤", "╰┼┼┼┼┼╯", ".╰┼┼┼╯.", "..╰┼╯..", "...╵..."),
        "picture-frame": flat("┌┬───┬┐", "├╯...╰┤", "│.....│", "├╮...╭┤", "└┴───┴┘"),
        "gable": wall("...╷...", "..┌┼┐..", ".┌┼┴┼┐.", "┌┼┤╷├┼┐", "└┴┴┴┴┴┘"),
        "little-cube": stacked("22", "22"),
        "great-cube": stacked("333", "333", "333"),
        "pyramid": stacked("11111", "12221", "12321", "12221", "11111"),
        "winding-stair": stacked("567", "4.8", "321"),
        "throne": stacked("4554", "2112", "2112"),
        "keep": stacked("3223", "2..2", "2..2", "3223"),
    }


def main() -> None:
    folder = ASSETS / "gallery"
    folder.mkdir(exist_ok=True)
    for old in folder.glob("*.json"):
        old.unlink()
    for name, build in builds().items():
        gallery_file(name).write_text(write_build(build), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
