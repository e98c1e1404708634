"""The log that an unexpected error leaves behind."""

import platform
import traceback
from datetime import datetime

from knotdice import __version__
from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import Message, msg
from knotdice.store import files


def report_crash(error: BaseException) -> Message:
    """Write the log, and give a line or two for the terminal."""
    return msg("unexpected error ({error}).\n{log}", error=_summary(error), log=_write_log(error))


def explain_crash(error: BaseException) -> Message:
    """Write the log, and give a line or two for a notice, to follow what became of the work."""
    return msg("It met an unexpected error ({error}).\n{log}", error=_summary(error), log=_write_log(error))


def _summary(error: BaseException) -> str:
    return f"{type(error).__name__}: {next(iter(str(error).splitlines()), '')}"


def _write_log(error: BaseException) -> Message:
    """Gives where it is, or why there is none."""
    path = files.unused(files.home() / "logs" / f"error-{datetime.now():%Y%m%d-%H%M%S}.log")
    header = f"Knot Dice {__version__}, Python {platform.python_version()}, {platform.platform()}\n"
    try:
        files.save(path, header + "".join(traceback.format_exception(error)))
    except KnotDiceError as failure:
        return msg("No log was kept: {cause}.", cause=failure.message)
    return msg("The details are in {path}", path=path)
