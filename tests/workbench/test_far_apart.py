"""Dice may lie 20,000 cells apart. Whatever is asked of them is done or refused in a moment."""

from itertools import product
from pathlib import Path

import pytest

from knotdice.cli import main
from knotdice.core.board import Board
from knotdice.core.build import Build, Position, Token
from knotdice.core.cube import showing
from knotdice.core.errors import KnotDiceError
from knotdice.core.notation import read_design, write_design
from knotdice.export.plan import check_plannable
from knotdice.puzzles.from_build import kinds_for
from knotdice.store.builds import read_build
from tests.export.drawn import build_svg, choose, plan_svg
from tests.workbench.bench import finish, opened

FILE = Path(__file__).parents[1] / "inputs" / "far-apart.json"
FAR = read_build(FILE.read_text(encoding="utf-8"))


def spread(columns):
    return Build.of((Position(*each), 3) for each in columns)


def test_opening_says_why_no_die_can_be_seen(hand):
    opened(hand, FAR)
    assert "too far apart to see in one picture: they span 20,001 cells" in hand.words()


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ("text", "too far apart to write as text: they span 20,001 by 20,001 cells"),
        ("picture", "too far apart to see"),
        ("drawing", "too far apart to see"),
        ("model", "too far apart to see"),
    ],
)
def test_what_cannot_be_made_is_refused_before_a_name_is_asked_for(hand, choice, cause):
    opened(hand, FAR)
    hand.wait(60, 10)
    assert "too far apart" not in hand.words()
    choose(hand, choice)
    assert cause in hand.words()
    assert "ok" not in [control.id for control in hand.controls()]


def test_they_make_no_puzzle(hand):
    opened(hand, FAR)
    hand.key("p")
    hand.click("puzzle")
    assert ("too far apart for a puzzle" in hand.words(), hand.screen) == (True, hand.scene)


def test_the_widest_text_is_read_back():
    board = Board({(0, 0): "╶", (999, 999): "╴"})
    assert read_design(write_design(board)) == board
    with pytest.raises(KnotDiceError, match="1,001 by 1,000"):
        write_design(board.with_die((1000, 0), "╴"))


@pytest.mark.parametrize(
    "build",
    [FAR, spread((90 * x, 0) for x in range(-100, 100)), spread(product(range(0, 196, 14), repeat=2))],
    ids=["two", "chain", "grid"],
)
def test_finishing_says_that_they_cannot_be_joined(hand, build):
    assert opened(hand, build).judged() == "top"
    finish(hand)
    assert "too far apart to join" in hand.words()


def test_they_are_selected_mirrored_turned_and_unfolded(hand):
    editor = opened(hand, FAR)
    hand.key("ctrl+a", "shift+m")
    assert set(editor.build.stacks) == {(10_000, -10_000), (-10_000, 10_000)}
    hand.key("r")
    assert set(editor.build.stacks) == set(FAR.stacks)
    hand.key("shift+x")
    assert "too spread out to show here" in hand.words()


def test_a_file_of_them_has_no_picture_under_open(hand, home):
    (home / "builds").mkdir(parents=True)
    (home / "builds" / FILE.name).write_bytes(FILE.read_bytes())
    hand.router.workbench()
    hand.key("ctrl+o")
    assert "No picture" in hand.words()


def test_the_commands_judge_and_plan_them_but_make_no_picture_of_a_bare_mat(tmp_path, capsys):
    assert main(["check", str(FILE)]) == 0
    assert main(["picture", str(FILE), "-o", str(tmp_path / "plan.svg"), "--plan"]) == 0
    assert (tmp_path / "plan.svg").stat().st_size < 10_000
    for path in (tmp_path / "a.png", tmp_path / "a.svg"):
        assert main(["picture", str(FILE), "-o", str(path)]) == 1
        assert "too far apart to see" in capsys.readouterr().err and not path.exists()


@pytest.mark.parametrize("height", [1, 2], ids=["design", "net"])
def test_an_svg_spans_as_much_as_a_picture_may(height):
    def drawn(span):
        return build_svg(spread((x, x, level) for x in (1, span) for level in range(height)), "")

    assert "<path" in drawn(2_000)
    with pytest.raises(KnotDiceError, match="they span 2,001 cells"):
        drawn(2_001)


def test_a_far_token_is_as_a_far_die(hand):
    opened(hand, spread([(0, 0)]).with_token(0, Token((9000, 0))))
    assert "they span 9,001 cells" in hand.words()


def test_a_plan_of_scattered_dice_is_refused(hand):
    scattered = spread((5 * at, 5 * at) for at in range(200))
    with pytest.raises(KnotDiceError, match="too far apart to show on a plan"):
        plan_svg(scattered, "")
    opened(hand, scattered)
    choose(hand, "plan")
    assert "too far apart to show on a plan" in hand.words()


def test_a_plan_may_have_a_hundred_thousand_places_in_all_its_layers():
    """A wide gap takes up three places, so these make 100 columns by 100 rows."""
    floor = [(9 * at, 9 * at) for at in range(25)] + [(219, 219)]
    check_plannable(spread([*floor, *((0, 0, level) for level in range(1, 10))]))
    for more in ([(0, 0, 10)], [(220, 0)], [(0, 220)]):
        with pytest.raises(KnotDiceError, match="too far apart to show on a plan"):
            check_plannable(spread([*floor, *((0, 0, level) for level in range(1, 10)), *more]))


def test_no_puzzle_is_made_that_could_not_be_opened_again():
    rows = ["╭" + "┬" * 19 + "╮", *["├" + "┼" * 19 + "┤"] * 19, "╰" + "┴" * 19 + "╯"]
    dice = ((Position(*cell), showing(glyph)) for cell, glyph in read_design("\n".join(rows)).items())
    with pytest.raises(KnotDiceError, match="up to 400 dice, and this build has 441"):
        kinds_for(Build.of(dice, 441))


def test_a_design_as_text_is_refused_a_picture_too(tmp_path, capsys):
    (tmp_path / "far.txt").write_text("┼" + "." * 5000 + "┼", encoding="utf-8")
    assert main(["picture", str(tmp_path / "far.txt"), "-o", str(tmp_path / "far.png")]) == 1
    assert "too far apart" in capsys.readouterr().err and not (tmp_path / "far.png").exists()
