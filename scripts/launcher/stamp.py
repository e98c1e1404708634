"""The note that `.venv` passed its check. It holds until a file that the check relied on changes."""

import os
from binascii import crc32
from contextlib import suppress
from pathlib import Path

from launcher.places import FOLDER, ROOT, python_in


def holds(extras: str) -> bool:
    try:
        state, *files = os.fsdecode(_path(extras).read_bytes()).split("\n")
        return state == _state(files)
    except (OSError, ValueError):
        return False


def write(extras: str, files: list[str]) -> None:
    """The files' paths are absolute, or start from `.venv`."""
    with suppress(OSError):  # In a folder that is read-only, each launch makes the check.
        _path(extras).write_bytes(os.fsencode("\n".join([_state(files), *files])))


def _path(extras: str) -> Path:
    return FOLDER / f"checked-{extras or 'game'}"


def _state(files: list[str]) -> str:
    folder = str(FOLDER)
    paths: tuple[Path | str, ...] = (ROOT / "pyproject.toml", python_in(FOLDER), "pyvenv.cfg", *files)
    # For a thousand files, pathlib would take three times as long.
    found = (os.stat(os.path.join(folder, each)) for each in paths)  # noqa: PTH116, PTH118
    return str(crc32(ascii([folder, [(each.st_size, each.st_mtime_ns) for each in found]]).encode()))
