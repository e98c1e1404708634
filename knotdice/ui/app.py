"""The whole program but its window: input goes in, time passes, and frames come out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import moderngl
from PIL import Image

from knotdice.bots.thinker import Thinker
from knotdice.core.errors import KnotDiceError
from knotdice.render.camera import Camera
from knotdice.render.canvas import Canvas, Quality
from knotdice.render.layout import Layout, faded
from knotdice.render.picture import take_picture
from knotdice.render.renderer import Renderer
from knotdice.render.space import Rect
from knotdice.render.stage import Stage
from knotdice.store.saves import Saves
from knotdice.store.settings import SettingsFile
from knotdice.ui import theme, widgets
from knotdice.ui.editing import Clipboard, TextBuffer
from knotdice.ui.keyboard import Keyboard
from knotdice.ui.overlay import AtlasFullError, Overlay
from knotdice.ui.painter import Column, Painter
from knotdice.ui.pointer import Pointer
from knotdice.ui.screen import Scene, Screen

_LONGEST_STEP = 0.1  # A stalled frame must not swallow an animation.
_QUIET_BEFORE_SMOOTHING = 0.04


class App:
    def __init__(
        self, context: moderngl.Context, home: Path, size: tuple[int, int], density: float = 1.0
    ) -> None:
        self.home = home
        self.now = 0.0
        self.running = True
        self.needs_frame = True
        self.minimised = False
        self.stage, self.camera = Stage(), Camera()
        self.keyboard, self.pointer = Keyboard(self), Pointer(self)
        self.clipboard = Clipboard()
        self.saves, self.thinker = Saves(home), Thinker()
        self.speaker: Callable[[str, float], None] = lambda name, volume: None
        self.on_settings: Callable[[], None] = lambda: None
        self.scene = Scene(self)
        self.dialogs: list[Screen] = []
        self._context = context
        self._renderer = Renderer(context)
        self._canvas = Canvas(context, self._renderer, size)
        self._overlay = Overlay(context)
        self._painted: Painter | None = None
        self._notice, self._notice_ends = "", 0.0
        self._told: set[str] = set()
        self._last_change = 0.0
        self._settings_file = SettingsFile(home)
        self.settings = self._settings_file.values
        self.stage.on_sound = self.sound
        self.resize(size, density)
        self._apply_settings()
        if self._settings_file.problem:
            self.notify(self._settings_file.problem)

    @property
    def screen(self) -> Screen:
        return self.dialogs[-1] if self.dialogs else self.scene

    @property
    def text_buffer(self) -> TextBuffer | None:
        focused = self.screen.controls.focused if self.screen.has_menu_keys else None
        return focused.buffer if focused else None

    def go(self, scene: Scene) -> None:
        self.pointer.cancel()
        self.scene.on_leave()
        self.thinker.cancel()
        self.scene, self.dialogs = scene, []
        self.stage.cut(scene.layout())
        self._aim_camera()
        self.camera.reset()
        self.camera.arrive()
        scene.on_enter()
        self.refresh()

    def open(self, dialog: Screen) -> None:
        self.pointer.cancel()
        self.scene.release_keys()
        self.dialogs.append(dialog)

    def close(self, dialog: Screen) -> None:
        if dialog in self.dialogs:
            self.dialogs.remove(dialog)

    def quit(self) -> None:
        self.running = False

    def shut_down(self) -> None:
        try:
            self.scene.on_leave()
        finally:
            self.thinker.close()
            self.saves.close()

    def notify(self, message: str) -> None:
        """A message that shows for a while over whatever is on the screen."""
        self._notice, self._notice_ends = message[:1].upper() + message[1:], self.now + 3 + len(message) / 18
        self._painted, self.needs_frame = None, True

    def notify_once(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            self.notify(message)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Turn a failure that is not the program's fault into a message."""
        try:
            yield
        except KnotDiceError as error:
            self.notify(f"{error}.")

    def sound(self, name: str, volume: float = 1.0) -> None:
        if not self.settings.muted and self.settings.volume:
            self.speaker(name, volume * (self.settings.volume / 100) ** 2)

    def picture(self, layout: Layout, size: tuple[int, int]) -> Image.Image:
        return take_picture(self._context, self._renderer, layout, size)

    def change_settings(self, **changes: object) -> None:
        for name, value in changes.items():
            setattr(self.settings, name, value)
        self._apply_settings()
        with self.reporting():
            self._settings_file.save()

    def resize(self, size: tuple[int, int], density: float = 1.0) -> None:
        """The size is in pixels, and the density is how many of them make one of the system's units."""
        self.pixels, self._density = (max(1, size[0]), max(1, size[1])), density
        if self._canvas.size != self.pixels:
            self._canvas.resize(self.pixels)
        width, height = self.pixels
        usual, smallest = (min(width / x, height / y) for x, y in (theme.USUAL_SCREEN, theme.SMALLEST_SCREEN))
        wanted = max(density, usual) * self.settings.text_size / 100
        # Sizes come in steps, so that dragging a window's edge does not redraw every letter at each pixel.
        self.scale = max(1, int(min(wanted, smallest) * 32 + 1e-6)) / 32
        self.size = (
            max(width / self.scale, theme.SMALLEST_SCREEN[0]),
            max(height / self.scale, theme.SMALLEST_SCREEN[1]),
        )
        self._painted, self.needs_frame = None, True
        self._aim_camera()

    def interrupt(self) -> None:
        """The window has lost the focus."""
        with self.handling(hurry=False):
            self.keyboard.repeat_due = None
            self.pointer.cancel()
            self.scene.release_keys()
            self.scene.on_interrupt()

    @contextmanager
    def handling(self, hurry: bool = True) -> Iterator[None]:
        """Wraps each input. It meets the controls as they are now, and hurries whatever is moving."""
        self.paint()
        if hurry and not self.dialogs:
            self.stage.hurry()
        yield
        self.refresh()

    def refresh(self) -> None:
        self.stage.show(self.scene.layout())
        if self.scene.awaits_stage and not self.stage.busy and not self.dialogs:
            self.scene.awaits_stage = False
            self.scene.on_still()
            self.stage.show(self.scene.layout())
        self._aim_camera()
        self._painted, self.needs_frame = None, True

    def advance(self, seconds: float, input_waiting: bool = False) -> None:
        """No key repeats while input waits: after a slow frame, its release may be among what is unread."""
        self.now += seconds
        step = min(seconds, _LONGEST_STEP) if not self.minimised else 60.0
        if self.stage.animating or self.camera.moving:
            before = (self.stage.phase, self.stage.busy)
            if self.camera.moving or self.stage.is_gliding:
                self._painted = None
            self.stage.advance(step)
            self.camera.advance(step)
            self.needs_frame, self._last_change = True, self.now
            if before != (self.stage.phase, self.stage.busy):
                self.refresh()
        if not self.dialogs:
            self._run_timers(seconds, input_waiting)
        if not input_waiting:
            self.keyboard.repeat()
        if self._notice and self.now >= self._notice_ends:
            self._notice, self._painted, self.needs_frame = "", None, True
        if problem := self.saves.take_problem():
            self.notify_once(f"The game is not being saved: {problem}. You can play on.")

    def next_wake(self) -> float | None:
        """Seconds until something will change by itself, or None if nothing will."""
        if self.stage.animating or (self.camera.moving and not self.minimised):
            return 0.0
        times = [self.keyboard.repeat_due, self._notice_ends if self._notice else None]
        if self._canvas.is_rough and not self.minimised:
            times.append(self._last_change + _QUIET_BEFORE_SMOOTHING)
        if self.saves.is_writing:
            times.append(self.now + 0.25)
        if not self.dialogs:
            times += [self.now + timer.due - self.scene.clock for timer in self.scene.timers.values()]
        return min((max(0.0, time - self.now) for time in times if time is not None), default=None)

    def draw(self, target: moderngl.Framebuffer) -> bool:
        """Draw a frame if there is anything new to show."""
        smoothing = self._canvas.is_rough and self.now >= self._last_change + _QUIET_BEFORE_SMOOTHING
        if not self.needs_frame and not smoothing:
            return False
        ui = self.paint()
        frame = self.stage.frame()
        self.camera.avoid(frame.dice[:, :3])
        self._canvas.update(frame, self.camera)
        if not self.needs_frame:
            self._canvas.refine(self.camera)
        target.viewport = target.scissor = (0, 0, *self.pixels)
        target.use()
        self._context.copy_framebuffer(target, self._canvas.picture)
        self._overlay.draw(ui.quads, self.pixels)
        self.needs_frame = False
        return True

    def paint(self) -> Painter:
        """The interface as it stands."""
        overflowed = False
        while self._painted is None:
            try:
                ui = self._paint_screens()
                controls = self.screen.controls
                if self.screen.has_menu_keys and controls.focusable and controls.focused is None:
                    controls.focus = controls.focusable[0].name
                else:
                    self._painted = ui
            except AtlasFullError:
                self._overlay.clear(grow=overflowed)
                overflowed = True
        return self._painted

    def _paint_screens(self) -> Painter:
        ui = Painter(self._overlay, self.size, self.scale, self.settings.high_contrast)
        if tags := self.stage.tags():
            for tag, (x, y) in zip(tags, self.camera.project([tag.at for tag in tags]).tolist(), strict=True):
                if 0 < x < ui.width and 0 < y < ui.height:
                    widgets.tag(ui, tag.text, x, y, tag.emblem, tag.strong)
        for screen in (self.scene, *self.dialogs[-1:]):
            on_top = screen is self.screen
            ui.begin(screen.controls, self.pointer.at if on_top else None, on_top and screen.has_menu_keys)
            screen.paint(ui)
        if self._notice:
            width = min(ui.width - 80, 720, ui.measure(self._notice[:200]) + 4)
            lines = ui.lines(self._notice[:600], theme.BODY, width)
            rect = Rect((ui.width - width) / 2, ui.height - 76 - len(lines) * 22, width, len(lines) * 22)
            ui.box(rect.inset(-16, -10), faded(theme.NIGHT, 0.94), 9)
            ui.box(rect.inset(-16, -10), theme.GOLD, 9, 1)
            ui.paragraph(self._notice[:600], Column(rect), colour=theme.PAPER)
        return ui

    def _run_timers(self, seconds: float, input_waiting: bool) -> None:
        """Each runs at its own moment of the scene's clock, however long the frame was."""
        scene = self.scene
        end, ran = scene.clock + seconds, False
        while scene is self.scene and not self.dialogs:
            due = {
                name: timer.due
                for name, timer in scene.timers.items()
                if timer.due <= end and not (timer.for_held_key and input_waiting)
            }
            if not due:
                break
            name = min(due, key=due.__getitem__)
            timer, ran = scene.timers.pop(name), True
            scene.clock = max(scene.clock, timer.due)
            timer.run()
        scene.clock = end
        if ran:
            self.refresh()

    def _aim_camera(self) -> None:
        window = (self.pixels[0] / self.scale, self.pixels[1] / self.scale)
        self.camera.resize(window, self.scene.viewport(*self.size))
        self.camera.follow(self.stage.layout.shot)

    def _apply_settings(self) -> None:
        settings = self.settings
        self.stage.speed = settings.animation_speed / 100
        self.stage.calm = self.camera.calm = settings.reduced_motion
        if (self._canvas.quality, self._renderer.high_contrast) != (settings.quality, settings.high_contrast):
            self._canvas.quality, self._renderer.high_contrast = (
                Quality(settings.quality),
                settings.high_contrast,
            )
            self._canvas.forget()
        self.resize(self.pixels, self._density)
        self.on_settings()
