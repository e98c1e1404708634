from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from knotdice.cli import main
from knotdice.core.build import Build, Position, Token
from knotdice.core.errors import UnreadableError
from knotdice.store.builds import read_build, write_build
from tests.export.drawn import choose, save

SAMPLES = Path(__file__).resolve().parent.parent / "samples" / "builds"
SAMPLE = (SAMPLES / "v1" / "tower.json").read_text(encoding="utf-8")


def ring(hand):
    for way, turns in (("", 2), ("right", 1), ("down", 1), ("left", 1)):
        hand.key(*way.split(), "enter", *["3"] * turns)


def test_a_ring_is_built_judged_coloured_and_traced(hand, editor):
    ring(hand)
    assert "0 Open ends 0 Clashes Yes Complete 2 Loops" in hand.words()
    hand.click("More")
    assert "Score: 2" in hand.words()
    hand.key("escape")
    hand.key("b")
    assert len({light.colour for light in hand.stage.final.lights}) == 2
    hand.key("b")
    hand.settle()
    hand.point_at((-0.2, 1, -0.2))
    assert len(hand.stage.final.lights) == 4
    hand.key("r")
    assert "1 Open ends 1 Clashes No Complete" in hand.words()


def test_the_mouse_adds_stacks_and_moves_and_a_removed_die_lets_the_rest_down(hand, editor):
    for x in (0, 2):
        hand.click_at((x, 0, 0))
        hand.settle()
    upper = editor.die
    hand.drag((2, 1, 0), (0, 1, 0))
    assert editor.build.stacks.keys() == {(0, 0)}
    hand.click("More")
    hand.click("blue token")
    hand.key("pagedown", "d")
    assert editor.build.stacks == {(0, 0): (upper,)}
    assert [token.at for token in hand.stage.final.tokens] == [(0, 1, 0)]
    hand.key("u", "u", "u")
    assert editor.build.stacks.keys() == {(0, 0), (2, 0)}
    hand.key("y")
    assert editor.build.height((0, 0)) == 2


def test_a_wall_is_judged_by_its_front(hand, editor):
    hand.key("v", "enter", "1", "enter", "1", "1")
    assert "Yes Complete" in hand.words()


def test_the_supply_limits_the_dice(hand, editor):
    hand.key("n")
    hand.type("2")
    hand.key("enter", "enter", "enter", "enter")
    assert "All 2 dice are on the table" in hand.words()
    hand.key("n")
    hand.type("201")
    hand.key("enter")
    assert "from 2 to 200" in hand.words()


def test_files_are_saved_written_exported_and_opened(hand, editor, home):
    ring(hand)
    hand.key("9")
    built = write_build(editor.build)
    hand.key("ctrl+s", "enter")
    for kind in ("text", "picture"):
        choose(hand, kind)
        save(hand)
    assert (home / "builds" / "design.txt").read_text(encoding="utf-8") == "╭╮\n╰╯\n"
    with Image.open(home / "builds" / "picture.png") as picture:
        assert picture.size == (1920, 1200)
    hand.key("d", "d", "ctrl+s", "enter")
    assert "There is already a file build.json" in hand.words()
    hand.key("enter", "escape", "ctrl+o")
    hand.click("file build.json")
    assert write_build(editor.build) == built
    hand.key("ctrl+o")
    hand.click("path")
    hand.type("picture.png")
    hand.key("enter")
    assert "picture.png" in hand.words().replace(" ", "")
    assert write_build(editor.build) == built


def test_a_spaced_design_opens_with_a_notice_and_a_spreadsheet_is_listed(hand, editor, home):
    (home / "builds").mkdir(parents=True, exist_ok=True)
    (home / "builds" / "ring.csv").write_text("╭,╮\n╰,╯\n", encoding="utf-8")
    (home / "builds" / "wide.txt").write_text("╶ ─ ╴\n", encoding="utf-8")
    for name, dice, is_doubted in (("ring.csv", 4, False), ("wide.txt", 3, True)):
        hand.key("ctrl+o")
        hand.click(f"file {name}")
        assert (editor.build.dice, "one knot" in hand.words()) == (dice, is_doubted)


def test_the_bench_is_as_it_was_left(hand, editor):
    ring(hand)
    hand.router.to_menu()
    hand.click("Workbench")
    assert write_build(hand.scene.editor.build) == write_build(editor.build)


def test_the_sample_of_version_3_opens_whole_and_every_build_is_written_in_it():
    text = (SAMPLES / "v3" / "arch.json").read_text(encoding="utf-8")
    build = read_build(text)
    assert (build.is_glued, build.hanging, write_build(build)) == (True, [(1, 0, 1)], text)
    assert '"version": 3' in write_build(read_build(SAMPLE))


def test_the_sample_of_version_2_opens_whole():
    text = (SAMPLES / "v2" / "locked.json").read_text(encoding="utf-8")
    build = read_build(text)
    assert [at for at, die in build if die.number in build.locked] == [(0, 0, 1)]
    assert write_build(build) == text.replace('"version": 2', '"version": 3')


def test_the_sample_of_version_1_opens_whole():
    build = read_build(SAMPLE)
    assert [(at, die.orientation) for at, die in build] == [((0, 0, 0), 9), ((0, 0, 1), 5), ((-1, 2, 0), 23)]
    assert list(build.tokens.items()) == [(2, Token((0, 0), False)), (0, Token((0, 0)))]
    assert build.supply == 36


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SAMPLE.replace('"level": 1', '"level": 2'), "rests on nothing"),
        (SAMPLE.replace('"level": 1', '"level": 0'), "shares its place"),
        (SAMPLE.replace('"orientation": 23', '"orientation": 24'), "from 0 to 23"),
        (SAMPLE.replace('"supply": 36', '"supply": 2'), "room for 2"),
        (SAMPLE.replace("blue", "pink"), "'pink'"),
        (SAMPLE.replace('"level": 1', '"level": -1').replace('"dice"', '"glued": true, "dice"'), "under the"),
        (SAMPLE.replace('"dice"', '"glued": "very", "dice"'), "glued"),
        ("─" * 201, "room for 200"),
        ("." * 10_001 + "─", "too far"),
    ],
    ids=range(9),
)
def test_a_bad_build_is_refused_with_its_cause(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_build(text)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.integers(0, len(SAMPLE)), st.integers(0, 6), st.text('{}[]",:-019.etrunl ', max_size=5))
def test_a_mangled_build_is_read_or_refused(start, length, text):
    try:
        build = read_build(SAMPLE[:start] + text + SAMPLE[start + length :])
    except UnreadableError as error:
        assert str(error)
    else:
        assert write_build(read_build(write_build(build))) == write_build(build)


def test_two_hundred_dice_fit():
    build = Build.of((Position(at % 10, at // 10 % 5, at // 50), 0) for at in range(200))
    assert (build.dice, build.supply, build.height((9, 4))) == (200, 200, 4)


def test_a_doubt_about_a_file_from_the_command_line_shows_in_the_window(hand, tmp_path, monkeypatch):
    (tmp_path / "spaced.txt").write_text("╭ ╮\n╰ ╯\n", encoding="utf-8")
    monkeypatch.setattr("knotdice.cli.designs.open_window", lambda first: first(hand.router))
    assert main(["build", str(tmp_path / "spaced.txt")]) == 0
    assert "spaces" in hand.words()
