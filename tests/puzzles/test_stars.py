"""What earns the star for par."""

import pytest

from knotdice.core.faces import Side
from knotdice.engine.pushing import Push
from knotdice.puzzles.attempt import PuzzleAttempt
from knotdice.puzzles.files import from_fields
from knotdice.puzzles.progress import PuzzleProgress, Star
from knotdice.puzzles.registry import spec_of

# The ring is one push away, along the top row. It can also be closed in two.
RING = from_fields({"kind": "shift", "board": ["╮╯", "╰╯"], "spare": "╯", "par": 1})


@pytest.mark.parametrize(
    ("glyphs", "stars"),
    [("╭", {Star.SOLVED, Star.UNAIDED, Star.PAR}), ("╮╭", {Star.SOLVED, Star.UNAIDED})],
    ids=["par", "one over"],
)
def test_the_star_for_par_allows_no_push_more(glyphs, stars):
    attempt = PuzzleAttempt(spec_of(RING).rules(RING), PuzzleProgress(RING), lambda progress: None)
    for glyph in glyphs:
        attempt.match.play(0, Push(Side.W, 0, glyph))
    assert attempt.stars == stars
