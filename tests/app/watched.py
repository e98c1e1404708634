"""The real program, with a log of what the window passes to the app: `watched.py LOG ARGUMENTS`."""

import json
import os
import sys
from pathlib import Path

from knotdice.app.app import App
from knotdice.app.driver import Driver
from knotdice.app.pad_reader import PadReader
from knotdice.app.router import AppRouter
from knotdice.app.speaker import Speaker
from knotdice.app.systems.system import System
from knotdice.cli import main
from knotdice.jobs.worker import Worker
from knotdice.ui.input.keyboard import Keyboard
from knotdice.ui.input.pointer import Pointer
from knotdice.ui.shell import Shell
from tests.app.virtual_pads import JOYSTICK, PS5, VirtualPad


def note(*entry):
    with Path(sys.argv[1]).open("a", encoding="utf-8") as log:
        log.write(json.dumps(entry) + "\n")


def watch(owner, method, name, after=lambda own, *arguments: arguments):
    real = getattr(owner, method)

    def watching(own, *arguments):
        result = real(own, *arguments)
        note(name, *after(own, *arguments))
        if name == "draw" and result:
            note("drew")
        return result

    setattr(owner, method, watching)


def watch_sounds(recording):
    """Notes how far the recording had got just before each sound, and just after."""
    real = Speaker.play

    def play(speaker, name, volume):
        before = recording.stat().st_size
        real(speaker, name, volume)
        note("sound", name, before, recording.stat().st_size)

    Speaker.play = play


def shape(system):
    return [system.is_full_screen, sys.platform == "win32" and system.window.context.get_vsync()]


def plug_in_pads():
    """SDL's calls belong on the pads' thread, so each step comes before one of its readings."""

    def steps():
        pad = VirtualPad(PS5)
        yield
        pad.hold("y")
        yield
        pad.unplug()
        yield
        VirtualPad(kind=JOYSTICK, name="Odd pad")

    real, waiting = PadReader.read, steps()

    def read(reader):
        next(waiting, None)
        return real(reader)

    PadReader.read = read
    watch(Shell, "notify", "notice", lambda shell, message, *_: [str(message)])


def field(keyboard):
    buffer = keyboard._director.screen.text_buffer
    return buffer and buffer.text


if __name__ == "__main__":
    watch(Keyboard, "press", "press")
    watch(Keyboard, "release", "release", lambda keyboard, position: (position, field(keyboard)))
    watch(Pointer, "move", "move")
    watch(Pointer, "release", "let go")
    watch(Pointer, "scroll", "scroll")
    watch(Worker, "_exchange", "job", lambda worker, *_: [worker.process is not None])
    watch(System, "__init__", "window", lambda system, *_: [watch(type(system.window), "flip", "flip")])
    watch(Driver, "_keep_shape", "shape", lambda driver: shape(driver._system))
    watch(Speaker, "connect", "speaker")
    if "RECORDING" in os.environ:
        watch_sounds(Path(os.environ["RECORDING"]))
    if "VIRTUAL_PADS" in os.environ:
        plug_in_pads()
    watch(AppRouter, "quit", "quit")
    watch(App, "shut_down", "shut down")
    watch(App, "draw", "draw", lambda app, target: (*app.display.pixels, app.next_wake()))
    watch(AppRouter, "show_rules", "rules", lambda router, page: [1 / ("RULES_FAIL" not in os.environ)])
    sys.exit(main(sys.argv[2:]))
