"""What earns each star."""

from dataclasses import replace

import pytest

from knotdice.core.faces import Side
from knotdice.engine.pushing import Push
from knotdice.puzzles.attempt import PuzzleAttempt
from knotdice.puzzles.files import from_fields
from knotdice.puzzles.progress import PuzzleProgress, Star
from knotdice.puzzles.registry import solve, spec_of
from tests.puzzles.players import sit_down, solve_by_mouse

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


def test_a_par_that_is_worked_out_late_still_earns_its_star():
    kept, ring = [], replace(RING, par=None)
    attempt = PuzzleAttempt(
        spec_of(ring).rules(ring), PuzzleProgress(ring, (Push(Side.W, 0, "╭"),)), kept.append
    )
    attempt.take_solution(solve(ring))
    assert kept[-1].stars == set(Star)


def test_a_turn_has_no_star_for_par_whatever_its_file_says(hand):
    attempt = sit_down(hand, from_fields({"kind": "turn", "board": ["╰╰", "╰╰"], "par": 9}))
    assert "Par" not in hand.words()
    solve_by_mouse(hand)
    assert attempt.stars == {Star.SOLVED, Star.UNAIDED}
    assert "Par" not in hand.words()


@pytest.mark.parametrize(
    ("steps", "keys", "is_unaided"),
    [
        (2, [], False),
        (2, ["backspace"], True),
        (2, ["backspace", "u"], False),
        (2, ["backspace", "u", "y"], True),
        (3, ["backspace"], False),
    ],
)
def test_a_restart_is_clean_unless_a_hint_has_shown_a_move(launch, steps, keys, is_unaided):
    puzzle = from_fields({"kind": "turn", "board": ["╰╰", "╰╰"]})
    sit_down(hand := launch(), puzzle)
    for key in "q" * steps:
        hand.key(key)
        hand.wait(0.1)
    hand.key(*keys)
    hand.app.keeper.wait()
    attempt = sit_down(hand := launch(), puzzle)
    solve_by_mouse(hand)
    assert (Star.UNAIDED in attempt.stars) == is_unaided
