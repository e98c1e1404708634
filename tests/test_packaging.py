"""The package, installed as users install it, runs from outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from requirements import declared

ROOT = Path(__file__).resolve().parent.parent
USE_EVERY_ASSET = """
import knotdice, sys
from knotdice.cli import main
from knotdice.screens.rules_page import read_page
from knotdice.store.resources import ASSETS
assert knotdice.__file__.startswith(sys.argv[1]) and str(ASSETS).startswith(sys.argv[1])
assert read_page("kells")[0].text == "Kells"
assert all(any((ASSETS / each).iterdir()) for each in ("fonts", "menu", "sounds"))
assert main(["picture", "-", "-o", "out.png"]) == 0
sys.exit(main(["simulate", "kells", "--players", "hard", "--json"]))
"""


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_has_all_that_it_needs(context, tmp_path, source):
    def pip(*arguments):
        subprocess.run(
            [sys.executable, "-m", "pip", "--quiet", *map(str, arguments), "--no-deps"], check=True
        )

    if source == "wheel":
        pip("wheel", ROOT, "--wheel-dir", tmp_path)
        (package,) = tmp_path.glob("*.whl")
    elif shutil.which("git") and (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this is not a git checkout")
    site = tmp_path / "site"
    pip("install", package, "--target", site)
    done = subprocess.run(
        [sys.executable, "-c", USE_EVERY_ASSET, str(site)],
        input="╶╴".encode(),
        stdout=subprocess.PIPE,
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(site)},
        check=True,
    )
    assert json.loads(done.stdout)["finished"] == 1
    assert (tmp_path / "out.png").stat().st_size > 10_000


@pytest.mark.parametrize("name", ["pyglet", "python-bidi"])
def test_a_package_whose_insides_we_use_is_pinned_to_the_version_that_is_tested(name):
    assert f"{name}=={version(name)}" in declared()
