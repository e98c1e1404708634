"""The sketch that lies faintly on a real game, while its moves are made."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from knotdice.core.messages import Text, msg, msg_n
from knotdice.engine.game import Refusal
from knotdice.engine.match import Event
from knotdice.engine.moves import Move, Place
from knotdice.engine.sketch import Line, Sketch, still_ahead
from knotdice.stage.space import Ray
from knotdice.table import slots
from knotdice.table.host_table import HostTable
from knotdice.table.sketch.host import SketchHost, wiping
from knotdice.table.sketch.marks import places_of
from knotdice.ui.controls import Action


def _placings(line: Line) -> int:
    return sum(isinstance(ply.move, Place) for ply in line)


class KeptSketch:
    """A game's sketch: the ways to begin one, and what is left of the last."""

    def __init__(self, table: HostTable[Any]) -> None:
        self.ahead: Sketch[Any] | None = None
        self._table, self._match = table, table.match
        self._line: Line = ()
        self._since: list[Event[Any]] = []  # The log when it was kept. An undo then brings moves back to it.
        self._open: tuple[object, bool] = (
            None,
            False,
        )  # A state, and whether any move can be sketched in it.

    def keep(self, line: Line) -> None:
        self._line, self._since = line, [*self._match.log]
        self.on_change()

    def on_change(self) -> None:
        match, line, was = self._match, self._line, self.ahead
        if not line or match.outcome or match.log[: len(self._since)] != self._since:
            self._line, self.ahead = (), None
            return
        for index in range(len(self._since), len(match.log)):
            line = still_ahead(match.game, line, match.before(index), match.log[index])
        sketch = Sketch.of(match, line)
        self.ahead = sketch if any(ply.supposed is None for ply in sketch.line) else None
        if was and match.game.info.cooperative and len(match.log) == was.start + 1:
            left = still_ahead(match.game, was.line, match.previous_state, match.log[-1])
            self._tell_of_spoiled(_placings(left) - _placings(sketch.line))
        if not (self.ahead or match.undoable):
            self._line = ()  # Or a later roll might make some old move of it legal again.

    def _tell_of_spoiled(self, count: int) -> None:
        if count > 0:
            self._table.shell.notify(
                msg_n("{count} sketched move no longer fits.", "{count} sketched moves no longer fit.", count)
            )

    @property
    def waiting(self) -> Text:
        """Why the mover cannot make their own sketched move yet, if that is so."""
        table, line = self._table, self.ahead.line if self.ahead else ()
        is_in_it = any(ply.seat == table.seat for ply in line)
        if not is_in_it or line[0].seat == table.seat or self.next_move:
            return ""
        return msg("Your sketched move has to wait for {name}.", name=table.name(line[0].seat))

    def on_click(self, ray: Ray) -> bool:
        """A click on a ghost makes its move, or says why not. It never makes another somewhere else."""
        table = self._table
        for ply, (surface, cell, _) in places_of(table.picture, self.ahead) if self.ahead else ():
            if not (table.live and isinstance(ply.move, Place) and surface.cell_under(ray) == cell):
                continue
            fitting = {each.die for each in table.moves() if isinstance(each, Place) and each.cell == cell}
            if table.picked in fitting or ply.seat in table.movers[1:]:
                return False
            if ply.seat != table.seat:
                table.refuse(Refusal(msg("That move is sketched for {name}.", name=table.name(ply.seat))))
            elif ply.move == self.next_move:
                table.attempt(ply.move)
            else:
                table.refuse(Refusal(self.waiting or msg("That sketched move comes later.")))
            return True
        return False

    @property
    def next_move(self) -> Move | None:
        """The mover's own, if they can make it now."""
        table = self._table
        own = (ply.move for ply in self.ahead.line if ply.seat == table.seat) if self.ahead else ()
        move = next(iter(own), None)
        return move if move and table.live and not table.why_not(move) else None

    @property
    def _may_begin(self) -> bool:
        table = self._table
        if table.live and self._open[0] is not table.state:
            self._open = (table.state, Sketch(self._match, table.seat).can_go_on)
        return table.live and self._open[1]

    def _sketch(self) -> Sketch[Any]:
        return (
            Sketch.of(self._match, self.ahead.line) if self.ahead else Sketch(self._match, self._table.seat)
        )

    def _begin(self) -> None:
        table = self._table
        picked, aimed = (None, None) if self.ahead else (table.picked, table.aimed)
        SketchHost(table, self._sketch(), self.keep).begin()
        if aimed:
            table.show_move(aimed)
        elif picked is not None:
            table.pick_die(picked)

    def reaching_for(self, die: int) -> Callable[[], None] | None:
        table, game, state = self._table, self._match.game, self._match.state
        seat = game.holder(state, die)
        if seat is None or seat == table.seat or not self._may_begin or game.handed_to(state, seat) is None:
            return None
        return partial(self._begin_with, die)

    def _begin_with(self, die: int) -> None:
        SketchHost(self._table, self._sketch(), self.keep).begin_with(die)

    def actions(self) -> list[Action]:
        begin = [Action("sketch", (slots.SKETCH.key,), slots.SKETCH.label, self._begin)]
        return [*begin * self._may_begin, *self.offers()]

    def offers(self) -> list[Action]:
        """For the side panel, which shows them as buttons."""
        wipe = wiping(partial(self.keep, ()))
        if move := self.next_move:
            play = partial(self._table.attempt, move)
            return [Action("play the sketch", ("shift+enter",), msg("As sketched"), play, False), wipe]
        return [replace(wipe, label=msg("Wipe the sketch"))] if self.ahead else []
