"""The reasons that the solver gives, in cases small enough to follow by hand."""

import pytest

from knotdice.core.faces import GLYPHS
from knotdice.core.notation import from_rows
from knotdice.solver.flat import flat_problem
from knotdice.solver.reasoning import Reasoner, Technique


@pytest.mark.parametrize("order", [1, -1], ids=["first", "last"])
@pytest.mark.parametrize("length", [1, 2])
def test_the_dice_that_would_be_cut_off_are_the_fewer(order, length):
    """A tail hangs from a ring by one join, which either of its dice could shut."""
    rows = ["╭─╮" + "." * length, "│.├" + "─" * (length - 1) + "╴", "╰─╯" + "." * length]
    choices = {cell: [glyph] for cell, glyph in list(from_rows(rows).items())[::order]}
    choices |= {(2, 1): GLYPHS, (3, 1): GLYPHS, (3, 0): GLYPHS}
    choices[2, 0] = "╮"
    reasoner, cells = Reasoner(flat_problem(choices)), list(choices)
    assert reasoner.run()
    (step,) = (step for step in reasoner.steps if step.cut_off)
    assert (step.snag, step.is_open) == (Technique.CONNECTED, True)
    assert {cells[die] for die in step.cut_off} == {cell for cell in cells if cell[0] > 2}
