"""Where the project and its virtual environment are."""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / ".venv"
# The Python behind this one, if this one is in a virtual environment.
BASE_PYTHON: str = getattr(sys, "_base_executable", sys.executable)


def python_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
