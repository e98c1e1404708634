"""The folder of reviews. Each game has a file of its own, so one mishap cannot take the rest."""

import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from knotdice.core.messages import Text, msg
from knotdice.engine.match import Match
from knotdice.engine.record import write_record
from knotdice.jobs.stopping import stop_if_unwanted
from knotdice.store import files
from knotdice.store.keeper import Keeper
from knotdice.store.kept_file import KeptFile
from knotdice.store.reviews.format import DrillTry, StoredReview, read_review, write_review
from knotdice.store.summary import StoredGame, fingerprint


class ReviewFile(NamedTuple):
    """A review's file, and the newest that is known of it, whether or not the disk has taken that yet."""

    file: KeptFile[StoredReview]
    review: StoredReview | None


def fingerprint_of(match: Match[Any]) -> str:
    """The same as its saved game's."""
    return fingerprint(json.loads(write_record(match)))


class ReviewStore:
    """The store of reviews, each under the fingerprint of its game."""

    def __init__(self, home: Path, games: Mapping[str, StoredGame], keeper: Keeper) -> None:
        self.folder = home / "reviews"
        self._games, self._keeper = games, keeper
        self._known: dict[str, ReviewFile] = {}
        self._problems: list[Text] = []

    def known(self, name: str) -> StoredReview | None:
        """As it was last read or changed, with no look at the disk."""
        return self._known[name].review if name in self._known else None

    def read(self, name: str) -> StoredReview | None:
        if self._has_news(self._known.get(name)):
            self.take({name: self._read(name)})
        return self.known(name)

    def reader(self, names: Iterable[str]) -> Callable[[], dict[str, ReviewFile]]:
        """Work for another thread, which reads what is new of these. `take` is to be given its result."""
        known, wanted = self._known.copy(), set(names)

        def read_all() -> dict[str, ReviewFile]:
            found = {}
            with suppress(OSError):
                for name in wanted.intersection(path.stem for path in self.folder.glob("*.json")):
                    stop_if_unwanted()
                    if self._has_news(known.get(name)):
                        found[name] = self._read(name)
            return found

        return read_all

    def take(self, found: Mapping[str, ReviewFile]) -> None:
        for name, each in found.items():
            if self._has_news(self._known.get(name)):
                self._known[name] = each
                self._problems += filter(None, [each.file.problem])

    def take_problems(self) -> list[Text]:
        """The damage that has been met since it was last asked."""
        problems, self._problems = self._problems, []
        return problems

    def keep(self, name: str, review: StoredReview) -> None:
        """It is merged with whatever another running copy has written meanwhile."""
        merged = review.merged(self.read(name))
        file = self._known[name].file
        self._known[name] = ReviewFile(file, merged)
        file.change(self._keeper, msg("a review"), merged.merged)

    def keep_try(self, name: str, answer: DrillTry) -> None:
        if review := self.read(name):
            self.keep(name, review._replace(tries=[*review.tries, answer]))

    def discard(self, name: str) -> None:
        """One that does not fit its game is treated as damaged, and its file is kept under another name."""
        path = self._path(name)
        with suppress(OSError):
            path.rename(files.unused(path.with_stem(f"{name}-unreadable")))
        problem = files.cannot_read(path, msg("it is the review of another game"))
        self._problems.append(msg("{problem}. The file is kept.", problem=problem))
        self.delete(name)

    def delete(self, name: str) -> None:
        if known := self._known.pop(name, None):
            self._keeper.forget(known.file)
        for path in (self._path(name), files.previous_copy(self._path(name))):
            with suppress(OSError):  # One that is left over is never read.
                path.unlink()

    @staticmethod
    def _has_news(known: ReviewFile | None) -> bool:
        return known is None or known.file.is_behind

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}.json"

    def _read(self, name: str) -> ReviewFile:
        file = KeptFile(self._path(name), partial(read_review, games=self._games), write_review)
        return ReviewFile(file, file.read())
