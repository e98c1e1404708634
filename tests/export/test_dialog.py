"""The one export dialog: its preview, its styles and its kinds of file, for a build, a puzzle and a game."""

import re
import zlib
from xml.etree import ElementTree

import numpy as np
import pytest

from knotdice.cli import main
from knotdice.core.errors import UnreadableError
from knotdice.core.notation import from_rows
from knotdice.export.line_art import design_art
from knotdice.export.pdf import pdf_bytes
from knotdice.export.raster import rasterised
from knotdice.export.style import Band, KnotStyle
from knotdice.puzzles.files import from_fields
from knotdice.stage.colours import as_hex
from knotdice.store.builds import read_build, write_build
from knotdice.workbench.exporting.words import lettered
from tests.export.drawn import choose, fill_in, save
from tests.export.test_drawings import SVG, paths
from tests.table.endings.test_endings import won
from tests.workbench.bench import block, flat, opened, wrapped

RING = ("╭╮", "╰╯")


def previewed(hand):
    hand.until(lambda: hand.words() and hand.screen.preview.is_ready)
    return hand.words()


def test_a_drawing_takes_every_choice_of_style_and_the_title_stays_text(hand, home):
    opened(hand, flat(*RING))
    choose(hand, "drawing", "palette", "loop 2", "ink 7", "band", "ground previous", "paper")
    fill_in(hand, "title", "Tom & <Jerry>")
    assert "1 page, 210 × 297 mm" in previewed(hand)
    save(hand)
    root = ElementTree.parse(home / "builds" / "Tom & Jerry.svg").getroot()
    assert (root.get("width"), root.get("height")) == ("210mm", "297mm")
    assert [path.get("fill") for path in root.iter(f"{SVG}path")] == ["#e9b23c", "#66b2ff"]
    assert next(root.iter(f"{SVG}rect")).get("fill") == "#16223f"
    assert [(each.text, each.get("fill")) for each in root.iter(f"{SVG}text")] == [
        ("Tom & <Jerry>", "#f2e6c7")
    ]
    assert hand.scene.editor.build.colours == ()


def test_the_table_shows_the_colours_and_the_build_keeps_them(hand, tmp_path):
    editor = opened(hand, flat(*RING))
    choose(hand, "drawing", "ink 3", "on table", "cancel")
    assert {as_hex(light.colour) for light in hand.stage.final.lights} == {"#b5362a", "#66b2ff"}
    (tmp_path / "ring.json").write_text(text := write_build(editor.build), encoding="utf-8")
    assert main(["picture", str(tmp_path / "ring.json"), "-o", str(tmp_path / "a.svg")]) == 0
    assert paths((tmp_path / "a.svg").read_text(encoding="utf-8"))[0].get("fill") == "#b5362a"
    with pytest.raises(UnreadableError, match="#rrggbb"):
        read_build(text.replace("#b5362a", '\\"/><script>'))
    hand.key("u")
    assert editor.build.colours == ()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "name", "start"),
    [
        ("picture", "a.pdf", b"%PDF"),
        ("drawing", "a.pdf", b"%PDF"),
        ("drawing", "a.jpg", b"\xff\xd8"),
        ("plan", "a.pdf", b"%PDF"),
        ("model", "a.glb", b"glTF"),
    ],
)
def test_each_kind_has_a_preview_and_is_written_as_its_name_says(hand, home, kind, name, start):
    opened(hand, flat("╶╴"))
    choose(hand, kind, size="64x48" * (kind == "picture"))
    previewed(hand)
    assert str(hand.screen.preview.note)
    save(hand, name)
    assert (home / "builds" / name).read_bytes().startswith(start)


def test_a_picture_is_from_its_best_side_wherever_the_camera_is(hand, home):
    opened(hand, wrapped(block(2, 1, 2)))
    pictures = []
    for name, yaw, clicks in (("a", 0.3, ()), ("b", 1.57, ()), ("c", 1.57, ["is_as_seen"])):
        hand.camera.look_from(yaw, 0.1)
        hand.camera.turntable = False
        hand.settle()
        choose(hand, "picture", *clicks, size="96x64")
        save(hand, name)
        pictures.append((home / "builds" / f"{name}.png").read_bytes())
    assert pictures[0] == pictures[1] != pictures[2]


def test_a_solved_puzzle_is_exported(hand, home):
    hand.router.open_puzzle(from_fields({"kind": "turn", "board": list(RING), "title": "A ring"}))
    hand.key("x")
    hand.click("text")
    save(hand)
    assert (home / "pictures" / "A ring.txt").read_text(encoding="utf-8") == "╭╮\n╰╯\n"


def test_the_knot_of_a_finished_game_is_exported(hand, home):
    hand.router.play(match := won("kells"))
    hand.click("Save a picture")
    hand.click("text")
    save(hand)
    written = (home / "pictures" / "Kells.txt").read_text(encoding="utf-8")
    assert sorted(from_rows(written.split()).values()) == sorted(match.state.page.board.values())


def test_a_wider_band_covers_more_and_pixels_have_the_colours_of_the_paths():
    covers = []
    for band in Band:
        art = design_art(from_rows(RING), "", KnotStyle(("#ff0000", "#0000ff"), band))
        pixels = np.asarray(rasterised(art, 250, lettered))
        red, blue = ((pixels == colour).all(axis=2).sum() for colour in ((255, 0, 0, 255), (0, 0, 255, 255)))
        assert red == pytest.approx(blue, rel=0.15) and pixels[0, 0, 3] == 0
        covers.append(red)
    assert covers == sorted(set(covers))


@pytest.mark.parametrize(("title", "is_a_picture"), [("Síle (1) \\", False), ("結び", True)])
def test_a_pdf_has_the_knot_as_curves_and_any_title(title, is_a_picture):
    data = pdf_bytes(design_art(from_rows(RING), title, KnotStyle(heading=title)), lettered)
    streams = re.findall(rb"[^d]stream\r?\n(.*?)endstream", data, re.DOTALL)
    page = max(
        (zlib.decompress(each) for each in streams), key=lambda each: each.count(b" c\n") + each.count(b" c ")
    )
    assert len(re.findall(rb" c\s", page)) == 4 * 18
    assert (b" Tj" in page, b" Do" in page) == (not is_a_picture, is_a_picture)


def test_the_choices_are_there_for_the_next_export(hand, home):
    opened(hand, flat(*RING))
    choose(hand, "drawing", "format", "cancel")
    hand.key("ctrl+e")
    save(hand)
    assert (home / "builds" / "knot.pdf").read_bytes().startswith(b"%PDF")


def test_files_are_named_after_the_title_and_the_dialog_stays_for_the_next(hand, home):
    hand.app.resize((960, 600))
    opened(hand, wrapped(block(2, 2, 2)))
    choose(hand, "drawing")
    save(hand, stays=True)
    fill_in(hand, "title", "Maeve's Gate 1.2")
    for kind in ("drawing", "plan", "picture"):
        hand.click(kind)
        if kind == "picture":
            fill_in(hand, "size", "32x32")
        save(hand, stays=True)
        assert max(each.bottom for each in hand.app.director.paint().notices) < hand.control("ok").rect.y
    assert sorted(path.name for path in (home / "builds").iterdir()) == [
        "Maeve's Gate 1.2 net.svg",
        "Maeve's Gate 1.2 plan.pdf",
        "Maeve's Gate 1.2.png",
        "net.svg",
    ]
