"""The scene on show. After every input, the stage, the camera and the panels are made afresh from it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from knotdice.stage.space import Rect
from knotdice.stage.world import World
from knotdice.ui import tags, theme
from knotdice.ui.controls import Writer
from knotdice.ui.display import Display
from knotdice.ui.overlay import AtlasFullError
from knotdice.ui.painter import Painter
from knotdice.ui.screen import Scene, Screen
from knotdice.ui.shell import Shell


class Director:
    """The holder of the scene on show, which keeps the stage, the camera and the panels in step with it."""

    def __init__(self, shell: Shell, world: World, display: Display) -> None:
        self.shell, self.world, self.display = shell, world, display
        self.scene = Scene()
        self.needs_frame = True
        self.pointer_at: tuple[float, float] | None = None
        self.cancel_gesture: Callable[[], None] = lambda: None
        self._painted: Painter | None = None
        self._painted_notices: tuple[str, ...] = ()
        self._tags_have_moved = False
        self._room = Rect(0, 0, 0, 0)  # For the tags.
        shell.on_open = self.release_input

    @property
    def screen(self) -> Screen:
        """The one that takes the input."""
        return self.shell.dialogs[-1] if self.shell.dialogs else self.scene

    @property
    def writer(self) -> Writer | None:
        """What takes the letters that no text field does. They put away a dialog that has no use for them."""
        dialogs, write = self.shell.dialogs, self.scene.writer
        if not write or len(dialogs) != 1 or dialogs[0].writer or dialogs[0].text_buffer:
            return self.screen.writer

        def close_and_write(text: str) -> None:
            for action in dialogs[0].actions():
                if "escape" in action.keys and action.run:
                    action.run()
            write(text)

        return close_and_write

    @property
    def situation(self) -> object:
        """It changes when input would be for another screen, or for another move."""
        return (self.screen, self.scene.moves_made)

    def go(self, scene: Scene) -> None:
        self.cancel_gesture()
        self.leave()
        self.scene = scene
        self.shell.dialogs.clear()
        self.world.stage.cut(scene.layout())
        self.aim_camera()
        self.world.camera.stand(None)
        self.world.camera.arrive()
        scene.on_enter()
        self.refresh()

    def leave(self) -> None:
        """Each screen gives the keeper what it has, and no job is wanted any more."""
        self.scene.save_work()
        for screen in (*reversed(self.shell.dialogs), self.scene):
            screen.on_leave()
        self.shell.jobs.cancel_all()

    def release_input(self) -> None:
        """Let go of what is held, since its release will go elsewhere."""
        self.cancel_gesture()
        self.scene.clock.release_keys()

    @contextmanager
    def handling(self, hurry: bool = True) -> Iterator[None]:
        """Wraps each input. It meets the controls as they are now, and hurries whatever is moving."""
        self.paint()
        if hurry and not self.shell.dialogs:
            self.world.stage.hurry()
            self.scene.on_hurry()
        yield
        self.refresh()

    def refresh(self) -> None:
        scene, stage = self.scene, self.world.stage
        stage.show(scene.layout())
        if scene.awaits_stage and not stage.busy and not self.shell.dialogs:
            scene.awaits_stage = False
            scene.on_still()
            stage.show(self.scene.layout())
        self.aim_camera()
        self.repaint()

    def repaint(self) -> None:
        self._painted, self.needs_frame = None, True

    def aim_camera(self) -> None:
        display, camera = self.display, self.world.camera
        window = (display.pixels[0] / display.scale, display.pixels[1] / display.scale)
        camera.resize(window, self.scene.viewport(*display.size))
        camera.follow(self.world.stage.layout.shot)

    def animate(self, seconds: float) -> bool:
        """Move the dice and the camera on. False if both were still."""
        stage, camera = self.world.stage, self.world.camera
        if not (stage.animating or camera.moving):
            return False
        before, was_moving = (stage.phase, stage.busy), camera.moving
        self._tags_have_moved |= was_moving or stage.is_gliding
        stage.advance(seconds, is_costly=was_moving)
        camera.advance(seconds)
        self.needs_frame = True
        if before != (stage.phase, stage.busy):
            self.refresh()
        elif was_moving and (self.scene.paints_by_camera or not camera.moving):
            self.repaint()
        return True

    def run_timers(self, seconds: float, held_keys: bool) -> None:
        """Each runs at its own moment of the scene's clock, however long the frame was."""
        scene, dialogs = self.scene, self.shell.dialogs
        if dialogs:
            return
        end, ran = scene.clock.now + seconds, False
        while scene is self.scene and not dialogs and scene.clock.run_next(end, held_keys):
            ran = True
        scene.clock.now = end
        if ran:
            self.refresh()

    def show_notices(self) -> None:
        if self.shell.notices.on_show != self._painted_notices:
            self.repaint()

    def paint(self) -> Painter:
        """The interface as it stands."""
        self.show_notices()
        if self._painted and self._tags_have_moved:
            try:
                self._painted.redo_first(self._paint_tags)
            except AtlasFullError:
                self._painted = None
        self._tags_have_moved = False
        while self._painted is None:
            ui, controls = self.display.paint(self._paint_screens), self.screen.controls
            if self.screen.has_menu_keys and controls.focusable and controls.focused is None:
                controls.focus = controls.focusable[0].id
            else:
                self._painted, self._painted_notices = ui, self.shell.notices.on_show
        return self._painted

    def _paint_tags(self, ui: Painter) -> None:
        stage = self.world.stage
        tags.paint(ui, stage.tags(), stage.layout, self.world.camera, self._room)

    def _paint_screens(self, ui: Painter) -> None:
        ui.looks = theme.looks_of(self.scene.players)
        ui.height_of_notices = partial(self.shell.notices.height_in, ui)
        self._room = self.scene.viewport(ui.width, ui.height).inset(-8, -5)
        ui.redo_first(self._paint_tags)
        for screen in (self.scene, *self.shell.dialogs[-1:]):
            on_top = screen is self.screen
            ui.begin(screen.controls, self.pointer_at if on_top else None, on_top and screen.has_menu_keys)
            screen.paint(ui)
            if screen is self.scene:
                self.shell.notices.paint_warning(ui, screen.controls.solid)
        self.shell.notices.paint(ui, self.screen.controls.solid)
