"""The scene on show. After every input, the stage, the camera and the panels are made afresh from it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import IntEnum

from knotdice.core.messages import msg
from knotdice.stage.layout import Layout
from knotdice.stage.space import Rect
from knotdice.stage.world import World
from knotdice.ui import tags, theme, widgets
from knotdice.ui.controls import Controls, Writer
from knotdice.ui.display import Display
from knotdice.ui.overlay import AtlasFullError
from knotdice.ui.painter import Painter
from knotdice.ui.screen import Scene, Screen
from knotdice.ui.shell import Shell

# The seconds for which the panels may be behind. A frame that has had a table to lay out leaves them to the
# next, and a pointer that changes nothing on the table seldom changes them.
_WHILE_BUSY, _WHILE_POINTING, _FOR_A_MOVE = 0.05, 0.1, 0.12
_FETCHING = msg("Fetching the dice…")


class _Urgency(IntEnum):
    """The need to paint the panels again."""

    NONE = 0
    SOON = 1  # Only the pointer has moved.
    FIRST_FREE_FRAME = 2
    NOW = 3


def _differ_only_in_tags(old: Layout, new: Layout) -> bool:
    return old.tags != new.tags and replace(old, tags=new.tags) == new


class Director:
    """The holder of the scene on show, which keeps the stage, the camera and the panels in step with it."""

    def __init__(self, shell: Shell, world: World, display: Display) -> None:
        self.shell, self.world, self.display = shell, world, display
        self.scene = Scene()
        self.needs_frame = True
        self.is_table_bare = False  # What is on it cannot be drawn yet, and its time stands still.
        self.inputs = 0  # How many keys and clicks there have been.
        self.pointer_at: tuple[float, float] | None = None
        self.cancel_gesture: Callable[[], None] = lambda: None
        self._painted: Painter | None = None
        self._urgency, self._behind_for = _Urgency.NOW, 0.0
        self._patience = 0.0  # Of the coming frame, by what it has had to do.
        self._has_controls = False  # Nothing has changed since the last painting but where the pointer is.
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
        self.display.start_afresh()
        self.refresh()

    def leave(self) -> None:
        """Each screen gives the keeper what it has, and no job is wanted any more."""
        self.scene.save_work()
        for screen in (*reversed(self.shell.dialogs), self.scene):
            screen.on_leave()
        self.shell.jobs.cancel_all()

    def bare_table(self, is_bare: bool) -> None:
        if is_bare != self.is_table_bare:
            self.is_table_bare = is_bare
            self.repaint()

    def release_input(self) -> None:
        """Let go of what is held, since its release will go elsewhere."""
        self.cancel_gesture()
        self.scene.clock.release_keys()

    @contextmanager
    def handling(self, hurry: bool = True) -> Iterator[None]:
        """Wraps each input. It meets the controls as they are now, and hurries whatever is moving."""
        self.inputs += 1
        if not self._has_controls:
            self.paint()
        if hurry and not self.shell.dialogs:
            self.world.stage.hurry()
            self.scene.on_hurry()
        yield
        self.refresh(is_answer=True)

    @contextmanager
    def pointing(self) -> Iterator[None]:
        """Wraps a move of a pointer that holds nothing, or only the camera."""
        if self._urgency is _Urgency.NOW:
            self.paint()
        hovered, was_awaited = self._hovered, self.scene.awaits_stage
        yield
        has_changed = self._restage()
        if hovered != self._hovered or was_awaited != self.scene.awaits_stage:
            self.repaint()
        else:
            self._fall_behind(_Urgency.FIRST_FREE_FRAME if has_changed else _Urgency.SOON)

    @property
    def _hovered(self) -> str:
        control = self.pointer_at and self.screen.controls.at(*self.pointer_at)
        return control.id if control else ""

    def refresh(self, is_answer: bool = False) -> None:
        """An answer to input that does not show on the table shows on the panels at once."""
        if not is_answer and self.world.stage.animating:
            self._patience = max(self._patience, _WHILE_BUSY)
        before, has_changed = self.world.stage.final, self._restage()
        if is_answer and has_changed and _differ_only_in_tags(before, self.world.stage.final):
            self.display.start_afresh()  # The label is all that there is to see, so the frame waits for it.
            has_changed = False
        self.repaint(can_wait=has_changed or not is_answer)

    def _restage(self) -> bool:
        """True if there is a new layout."""
        scene, stage = self.scene, self.world.stage
        before, placed = stage.final, stage.placings
        stage.show(scene.layout())
        if scene.awaits_stage and not stage.busy and not self.shell.dialogs:
            scene.awaits_stage = False
            scene.on_still()
            stage.show(self.scene.layout())
        self.aim_camera()
        if stage.final is not before:
            self._patience = max(self._patience, _WHILE_BUSY if stage.placings == placed else _FOR_A_MOVE)
        return stage.final is not before

    def repaint(self, can_wait: bool = False) -> None:
        self._has_controls = False
        self._fall_behind(_Urgency.FIRST_FREE_FRAME if can_wait else _Urgency.NOW)

    def _fall_behind(self, urgency: _Urgency) -> None:
        if self._urgency is _Urgency.SOON and urgency > _Urgency.SOON:
            self._behind_for = 0.0  # Until now, nothing on them was known to be wrong.
        self._urgency = max(self._urgency, urgency if self.display.may_lag else _Urgency.NOW)
        self.needs_frame |= self._urgency > _Urgency.SOON

    @property
    def is_behind(self) -> bool:
        """The panels on show are not the latest."""
        return bool(self._urgency) or self.display.is_lagging

    @property
    def is_painted(self) -> bool:
        """The last painting is of the screen as it stands."""
        return not self._urgency

    @property
    def next_wake(self) -> float | None:
        if self._urgency is _Urgency.SOON and not self.display.is_lagging:
            return _WHILE_POINTING - self._behind_for
        return 0.0 if self.is_behind else None

    def advance(self, seconds: float) -> None:
        if self._urgency:
            self._behind_for += seconds
            self.needs_frame |= self._urgency > _Urgency.SOON or self._behind_for >= _WHILE_POINTING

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
        before, landings, was_moving = (stage.phase, stage.busy), stage.landings, camera.moving
        self._tags_have_moved |= was_moving or stage.is_gliding
        stage.advance(seconds, is_costly=was_moving)
        camera.advance(seconds)
        self.needs_frame = True
        if before != (stage.phase, stage.busy):
            self._patience = max(self._patience, _WHILE_BUSY)
            self.refresh()
        elif landings != stage.landings or (was_moving and not camera.moving):
            self.repaint(can_wait=True)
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
            self.repaint(can_wait=True)

    def paint_for_frame(self) -> Painter:
        """The last panels will do, if new ones can wait."""
        patience, self._patience = self._patience, 0.0
        if self._urgency is _Urgency.SOON:
            patience = max(patience, _WHILE_POINTING)
        can_wait = _Urgency.NONE < self._urgency < _Urgency.NOW and self._behind_for < patience
        return (self._follow_camera() if can_wait and self.display.may_lag else None) or self.paint()

    def paint(self) -> Painter:
        """The interface as it stands."""
        self.show_notices()
        ui = None if self._urgency else self._follow_camera()
        while ui is None:
            ui, controls = self.display.paint(self._paint_screens), self.screen.controls
            if self.screen.has_menu_keys and controls.focusable and controls.focused is None:
                controls.focus, ui = controls.focusable[0].id, None
        self.needs_frame |= ui is not self._painted
        self._painted, self._painted_notices = ui, self.shell.notices.on_show
        self._urgency, self._behind_for = _Urgency.NONE, 0.0
        self._has_controls, self._tags_have_moved = True, False
        return ui

    def _follow_camera(self) -> Painter | None:
        if self._painted and self._tags_have_moved:
            ui, controls, self._tags_have_moved = self._painted, self._painted.controls, False
            # The screen's own controls stay as they are.
            ui.controls = Controls(scrollers=self.scene.controls.scrollers)
            try:
                ui.redo_first(self._paint_on_table)
            except AtlasFullError:
                self._painted = None
            ui.controls = controls
        return self._painted

    def _paint_on_table(self, ui: Painter) -> None:
        if self.is_table_bare:
            widgets.tag(ui, _FETCHING, widgets.tag_rect(ui, _FETCHING, *self._room.centre), (), False)
        else:
            stage = self.world.stage
            tags.paint(ui, stage.tags(), stage.layout, self.world.camera, self._room)
            self.scene.paint_on_table(ui)

    def _paint_screens(self, ui: Painter) -> None:
        ui.looks = theme.looks_of(self.scene.players)
        ui.height_of_notices = self.shell.notices.height_in
        self._room = self.scene.viewport(ui.width, ui.height).inset(-8, -5)
        for screen in (self.scene, *self.shell.dialogs[-1:]):
            on_top = screen is self.screen
            ui.begin(screen.controls, self.pointer_at if on_top else None, on_top and screen.has_menu_keys)
            if screen is self.scene:
                ui.redo_first(self._paint_on_table)
            screen.paint(ui)
            if screen is self.scene:
                self.shell.notices.paint_warning(ui, screen.controls.solid)
        self.shell.notices.paint(ui, self.screen.controls.solid)
