"""The real app with no window, driven by its own input events. Tests, benchmarks and pictures all use it."""

import itertools
from collections.abc import Callable, Sequence
from pathlib import Path

import moderngl
from numpy.typing import ArrayLike
from PIL import Image

from knotdice.app.app import App
from knotdice.jobs.runner import JobRunner
from knotdice.render.canvas import read_picture
from knotdice.render.gl import unbind
from knotdice.store.settings import SettingsFile
from knotdice.ui.controls import Control
from knotdice.ui.progress_dialog import ProgressDialog
from knotdice.ui.screen import Scene, Screen

FRAME = 1 / 60


class SilentVoice:
    """A voice that only writes down what it is given."""

    def __init__(self) -> None:
        self.has_failed = False
        self.said: list[tuple[Sequence[str], bool]] = []

    def start(self) -> None:
        pass

    def say(self, lines: Sequence[str], cuts_in: bool) -> None:
        self.said.append((lines, cuts_in))

    def close(self) -> None:
        pass


class Stagehand:
    """The app, with a keyboard and a pointer to work it by."""

    def __init__(
        self,
        context: moderngl.Context,
        home: Path,
        size: tuple[int, int] = (1280, 720),
        density: float = 1.0,
        jobs: JobRunner | None = None,
    ) -> None:
        """With no runner given, each job is done in this process, and at once."""
        self.context = context
        self.app = app = App(context, home, SettingsFile(home), jobs or JobRunner(inline=True), size, density)
        self.router, self.shell, self.saves, self.display = app.router, app.shell, app.saves, app.display
        self.stage, self.camera = app.world.stage, app.world.camera
        self.sounds: list[str] = []
        self.shell.speaker = lambda name, volume: self.sounds.append(name)
        self.voice = app.read_aloud.voice = SilentVoice()
        self._screen: moderngl.Framebuffer | None = None

    @property
    def scene(self) -> Scene:
        return self.app.director.scene

    @property
    def screen(self) -> Screen:
        return self.app.director.screen

    def close(self) -> None:
        self.app.shut_down()
        self._release_screen()

    def key(self, *keys: str) -> None:
        """Each press is meant, however soon it follows another."""
        for key in keys:
            self.app.keyboard.forget_tap()
            self.app.keyboard.press(key)
            if len(key) == 1:
                self.app.keyboard.type(key)
            self.app.keyboard.release(key.rpartition("+")[2] or key)

    def type(self, text: str) -> None:
        for letter in text:
            key = "space" if letter == " " else letter.lower()
            self.app.keyboard.press(key)
            self.app.keyboard.type(letter)
            self.app.keyboard.release(key)

    def click_pixel(self, x: float, y: float, button: str = "left", times: int = 1) -> None:
        """A click that is meant, however soon it follows another. With `times`, they are one quick burst."""
        self.app.pointer.forget_click()
        self.app.pointer.move(x, y)
        for _ in range(times):
            self.app.pointer.press(x, y, button)
            self.app.pointer.release(x, y, button)

    def pixel_of(self, world: ArrayLike) -> tuple[float, float]:
        x, y = self.camera.project(world) * self.display.scale
        return (float(x), float(y))

    def click_at(self, world: ArrayLike, button: str = "left") -> None:
        self.click_pixel(*self.pixel_of(world), button)

    def point_at(self, world: ArrayLike) -> None:
        self.app.pointer.move(*self.pixel_of(world))

    def drag(self, start: ArrayLike, end: ArrayLike) -> None:
        (x0, y0), (x1, y1) = self.pixel_of(start), self.pixel_of(end)
        self.app.pointer.forget_click()
        self.app.pointer.move(x0, y0)
        self.app.pointer.press(x0, y0)
        for part in (0.3, 0.6, 1.0):
            self.app.pointer.move(x0 + (x1 - x0) * part, y0 + (y1 - y0) * part)
            self.app.advance(FRAME)
        self.app.pointer.release(x1, y1)

    def controls(self) -> list[Control]:
        self.app.director.paint()
        return self.screen.controls.every

    def control(self, name: str) -> Control:
        """By its id, or failing that as a person finds it, by its label."""
        controls = self.controls()
        found = [each for each in controls if each.id == name] or [
            each for each in controls if str(each.label) == name
        ]
        if not found:
            raise LookupError(f"no control {name!r} among {[each.id for each in controls]}")
        return found[0]

    def click(self, name: str, times: int = 1) -> None:
        """Click a control, with the wheel first if it is out of sight."""
        for _ in range(100):
            control = self.control(name)
            (x, y), scale = control.rect.centre, self.display.scale
            if control.visible is None or control.visible.holds(x, y):
                self.click_pixel(x * scale, y * scale, times=times)
                return
            middle = control.visible.centre
            self.app.pointer.scroll(middle[0] * scale, middle[1] * scale, 0, 1 if y < middle[1] else -1)
        raise LookupError(f"{name!r} cannot be scrolled to")

    def act(self, action_id: str) -> None:
        """Press the key of one of the screen's actions."""
        self.key(next(action for action in self.screen.actions() if action.id == action_id).keys_in_force[0])

    def click_action(self, action_id: str) -> None:
        """By its button, or failing that from the list of actions."""
        action = next(action for action in self.screen.actions() if action.id == action_id)
        if button := next(
            (each for each in self.controls() if each.id in (action.control_id, action.id)), None
        ):
            self.click(button.id)
        else:
            self.click("action list actions")
            self.click(f"listed {action_id}")

    def close_dialogs(self) -> None:
        for _ in self.shell.dialogs.copy():
            self.key("escape")

    def words(self) -> str:
        """Everything that is written on the screen."""
        return " ".join(self.app.director.paint().words)

    def wait(self, seconds: float, step: float = 0.1) -> None:
        for _ in range(round(seconds / step)):
            self.app.advance(step)

    def until(self, happened: Callable[[], object], seconds: float = 60, step: float = 0.1) -> None:
        for count in itertools.count():
            if happened():
                return
            if count * step > seconds:
                raise TimeoutError(f"still waiting, with this on the screen: {self.words()}")
            self.app.advance(step)

    def settle(self) -> None:
        self.until(lambda: not self.stage.busy and not self.camera.moving)

    def finish_export(self) -> None:
        self.until(lambda: not isinstance(self.screen, ProgressDialog), seconds=10_000)

    def draw(self) -> bool:
        if self._screen is None or self._screen.size != self.display.pixels:
            self._release_screen()
            self._screen = self.context.framebuffer(self.context.renderbuffer(self.display.pixels))
        return self.app.draw(self._screen)

    def get_ready(self) -> None:
        """As the app does in its first second at the menu."""
        self.router.to_menu()
        self.draw()
        while self.app.chores and self.app.chores.is_loading:
            self.app.advance(0.1)
            self.draw()

    def screenshot(self) -> Image.Image:
        """The frame as it looks once it has been smoothed."""
        self.draw()
        self.app.quiet_for += 0.1
        self.app.director.paint()
        while self.draw() or self.display.is_lagging:
            pass
        assert self._screen is not None
        return read_picture(self._screen)

    def _release_screen(self) -> None:
        if self._screen:
            unbind(self.context)
            self._screen.color_attachments[0].release()
            self._screen.release()
            self._screen = None
