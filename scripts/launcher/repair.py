"""Brings `.venv` into working order, by the least that will do: a check, an install, or a new environment."""

import itertools
import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from requirements import declared

from launcher import advice, stamp
from launcher.health import LACKING
from launcher.install import install
from launcher.lock import alone
from launcher.places import BASE_PYTHON, FOLDER, ROOT, python_in

_SCRATCH = ".venv-scratch-"
Outcome = subprocess.CompletedProcess[str]


def prepare(extras: str) -> None:
    """Leave `.venv` fit to run, or else end with advice."""
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))  # So that pip stops too.
    try:
        wanted = declared(*filter(None, extras.split(",")))
    except (OSError, ValueError, KeyError) as error:
        sys.exit(f"Cannot read {ROOT / 'pyproject.toml'} ({error}). Get a fresh copy of that file.")
    try:
        with alone():
            if not stamp.holds(extras):  # The launch that we waited for may have done it all.
                stamp.write(extras, json.loads(_mend(wanted).stdout.splitlines()[-1]))
    except OSError as error:
        sys.exit(str(advice.for_folder(error)))
    except advice.SetupError as error:
        sys.exit(f"\n{error}")


def _mend(wanted: list[str]) -> Outcome:
    """Returns the check that passed."""
    _tidy()
    if (FOLDER / "pyvenv.cfg").is_file():
        check = _check(FOLDER, wanted)
        if check.returncode == LACKING:
            _say(f"Installing what {FOLDER} lacks.")
            try:
                install(FOLDER, wanted)
                check = _check(FOLDER, wanted)
            except advice.NoNetworkError:
                raise
            except advice.SetupError:
                pass  # Its pip may be broken, or this Python may have wheels where that one has none.
        if not check.returncode:
            return check
        _say(f"{FOLDER} will not do. {_cause(check)}")
    elif os.path.lexists(FOLDER):
        _set_aside()
    try:
        return _rebuild(wanted)
    finally:
        _tidy()


def _rebuild(wanted: list[str]) -> Outcome:
    """The new environment is made beside the old, which it replaces only once it has passed the check."""
    _say(f"Setting up {FOLDER}. This happens once, and takes about a minute.")
    new = ROOT / f"{_SCRATCH}{os.getpid()}"
    _say("1 of 3: making the environment")
    if (made := _run(BASE_PYTHON, "-I", "-m", "venv", new)).returncode:
        raise advice.for_venv(made.stdout + made.stderr)
    for settings in FOLDER.glob("pip.*"):
        shutil.copy(settings, new)
    _say("2 of 3: fetching and installing the packages")
    install(new, wanted)
    _say("3 of 3: checking them")
    if (check := _check(new, wanted)).returncode:
        raise advice.for_no_import(_cause(check))
    # Commands such as pip and activate have the environment's path in them.
    for command in python_in(new).parent.iterdir():
        if command.is_file() and not command.is_symlink() and new.name.encode() in command.read_bytes():
            command.write_bytes(command.read_bytes().replace(new.name.encode(), FOLDER.name.encode()))
    if FOLDER.is_symlink():
        FOLDER.unlink()
    elif FOLDER.exists():
        FOLDER.rename(f"{new}-old")
    new.rename(FOLDER)
    return check


def _set_aside() -> None:
    """Free the name from something that is no virtual environment, and so is not ours to delete."""
    with suppress(OSError):
        FOLDER.rmdir()
        return
    names = (ROOT / f".venv-kept-{number}" for number in itertools.count(1))
    kept = FOLDER.rename(next(name for name in names if not os.path.lexists(name)))
    _say(f"{FOLDER} was not a virtual environment, so it is now {kept.name}.")


def _tidy() -> None:
    for folder in ROOT.glob(f"{_SCRATCH}*"):
        shutil.rmtree(folder, ignore_errors=True)


def _check(folder: Path, wanted: list[str]) -> Outcome:
    return _run(python_in(folder), "-E", "-s", "-B", "-X", "utf8", "-m", "launcher.health", *wanted)


def _cause(check: Outcome) -> str:
    if check.returncode == LACKING:
        return "It lacks some packages."
    return check.stderr.strip().rpartition("\n")[2] or "Its Python does not run."


def _run(*command: str | Path) -> Outcome:
    try:
        return subprocess.run(
            command,
            cwd=ROOT / "scripts",
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    except OSError as error:
        return Outcome(command, 1, "", f"Its Python does not run: {error.strerror}.")


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
