"""A file holds what its ending says, and takes the place of nobody's work."""

import shutil
from pathlib import Path

import pytest
from PIL import Image

from knotdice.cli import main
from knotdice.games.registry import read_match
from knotdice.store.builds import read_build
from tests.export.drawn import choose

NOTES = Path(__file__).parents[1] / "inputs" / "notes.xml"
RING = "╭╮\n╰╯\n"


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ring.txt").write_text(RING, encoding="utf-8")


def draw(output, *more):
    return main(["picture", "ring.txt", "--size", "64x48", "-o", output, *more])


@pytest.mark.parametrize(("name", "kind"), [("a.jpg", "JPEG"), ("a.JPEG", "JPEG"), ("a.PNG", "PNG")])
def test_a_picture_is_of_the_kind_that_its_name_says_and_replaces_another(context, monkeypatch, name, kind):
    monkeypatch.setattr("knotdice.render.gl.windowless_context", lambda: context)
    Image.new("RGB", (1, 1)).save(name)
    assert draw(name) == 0
    with Image.open(name) as image:
        assert (image.format, image.size) == (kind, (64, 48))


@pytest.mark.parametrize("name", ["a.stl", "a.gif", "a.xml", "a", "a.png.bak"])
def test_any_other_ending_is_refused_before_the_design_is_read(capsys, name):
    assert main(["picture", "missing.txt", "-o", name]) == 2
    assert "ends in .png, .jpg, .jpeg, .svg or .pdf" in capsys.readouterr().err
    assert not Path(name).exists()


def test_a_jpeg_cannot_be_clear(capsys):
    assert draw("a.jpg", "--clear") == 2
    assert "a JPEG cannot hold a clear background" in capsys.readouterr().err
    assert not Path("a.jpg").exists()


@pytest.mark.parametrize("name", ["notes.xml", "notes.svg", "notes.png", "notes.jpg", "notes.pdf"])
def test_an_xml_file_is_untouched_under_any_name(capsys, name):
    shutil.copyfile(NOTES, name)
    assert draw(name) == 1
    assert "is not a picture" in capsys.readouterr().err
    assert Path(name).read_bytes() == NOTES.read_bytes()


@pytest.mark.parametrize(("name", "kind"), [("a.jpg", "PNG"), ("a.png", "JPEG"), ("a.svg", "PNG")])
def test_a_picture_of_another_kind_is_untouched(name, kind):
    Image.new("RGB", (1, 1)).save(name, kind)
    before = Path(name).read_bytes()
    assert (draw(name), Path(name).read_bytes()) == (1, before)


@pytest.mark.parametrize(
    "earlier", ["", '\ufeff<!-- An editor\'s -->\n<svg xmlns="http://www.w3.org/2000/svg"/>']
)
def test_a_drawing_replaces_an_empty_file_or_any_drawing(earlier):
    Path("a.svg").write_text(earlier, encoding="utf-8")
    assert draw("a.svg") == 0
    assert 'id="loop-1"' in Path("a.svg").read_text(encoding="utf-8")


def test_a_simulation_keeps_what_its_folder_holds(capsys):
    def simulate(seed):
        assert main(f"simulate kells --players random --games 2 --seed {seed} --records .".split()) == 0
        return {path.name: path.read_text(encoding="utf-8") for path in Path().glob("kells-*")}

    first = simulate(1)
    assert (simulate(1), capsys.readouterr().err) == (first, "")
    Path("kells-0003.json").write_text("mine")
    both = simulate(5)
    assert both.items() > (first | {"kells-0003.json": "mine"}).items()
    assert "this run is in kells-0004.json to kells-0005.json" in capsys.readouterr().err
    assert read_match(both["kells-0005.json"]).outcome


def export(hand, what, path, clear=False):
    hand.router.workbench(read_build(RING))
    if what == "save":
        hand.key("ctrl+s")
    else:
        choose(
            hand,
            what,
            *["backdrop previous"] * (clear and what == "picture"),
            size="64x48" * (what == "picture"),
        )
        hand.click("ok")
    hand.key("ctrl+a")
    hand.type(str(path))
    hand.key("enter")
    hand.finish_export()


def test_the_workbench_writes_a_jpeg(hand, tmp_path):
    export(hand, "picture", tmp_path / "a.jpg")
    with Image.open("a.jpg") as image:
        assert (image.format, image.size) == ("JPEG", (64, 48))


@pytest.mark.parametrize(
    ("what", "name", "cause"),
    [
        ("picture", "a.jpg", "cannot hold a clear background"),
        ("picture", "a.gif", "cannot be saved as .gif; end the name in .png, .jpg, .pdf or .jpeg"),
        ("picture", "notes.png", "would be lost"),
        ("drawing", "notes.svg", "would be lost"),
        ("plan", "a.png", "end the name in .pdf or .svg"),
        ("model", "a.obj", "end the name in .stl or .glb"),
        ("save", "a.txt", "end the name in .json"),
    ],
)
def test_a_dialog_names_what_is_wrong_with_a_name_and_asks_again(hand, tmp_path, what, name, cause):
    (folder := tmp_path / "out").mkdir()
    for each in ("notes.png", "notes.svg"):
        shutil.copyfile(NOTES, folder / each)
    export(hand, what, folder / name, clear=True)
    assert cause in hand.words()
    assert hand.screen.text_buffer.text == str(folder / name)
    assert [path.read_bytes() for path in folder.iterdir()] == [NOTES.read_bytes()] * 2
