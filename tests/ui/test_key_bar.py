from itertools import pairwise

import pytest

from knotdice.stage.space import Rect
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import Bar, KeySlot

UNDO, SPACE = KeySlot("undo", "u", "Undo"), KeySlot.shared("space", "Roll")


def test_an_action_keeps_its_place_whatever_its_key_and_label():
    assert UNDO.holds(Action("undo", ("f9",), "Take it back"))
    assert not UNDO.holds(Action("unpin", ("u",), "Undo"))


def test_a_shared_place_holds_whichever_action_has_its_key_first():
    assert SPACE.holds(Action("pass", ("space",), "Pass"))
    assert not SPACE.holds(Action("leaf on", ("pagedown", "space"), "Leaf on"))


def test_another_action_has_a_place_only_while_its_owner_is_out_of_use():
    slot, undo, roll = SPACE.or_else(UNDO), Action("undo", ("u",), "Undo"), Action("roll", ("space",), "Roll")
    assert (slot.holder([undo, roll]), slot.holder([undo]), slot.holder([])) == (roll, undo, None)


@pytest.mark.parametrize("width", [300, 900])
def test_the_places_are_in_one_row_however_narrow_it_is(width):
    row = Rect(10, 50, width, 32)
    places = [rect for _, rect in Bar((SPACE, UNDO) * 2, (UNDO,) * 3).places(row)]
    assert {rect.y for rect in places} == {row.y}
    assert (places[0].x, places[-1].right) == (row.x, row.right)
    assert all(first.right < second.x for first, second in pairwise(places))
