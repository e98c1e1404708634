"""The app that scripts/package.py makes is played from another folder, with no Python to be found."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from PIL import Image

from knotdice import __version__
from tests.app.desktop import ROOT, WineDesktop, eventually, need

pytestmark = pytest.mark.slow
WINDOWED = 2  # The subsystem of a Windows program that opens no console.


def build(desktop, folder):
    if isinstance(desktop, WineDesktop):
        desktop.call(desktop.python, "scripts/freeze.py", f"Z:{folder}")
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


def try_as_a_release(desktop, folder):
    """With the workflow's own steps."""

    def step(name, path):
        process = desktop.spawn(desktop.python, f"scripts/release/{name}.py", path)
        output, errors = process.communicate(timeout=600)
        assert process.returncode == 0, output + errors
        return output

    drive = "Z:" * isinstance(desktop, WineDesktop)
    step("pack", f"{drive}{folder}")
    (archive,) = folder.glob(f"knotdice-{__version__}-*")
    output = step("start", f"{drive}{archive}")
    assert "The app played in a window." in output
    report = json.loads(output[output.index("{") : output.rindex("}") + 1])
    assert all(report["packages"].values())
    assert "voice" in report  # Its library was loaded, whether or not it found one.


def try_the_menu(desktop, folder):
    need("gio", "xprop")
    data = desktop.home.parent / "share"
    desktop.environment["XDG_DATA_HOME"] = str(data)
    desktop.run(folder / "add-to-menu")
    entry, icon = sorted(path for path in data.rglob("*") if path.is_file())
    fields = dict(line.split("=", 1) for line in entry.read_text(encoding="utf-8").splitlines()[1:])
    assert (icon.stem, Image.open(icon).size) == (fields["Icon"], (512, 512))
    desktop.alongside("gio", "launch", entry)
    (window,) = eventually(
        lambda: desktop.run("xdotool", "search", "--onlyvisible", "--name", "^Knot Dice$").split()
    )
    assert f'"{fields["StartupWMClass"]}"' in desktop.run("xprop", "-id", window, "WM_CLASS")
    desktop.run("wmctrl", "-i", "-c", window)
    eventually(lambda: not desktop.run("xdotool", "search", "--name", "^Knot Dice$"))
    desktop.run(folder / "add-to-menu", "--remove")
    assert not (entry.exists() or icon.exists())


def test_the_packaged_app(either, tmp_path):
    need("xmessage")
    built = build(either, tmp_path / "built")
    if isinstance(either, WineDesktop):
        check_windows_details(either, built)
    moved = shutil.move(built.parent.parent, tmp_path / f"Jeux de dés 100% ${os.getpid()}")
    program = moved / "knotdice" / built.name
    either.manage_windows()
    try_as_a_release(either, moved)
    either.environment.pop("WINEPATH", None)  # It leads to the libraries of the Python that built the app.

    def start(*arguments):
        either.process = either.spawn(program, *arguments, folder=tmp_path)

    licences = (program.parent / "LICENCES.txt").read_text(encoding="utf-8")
    for name in ("Python", "pyglet", "numpy", "pillow", "moderngl", "pyrr", "pyinstaller", "UncialAntiqua"):
        assert f"\n{name}" in licences
    assert "Simple DirectMedia Layer" in licences
    assert len([path for path in program.parent.rglob("*SDL2*") if not path.is_symlink()]) == 1
    assert "SIL OPEN FONT LICENSE" in licences.upper()
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in licences
    start("--version")
    assert either.process.communicate(timeout=60)[0].strip() == f"knotdice {__version__}"

    start("play", "kells", "--players", "human,hard", "--seed", 3)
    either.find_window()
    either.keys("h", "escape", "space", "1", "enter")
    eventually(lambda: len(either.moves()) >= 4, either.patience)
    assert len(thinkers(program)) == 1
    assert (either.close_window(), either.errors()) == (0, "")
    eventually(lambda: not thinkers(program))
    assert not (either.home / "logs").exists()

    if not isinstance(either, WineDesktop):
        try_the_menu(either, program.parent)

    # Double-clicked, it has nowhere to print why it stopped.
    shutil.rmtree(program.parent / "_internal" / "knotdice" / "_data" / "shaders")
    start()
    eventually(lambda: (either.home / "logs").exists(), either.patience)
    either.find_window()
    either.close_window()
    assert either.process.returncode == 1
