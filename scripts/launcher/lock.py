"""The lock that lets one launch at a time work on `.venv`. The system frees it however the launch ends."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from launcher.places import ROOT

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl


@contextmanager
def alone() -> Iterator[None]:
    with ExitStack() as held:
        # A folder that is read-only, or a disk with no locks, may still hold a game that works.
        with suppress(OSError):
            number = held.enter_context((ROOT / ".venv-lock").open("ab")).fileno()
            if not _take(number):
                print("Waiting for another launch, which is setting up .venv.", file=sys.stderr)
                while not _take(number):
                    time.sleep(0.2)
        yield


def _take(number: int) -> bool:
    try:
        if sys.platform == "win32":
            msvcrt.locking(number, msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(number, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
