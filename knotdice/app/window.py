"""Opening the window, and saying why if it cannot be opened."""

import importlib
import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import moderngl
import pyglet

from knotdice.app.systems.system import Size, System, needing_opengl
from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import msg
from knotdice.jobs.runner import JobRunner
from knotdice.render.no_opengl import NoOpenGLError
from knotdice.store.files import home
from knotdice.store.settings import SettingsFile

if TYPE_CHECKING:
    from knotdice.app.router import AppRouter

_QUICK_TURNS = 0.0001  # Seconds for which one thread may keep the other from the interpreter.


def open_window(first: Callable[["AppRouter"], None]) -> None:
    """Play until the player quits. `first` takes the app to its first scene."""
    settings_file = SettingsFile(home())
    settings = settings_file.values
    screen = find_screen()
    # In two lots, one for each wait on the driver. numpy is late in its lot: libraries load one at a time.
    with _loading("knotdice.games.registry", "knotdice.store.saves", "numpy"):
        system, context = create_window(screen, (settings.window_width, settings.window_height))
    with _loading("knotdice.app.app"):
        _rehearse_copying(context)
    from knotdice.app.app import App
    from knotdice.app.driver import Driver

    window = system.window
    try:
        app = App(context, home(), settings_file, JobRunner(), window.get_framebuffer_size(), window.scale)
        Driver(system, context, app).run(first)
    finally:
        window.close()


@contextmanager
def _loading(*modules: str) -> Iterator[None]:
    """On another thread, since half of opening a window is waiting for the system and the driver."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_QUICK_TURNS)
    with ThreadPoolExecutor(1, "loader") as loader:
        loader.map(importlib.import_module, modules)  # What fails will fail again where it is needed.
        try:
            yield
        finally:
            sys.setswitchinterval(usual)


def _rehearse_copying(context: moderngl.Context) -> None:
    """A driver may compile a shader for its first copy. Unlike moderngl, pyglet lets the loader run on."""
    gl, colours = pyglet.gl, context.renderbuffer((3, 3))  # Like a window, it is no power of two.
    source = context.framebuffer(colours)
    gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, source.glo)
    gl.glBlitFramebuffer(0, 0, 3, 3, 0, 0, 3, 3, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
    source.release()
    colours.release()


def _this_system() -> type[System]:
    if pyglet.compat_platform == "darwin":
        from knotdice.app.systems.macos import MacOS

        return MacOS
    if pyglet.compat_platform == "win32":
        from knotdice.app.systems.windows import Windows

        return Windows
    from knotdice.app.systems.x11 import X11

    return X11


def find_screen() -> Any:
    """This also loads pyglet's windows."""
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
        importlib.import_module("pyglet.window")
    return screen


def create_window(screen: Any, size: Size) -> tuple[System, moderngl.Context]:
    with needing_opengl():
        wanted = {"major_version": 3, "minor_version": 3, "forward_compatible": True, "double_buffer": True}
        config = pyglet.gl.Config(**wanted)  # type: ignore[abstract]
    system = _this_system()(screen, size, config)
    with needing_opengl():
        moderngl.init_context()
        context = moderngl.get_context()
    if context.version_code < 330:
        raise NoOpenGLError(msg("the driver offers {version}", version=context.info["GL_VERSION"]))
    system.window.set_visible(True)
    system.window.activate()
    return system, context
