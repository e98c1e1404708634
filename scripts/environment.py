"""The project's own virtual environment, made or mended when need be. This needs nothing but Python."""

import os
import signal
import sys
from pathlib import Path

from launcher import stamp
from launcher.places import FOLDER, python_in
from launcher.places import ROOT as ROOT

# Each would have the environment's Python look for its modules in the wrong places.
_MISLEADING = ("PYTHONHOME", "PYTHONPATH", "PYTHONPLATLIBDIR", "PYTHONSAFEPATH")
_INTERRUPTED = 130


def run(extras: str, *arguments: str, folder: Path | None = None) -> int:
    """Run the environment's Python, with the game's packages and any extras, such as "test,bench"."""
    for name in _MISLEADING:
        os.environ.pop(name, None)
    try:
        if not stamp.holds(extras):
            from launcher.repair import prepare  # A usual launch does not wait for its imports.

            prepare(extras)
    except KeyboardInterrupt:
        print("\nStopped. Run the same command to carry on.", file=sys.stderr)
        return _INTERRUPTED
    # This folder's code comes before any copy of the game that is installed there.
    os.environ["PYTHONPATH"] = str(ROOT)
    command = [str(python_in(FOLDER)), *arguments]
    # The program must hear Ctrl+C or a signal itself, and be given time to save.
    if sys.platform != "win32":
        os.chdir(folder or ".")
        os.execv(command[0], command)
    import subprocess

    signal.signal(signal.SIGINT, lambda number, frame: None)
    return subprocess.run(command, cwd=folder).returncode
