"""The SVGs are read back as a browser would read them, and compared with the rules and the dice's own art."""

import json
import re
import subprocess
import sys
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from knotdice.cli import main
from knotdice.core.build import Build, Position, Token
from knotdice.core.cube import FRONT, ORIENTATIONS, TOP, showing, shown
from knotdice.core.faces import GLYPHS
from knotdice.core.notation import from_rows
from knotdice.core.solid import Solid
from knotdice.core.strands import strands
from knotdice.export.line_art import design_art
from knotdice.export.style import KnotStyle
from knotdice.export.svg import design_svg, svg_text
from knotdice.render import picture
from knotdice.solver.solids import wrappings
from knotdice.store.builds import write_build
from knotdice.ui import sprites
from tests.export.drawn import build_svg, plan_svg

ROOT = Path(__file__).resolve().parents[2]
SVG = "{http://www.w3.org/2000/svg}"
CUBE = Build.of(
    next(wrappings({Position(*each): ORIENTATIONS for each in product(range(2), repeat=3)})).items()
)


def paths(text):
    return list(ElementTree.fromstring(text).iter(f"{SVG}path"))


def shapes(data):
    """Each closed shape, as points in dice."""
    found = []
    for verb, numbers in re.findall(r"([Mclz])([^Mclz]*)", data):
        points = np.array(re.findall(r"-?[\d.]+", numbers), float).reshape(-1, 2) / 1000
        if verb == "M":
            found.append([points[0]])
        elif verb == "l":
            found[-1].append(found[-1][-1] + points[0])
        elif verb == "c":
            t = np.linspace(0, 1, 9)[1:, None]
            found[-1] += list(
                found[-1][-1] + np.hstack([3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3]) @ points
            )
    return [np.array(each) for each in found]


@settings(max_examples=12, derandomize=True, deadline=None, database=None)
@given(st.lists(st.text(GLYPHS, min_size=3, max_size=3), min_size=2, max_size=2))
def test_each_strand_is_one_path_that_covers_what_the_dice_show_of_it(rows):
    board, side = from_rows(rows), 60
    found = sorted(strands(board), key=lambda strand: not strand.is_loop)
    for strand, path in zip(found, paths(design_svg(board, "")), strict=True):
        drawn, art = (Image.new("L", (3 * side, 2 * side)) for _ in range(2))
        for shape in shapes(path.get("d")):
            ImageDraw.Draw(drawn).polygon([tuple(each) for each in shape * side], 255)
        for piece in strand.pieces:
            mask = sprites.piece(board[piece.cell], piece.over_side, side).getchannel("A")
            art.paste(255, (piece.cell[0] * side, piece.cell[1] * side), mask)
        is_drawn, is_art = np.asarray(drawn) > 0, np.asarray(art) > 128
        # An open end is cut square, which takes off a corner.
        assert (is_art & ~is_drawn).sum() < 0.04 * is_art.sum()
        # The art leaves out the silver outline, half of which is inside the path.
        assert is_drawn.sum() < 1.45 * is_art.sum()
        assert path.get("id").startswith("loop") == strand.is_loop


def test_a_loop_is_cut_at_every_crossing_that_it_passes_under_and_nowhere_else():
    plait = from_rows(["╭┬┬╮", "╰┴┴╯"])
    drawn = paths(svg_text(design_art(plait, "", KnotStyle(is_outline=True))))
    assert [(path.get("fill"), len(shapes(path.get("d")))) for path in drawn] == [("#ffffff", 5)] * 2
    for shape in (shape for path in drawn for shape in shapes(path.get("d"))):
        assert np.abs(shape[0] - shape[-1]).max() < 0.003
    assert len({path.get("fill") for path in paths(design_svg(plait, ""))}) == 2


def test_a_wall_is_drawn_by_its_front_and_a_block_unfolded():
    wall = Build.of((Position(0, 0, level), showing(glyph, FRONT)) for level, glyph in enumerate("╵│╷"))
    assert [shape.shape for shape in shapes(paths(build_svg(wall, ""))[0].get("d"))] == [
        shape.shape for shape in shapes(paths(design_svg(from_rows("╷│╵"), ""))[0].get("d"))
    ]
    net = build_svg(CUBE, "")
    assert (len(paths(net)), net.count('class="tab"')) == (len(Solid.of(CUBE).loops), 14)


def test_a_plan_is_enough_to_make_the_build_again():
    rebuilt = []
    for layer in ElementTree.fromstring(plan_svg(CUBE, "Cube")).iterfind(f"{SVG}g/{SVG}g[@transform]"):
        uses = [
            GLYPHS[int(each.get("{http://www.w3.org/1999/xlink}href")[6:])]
            for each in layer.iter(f"{SVG}use")
        ]
        for faces in zip(uses[::2], uses[1::2], strict=True):
            (orientation,) = (
                each for each in ORIENTATIONS if (shown(each, TOP), shown(each, FRONT)) == faces
            )
            rebuilt.append(orientation)
    assert rebuilt == [die.orientation for _, die in sorted(CUBE, key=lambda each: each[0][::-1])]


@pytest.mark.parametrize(
    "places",
    [
        [(0, 0, level) for level in range(200)],
        [(-9000, 5, 0), (9000, -9000, 0)],
        list(product(range(5), range(5), range(8))),
    ],
    ids=["tower", "scattered", "block"],
)
def test_any_plan_fits_its_pages_and_a_title_stays_text(places):
    build = Build.of((Position(*each), 3) for each in places).with_token(0, Token((0, 0)))
    page = ElementTree.fromstring(plan_svg(build, "<b>&\x07"))
    assert page.find(f"{SVG}title").text == "<b>&"
    faces = 0
    for layer in page.iterfind(f"{SVG}g/{SVG}g[@transform]"):
        left, top, scale = map(float, re.findall(r"[\d.]+", layer.get("transform")))
        for use in layer.iter(f"{SVG}use"):
            *_, squash, x, y = map(float, re.findall(r"[\d.]+", use.get("transform")))
            assert left + (x + 1000) * scale < 200
            assert top + (y + 1000 * squash) * scale < 262
            faces += 1
    assert faces == len(places) * (1 + (len(places) > 2))


@pytest.fixture
def cube(tmp_path):
    (tmp_path / "cube.json").write_text(write_build(CUBE), encoding="utf-8")
    return str(tmp_path / "cube.json")


def test_check_judges_a_build_as_a_solid(tmp_path, capsys):
    for line in (ROOT / "tests" / "cases" / "solid.jsonl").read_text(encoding="utf-8").splitlines()[:8]:
        case = json.loads(line)
        build = {"format": "knotdice-build", "version": 1, "supply": 200, "tokens": [], "dice": case["dice"]}
        (tmp_path / "build.json").write_text(json.dumps(build), encoding="utf-8")
        assert main(["check", str(tmp_path / "build.json"), "--json"]) == 0
        assert json.loads(capsys.readouterr().out) == case | {"dice": len(case["dice"])}


def test_an_svg_needs_no_opengl_and_replaces_only_a_picture(cube, tmp_path, capsys):
    output = str(tmp_path / "cube.SVG")
    program = (
        "import sys; from knotdice.cli import main; sys.exit(main(sys.argv[1:]) or 'moderngl' in sys.modules)"
    )
    assert (
        subprocess.run([sys.executable, "-c", program, "picture", cube, "-o", output], cwd=ROOT).returncode
        == 0
    )
    assert main(["picture", cube, "-o", output, "--plan"]) == 0
    assert "Layer 2: 4 dice" in Path(output).read_text(encoding="utf-8")
    Path(output).write_text("my notes", encoding="utf-8")
    assert (main(["picture", cube, "-o", output]), main(["picture", cube, "-o", "x.png", "--plan"])) == (1, 2)
    assert "would be lost" in capsys.readouterr().err


def test_a_picture_of_a_build_is_the_same_in_parts_and_may_be_clear(context, cube, tmp_path, monkeypatch):
    monkeypatch.setattr("knotdice.render.gl.windowless_context", lambda: context)

    def drawn(*more):
        assert main(["picture", cube, "-o", str(tmp_path / "x.png"), "--size", "150x110", *more]) == 0
        with Image.open(tmp_path / "x.png") as image:
            return np.asarray(image, int)

    whole, clear = drawn(), drawn("--clear")
    monkeypatch.setattr(picture, "_TILE", 64)
    assert np.abs(drawn() - whole).mean() < 0.5
    is_solid = clear[..., 3] == 255
    assert 0.25 < is_solid.mean() < 0.6
    assert (clear[..., 3] == 0).mean() > 0.35
    assert np.abs(clear[is_solid][:, :3] - whole[is_solid]).mean() < 1
