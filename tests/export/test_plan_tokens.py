"""A plan says where each token goes, by the numbers along its edges."""

from itertools import product
from xml.etree import ElementTree

from knotdice.core.build import Build, Position, Token
from tests.export.drawn import plan_svg


def test_a_token_is_given_by_its_column_and_then_its_row():
    # Four columns and two rows, which the plan numbers from 1 at the far left corner.
    build = Build.of((Position(x, z), 0) for x, z in product(range(5, 9), range(-3, -1)))
    build = build.with_token(0, Token((8, -3))).with_token(2, Token((7, -2), face_up=False))
    lines = list(ElementTree.fromstring(plan_svg(build, "Two tokens")).itertext())
    assert "Tokens, by column and row: yellow at (4, 1) and blue face down at (3, 2)." in lines
