"""The whole program but its window: input goes in, time passes, and frames come out.

It only builds the parts and drives them. No screen is given it.
"""

import sys
from functools import partial
from pathlib import Path

import moderngl

from knotdice.app.chores import Chores
from knotdice.app.heap import give_back_large_blocks
from knotdice.app.read_aloud import ReadAloud
from knotdice.app.router import AppRouter
from knotdice.app.unsaved import warning_of
from knotdice.core.messages import msg, sentences
from knotdice.games.registry import GAMES
from knotdice.jobs.runner import JobRunner
from knotdice.jobs.threads import RIGHT_OF_WAY
from knotdice.stage.stage import Stage
from knotdice.stage.world import World
from knotdice.store import files, languages
from knotdice.store.keeper import Keeper
from knotdice.store.saves import Saves
from knotdice.store.settings import SettingsFile
from knotdice.ui.director import Director
from knotdice.ui.display import Display
from knotdice.ui.input.keyboard import Keyboard
from knotdice.ui.input.pointer import Pointer
from knotdice.ui.shell import Shell

_LONGEST_STEP = 0.1  # A stalled frame must not swallow an animation.
_UNSEEN_STEP = 60.0  # Nobody is watching a minimised window, so animations end at once.
_QUIET_BEFORE_SMOOTHING = 0.04
_TRIED_AGAIN = msg("You can play on, and it is tried again.")


def _sweep(home: Path) -> None:
    for folder in (
        home,
        *(
            home / name
            for name in (
                "games",
                "cups",
                "builds",
                "stories",
                "progress",
                "puzzles",
                "reviews",
                "trials",
                "logs",
            )
        ),
    ):
        files.sweep(folder)


class App:
    """The program's parts, and the order in which they are driven."""

    def __init__(
        self,
        context: moderngl.Context,
        home: Path,
        settings_file: SettingsFile,
        jobs: JobRunner,
        pixels: tuple[int, int],
        density: float = 1.0,
    ) -> None:
        give_back_large_blocks()
        self.minimised = False
        self._language = languages.AUTO
        is_live = not jobs.is_inline  # Otherwise no other thread has a part in a frame.
        self.world, self.keeper, self.jobs = World(Stage(plans_aside=is_live)), Keeper(), jobs
        self.saves = Saves(home, GAMES, self.keeper)
        self.display = Display(context, settings_file.values, pixels, density, may_lag=is_live)
        self.shell = Shell(settings_file, self.keeper, jobs, self.display.picture, self.display.large_picture)
        self.director = Director(self.shell, self.world, self.display)
        self.keyboard, self.pointer = Keyboard(self.director), Pointer(self.director)
        self.shell.copy = lambda text: self.keyboard.clipboard.write(text)  # The window brings its own.
        self.shell.paste = lambda: self.keyboard.clipboard.read()
        self.router = AppRouter(self.director, home, self.saves)
        self.read_aloud = ReadAloud(self.director)
        self.chores = Chores(self.display.rehearse()) if is_live else None
        self.quiet_for = 0.0  # The seconds since anything on the table moved.
        self.world.stage.on_sound = self.shell.sound
        self.shell.on_settings.append(self._apply_settings)
        self._apply_settings()
        self.keeper.keep("sweep", "", partial(_sweep, home))
        if self.shell.settings.keys:
            from knotdice.app.key_groups import check_keys

            check_keys(self.shell)

    def shut_down(self) -> None:
        """Every way out ends here."""
        try:
            self.director.leave()
        finally:
            RIGHT_OF_WAY.release()
            self.read_aloud.close()
            if self.chores:
                self.chores.close()
            unsaved = self.keeper.flush()
            self.jobs.close()
            if unsaved and sys.stderr:
                print(f"knotdice: {warning_of(unsaved)}", file=sys.stderr)

    def resize(self, pixels: tuple[int, int], density: float = 1.0) -> None:
        self.display.resize(pixels, density)
        self.director.aim_camera()
        self.director.refresh()  # A layout may depend on the window's shape.

    def interrupt(self) -> None:
        """The window has lost the focus."""
        with self.director.handling(hurry=False):
            self.keyboard.repeats_in = None
            self.director.release_input()
            self.director.screen.on_hands_elsewhere()
            self.director.scene.on_interrupt()

    def advance(self, seconds: float, input_waiting: bool = False) -> None:
        """No key repeats while input waits: after a slow frame, its release may be among what is unread."""
        RIGHT_OF_WAY.take()
        self.read_aloud.advance(seconds)
        self.shell.notices.advance(seconds)
        self.director.advance(seconds)
        in_play = 0.0 if self.director.is_table_bare else seconds
        moved = self.director.animate(_UNSEEN_STEP if self.minimised else min(in_play, _LONGEST_STEP))
        self.quiet_for = 0.0 if moved else self.quiet_for + seconds
        self.director.run_timers(in_play, held_keys=not input_waiting)
        if not input_waiting and self.jobs.deliver(lambda: bool(self.shell.dialogs)):
            self.director.refresh()
        self.keyboard.advance(seconds, may_repeat=not input_waiting)
        self.pointer.advance(seconds, input_waiting)
        self.keeper.advance(seconds)
        self._show_unsaved_work()
        self.director.show_notices()
        if self.chores and self.director.is_table_bare and not input_waiting:
            self.chores.hurry_rehearsal()
            self.director.bare_table(self.chores.is_rehearsing)
        elif self.chores:
            is_busy = moved or input_waiting or self.director.needs_frame or self.director.is_behind
            self.chores.advance(seconds, is_idle=not is_busy)

    @property
    def is_animating(self) -> bool:
        is_moving = self.world.stage.animating or (self.world.camera.moving and not self.minimised)
        return is_moving and not self.director.is_table_bare

    def next_wake(self) -> float | None:
        """Seconds until something will change by itself, or None if nothing will."""
        is_under_dialog = bool(self.shell.dialogs)
        if self.is_animating or self.director.is_table_bare or self.jobs.has_due(is_under_dialog):
            return 0.0
        will_smooth = self.display.canvas.is_rough and not self.minimised
        waits = [
            None if self.minimised else self.director.next_wake,
            self.chores.next_wake if self.chores else None,
            self.keyboard.repeats_in,
            self.read_aloud.next_wake,
            self.shell.notices.next_wake,
            _QUIET_BEFORE_SMOOTHING - self.quiet_for if will_smooth else None,
            self.keeper.next_wake,
            None if self.shell.dialogs else self.director.scene.clock.wait,
        ]
        return min((max(0.0, wait) for wait in waits if wait is not None), default=None)

    def draw(self, target: moderngl.Framebuffer) -> bool:
        """Draw a frame if there is anything new to show."""
        director, display = self.director, self.display
        smoothing = display.canvas.is_rough and self.quiet_for >= _QUIET_BEFORE_SMOOTHING
        has_drawn = director.needs_frame or smoothing or display.is_lagging
        if has_drawn:
            self._wait_for_shaders()
            world = World(camera=self.world.camera) if director.is_table_bare else self.world
            has_drawn = display.draw(
                target, world, director.paint_for_frame, smoothing and not director.needs_frame
            )
            director.needs_frame = False
        RIGHT_OF_WAY.release()
        return has_drawn

    def _wait_for_shaders(self) -> None:
        """A new screen shows its panels at once, and its table when it can. One on show keeps its table."""
        chores, director = self.chores, self.director
        while chores and chores.is_rehearsing and self.world.stage.layout.dice and not director.is_table_bare:
            if self.display.is_fresh:
                director.bare_table(True)
            else:
                chores.hurry_rehearsal()

    def _show_unsaved_work(self) -> None:
        notices, unsaved = self.shell.notices, self.keeper.unsaved
        if notices.warning and not unsaved:
            self.shell.notify(msg("Everything is saved now."))
            self.director.screen.on_all_saved()
        notices.warning = str(sentences(warning_of(unsaved), _TRIED_AGAIN)) if unsaved else ""

    def _apply_settings(self) -> None:
        settings, stage = self.shell.settings, self.world.stage
        if settings.language != self._language:
            self._language = settings.language
            languages.speak(settings.language)
        stage.speed = settings.animation_speed / 100
        self.world.camera.speed = settings.camera_speed / 100
        stage.calm = self.world.camera.calm = settings.reduced_motion
        self.display.apply_settings()
        self.director.aim_camera()
        self.director.refresh()  # A layout may depend on the window's shape.
