"""The best run on each rung, a file each. `docs/formats.md` describes them."""

import json
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from knotdice.core.document import read_document, write_document
from knotdice.core.errors import UnreadableError
from knotdice.core.messages import Text, msg
from knotdice.core.nouns import dice
from knotdice.engine.chance import new_seed, seeded
from knotdice.engine.match import Match
from knotdice.engine.notes import Scheme
from knotdice.engine.record import replay, write_record
from knotdice.games.trial.rules import TimeTrial, TrialState, time_of
from knotdice.store.keeper import Keeper
from knotdice.store.kept_file import KeptFile

VERSION = 1


class Rung(NamedTuple):
    """One step of the ladder, which has a best time of its own."""

    scheme: Scheme
    dice: int
    day: date | None = None  # A day's dice can be learned by heart, so its times are kept apart.

    def seed(self) -> int:
        """A day's is the same on every machine."""
        return seeded(f"trials of {self.day}")(self.dice, 2**48) if self.day else new_seed()


def write_run(run: Match[TrialState]) -> str:
    fields = json.loads(write_record(run))
    return write_document(
        "trial", VERSION, {name: fields[name] for name in fields if name not in ("format", "version")}
    )


def read_run(text: str, rung: Rung) -> Match[TrialState]:
    """Every move is checked by the rules, and the time is worked out from them."""
    run = replay(read_document(text, "trial", VERSION), lambda game_id: TimeTrial)
    if not run.outcome:
        raise UnreadableError(msg("its knot is not finished"))
    if (run.game.dice_count, run.state.mats[0].has_tray) != (rung.dice, rung.scheme is Scheme.SIMPLE):
        raise UnreadableError(
            msg("it is not a run with {dice} and the simple controls", dice=dice(rung.dice))
            if rung.scheme is Scheme.SIMPLE
            else msg("it is not a run with {dice} and the expert controls", dice=dice(rung.dice))
        )
    if rung.day and run.seed != rung.seed():
        raise UnreadableError(msg("it is not a run with the dice of {day}", day=rung.day.isoformat()))
    return run


def _quicker(run: Match[TrialState], other: Match[TrialState] | None) -> Match[TrialState]:
    return other if other and time_of(other) <= time_of(run) else run


class Bests:
    """The store of best runs, which reads each when it is first wanted."""

    def __init__(self, home: Path, keeper: Keeper, report: Callable[[Text], None]) -> None:
        self._folder, self._keeper, self._report = home / "trials", keeper, report
        self._files: dict[Rung, KeptFile[Match[TrialState]]] = {}
        self._runs: dict[Rung, Match[TrialState] | None] = {}

    def best(self, rung: Rung) -> Match[TrialState] | None:
        """From any copy of the program."""
        if rung not in self._files:
            name = "-".join(str(part) for part in (rung.day, rung.scheme, rung.dice) if part)
            path = self._folder / f"{name}.json"
            self._files[rung] = KeptFile(path, partial(read_run, rung=rung), write_run)
        file = self._files[rung]
        if file.is_behind:
            self._runs[rung] = file.read()
            if file.problem:
                self._report(file.problem)
        return self._runs.get(rung)

    def offer(self, rung: Rung, run: Match[TrialState]) -> int | None:
        """Keep a finished run if it is the best. Gives the time that it had to beat."""
        self._keeper.wait()
        best = self.best(rung)
        if best is None or time_of(run) < time_of(best):
            self._runs[rung] = copy = run.until(len(run.log))
            what = msg("your best time with {dice}", dice=dice(rung.dice))
            self._files[rung].change(self._keeper, what, partial(_quicker, copy))
        return time_of(best) if best else None
