"""A match as it stood earlier."""

from knotdice.engine.moves import Draw
from tests.helpers import ScriptedMatch, discard


def test_the_previous_state_is_the_one_before_the_last_move():
    table = ScriptedMatch("osbox", 2)
    assert table.previous_state == table.first_state
    for line in range(4):
        before = table.state
        assert table.do(f"push {'WN'[line % 2]} {line} ┼").previous_state == before


def test_an_earlier_copy_rolls_the_same_dice_again_and_counts_only_its_own_rolls():
    table = discard(ScriptedMatch("book", 1), 3)
    earlier = table.until(2)
    assert (earlier.times_rolled.total(), table.times_rolled.total()) == (2 + 1, 2 + 3)
    earlier.play(0, Draw())
    assert earlier.log == table.log[:3]


def test_a_match_has_no_ending_until_it_is_over():
    assert ScriptedMatch("kells", 1).ending == ""
