"""The real program, with a log of what the window passes to the app: `watched.py LOG ARGUMENTS`."""

import json
import signal
import sys
from pathlib import Path

from knotdice.app.app import App
from knotdice.app.router import AppRouter
from knotdice.cli import main
from knotdice.ui.input.keyboard import Keyboard
from knotdice.ui.input.pointer import Pointer


def note(*entry):
    with Path(sys.argv[1]).open("a", encoding="utf-8") as log:
        log.write(json.dumps(entry) + "\n")


def watch(owner, method, name, after=lambda own, *arguments: arguments):
    real = getattr(owner, method)

    def watching(own, *arguments):
        result = real(own, *arguments)
        note(name, *after(own, *arguments))
        return result

    setattr(owner, method, watching)


def field(keyboard):
    buffer = keyboard._director.screen.text_buffer
    return buffer and buffer.text


if __name__ == "__main__":
    # A job in a script's background inherits an order to ignore these.
    for number in filter(None, (signal.SIGINT, getattr(signal, "SIGHUP", None))):
        signal.signal(number, signal.SIG_DFL)
    watch(Keyboard, "press", "press")
    watch(Keyboard, "release", "release", lambda keyboard, position: (position, field(keyboard)))
    watch(Pointer, "move", "move")
    watch(Pointer, "release", "let go")
    watch(Pointer, "scroll", "scroll")
    watch(AppRouter, "quit", "quit")
    watch(App, "shut_down", "shut down")
    watch(App, "draw", "draw", lambda app, target: (*app.display.pixels, app.next_wake()))
    sys.exit(main(sys.argv[2:]))
