"""Taking turns at a folder with other running copies of the program."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import Text, msg
from knotdice.store import files

_PAUSE, _DELETING, _PATIENCE = 0.005, 0.1, 3.0  # Seconds.


if sys.platform == "win32":

    def _take(folder: Path) -> int | None:
        """Windows deletes such a file when it is closed, or when its program is killed."""
        with suppress(FileExistsError):
            return os.open(folder / ".knotdice-lock.tmp", os.O_RDWR | os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
        files.sweep(folder)  # A power cut may have left it.
        return None

else:
    import fcntl

    def _take(folder: Path) -> int | None:
        handle = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(handle)
            return None
        except OSError:
            pass  # A network drive may have no locks, and can still be written to.
        return handle


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Nothing that another copy writes there can fall between a read and a write in this block."""
    deadline = time.monotonic() + _PATIENCE
    while True:
        cause: Text = msg("another copy of Knot Dice is using it")
        try:
            Path(os.path.realpath(folder)).mkdir(parents=True, exist_ok=True)
            if (handle := _take(folder)) is not None:
                break
        except (OSError, ValueError) as error:
            cause = files.cause_of(error)
            # Windows denies access to a file while it is being deleted.
            may_pass = sys.platform == "win32" and isinstance(error, PermissionError)
            deadline = min(deadline, time.monotonic() + _DELETING) if may_pass else 0
        if time.monotonic() > deadline:
            raise KnotDiceError(msg("cannot write in {folder}: {cause}", folder=folder, cause=cause))
        time.sleep(_PAUSE)
    try:
        yield
    finally:
        os.close(handle)
