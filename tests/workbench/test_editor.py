"""The workbench's editor, with no window."""

from dataclasses import replace

import pytest

from knotdice.core.build import Build, Position, Token
from knotdice.core.cube import BOTTOM, FRONT, ROUND, TOP, showing, shown
from knotdice.core.errors import KnotDiceError
from knotdice.core.faces import Face
from knotdice.core.knot_faces import KnotFaces
from knotdice.core.solid import OuterFace
from knotdice.workbench.editor import Editor
from knotdice.workbench.mirrors import NO_MIRRORS, Reflection
from tests.helpers import board


def flat(rows=""):
    """The cursor starts at the far left."""
    return Editor(Build.flat(board(rows)))


def tower(height):
    editor = Editor(Build.of((Position(0, 0, level), showing("┼")) for level in range(height)))
    editor.go((0, 0))
    return editor


def tops(editor):
    return {at.column: die.top for at, die in editor.build}


def refuses(act, because):
    with pytest.raises(KnotDiceError, match=because):
        act()


def test_an_edit_after_an_undo_leaves_nothing_to_redo():
    editor = flat("╰")
    editor.turn()
    editor.undo()
    editor.remove()
    refuses(editor.redo, "nothing to redo")
    assert tops(editor) == {}


def test_undo_and_redo_go_edit_by_edit_and_an_edit_that_changes_nothing_is_not_one():
    editor, seen = flat("╰"), []
    editor.turn()
    editor.turn()
    editor.undo()
    editor.set_supply("18")
    for step in (editor.undo, editor.redo, editor.redo):
        step()
        seen.append(editor.die.top)
    assert seen == ["╰", "╭", "╮"]
    refuses(flat().undo, "nothing to undo")


def test_dice_stack_under_the_cursor_until_the_supply_runs_out():
    editor = flat()
    editor.set_supply("2")
    editor.load("╮")
    editor.add()
    editor.add()
    assert (editor.cursor, editor.die.top) == (Position(0, 0, 1), "╮")
    refuses(editor.add, "All 2 dice")


@pytest.mark.parametrize("typed", ["1", "201", "", "-3", "two"])
def test_the_supply_runs_from_the_dice_in_use_to_200(typed):
    editor = flat("╶╴")
    refuses(lambda: editor.set_supply(typed), "from 2 to 200")
    for allowed in (2, 200):
        editor.set_supply(str(allowed))
        assert editor.build.supply == allowed


def test_remove_takes_the_selection_or_else_the_top_token_or_else_the_die():
    editor = flat("╶─╴")
    editor.toggle_selected()
    editor.step(1, 0)
    editor.add_token("blue")
    editor.add_token("white")
    left = []
    for _ in range(4):
        editor.remove()
        left.append(("".join(tops(editor).values()), list(editor.build.tokens)))
    assert left == [("─╴", [2, 4]), ("─╴", [2]), ("─╴", []), ("╴", [])]
    refuses(editor.remove, "no die here")


def test_there_are_two_tokens_of_a_colour_and_the_top_one_flips():
    editor = flat("┼")
    refuses(editor.flip_token, "no token")
    editor.add_token("blue")
    editor.add_token("blue")
    refuses(lambda: editor.add_token("blue"), "Both blue")
    editor.flip_token()
    assert editor.build.tokens == {2: Token((0, 0)), 3: Token((0, 0), face_up=False)}


def test_only_a_die_with_nothing_on_it_is_rolled(monkeypatch):
    monkeypatch.setattr("random.choice", lambda orientations: showing("╰"))
    editor = tower(2)
    editor.roll()
    assert (editor.die.top, editor.rolls) == ("╰", {editor.die.number: 1})
    editor.go((0, 0), 0)
    refuses(editor.roll, "nothing on it")
    editor.add_token("blue")
    refuses(editor.roll, "nothing on it")


def test_a_build_that_is_turned_over_shows_its_underside_and_keeps_its_shape():
    refuses(flat().turn_over, "nothing to turn over")
    editor = tower(1)
    editor.turn_over()
    assert editor.face == (Position(0, 0), BOTTOM)
    changes = (editor.add, editor.remove, editor.roll, editor.turn_selection)
    for act in (*changes, lambda: editor.add_token("blue"), lambda: editor.mirror_selection(True)):
        refuses(act, "turned over")
    editor.step(0, 1)
    assert editor.cursor == Position(0, -1)
    editor.step(0, -1)
    editor.turn_over()
    assert editor.face == (Position(0, 0), TOP)


def test_turning_a_stack_over_takes_the_cursor_to_the_die_that_comes_uppermost():
    editor = tower(3)
    for level in (0, 2):
        editor.turn_over()
        assert editor.cursor == Position(0, 0, level)


def test_the_next_face_goes_round_those_that_show():
    editor, views = tower(2), []
    for _ in range(5):
        editor.next_face()
        views.append(editor.view)
    assert (set(views[:4]), views[4]) == (set(ROUND), TOP)


def test_on_a_wall_the_brush_shows_on_the_side_that_was_chosen():
    editor, side = tower(1), next(view for view in ROUND if view != FRONT)
    editor.point(OuterFace(editor.cursor, side))
    editor.show_faces(KnotFaces.WALL)
    editor.load("╰")
    editor.add()
    assert (editor.view, shown(editor.die.orientation, side)) == (side, "╰")


def test_choosing_the_face_that_is_there_turns_it_and_a_corner_sets_the_style():
    editor = flat("└")
    editor.choose_face(Face.SHARP, sets_die=True)
    assert (editor.die.top, editor.glyph, editor.corner) == ("┌", "┌", Face.SHARP)
    editor.choose_face(Face.CROSSING, sets_die=False)
    assert (editor.die.top, editor.glyph, editor.corner) == ("┌", "┼", Face.SHARP)


def test_a_selection_is_turned_and_mirrored_as_one():
    refuses(flat().select_all, "no dice to select")
    editor = flat("╶╮")
    editor.select_all()
    editor.mirror_selection(east_to_west=True)
    assert tops(editor) == {(0, 0): "╭", (1, 0): "╴"}
    editor.turn_selection()
    assert [top for _, top in sorted(tops(editor).items())] == ["╮", "╵"]


def test_locking_a_selection_locks_all_of_it_unless_all_is_locked():
    editor, counts = flat("╶╴"), []
    editor.toggle_lock()
    editor.select_all()
    for _ in range(2):
        counts.append(len(editor.build.locked))
        editor.toggle_lock()
    assert (counts, editor.build.locked) == ([1, 2], set())


def test_mirrors_start_in_the_middle_and_move_to_the_cursor_or_its_edges():
    editor, seen = Editor(Build.flat(board("╭╮ ╰╯", left=1, top=2))), []
    refuses(editor.place_mirrors, "no mirror")
    for _ in range(5):
        editor.next_mirrors()
        seen.append(editor.mirrors)
    assert seen == [Reflection(3), Reflection(3, 5), Reflection(None, 5), NO_MIRRORS, Reflection(3)]
    editor.go((4, 0))
    for doubled in (8, 9, 8):
        editor.place_mirrors()
        assert editor.mirrors == Reflection(doubled)


def test_a_mirror_adds_and_removes_a_dies_image():
    editor = flat()
    editor.mirrors = Reflection(3)
    editor.load("╭")
    editor.add()
    assert tops(editor) == {(0, 0): "╭", (3, 0): "╮"}
    editor.remove()
    assert tops(editor) == {}


def test_opening_and_clearing_can_be_undone():
    editor = flat("┼")
    editor.next_mirrors()
    editor.open(Build.flat(board("╶╴", left=3)))
    assert (tops(editor), editor.cursor, editor.mirrors) == (
        {(3, 0): "╶", (4, 0): "╴"},
        (3, 0, 0),
        NO_MIRRORS,
    )
    editor.set_supply("30")
    editor.clear()
    assert (editor.build, editor.cursor) == (Build(supply=30), (0, 0, 0))
    for _ in range(3):
        editor.undo()
    assert tops(editor) == {(0, 0): "┼"}


def test_a_build_is_judged_by_its_top_until_any_die_is_stacked_or_the_player_chooses():
    editor = flat("╶╴")
    assert editor.judged() is KnotFaces.TOP
    editor.add()
    assert editor.judged() is KnotFaces.OUTSIDE
    editor.next_face()
    editor.show_faces(KnotFaces.TOP)
    assert (editor.judged(), editor.view) == (KnotFaces.TOP, TOP)
    editor.show_faces(KnotFaces.WALL)
    editor.clear()
    assert editor.judged() is KnotFaces.TOP


def test_the_cursor_steps_south_and_never_rests_on_a_hidden_face():
    editor = tower(2)
    editor.go((0, 0), 0)
    assert editor.view in ROUND
    editor.step(0, 1)
    assert editor.cursor == Position(0, 1)


def test_tipping_changes_the_face_and_four_tips_bring_it_back():
    editor, seen = flat("┼"), []
    for _ in range(4):
        editor.tip()
        seen.append(editor.die.top)
    assert (seen.count("┼"), seen[-1]) == (1, "┼")


def test_a_wall_opens_as_a_wall_with_its_locks_and_is_found_again():
    ring = {(0, 0): "╰", (1, 0): "╯", (0, 1): "╭", (1, 1): "╮"}
    build = Build.of((Position(x, 0, level), showing(glyph, FRONT)) for (x, level), glyph in ring.items())
    editor = flat()
    editor.open(replace(build, locked=frozenset({build.die_at(Position(0, 0, 1)).number})))
    assert (editor.judged(), editor.view, editor.is_over) == (KnotFaces.WALL, FRONT, False)
    assert editor.build.locked == {editor.build.die_at(Position(0, 0, 1)).number}
    editor.show_faces(KnotFaces.TOP)
    editor.go_to_best_wall()
    assert (editor.view, editor.layer().board.is_complete) == (FRONT, True)
    editor.open(Build.flat(board("╭╮ ╰╯")))
    assert editor.judged() is KnotFaces.TOP


def test_a_token_on_a_stack_does_not_stop_a_lower_die_from_being_removed():
    editor = tower(2)
    editor.add_token("blue")
    editor.go((0, 0), 0)
    editor.remove()
    assert (editor.build.dice, list(editor.build.tokens)) == (1, [2])


def test_a_stack_that_is_turned_over_has_the_cursor_on_its_underside():
    editor = tower(2)
    editor.turn_over()
    assert (editor.cursor, editor.view) == (Position(0, 0, 0), BOTTOM)
    editor.turn_over()
    assert (editor.cursor, editor.view) == (Position(0, 0, 1), TOP)
