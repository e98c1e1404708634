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
from knotdice.engine.record import replay, write_record
from knotdice.games.trial.rules import Challenge, TimeTrial, TrialState, time_of
from knotdice.store.keeper import Keeper
from knotdice.store.kept_file import KeptFile

VERSION = 2


class Rung(NamedTuple):
    """One step of the ladder, which has a best time of its own."""

    challenge: Challenge
    day: date | None = None  # A day's dice can be learned by heart, so its times are kept apart.

    @property
    def file_name(self) -> str:
        parts = (self.day, self.challenge.mode, self.challenge.dice, *self.challenge.variant_names)
        return "-".join(str(part) for part in parts if part) + ".json"

    def seed(self) -> int:
        """A day's is the same on every machine."""
        return seeded(f"trials of {self.day}")(self.challenge.dice, 2**48) if self.day else new_seed()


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
    if (found := Challenge.of(run)) != rung.challenge:
        belongs = rung._replace(challenge=found).file_name
        raise UnreadableError(msg("it is a run of another kind, which belongs in {file}", file=belongs))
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
            path = self._folder / rung.file_name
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
            what = msg("your best time with {dice}", dice=dice(rung.challenge.dice))
            self._files[rung].change(self._keeper, what, partial(_quicker, copy))
        return time_of(best) if best else None
