"""The command line. Only the commands that draw import anything that needs OpenGL."""

import errno
import io
import os
import stat
import sys
from collections.abc import Sequence

from knotdice.cli.common import USAGE_STATUS, open_window
from knotdice.core.errors import KnotDiceError, SetupError
from knotdice.core.messages import ENGLISH
from knotdice.store import files, languages
from knotdice.store.crash import report_crash
from knotdice.store.settings import stored_language

_FAULT, _INTERRUPTED = 1, 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    # Our matrices are too small to share, and numpy's idle threads would spin while the window opens.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            languages.speak(stored_language(files.home()))
            _run(sys.argv[1:] if argv is None else argv)
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except KnotDiceError as error:
        print(f"knotdice: {error}", file=sys.stderr)
        return USAGE_STATUS if isinstance(error, SetupError) else _FAULT
    except Exception as error:
        if _is_closed_pipe(error):
            _discard_output()
            return 0
        print(f"knotdice: {report_crash(error)}", file=sys.stderr)
        if isinstance(error, OSError):
            _discard_output()
        return _FAULT
    return 0


def _run(argv: Sequence[str]) -> None:
    if not argv:  # The menu need not wait for the parser, which loads the games.
        open_window(lambda router: router.to_menu())
        return
    from knotdice.cli.parser import make_parser

    arguments = make_parser().parse_args(argv)
    if getattr(arguments, "json", False):  # Programs read it, so it is the same in every language.
        languages.speak(ENGLISH)
    arguments.run(arguments)


def _is_closed_pipe(error: Exception) -> bool:
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        # Windows calls writing to one an invalid argument, as it does much else.
        return (
            bool(sys.stdout) and not error.filename and stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
        )
    return isinstance(error, BrokenPipeError)


def _discard_output() -> None:
    """Python flushes once more as it exits, and would complain again."""
    if sys.stdout:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
