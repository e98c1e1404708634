"""The handicap at set-up, and in words."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from knotdice.core.messages import Message, Text, figures, fitted_name, in_a_row, msg, msg_n
from knotdice.engine.match import HUMAN, Match
from knotdice.engine.options import Variant
from knotdice.games.races.handicap import as_options, worked_out
from knotdice.games.races.options import HANDICAP
from knotdice.games.races.rules import RaceRules
from knotdice.jobs.job import Job
from knotdice.store.history.index import History
from knotdice.store.summary import SavedGame
from knotdice.ui import theme, widgets
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.shell import Shell

_STEPS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 12, 15, 20)


def knots_a_round(knots: float) -> Message:
    return msg_n("{number} knot a round", "{number} knots a round", knots, number=figures(knots))


def in_words(match: Match[Any]) -> Text:
    """It is empty if there is no handicap."""
    assert isinstance(match.game, RaceRules)
    shares = [
        msg("{knots} for {name}", name=player.name, knots=knots_a_round(knots))
        for player, knots in zip(match.players, match.game.handicaps, strict=True)
        if knots > 1
    ]
    return msg("Handicap: {shares}.", shares=in_a_row(shares)) if shares else ""


class HandicapChoice:
    """The switch for a handicap, and each seat's share, which is worked out and can then be changed."""

    def __init__(self, shell: Shell, history: History | None) -> None:
        self._shell, self._history, self.is_on = shell, history, False
        self._races: Sequence[SavedGame] | None = None if history else ()  # None until they are read.
        self._reading = Job()
        self._start: Callable[[], None] | None = None  # What is waiting for them.
        self._table: object = None  # What the handicap was worked out for.
        self._offered: list[float] = []
        self._chosen: list[float] = []

    def options(self, match: Match[Any]) -> set[Variant]:
        chosen = self._for(match)
        return as_options([each / min(chosen) for each in chosen])

    def when_ready(self, start: Callable[[], None]) -> None:
        if self._is_waiting:
            self._read()
            self._start = start
        else:
            start()

    def paint(self, ui: Painter, column: Column, match: Match[Any]) -> None:
        widgets.switch(ui, HANDICAP.name, HANDICAP.label, column.take(26), self.is_on, self._flip)
        inset = Column(column.take(0)._replace(x=column.x + 32, y=column.y - 2, width=column.width - 32))
        shares, note = self._for(match), HANDICAP.help
        helped = (
            seat
            for seat, each in enumerate(match.players)
            if each.kind == HUMAN and match.setups[seat].help.advises
        )
        if shares and any(self._offered[seat] > 1 for seat in helped):
            note = msg("A Learner's ghost makes them quicker. For a young child, lower their number.")
        ui.paragraph(note, inset, theme.SMALL, theme.SOFT_INK, 4)
        if self._is_waiting:
            self._read()
            ui.text(msg("Reading the saved games…"), inset.take(26, 3), colour=theme.SOFT_INK)
        abreast = [1, 1] if shares[2:] else [1]
        rows = [inset.take(25, 2) for _ in shares[:: len(abreast)]]
        places = [place for row in rows for place in split(row, *abreast, gap=12)]
        for seat, (knots, place) in enumerate(zip(shares, places, strict=False)):
            name, control = split(place, 1, 2.1, gap=4)
            ui.text(fitted_name(match.players[seat].name), name, theme.SMALL)
            steps, choose = sorted({*_STEPS, self._offered[seat]}), partial(self._chosen.__setitem__, seat)
            widgets.chooser(
                ui, f"handicap {seat}", control, steps, knots, choose, knots_a_round, is_a_scale=True
            )
        column.y = inset.y

    @property
    def _is_waiting(self) -> bool:
        return self.is_on and self._races is None

    def _flip(self) -> None:
        self.is_on, self._start = not self.is_on, None

    def _read(self) -> None:
        """It begins again if a visit to another scene has called it off."""
        if self._history and not self._reading.is_pending:
            self._start = None
            self._reading = self._shell.jobs.start_thread(
                self._history.reading_races(), self._take, self._failed
            )

    def _take(self, races: Sequence[SavedGame]) -> None:
        self._races = races
        if self._start:
            self._start()

    def _failed(self, error: Exception) -> None:
        self._races = ()
        self._shell.report_fault(error, msg("The saved games could not be read."))

    def _for(self, match: Match[Any]) -> list[float]:
        """Each seat's share, once there are any."""
        if not self.is_on or self._races is None:
            return []
        table = (match.players, match.setups, match.game.options)
        if table != self._table:
            self._table, self._offered = table, worked_out(match, self._races)
            self._chosen = list(self._offered)
        return self._chosen
