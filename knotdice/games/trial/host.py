"""The host of a time trial: it keeps a best run, and offers the next."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from knotdice.core.messages import Text, msg
from knotdice.core.nouns import dice
from knotdice.games.races.nouns import seconds
from knotdice.games.trial.bests import Bests, Rung
from knotdice.games.trial.rules import RUNGS, time_of
from knotdice.table.host import Host
from knotdice.table.host_table import HostTable
from knotdice.table.panels import Heading
from knotdice.ui.controls import Action, Choice
from knotdice.ui.key_bar import Bar, KeySlot

_AGAIN, _LADDER = msg("Again"), msg("The ladder")


class TrialLadder(Protocol):
    """What a run needs of the screen that it was started from."""

    bests: Bests

    def run(self, rung: Rung) -> None: ...

    def show(self) -> None:
        """Go back to the ladder."""


class TimeTrialHost(Host):
    """The host of one run."""

    def __init__(self, table: HostTable[Any], ladder: TrialLadder, rung: Rung) -> None:
        self._table, self._ladder, self._rung = table, ladder, rung
        self._again = partial(ladder.run, rung)
        self._records: list[Text] = []

    def takes_input(self, seat: int) -> bool:
        return True

    def heading(self, usual: Heading) -> Heading:
        return usual._replace(rules_page="fast")

    def on_change(self) -> None:
        run = self._table.match
        if run.outcome and not run.hinted:
            before = self._ladder.bests.offer(self._rung, run)
            if before is not None and time_of(run) < before:
                self._records = [msg("A new record!\nThe best was {time}", time=seconds(before, 2))]

    def records(self, amount: Callable[[int], Text] | None) -> list[Text]:
        return self._records

    def bar(self, usual: Bar) -> Bar:
        if self._table.result:
            return Bar(extras=[KeySlot.of(action) for action in self.actions()])
        return (
            usual._replace(extras=(KeySlot("again", "f5", _AGAIN), *usual.extras)) if usual.extras else usual
        )

    def actions(self) -> list[Action]:
        if not self._table.result:
            return [Action("again", ("f5",), _AGAIN, self._again)]
        more = self._rung.challenge.dice + 1
        above = self._rung._replace(challenge=self._rung.challenge._replace(dice=more))
        climb = Action(
            "next rung",
            ("space",),
            msg("On to {dice}", dice=dice(more)),
            partial(self._ladder.run, above),
        )
        return [
            Action("again", ("enter", "n", "f5"), _AGAIN, self._again, primary=True),
            *([climb] if more in RUNGS else []),
            Action("ladder", ("m",), _LADDER, self._ladder.show),
            Action("picture", ("p",), msg("Save a picture"), self._table.save_picture),
        ]

    def pause_choices(self) -> list[Choice]:
        return [
            Choice("again", msg("Start again"), self._again),
            Choice("ladder", _LADDER, self._ladder.show),
        ]
