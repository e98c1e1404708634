"""The app that scripts/package.py makes is played from another folder, with no Python to be found."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from knotdice import __version__
from tests.app.desktop import ROOT, WineDesktop, eventually, need

pytestmark = pytest.mark.slow
WINDOWED = 2  # The subsystem of a Windows program that opens no console.


def build(desktop, folder):
    if isinstance(desktop, WineDesktop):
        desktop.call(desktop.python, "scripts/freeze.py", f"Z:{folder}")
        del desktop.environment["WINEPATH"]
        # Windows has this library, and Wine's own copy lacks functions that numpy calls.
        shutil.copy(Path(desktop.python).with_name("ucrtbase.dll"), folder / "knotdice")
        return folder / "knotdice" / "knotdice.exe"
    subprocess.run([sys.executable, ROOT / "scripts" / "package.py", folder], check=True)
    return folder / "knotdice" / "knotdice"


def thinkers(program):
    """Wine starts a process apart from its parent, so they are found by their command."""
    commands = (each.info["cmdline"] or [] for each in psutil.process_iter(["cmdline"]))
    own = (each for each in commands if program.parent.parent.name in " ".join(each))
    return [each for each in own if "--multiprocessing-fork" in " ".join(each)]


def check_windows_details(wine, program):
    look = (
        "import json, pefile, sys; program = pefile.PE(sys.argv[1]);"
        "table = program.FileInfo[0][0].StringTable[0].entries;"
        "kinds = [each.id for each in program.DIRECTORY_ENTRY_RESOURCE.entries];"
        "version = table[b'ProductVersion'].decode();"
        "has_icon = pefile.RESOURCE_TYPE['RT_GROUP_ICON'] in kinds;"
        "print(json.dumps([program.OPTIONAL_HEADER.Subsystem, version, has_icon]))"
    )
    assert json.loads(wine.call(wine.python, "-c", look, f"Z:{program}")) == [WINDOWED, __version__, True]


def test_the_packaged_app(either, tmp_path):
    need("xmessage")
    built = build(either, tmp_path / "built")
    if isinstance(either, WineDesktop):
        check_windows_details(either, built)
    moved = shutil.move(built.parent.parent, tmp_path / f"Jeux de dés {os.getpid()}")
    program = moved / "knotdice" / built.name
    either.manage_windows()

    def start(*arguments):
        either.process = either.spawn(program, *arguments, folder=tmp_path)

    licences = (program.parent / "LICENCES.txt").read_text(encoding="utf-8")
    for name in ("Python", "pyglet", "numpy", "pillow", "moderngl", "pyrr", "pyinstaller", "UncialAntiqua"):
        assert f"\n{name}" in licences
    assert "SIL OPEN FONT LICENSE" in licences.upper()
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in licences
    start("--version")
    assert either.process.communicate(timeout=60)[0].strip() == f"knotdice {__version__}"

    (tmp_path / "ring.txt").write_text("╭╮\n╰╯\n", encoding="utf-8")
    for command, name in (("model", "ring.glb"), ("picture", "ring.pdf")):  # Their libraries are loaded late.
        start(command, "ring.txt", "-o", name)
        assert (either.process.wait(timeout=120), (tmp_path / name).stat().st_size > 1000) == (0, True)

    start("play", "kells", "--players", "human,hard", "--seed", 3)
    either.find_window()
    either.keys("h", "escape", "space", "1", "enter")
    eventually(lambda: len(either.moves()) >= 4, either.patience)
    assert len(thinkers(program)) == 1
    assert (either.close_window(), either.errors()) == (0, "")
    eventually(lambda: not thinkers(program))
    assert not (either.home / "logs").exists()

    # Double-clicked, it has nowhere to print why it stopped.
    shutil.rmtree(program.parent / "_internal" / "knotdice" / "_data" / "shaders")
    start()
    eventually(lambda: (either.home / "logs").exists(), either.patience)
    either.find_window()
    either.close_window()
    assert either.process.returncode == 1
