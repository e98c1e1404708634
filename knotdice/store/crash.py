"""The log that an unexpected error leaves behind."""

import platform
import traceback
from datetime import datetime

from knotdice import __version__
from knotdice.core.errors import KnotDiceError
from knotdice.store import files


def report_crash(error: BaseException) -> str:
    """Write the log, and return a line or two for the player."""
    path = files.unused(files.home() / "logs" / f"error-{datetime.now():%Y%m%d-%H%M%S}.log")
    header = f"Knot Dice {__version__}, Python {platform.python_version()}, {platform.platform()}\n"
    summary = f"unexpected error ({type(error).__name__}: {next(iter(str(error).splitlines()), '')})."
    try:
        files.save(path, header + "".join(traceback.format_exception(error)))
    except KnotDiceError as failure:
        return f"{summary}\nNo log was kept: {failure}."
    return f"{summary}\nThe details are in {path}"
