"""The project's own virtual environment, made on first use. This needs nothing but Python itself."""

from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_FOLDER = ROOT / ".venv"
_PYTHON = _FOLDER / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
_OLDEST_PYTHON = (3, 11)


def _works(*command: object) -> bool:
    try:
        return subprocess.run(list(map(str, command)), capture_output=True).returncode == 0
    except OSError:
        return False


def _prepare(extra: str) -> None:
    if sys.version_info < _OLDEST_PYTHON:
        sys.exit(f"Knot Dice needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = _FOLDER / f"installed-{extra or 'game'}"
    if stamp.exists() and stamp.read_text() == wanted and _PYTHON.exists():
        return
    print(f"Setting up {_FOLDER}. This happens once.", file=sys.stderr)
    if not _works(_PYTHON, "-m", "pip", "--version") and not _works(
        sys.executable, "-m", "venv", "--clear", _FOLDER
    ):
        sys.exit(f"Cannot make {_FOLDER}. Is the folder writable? On Debian or Ubuntu, install python3-venv.")
    install = [str(_PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable"]
    if subprocess.run([*install, f".[{extra}]" if extra else "."], cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit("The packages could not be installed. pip gives the cause above.")
    stamp.write_text(wanted)


def run(extra: str, *arguments: str, folder: Path | None = None) -> int:
    """Run the environment's Python, with the packages of one of the project's extras or of none."""
    _prepare(extra)
    # The program must hear Ctrl+C or a signal itself, and be given time to save.
    if sys.platform != "win32":
        os.chdir(folder or ".")
        os.execv(_PYTHON, [str(_PYTHON), *arguments])
    signal.signal(signal.SIGINT, lambda number, frame: None)
    return subprocess.run([str(_PYTHON), *arguments], cwd=folder).returncode
