"""Opening the window, and saying why if it cannot be opened."""

import importlib
import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TYPE_CHECKING

import moderngl
import pyglet

from knotdice.app.systems.system import Size, System, needing_opengl
from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import msg
from knotdice.jobs.runner import JobRunner
from knotdice.render.gl import NoOpenGLError
from knotdice.store.files import home
from knotdice.store.settings import SettingsFile

if TYPE_CHECKING:
    from knotdice.app.router import AppRouter

_QUICK_TURNS = 0.0005  # Seconds for which one thread may keep the other from the interpreter.


def open_window(first: Callable[["AppRouter"], None]) -> None:
    """Play until the player quits. `first` takes the app to its first scene."""
    settings_file = SettingsFile(home())
    settings = settings_file.values
    with _loading("knotdice.app.app"):
        system, context = create_window((settings.window_width, settings.window_height))
    from knotdice.app.app import App
    from knotdice.app.driver import Driver

    window = system.window
    try:
        app = App(context, home(), settings_file, JobRunner(), window.get_framebuffer_size(), window.scale)
        Driver(system, context, app).run(first)
    finally:
        window.close()


@contextmanager
def _loading(module: str) -> Iterator[None]:
    """On another thread, since half of opening a window is waiting for the system and the driver."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_QUICK_TURNS)
    with ThreadPoolExecutor(1, "loader") as loader:
        loader.submit(importlib.import_module, module)  # If it fails, it fails again where it is needed.
        try:
            yield
        finally:
            sys.setswitchinterval(usual)


def _this_system() -> type[System]:
    if pyglet.compat_platform == "darwin":
        from knotdice.app.systems.macos import MacOS

        return MacOS
    if pyglet.compat_platform == "win32":
        from knotdice.app.systems.windows import Windows

        return Windows
    from knotdice.app.systems.x11 import X11

    return X11


def create_window(size: Size) -> tuple[System, moderngl.Context]:
    pyglet.options.shadow_window = pyglet.options.debug_gl = False
    pyglet.options.dpi_scaling = "scaled"
    no_display = KnotDiceError(
        msg(
            "there is no display to open a window on.\n"
            "Start it from a desktop (Linux needs X11 or XWayland, and the package libx11-6 or libX11); "
            "check, picture and simulate need none."
        )
    )
    if pyglet.compat_platform.startswith("linux") and not os.environ.get("DISPLAY"):
        raise no_display
    try:
        screen = pyglet.display.get_display().get_default_screen()
    except Exception as error:
        raise (NoOpenGLError(error) if "GL" in str(error) else no_display) from None
    with needing_opengl():
        wanted = {"major_version": 3, "minor_version": 3, "forward_compatible": True, "double_buffer": True}
        config = pyglet.gl.Config(**wanted)  # type: ignore[abstract]
        importlib.import_module("pyglet.window")
    system = _this_system()(screen, size, config)
    with needing_opengl():
        moderngl.init_context()
        context = moderngl.get_context()
    if context.version_code < 330:
        raise NoOpenGLError(msg("the driver offers {version}", version=context.info["GL_VERSION"]))
    system.window.set_visible(True)
    system.window.activate()
    return system, context
