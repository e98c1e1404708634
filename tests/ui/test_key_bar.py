from knotdice.stage.space import Rect
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import Bar, KeySlot

UNDO, SPACE = KeySlot("undo", "u", "Undo"), KeySlot.shared("space", "Roll")


def test_an_action_keeps_its_place_whatever_its_key_and_label():
    bar = Bar((SPACE, UNDO))
    assert bar.with_room_for([Action("undo", ("f9",), "Take it back")]) == bar


def test_another_action_with_the_same_key_is_given_a_place_of_its_own():
    bar = Bar((UNDO,)).with_room_for([Action("unpin", ("u", "p"), "Unpin")])
    assert bar.play == (UNDO, KeySlot("unpin", "u", "Unpin"))
    first, second = bar.places(Rect(0, 0, 800, 32)).values()
    assert first.right < second.x


def test_a_shared_place_holds_whichever_action_has_its_key_first():
    assert SPACE.holds(Action("pass", ("space",), "Pass"))
    assert not SPACE.holds(Action("leaf on", ("pagedown", "space"), "Leaf on"))
