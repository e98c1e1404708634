"""Finish it for me, the gallery, and what is exported."""

import threading
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from knotdice.core.build import Build, Position
from knotdice.core.cube import FRONT, TOP, showing
from knotdice.core.errors import KnotDiceError
from knotdice.core.faces import GLYPHS, Face
from knotdice.core.knot_faces import Layer, design_in
from knotdice.core.reports import SolidReport
from knotdice.core.solid import Solid
from knotdice.core.strands import loops
from knotdice.jobs.runner import JobRunner
from knotdice.solver.search import Backtracking
from knotdice.store.builds import read_build, write_build
from knotdice.workbench.finishing import finisher
from knotdice.workbench.finishing.closing import ClosingProblem
from knotdice.workbench.finishing.finisher import find
from knotdice.workbench.gallery import gallery
from knotdice.workbench.shaping import oriented
from tests.export.drawn import choose, fill_in, save
from tests.workbench.bench import block, finish, flat, opened, rows


def test_a_flat_design_is_mended_first_and_then_each_press_offers_another(hand):
    editor = opened(hand, flat("┌┬┬┐", "├┼╵┤", "└┴┴─"))
    finish(hand)
    assert rows(editor) == ["┌┬┬┐", "├┼┼┤", "└┴┴╯"]
    seen = [rows(editor)]
    hand.click("one loop")
    for _ in range(5):
        finish(hand)
        board = editor.layer().board
        assert (board.is_complete, len(loops(board)), rows(editor) in seen) == (True, 1, False)
        seen.append(rows(editor))
    hand.key("u")
    assert rows(editor) == seen[-2]


def test_when_every_way_has_been_seen_it_says_so(hand):
    opened(hand, flat("┼┼", "┼┼"))
    for _ in range(6):
        assert "seen all" not in hand.words()
        finish(hand)
    assert "You have seen all 5 ways" in hand.words()
    opened(hand, flat("╶╴"))
    finish(hand)
    assert "this is the only one" in hand.words()


def test_dice_are_added_where_locked_ones_lead_and_locks_are_kept_for_next_time(hand):
    editor = opened(hand, flat("├"))
    hand.click("Lock")
    finish(hand)
    assert rows(editor) == ["╷.", "├╴", "╵."]
    assert "with 3 more dice" in hand.words()
    hand.router.workbench()
    assert [
        die.top for _, die in hand.scene.editor.build if die.number in hand.scene.editor.build.locked
    ] == ["├"]


@pytest.mark.parametrize(
    ("design", "keys", "cause"),
    [
        (["─│"], [], "two locked dice clash"),
        (["╭╮", "╰╯"], ["shift+q"], "no way to close this in one loop"),
        (["╶╴╶╴"], [], "cannot be joined"),
        (["┼.┼"], ["x", "shift+q"], "dice that stand apart"),
        (["┼", "┼"], ["v", "up"], "no dice in the cursor's layer"),
    ],
)
def test_it_says_when_there_is_no_way(hand, design, keys, cause):
    editor = opened(hand, flat(*design))
    hand.key("ctrl+a", "shift+f", *keys)
    before = editor.build
    finish(hand)
    assert (cause in hand.words(), editor.build) == (True, before)


def test_36_dice_are_wrapped_in_one_loop_round_a_locked_one(hand):
    editor = opened(hand, Build.of((at, 5) for at in block(4, 3, 3)))
    hand.key("shift+f", "shift+q")
    locked, seen = editor.die, set()
    for _ in range(3):
        finish(hand)
        seen.add(write_build(editor.build))
        assert (len(SolidReport.of(Solid.of(editor.build)).loops), editor.die) == (1, locked)
        assert "Yes Wrapped" in hand.words()
    assert (len(seen), hand.camera.turntable) == (3, True)


def test_a_wall_is_closed_with_dice_that_stand(hand):
    editor = opened(hand, Build.of((Position(0, 0, level), showing("├", FRONT)) for level in range(3)))
    hand.key("shift+f")
    finish(hand)
    assert read_build(write_build(editor.build)).dice == 7
    assert (editor.layer().view, editor.layer().board.is_complete) == (FRONT, True)


def test_the_window_goes_on_while_it_looks_and_a_late_answer_is_dropped(launch, monkeypatch):
    hand = launch(jobs=JobRunner())
    may_answer, has_answered = threading.Event(), threading.Event()

    def slow(problem, seen, search):
        may_answer.wait(10)
        try:
            return find(problem, seen, Backtracking())
        finally:
            has_answered.set()

    monkeypatch.setattr(finisher, "find", slow)
    editor = opened(hand, flat("┼┼"))
    hand.key("q")
    hand.wait(0.3)
    assert "Looking for a way" in hand.words()
    hand.key("1")
    may_answer.set()
    assert has_answered.wait(10)
    hand.wait(0.5)
    assert (rows(editor), "Looking" in hand.words()) == (["╵┼"], False)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.dictionaries(
        st.tuples(st.integers(0, 4), st.integers(0, 3)),
        st.tuples(st.sampled_from(GLYPHS), st.booleans()),
        min_size=1,
        max_size=9,
    ),
    st.booleans(),
)
def test_any_scatter_of_dice_is_closed_round_its_locks_or_they_are_to_blame(dice, is_first):
    build = Build.of((Position(*cell), showing(glyph)) for cell, (glyph, _) in dice.items())
    build = replace(build, locked=frozenset(die.number for at, die in build if dice[at.column][1]))
    problem = ClosingProblem(build, Layer.through(build, Position(0, 0), TOP), False, Face.ROUNDED)
    try:
        way = find(problem, frozenset() if is_first else frozenset([None]), Backtracking()).way
    except KnotDiceError as error:
        assert build.locked
        assert "clash" in str(error) or "cannot be joined" in str(error)
    else:
        board = design_in(oriented(build, way.orientations, hash)).board
        assert board.is_complete
        assert all(board[cell] == glyph for cell, (glyph, is_locked) in dice.items() if is_locked)


def test_the_gallery_is_all_finished_and_its_first_half_takes_one_set():
    builds = [read_build(path.read_text(encoding="utf-8")) for path in gallery()]
    assert list(gallery()) == sorted(next(iter(gallery())).parent.glob("*.json"))
    assert [build.dice <= 18 for build in builds] == [True] * 12 + [False] * 12
    assert sum(bool(build.hanging) for build in builds) == 4
    for build in builds:
        design = design_in(build)
        assert design.board.is_complete if design else len(SolidReport.of(Solid.of(build)).loops) == 1
        assert design or Solid.of(build).is_wrapped
        assert build.dice <= 36


def test_open_shows_pictures_and_a_build_from_the_gallery_is_exported(hand, editor, home, monkeypatch):
    pictured, picture = [], hand.shell.picture
    monkeypatch.setattr(
        hand.shell, "picture", lambda layout, size: pictured.append(len(layout.dice)) or picture(layout, size)
    )
    hand.key("ctrl+o")
    hand.click("Little cube")
    assert (12 <= len(pictured) < 24, 8 in pictured, editor.build.dice) == (True, True, 8)
    for name, clicks in (
        ("knot", ["drawing"]),
        ("outline", ["drawing", "is_outline"]),
        ("plan", ["plan", "format"]),
    ):
        choose(hand, *clicks)
        save(hand, name)
        assert ElementTree.parse(home / "builds" / f"{name}.svg").getroot()[0].text == "Little cube"
    choose(hand, "picture", size="huge")
    hand.key("enter")
    assert "is not WIDTHxHEIGHT" in hand.words()
    fill_in(hand, "size", "90 x 70")
    hand.click("backdrop previous")
    save(hand)
    with Image.open(home / "builds" / "Little cube.png") as image:
        assert (image.size, image.getpixel((1, 1))[3], image.getpixel((45, 35))[3]) == ((90, 70), 0, 255)


def test_an_empty_bench_has_nothing_to_export(hand, editor):
    hand.key("ctrl+e")
    assert (hand.screen, "There are no dice" in hand.words()) == (hand.scene, True)
