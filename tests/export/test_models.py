"""Models are read back from their files, as a slicer or a viewer would read them."""

import json
import subprocess
import sys
import time
from io import BytesIO
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
import trimesh
from hypothesis import given, settings
from hypothesis import strategies as st
from manifold3d import Manifold, Mesh

from knotdice.cli import main
from knotdice.core.build import Build, Position
from knotdice.core.cube import ORIENTATIONS
from knotdice.core.knot_faces import KnotOnDice, design_in
from knotdice.core.solid import Solid
from knotdice.export.model import model_bytes
from knotdice.jobs.runner import JobRunner
from knotdice.stage.curves import HALF_WIDTH, centre_line
from knotdice.store.builds import write_build
from tests.export.drawn import choose
from tests.workbench.bench import arch, flat, opened, wrapped

ROOT = Path(__file__).resolve().parents[2]
DICE = st.dictionaries(
    st.builds(Position, *[st.integers(0, 1)] * 3), st.sampled_from(ORIENTATIONS), min_size=1, max_size=6
)


def read(data):
    """Corners that are in one place are one, as in any reader of STL."""
    mesh = trimesh.load(BytesIO(data), "stl")
    assert mesh.is_watertight and mesh.is_winding_consistent and mesh.volume > 0
    return Manifold(Mesh(np.array(mesh.vertices, "f4"), np.array(mesh.faces, "u4")))


@settings(max_examples=10, derandomize=True, deadline=None, database=None)
@given(DICE)
def test_any_dice_that_touch_are_one_watertight_solid_with_a_little_cut_away(dice):
    solid = read(model_bytes(KnotOnDice.of(Solid(dice)), "STL", False))
    assert len(solid.decompose()) == 1
    assert 0.93 < solid.volume() / (len(dice) * 20**3) < 0.999


@settings(max_examples=10, derandomize=True, deadline=None, database=None)
@given(DICE)
def test_each_cord_is_a_closed_body_and_no_two_touch(dice):
    solid = Solid(dice)
    bodies = read(model_bytes(KnotOnDice.of(solid), "STL", True)).decompose()
    assert sorted(body.genus() for body in bodies) == sorted(each.is_loop for each in solid.strands)
    assert all(one.min_gap(other, 1) > 0.3 for one, other in combinations(bodies, 2))


def test_the_grooves_follow_the_strands_and_the_model_is_not_mirrored():
    solid = read(model_bytes(KnotOnDice.of(design_in(flat("╭╴", "╵."))), "STL", False))
    assert solid.bounding_box() == pytest.approx((-20, -20, 0, 20, 20, 20))

    def is_cut(point):
        probe = Manifold.cube((0.1, 0.1, 0.1), True).translate((*(point * 20 + (-10, 10)), 19.8))
        return (solid ^ probe).is_empty()

    line = centre_line("╭", 2)[15:80:8]
    across = np.gradient(centre_line("╭", 2), axis=0)[15:80:8, ::-1] * (1, -1)
    edges = line + across / np.linalg.norm(across, axis=1, keepdims=True) * HALF_WIDTH
    assert not any(map(is_cut, line)) and sum(map(is_cut, edges)) >= len(edges) - 1


def test_a_cord_passes_over_where_the_rules_say():
    knot = KnotOnDice.of(design_in(flat("╭╮", "╰╯")))
    scene = trimesh.load(BytesIO(model_bytes(knot, "GLB", True)), "glb")
    for number, strand in enumerate(knot.strands, 1):
        points = scene.geometry[f"loop-{number}"].vertices * 50
        at_the_north_seam = points[np.linalg.norm(points[:, ::2] - (0, -0.5), axis=1) < 0.1]
        (piece,) = (each for each in strand.pieces if each.cell.position == (0, 0, 0))
        assert (at_the_north_seam[:, 1].mean() > points[:, 1].mean()) == (piece.over_side == 1)


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("arch.json").write_text(write_build(wrapped(arch(), is_glued=True)), encoding="utf-8")
    Path("ring.txt").write_text("╭╮\n╰╯\n", encoding="utf-8")


def test_the_command_writes_either_kind_and_replaces_only_its_like(desk, capsys):
    for name in ("a.stl", "a.stl", "a.GLB", "a.GLB"):
        assert main(["model", "arch.json", "-o", name]) == 0
    assert read(Path("a.stl").read_bytes()).bounding_box() == pytest.approx((-30, -10, 0, 30, 10, 60))
    assert trimesh.load("a.GLB", "glb").extents == pytest.approx((0.06, 0.06, 0.02))
    assert main(["model", "ring.txt", "-o", "b.stl", "--strands"]) == 0
    assert len(read(Path("b.stl").read_bytes()).decompose()) == 2
    Path("notes.stl").write_text("my notes")
    assert [main(["model", "ring.txt", "-o", name]) for name in ("notes.stl", "a.obj")] == [1, 2]
    assert ("would be lost" in capsys.readouterr().err, Path("notes.stl").read_text()) == (True, "my notes")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("─" * 401, "holds up to 400 dice"), (write_build(Build()), "no dice")],
    ids=["many", "none"],
)
def test_too_many_dice_or_none_are_refused(desk, capsys, text, cause):
    Path("other.txt").write_text(text, encoding="utf-8")
    assert (main(["model", "other.txt", "-o", "a.stl"]), cause in capsys.readouterr().err) == (1, True)


def test_one_die_is_modelled_all_round(desk):
    Path("one.json").write_text(write_build(flat("┼")), encoding="utf-8")
    assert main(["model", "one.json", "-o", "a.stl", "--strands"]) == 0
    assert [body.genus() for body in read(Path("a.stl").read_bytes()).decompose()] == [1]


@pytest.mark.slow
def test_the_mesh_libraries_are_loaded_only_for_a_model():
    program = (
        "import sys, json, knotdice.cli, knotdice.workbench.scene, knotdice.workbench.exporting.dialog;"
        "print(json.dumps(sorted({'trimesh', 'manifold3d', 'reportlab'} & set(sys.modules))))"
    )
    assert json.loads(subprocess.check_output([sys.executable, "-c", program], cwd=ROOT)) == []


@pytest.mark.slow
def test_the_dialog_makes_a_model_in_the_second_process(launch, home):
    hand = launch(jobs=JobRunner())
    opened(hand, wrapped(arch(), is_glued=True))
    choose(hand, "model")
    hand.click("ok")
    hand.key("enter")
    hand.until(lambda: time.sleep(0.05) or "Saved as" in hand.words(), 120)
    assert len(read((home / "builds" / "model.stl").read_bytes()).decompose()) == 1
