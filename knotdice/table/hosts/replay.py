"""The host of a replay: play, pause, step, scrub, and play on from any point."""

from functools import partial
from typing import Any

from knotdice.bots.questions import Hint
from knotdice.core.messages import all_of, msg, msg_in, sentences
from knotdice.engine.chance import new_seed
from knotdice.engine.match import HUMAN, Match, Player
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.table import slots
from knotdice.table.host import Host
from knotdice.table.host_table import HostTable
from knotdice.table.panels import Prompt
from knotdice.ui import theme
from knotdice.ui.controls import Action, Control
from knotdice.ui.key_bar import Bar, KeySlot
from knotdice.ui.painter import Painter
from knotdice.ui.screen import Scene

_SPEEDS = (1, 2, 4, 8, 0.5)
_PAUSE_SECONDS = 0.45
_LONGEST_WAIT = 2.0
SPEED_SLOT = KeySlot("speed", "up", msg("Speed ×{speed}", speed=0.5))
_SLOTS = (
    KeySlot("toggle playing", "space", msg_in("a replay", "Pause")),
    KeySlot("back", "left", msg_in("a replay", "Back")),
    KeySlot("step", "right", msg_in("a replay", "Step")),
    SPEED_SLOT,
)
_PLAY_ON = KeySlot("play on", "enter", msg("Play on")).or_else(KeySlot("picture", "p", msg("Save a picture")))


class ReplayHost(Host):
    """The host of a replay."""

    way_back = msg("Back to the replay")  # From a game that is played on from here.
    is_replay = True
    extra_room: float = 40

    def __init__(
        self,
        table: HostTable[Any],
        whole: Match[Any],
        has_computers: bool,
        back: Scene | None = None,
        has_review: bool = False,
    ) -> None:
        """`back` is the table at which the game has just ended."""
        router, self._has_computers = table.router, has_computers
        self._way_out = (
            Action("back to the result", ("v",), msg("Back to the result"), partial(router.back_to, back))
            if back
            else Action("menu", ("m",), msg("Main menu"), router.to_menu)
        )
        review = Action(
            "review", (slots.REVIEW.key,), slots.REVIEW.label, partial(router.review, whole, back)
        )
        self._reviewing = [review] if has_review else []
        self._table, self._timer = table, table.clock.timer()
        self.whole = whole
        self.playing = True
        self.speed: float = 1

    @property
    def position(self) -> int:
        return len(self._table.match.log)

    def seek(self, position: int, keep_playing: bool = False) -> None:
        table, position = self._table, max(0, min(position, len(self.whole.log)))
        self.playing = keep_playing and position < len(self.whole.log)
        self._timer.cancel()
        step = position - self.position
        if step:
            table.match = self.whole.until(position)
            table.changed(onwards=step == 1)
            if step != 1:
                table.world.stage.cut(table.layout())
        if self.playing and self.whole.game.info.timed:
            self._schedule()

    def on_enter(self) -> None:
        if self.whole.game.info.timed:
            self._schedule()

    def on_leave(self) -> None:
        self._table.world.stage.speed = self._table.shell.settings.animation_speed / 100

    def on_still(self) -> None:
        if not self.whole.game.info.timed:
            self._schedule()

    def _schedule(self) -> None:
        log, position = self.whole.log, self.position
        self.playing &= position < len(log)
        if self.playing:
            wait = _PAUSE_SECONDS
            if self.whole.game.info.timed:
                gap = (log[position].time - self._table.match.time) / 1000
                wait = _LONGEST_WAIT if self.whole.game.is_between_rounds(self._table.state) else gap
            self._timer.start(wait / self.speed, partial(self.seek, position + 1, True))

    def _toggle(self) -> None:
        if self.playing:
            self.seek(self.position)
        else:
            self.seek(self.position + 1 if self.position < len(self.whole.log) else 0, True)

    def _change_speed(self) -> None:
        self.speed = _SPEEDS[(_SPEEDS.index(self.speed) + 1) % len(_SPEEDS)]
        self._table.world.stage.speed = self.speed * self._table.shell.settings.animation_speed / 100

    def advice(self) -> Hint | None:
        """For whoever plays on from here."""
        return None

    def _with_a_person(self, match: Match[Any]) -> list[Player]:
        """If only computers played, a person takes the mover's seat. Where they only stood in, all."""
        players = list(match.players)
        if not self._has_computers:
            return [player._replace(kind=HUMAN) for player in players]
        if all(player.kind != HUMAN for player in players):
            mover = min(match.game.active(match.state), default=0)
            players[mover] = players[mover]._replace(kind=HUMAN)
        return players

    def _play_on(self) -> None:
        shell, match = self._table.shell, self._table.match
        with shell.reporting():
            seated = self._with_a_person(match)
            self._table.router.play_on(match.with_new_dice(new_seed(), seated), self.way_back, self.advice())
            taken = [now.name for now, was in zip(seated, match.players, strict=True) if now != was]
            seats = msg("You play for {names}.", names=all_of(taken)) if taken else ""
            shell.notify(sentences(msg("A new game, with new dice. It is unranked."), seats))

    def prompt(self, usual: Prompt) -> Prompt:
        """A race has words of its own for how it stands."""
        table = self._table
        if table.match.outcome or table.match.game.info.timed:
            return usual
        seat = table.match.log[table.moves_shown - 1].seat if table.moves_shown else None
        return Prompt(msg_in("a title", "Replay"), table.caption(), seat)

    def bar(self, usual: Bar) -> Bar:
        reviewing = [slots.REVIEW] * len(self._reviewing)
        return Bar(_SLOTS, (_PLAY_ON, *reviewing, KeySlot.of(self._way_out)))

    def actions(self) -> list[Action]:
        position, end = self.position, len(self.whole.log)
        last = (
            Action("picture", ("p",), msg("Save a picture"), self._table.save_picture)
            if self._table.match.outcome
            else Action("play on", ("enter",), _PLAY_ON.label, self._play_on)
        )
        return [
            Action(
                "toggle playing",
                ("space",),
                msg_in("a replay", "Pause") if self.playing else msg_in("a replay", "Play"),
                self._toggle,
                primary=True,
            ),
            Action(
                "back", ("left",), msg_in("a replay", "Back"), partial(self.seek, position - 1), repeats=True
            ),
            Action(
                "step", ("right",), msg_in("a replay", "Step"), partial(self.seek, position + 1), repeats=True
            ),
            Action("speed", ("up",), msg("Speed ×{speed}", speed=self.speed), self._change_speed),
            Action(
                "back ten",
                ("shift+left",),
                msg("Back ten"),
                partial(self.seek, position - 10),
                False,
                repeats=True,
            ),
            Action(
                "on ten",
                ("shift+right",),
                msg("On ten"),
                partial(self.seek, position + 10),
                False,
                repeats=True,
            ),
            Action("to the start", ("0",), msg("To the start"), partial(self.seek, 0), False),
            Action("to the end", ("end",), msg("To the end"), partial(self.seek, end), False),
            last,
            *self._reviewing,
            self._way_out,
        ]

    def paint(self, ui: Painter, key_bar: Rect) -> None:
        rect = Rect(key_bar.x + 30, key_bar.y - 34, key_bar.width - 60, 26)
        track, length = rect.inset(14, 10), max(1, len(self.whole.log))

        def scrub(x: float, y: float, dragging: bool) -> None:
            self.seek(round((x - track.x) / track.width * length))

        ui.control(Control("timeline", rect, point=scrub, focusable=False))
        done = track.width * self.position / length
        ui.box(rect, faded(theme.NIGHT, 0.75), 13)
        ui.box(track, faded(theme.VELLUM, 0.35), 3)
        ui.box(track._replace(width=done), theme.GOLD, 3)
        ui.icon("disc", Rect(track.x + done - 10, rect.y + 3, 20, 20), theme.GOLD)
