"""Finish it for me keeps to the mirror, and prefers wrappings that are symmetric and closely woven."""

from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.core.board import Extent
from knotdice.core.build import Build, Position
from knotdice.core.cube import FRONT, ORIENTATIONS, ROUND, TOP, showing, shown
from knotdice.core.errors import KnotDiceError
from knotdice.core.faces import GLYPHS, OPEN_BITS, Face
from knotdice.core.knot_faces import Layer
from knotdice.core.solid import Solid
from knotdice.core.strands import loops
from knotdice.solver.flat import designs
from knotdice.solver.search import Backtracking
from knotdice.store.builds import read_build
from knotdice.workbench.finishing.closing import ClosingProblem
from knotdice.workbench.finishing.finisher import find
from knotdice.workbench.finishing.symmetry import symmetries_of
from knotdice.workbench.finishing.taste import weave_of
from knotdice.workbench.finishing.wrapping import WrapProblem
from knotdice.workbench.gallery import gallery_file
from knotdice.workbench.mirrors import Reflection
from tests.workbench.bench import block, finish, flat, opened, rows, wrapped


def exhibit(name):
    return read_build(gallery_file(name).read_text(encoding="utf-8"))


def is_symmetric(board, mirrors, likeness=str):
    return all(
        likeness(board.get(mirror.cell(cell))) == likeness(mirror.glyph(glyph, TOP))
        for mirror in mirrors.images
        for cell, glyph in board.items()
    )


@pytest.mark.parametrize("name", ["heart", "gable"])
def test_one_loop_keeps_to_the_mirror_press_after_press(hand, name):
    editor, seen = opened(hand, exhibit(name)), set()
    hand.key("shift+s", "shift+q")
    for _ in range(3):
        finish(hand)
        board = editor.layer().board
        assert (board.is_complete, len(loops(board)), is_symmetric(board, Reflection(6))) == (True, 1, True)
        seen.add(board)
    assert len(seen) == 3


def test_it_says_when_no_single_loop_can_keep_the_symmetry(hand):
    editor = opened(hand, exhibit("picture-frame"))
    before = editor.build
    hand.key("shift+s", "shift+q")
    finish(hand)
    assert ("No single loop can keep this symmetry" in hand.words(), editor.build) == (True, before)


def test_half_a_design_and_its_locks_are_given_their_images(hand):
    editor = opened(hand, flat("┌┬", "╰┴"))
    hand.key("shift+f")
    editor.mirrors = Reflection(3)
    finish(hand)
    assert rows(editor) == ["┌┬┬┐", "╰┴┴╯"]


def test_a_side_wall_keeps_to_the_mirror_that_crosses_it(hand):
    view = ROUND[1]
    editor = opened(hand, Build.of((at.moved((0, 0, 2)), showing("├", view)) for at in block(1, 3, 2)))
    editor.point(Layer.through(editor.build, Position(0, 2), view).face((-2, 0)))
    editor.mirrors = Reflection(0, 6)
    finish(hand)
    assert (editor.build.dice, is_symmetric(editor.layer().board, Reflection(-6))) == (6, True)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.integers(2, 4), st.integers(1, 3), st.booleans(), st.booleans(), st.randoms(use_true_random=False))
def test_a_symmetric_loop_is_found_just_where_there_is_one(width, height, is_both, has_hole, luck):
    cells = [
        cell
        for cell in product(range(width), range(height))
        if not (has_hole and cell == (1, 1) and width == 3)
    ]
    build = Build.of((Position(*cell), showing(luck.choice(GLYPHS))) for cell in cells)
    _, _, right, bottom = Extent.of(cells)
    mirrors = Reflection(right, bottom if is_both and not (has_hole and height == 2) else None)
    every = designs(dict.fromkeys(cells, GLYPHS), 1)
    exists = any(is_symmetric(each, mirrors, OPEN_BITS.get) for each in every)
    problem = ClosingProblem(build, Layer.through(build, Position(0, 0), TOP), True, Face.ROUNDED, mirrors)
    if not exists:
        with pytest.raises(KnotDiceError, match="No single loop"):
            find(problem, frozenset(), Backtracking())
        return
    after = Build.of(find(problem, frozenset(), Backtracking()).way.orientations.items())
    board = Layer.through(after, Position(0, 0), TOP).board
    assert (len(board), len(loops(board)), is_symmetric(board, mirrors)) == (len(cells), 1, True)


def test_no_corner_of_a_die_has_a_mirror_image_and_the_bench_says_so(hand):
    mirror, corner = Reflection(0), (TOP, FRONT, ROUND[1])
    images = {
        tuple(OPEN_BITS[mirror.glyph(shown(each, view), view)] for view in corner) for each in ORIENTATIONS
    }
    real = {tuple(OPEN_BITS[shown(each, mirror.view(view))] for view in corner) for each in ORIENTATIONS}
    assert not images & real
    opened(hand, Build.of((at, 0) for at in block(2, 2, 2)))
    hand.key("shift+s")
    finish(hand)
    assert "Yes Wrapped" in hand.words()
    assert "No wrapping can keep to the mirror" in hand.words()


@pytest.mark.parametrize("in_one_loop", [False, True])
@pytest.mark.parametrize("size", [(2, 2, 3), (4, 3, 3)])
def test_a_rolled_block_is_wrapped_symmetrically_and_closely(size, in_one_loop):
    luck = Random(1)
    build = Build.of((at, luck.choice(ORIENTATIONS)) for at in block(*size))
    solid = Solid(find(WrapProblem(build, in_one_loop), frozenset(), Backtracking()).way.orientations)
    assert solid.is_wrapped and (len(solid.loops) == 1 or not in_one_loop)
    assert weave_of(solid) > weave_of(Solid.of(wrapped(block(*size)))) + 0.1
    assert any(
        all(solid.is_open(*rim) == solid.is_open(*symmetry.rim(rim)) for rim in solid.hull.meets)
        for symmetry in symmetries_of(solid.dice)
    )
