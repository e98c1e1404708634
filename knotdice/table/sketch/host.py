"""The host of a sketch, which stands in for another while moves are tried."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from knotdice.core.cube import Orientation
from knotdice.core.messages import Text, msg, sentences
from knotdice.engine.help import Help
from knotdice.engine.moves import Move
from knotdice.engine.sketch import Line, Ply, Sketch
from knotdice.stage.layout import Layout, faded
from knotdice.stage.space import Rect
from knotdice.table import panels, slots
from knotdice.table.host import Host
from knotdice.table.host_table import HostTable
from knotdice.table.panels import PANEL_INSIDE, Foot, Heading, Prompt
from knotdice.table.sketch.marks import mark_tried, numbered
from knotdice.table.sketch.supposing import SupposeDialog
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import Bar, KeySlot
from knotdice.ui.painter import Column, Painter

_PAUSE = 0.7  # In a line that plays itself: before a move is aimed, and again before it is made.
_WHAT_IF, _KEEP, _BACK = msg("What if…"), msg("Keep"), msg("Back")
_INDENT = 38
_MOST_LINES, _LINES_WHEN_SMALL, _SMALL_WINDOW = 8, 4, 640
_DASH, _DASH_STEP = 22, 36


def wiping(wipe: Callable[[], object], listed: bool = True) -> Action:
    return Action("wipe", ("shift+x",), msg("Wipe"), wipe, False, listed=listed)


class SketchHost(Host):
    """The host of a sketch. Anyone moves for any seat, and nothing is saved, rolled or advised."""

    lists_moves = shows_card = False

    def __init__(
        self,
        table: HostTable[Any],
        sketch: Sketch[Any],
        keep: Callable[[Line], None] | None = None,
        to_play: Line = (),
    ) -> None:
        """With no way to `keep` it, it can only be left. `to_play` plays itself first."""
        self._table, self._sketch, self._keep, self._to_play = table, sketch, keep, to_play
        self._host, self._match, self._seat = table.host, table.match, table.seat
        level = table.host.help_for(table.seat)
        self._level = Help.STANDARD if level.advises else level
        self._timer = table.clock.timer()
        self._can_go_on = sketch.can_go_on
        self._is_narrating = bool(to_play)  # The banner tells of the last move, until somebody makes one.
        self._is_by_reach = False  # It was begun by a click on a die, which may have been a slip.

    def begin(self) -> None:
        self._table.hand_over(self, self._sketch)

    def begin_with(self, die: int) -> None:
        self._is_by_reach = True
        self.begin()
        self._take(die)

    def _end(self, line: Line) -> None:
        if self._keep:
            self._keep(line)
        self._table.hand_over(self._host, self._match)

    def give_way(self) -> None:
        self._end(self._sketch.line)

    def help_for(self, seat: int) -> Help:
        return self._level

    def takes_input(self, seat: int) -> bool:
        return self._can_go_on and not self._to_play

    def on_leave(self) -> None:
        self._timer.cancel()

    def on_change(self) -> None:
        self._timer.cancel()
        self._can_go_on = self._sketch.can_go_on

    def on_still(self) -> None:
        if self._to_play:
            self._timer.start(self._pause, self._aim)

    # A line that plays itself.

    @property
    def _pause(self) -> float:
        return _PAUSE * 100 / self._table.shell.settings.animation_speed

    def _aim(self) -> None:
        seat, move, _ = self._to_play[0]
        if seat != self._table.seat and self._sketch.may_move(seat):
            self._sketch.hand_to(seat)
            self._table.changed()
            self._table.awaits_stage = False
        self._table.show_move(move)
        self._timer.start(self._pause, self._play_next)

    def _play_next(self) -> None:
        is_made = self._sketch.add(self._to_play[0])
        self._to_play = self._to_play[1:] if is_made else ()
        self._table.changed(onwards=is_made)

    # Moves by hand.

    def takes_over(self, move: Move) -> bool:
        table, seat = self._table, self._table.seat
        self._is_narrating = False
        if self._sketch.rolled_by(seat, move):
            table.shell.open(SupposeDialog(table.shell, table.name(seat), partial(self._suppose, seat, move)))
        else:
            table.play(seat, move)
        return True

    def _suppose(self, seat: int, move: Move, way: Orientation) -> None:
        self._sketch.add(Ply(seat, move, way))
        self._table.changed()
        self._table.pick_die(self._sketch.supposed_dice[len(self._sketch.line) - 1])

    def reaching_for(self, die: int) -> Callable[[], None] | None:
        seat = self._sketch.game.holder(self._sketch.state, die)
        if seat is None or seat == self._table.seat or self._to_play or not self._sketch.may_move(seat):
            return None
        return partial(self._take, die)

    def _take(self, die: int) -> None:
        if (seat := self._sketch.game.holder(self._sketch.state, die)) is None:
            return  # The sketch has placed it already.
        if self._is_by_reach and seat == self._seat and not self._sketch.line:
            self._table.hand_over(self._host, self._match)
        else:
            self._hand_to(seat)
        self._table.pick_die(die)

    def _hand_to(self, seat: int) -> None:
        self._is_narrating = False
        self._sketch.hand_to(seat)
        self._table.changed()

    def _undo(self) -> None:
        self._to_play, self._is_narrating = (), False
        if self._sketch.line:
            self._sketch.undo()
        self._table.changed()

    # What is shown.

    def as_offered(self, action: Action) -> Action:
        if not (isinstance(action.move, Move) and action.move.is_roll):
            return action
        return replace(action, label=_WHAT_IF, primary=self._must_roll)

    @property
    def _must_roll(self) -> bool:
        return all(move.is_roll for move in self._table.moves())

    def heading(self, usual: Heading) -> Heading:
        return usual._replace(title=msg("Sketch"), subtitle=msg("Nothing here is played"))

    def prompt(self, usual: Prompt) -> Prompt:
        table, sketch = self._table, self._sketch
        if table.refusal:
            return usual._replace(title=msg("Sketch"), seat=None)
        latest = self._sentence(len(sketch.line) - 1) if sketch.line else ""
        if sketch.outcome:
            return Prompt(
                msg("Sketch"), sentences(msg("The game would end."), sketch.ending), colour=theme.GREEN
            )
        if self._is_narrating:
            return Prompt(msg("Sketch"), latest or msg("Suppose that it goes like this."), colour=theme.GREEN)
        if not self._can_go_on:
            return Prompt(
                msg("Sketch"), msg("It can go no further. Only the game itself can say what comes next.")
            )
        text = msg("A sketch never rolls, but you can suppose a face.") if self._must_roll else usual.text
        if (first := self._awaited) is not None and not table.aimed:
            too_soon = msg(
                "{mover} plays before {name}, so that move would have to wait for another turn.",
                mover=table.name(self._seat),
                name=table.name(first),
            )
            text = sentences(too_soon, text)
        title = msg("Sketch") if usual.seat is None else msg("Sketch: {name}", name=usual.title)
        return usual._replace(title=title, text=text)

    @property
    def _awaited(self) -> int | None:
        """The seat whose move the latest one builds on, if that is the real mover's and comes too soon."""
        seats = [ply.seat for ply in self._sketch.line]
        is_their_first = self._seat in seats[1:] and seats.index(self._seat) == len(seats) - 1
        if not is_their_first or seats[0] in self._match.game.active(self._match.state):
            return None
        return seats[0] if self._match.refusal(self._seat, self._sketch.line[-1].move) else None

    def _sentence(self, at: int) -> Text:
        return self._table.sentence_for(self._sketch, self._sketch.start + at)

    def bar(self, usual: Bar) -> Bar:
        """A roll may be supposed at any time, so what shares its place in a game has one of its own."""
        what_if, play = KeySlot.shared("space", _WHAT_IF), [*usual.play]
        if play and play[0].key == what_if.key:
            play = [play[0]._replace(others=(what_if,)), *play[1:], *play[0].others]
        return Bar(play, (slots.SKETCH._replace(label=_KEEP, longest=_BACK), slots.UNDO))

    def actions(self) -> list[Action]:
        can_undo = bool(self._sketch.line)
        leave = _KEEP if self._keep and can_undo else _BACK
        return [
            Action("sketch", (slots.SKETCH.key, "escape"), leave, self.give_way, primary=True),
            Action("undo", slots.UNDO_KEYS, msg("Undo"), self._undo, can_undo, listed=can_undo),
            *self._wipe(),
            *self._next_player(),
        ]

    def _wipe(self) -> list[Action]:
        return [wiping(partial(self._end, ()), bool(self._sketch.line))] if self._keep else []

    def _next_player(self) -> list[Action]:
        table = self._table
        others = () if self._to_play else table.match.game.seats_from(table.seat)[1:]
        # Where several may act at once, the game has its own way to turn to one of them.
        seats = (seat for seat in others if seat not in table.movers and self._sketch.may_move(seat))
        if (seat := next(seats, None)) is None:
            return []
        label = msg("Move for {name}", name=table.name(seat))
        return [Action("next player", ("n",), label, partial(self._hand_to, seat), False)]

    def decorate(self, layout: Layout) -> None:
        mark_tried(layout, self._table.picture, self._sketch)

    def foot(self, ui: Painter) -> Foot:
        """The moves, newest first, under their numbers on the table. What there is no room for scrolls."""
        rows = [
            (number, ply.seat, ui.lines(self._sentence(at), theme.SMALL, PANEL_INSIDE - _INDENT))
            for at, (number, ply) in enumerate(numbered(self._sketch))
        ]
        room = _MOST_LINES if ui.height >= _SMALL_WINDOW else _LINES_WHEN_SMALL
        height = theme.SMALL.line * min(room, sum(len(lines) for *_, lines in rows))

        def paint(foot: Column) -> None:
            widgets.divider(ui, foot)
            with ui.scrolling(f"sketch {len(rows)}", foot.take(height), 0) as column:
                for number, seat, lines in reversed(rows):
                    row = Rect(column.x, column.y, 16, theme.SMALL.line)
                    ui.text(str(number), row, theme.SMALL_BOLD, align=1)
                    widgets.emblem(ui, seat, row.right + 4, row.centre[1], 14)
                    for line in lines:
                        row = column.take(theme.SMALL.line)
                        ui.text(line, row._replace(x=row.x + _INDENT, width=row.width - _INDENT), theme.SMALL)

        listed = Foot(15 + height, paint) if rows else None
        buttons = self._table.keyed([*(self._wipe() if rows else ()), *self._next_player()])
        return panels.stacked(listed, panels.buttons(ui, buttons, panels.SMALL_ROW))

    def paint(self, ui: Painter, key_bar: Rect) -> None:
        """A dashed line round the window, so that nobody takes a sketch for the game."""
        colour = faded(theme.VELLUM, 0.9)
        for x in range(7, round(ui.width), _DASH_STEP):
            for y in (2, ui.height - 6):
                ui.box(Rect(x, y, _DASH, 4), colour, 0)
        for y in range(7, round(ui.height), _DASH_STEP):
            for x in (2, round(ui.width) - 6):
                ui.box(Rect(x, y, 4, _DASH), colour, 0)
