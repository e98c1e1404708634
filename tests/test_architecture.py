import ast
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).resolve().parent.parent / "knotdice"
LAYERS = ["core", "rules", "match", "bots", "store", "render", "ui", "scenes"]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_only_upwards(layer):
    forbidden = [f"knotdice.{lower}." for lower in [*LAYERS[LAYERS.index(layer) + 1 :], "cli"]]
    if LAYERS.index(layer) < LAYERS.index("render"):
        forbidden += ["pyglet", "moderngl"]
    if layer == "scenes":
        forbidden += ["moderngl", "pyglet"]
    found = {
        name
        for path in (PACKAGE / layer).rglob("*.py")
        for name in imports(path)
        if name.startswith(tuple(forbidden))
        and not (layer == "bots" and name.startswith("knotdice.store.resources."))
    }
    assert found == set()


def test_a_simulation_loads_no_graphics():
    program = (
        "import sys; from knotdice.cli import main; main(['simulate', 'kells', '--players', 'easy']);"
        "sys.exit(bool({'pyglet', 'moderngl'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program], cwd=PACKAGE.parent).returncode == 0
