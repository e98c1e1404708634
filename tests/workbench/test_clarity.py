"""The bench changes no more than it must, and says what it is doing."""

from random import Random
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops

from knotdice.cli import main
from knotdice.core.build import Build
from knotdice.core.cube import ORIENTATIONS
from knotdice.core.faces import Face
from knotdice.core.knot_faces import design_in
from knotdice.core.solid import Solid
from knotdice.core.strands import loops
from knotdice.solver.search import Backtracking
from knotdice.store.builds import read_build, write_build
from knotdice.ui.progress_dialog import ProgressDialog
from knotdice.workbench.finishing.closing import ClosingProblem
from knotdice.workbench.finishing.finisher import find
from knotdice.workbench.finishing.wrapping import WrapProblem
from knotdice.workbench.gallery import gallery_file
from knotdice.workbench.portrait import portrait
from tests.export.drawn import build_svg, choose, plan_svg
from tests.workbench.bench import flat, opened


def exhibit(title):
    return read_build(gallery_file(title.lower().replace(" ", "-")).read_text(encoding="utf-8"))


@pytest.mark.parametrize("in_one_loop", [False, True])
@pytest.mark.parametrize("title", ["Great cube", "Winding stair", "Throne", "Keep"])
def test_a_stack_with_three_dice_wrong_is_mended_and_not_made_afresh(title, in_one_loop):
    luck, dice = Random(title), {at: die.orientation for at, die in exhibit(title)}
    dice |= {at: luck.choice(ORIENTATIONS) for at in luck.sample(list(dice), 3)}
    way = find(WrapProblem(Build.of(dice.items()), in_one_loop), frozenset(), Backtracking()).way.orientations
    assert Solid(way).is_wrapped
    assert len(Solid(way).loops) == 1 or not in_one_loop
    assert 0 < sum(way[at] != dice[at] for at in dice) <= 6


@pytest.mark.parametrize("title", ["Carpet page", "Heart", "Picture frame"])
def test_a_design_is_made_one_loop_by_two_dice_for_each_loop_that_goes(title):
    build = exhibit(title)
    before = design_in(build)
    way = find(ClosingProblem(build, before, True, Face.SHARP), frozenset(), Backtracking()).way
    after = design_in(Build.of(way.orientations.items())).board
    assert (after.is_complete, len(loops(after))) == (True, 1)
    assert sum(after[cell] != before.board[cell] for cell in after) <= 2 * (len(loops(before.board)) - 1)


def export(hand, size):
    choose(hand, "picture", size=size)
    hand.key("enter", "enter")


def test_a_picture_is_drawn_between_frames_and_comes_out_whole(hand, home):
    opened(hand, flat("╭╮", "╰╯"))
    hand.settle()
    expected = hand.shell.picture(portrait(hand.scene.editor.build), (1600, 200))
    export(hand, "1600x200")
    frames = 0
    while isinstance(hand.screen, ProgressDialog):
        assert ("Drawing picture.png" in hand.words(), hand.app.next_wake()) == (True, 0)
        hand.key("enter")
        hand.wait(0.1)
        frames += frames < 4 and hand.draw()
    assert (frames, "Saved as" in hand.words()) == (4, True)
    with Image.open(home / "builds" / "picture.png") as picture:
        assert sum(ImageChops.difference(picture, expected).convert("L").histogram()[16:]) < 100


def test_a_picture_that_is_given_up_leaves_no_file(hand, home):
    opened(hand, flat("╭╮", "╰╯"))
    export(hand, "4000x100")
    hand.wait(0.2)
    hand.key("escape", "escape")
    hand.wait(2)
    assert (hand.screen, list(home.rglob("*.png"))) == (hand.scene, [])


@pytest.mark.parametrize("size", [(960, 600), (1280, 720)])
def test_a_notice_covers_no_key(hand, size):
    hand.app.resize(size)
    opened(hand, flat("╭╮", "╰╯"))
    hand.shell.notify("A notice that is as wide as any can be. " * 3)
    (notice,) = hand.app.director.paint().notices
    assert hand.control("Files").rect.bottom < notice.y < notice.bottom < hand.control("Roll").rect.y


def test_the_way_back_from_the_basics_names_the_page(hand, editor):
    hand.key("h")
    hand.click("Faces, joins and knots")
    hand.click("The workbench")
    assert "Five tools" in hand.words()


@pytest.mark.parametrize(("last", "said"), [("╶╴", "2 Knots"), ("╶─", "No Complete")])
def test_closed_knots_side_by_side_are_counted(hand, last, said):
    opened(hand, flat("╭╮" + last, "╰╯.."))
    assert said in hand.words()


def test_a_bench_that_was_put_away_is_listed_by_its_time(hand, editor, home):
    (home / "builds").mkdir(parents=True, exist_ok=True)
    for name in ("bench-20260305-091500.json", "bench-mine.json"):
        (home / "builds" / name).write_text(write_build(flat("╶╴")), encoding="utf-8")
    hand.key("ctrl+o")
    assert {"Bench, 5 Mar 09:15", "bench-mine.json"} <= {str(each.label) for each in hand.controls()}


def test_drawings_explain_themselves():
    def words(svg):
        return [each.text for each in ElementTree.fromstring(svg).findall(".//{*}text")]

    assert set(words(build_svg(exhibit("Great cube"), ""))) >= {"top", "underside", "left", "right", "back"}
    for title, has_shading in (("Pyramid", True), ("Little cube", False)):
        plan = plan_svg(exhibit(title), title)
        assert ('fill="#eeeeee"' in plan, "shaded place" in plan) == (has_shading, has_shading)


def test_check_does_not_pass_a_length_off_as_a_count(capsys):
    assert main(["check", str(gallery_file("pyramid"))]) == 0
    (loop,) = Solid.of(exhibit("Pyramid")).loops
    assert f"loops: {len(loop.pieces)} (the pieces in 1 loop)" in capsys.readouterr().out


def test_each_action_has_an_id_of_its_own_that_is_not_a_key(hand):
    opened(hand, flat("╭╮", "╰╯"))
    for key in ("ctrl+a", "m"):
        hand.key(key)
        actions = hand.scene.actions()
        assert len({each.id for each in actions}) == len(actions)
        assert [each.id for each in actions if each.id in each.keys] == []
