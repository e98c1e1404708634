"""The host of a replay: play, pause, step, scrub, and play on from any point."""

from functools import partial
from typing import Any

from knotdice.match.chance import new_seed, seeded
from knotdice.match.match import HUMAN, Match
from knotdice.render.layout import faded
from knotdice.render.space import Rect
from knotdice.scenes import navigation, panels
from knotdice.scenes.catalogue import CATALOGUE
from knotdice.scenes.host import Host
from knotdice.scenes.panels import Prompt
from knotdice.store.saves import Slot
from knotdice.ui import theme
from knotdice.ui.controls import Action, Control
from knotdice.ui.painter import Painter

_SPEEDS = (1, 2, 4, 8, 0.5)
_PAUSE_SECONDS = 0.45
_LONGEST_WAIT = 2.0


class Replay(Host):
    extra_room = 40

    def __init__(self, whole: Match[Any]) -> None:
        self.whole = whole
        self.playing = True
        self.speed: float = 1

    @property
    def position(self) -> int:
        return len(self.scene.match.log)

    def seek(self, position: int, keep_playing: bool = False) -> None:
        scene, position = self.scene, max(0, min(position, len(self.whole.log)))
        self.playing = keep_playing and position < len(self.whole.log)
        scene.timers.pop("host", None)
        step = position - self.position
        if step:
            scene.match = self.whole.until(position)
            scene.changed(onwards=step == 1)
            if step != 1:
                scene.app.stage.cut(scene.layout())
        if self.playing and self.whole.game.info.timed:
            self._schedule()

    def on_enter(self) -> None:
        if self.whole.game.info.timed:
            self._schedule()

    def on_leave(self) -> None:
        self.scene.app.stage.speed = self.scene.app.settings.animation_speed / 100

    def on_still(self) -> None:
        if not self.whole.game.info.timed:
            self._schedule()

    def _schedule(self) -> None:
        log, position = self.whole.log, self.position
        self.playing &= position < len(log)
        if self.playing:
            wait = _PAUSE_SECONDS
            if self.whole.game.info.timed:
                gap = (log[position].time - self.scene.match.time) / 1000
                wait = gap if self.scene.state.running else _LONGEST_WAIT
            self.scene.later("host", wait / self.speed, partial(self.seek, position + 1, True))

    def _toggle(self) -> None:
        if self.playing:
            self.seek(self.position)
        else:
            self.seek(self.position + 1 if self.position < len(self.whole.log) else 0, True)

    def _change_speed(self) -> None:
        self.speed = _SPEEDS[(_SPEEDS.index(self.speed) + 1) % len(_SPEEDS)]
        self.scene.app.stage.speed = self.speed * self.scene.app.settings.animation_speed / 100

    def _play_on(self) -> None:
        """With new dice, since the old ones have been seen. People take over a game between computers."""
        match, app = self.whole.until(self.position), self.scene.app
        match.seed = new_seed()
        match.source = seeded(match.seed)
        if not CATALOGUE[match.game.info.id].has_computers or all(
            each.kind != HUMAN for each in match.players
        ):
            match.players = tuple(player._replace(kind=HUMAN) for player in match.players)
        with app.reporting():
            slot = Slot(app.saves, ranked=False)
            navigation.play(app, match, slot)
            slot.save(match)
            app.notify("A new game, with new dice. It is unranked.")

    def prompt(self, usual: Prompt) -> Prompt:
        if self.scene.match.outcome:
            return usual
        return Prompt("Replay", f"Move {self.position} of {len(self.whole.log)}. {self.scene.caption()}")

    def actions(self) -> list[Action]:
        position, end = self.position, len(self.whole.log)
        play_on = [] if self.scene.match.outcome else [Action(("enter",), "Play on from here", self._play_on)]
        return [
            Action(("space",), "Pause" if self.playing else "Play", self._toggle, primary=True),
            Action(("left",), "Back", partial(self.seek, position - 1), repeats=True),
            Action(("right",), "Step", partial(self.seek, position + 1), repeats=True),
            Action(("up",), f"Speed ×{self.speed:g}", self._change_speed),
            Action(("shift+left",), "Back ten", partial(self.seek, position - 10), False, repeats=True),
            Action(("shift+right",), "On ten", partial(self.seek, position + 10), False, repeats=True),
            Action(("0",), "To the start", partial(self.seek, 0), False),
            Action(("end",), "To the end", partial(self.seek, end), False),
            *play_on,
        ]

    def paint(self, ui: Painter) -> None:
        width = ui.width - (0 if self.whole.game.info.timed else panels.PANEL_WIDTH + panels.GAP)
        top = min(
            control.rect.y
            for control in ui.controls.every
            if control.name in ("Play", "Pause") and control.rect.x < width - 60
        )
        rect = Rect(40, top - 34, width - 80, 26)
        track, length = rect.inset(14, 10), max(1, len(self.whole.log))

        def scrub(x: float, y: float, dragging: bool) -> None:
            self.seek(round((x - track.x) / track.width * length))

        ui.control(Control("timeline", rect, point=scrub, focusable=False))
        done = track.width * self.position / length
        ui.box(rect, faded(theme.NIGHT, 0.75), 13)
        ui.box(track, faded(theme.VELLUM, 0.35), 3)
        ui.box(track._replace(width=done), theme.GOLD, 3)
        ui.icon("disc", Rect(track.x + done - 10, rect.y + 3, 20, 20), theme.GOLD)
