"""`python -m knotdice`, and the start of the packaged app."""

import io
import multiprocessing
import sys
from contextlib import redirect_stderr


def _run() -> int:
    # The packaged app starts itself again to think, and that copy must not get past this line.
    multiprocessing.freeze_support()
    from knotdice.cli import main

    has_terminal = sys.stderr is not None and sys.stderr.isatty()
    if not getattr(sys, "frozen", False) or sys.argv[1:] or has_terminal:
        return main()
    from knotdice.app.systems.alert import alert

    with redirect_stderr(io.StringIO()) as errors:
        status = main()
    if status and errors.getvalue():
        print(errors.getvalue(), end="", file=sys.stderr, flush=True)
        alert(errors.getvalue().removeprefix("knotdice: "))
    return status


if __name__ == "__main__":
    try:
        raise SystemExit(_run())
    except KeyboardInterrupt:  # While the program was still loading.
        raise SystemExit(130) from None
