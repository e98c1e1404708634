"""Every cup that has been begun, each in a file of its own."""

import secrets
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from pathlib import Path

from knotdice.core.messages import Text, msg
from knotdice.store import dates
from knotdice.store.cups.cup import Cup
from knotdice.store.cups.format import read_cup, write_cup
from knotdice.store.keeper import Keeper
from knotdice.store.kept_file import KeptFile


def new_cup_id() -> str:
    return f"cup-{dates.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"


class CupStore:
    """The store of cups. It gives each with its people under the names that they have now."""

    def __init__(
        self,
        home: Path,
        game_ids: Collection[str],
        keeper: Keeper,
        name_now: Callable[[str, float], str],
        report: Callable[[Text], None],
    ) -> None:
        """`report` is told of a file that cannot be read."""
        self._folder, self._game_ids, self._keeper = home / "cups", game_ids, keeper
        self._name_now, self._report = name_now, report
        self._files: dict[str, KeptFile[Cup]] = {}
        self._cups: dict[str, Cup] = {}
        self.refresh()

    def refresh(self) -> None:
        """Take in whatever another running copy has written."""
        self._keeper.wait()
        paths: list[Path] = []
        with suppress(OSError):
            paths = [path for path in self._folder.glob("*.json") if not _is_set_aside(path)]
        for path in paths:
            if path.stem not in self._files or self._files[path.stem].is_behind:
                file = self._file(path.stem)
                if cup := file.read():
                    self._cups[path.stem] = cup
                if file.problem:
                    self._report(file.problem)

    def _newest_first(self) -> list[Cup]:
        return sorted(self._cups.values(), key=lambda cup: dates.recency(cup.began.timestamp()), reverse=True)

    @property
    def under_way(self) -> Cup | None:
        return next((self.get(cup.id) for cup in self._newest_first() if not cup.is_over), None)

    @property
    def finished(self) -> list[Cup]:
        """Newest first, and without those that were ended before any result."""
        return [self.get(cup.id) for cup in self._newest_first() if cup.is_over and cup.played]

    def get(self, cup_id: str) -> Cup:
        return self._cups[cup_id].renamed(self._name_now)

    def change(self, cup: Cup, change: Callable[[Cup], Cup]) -> Cup:
        """It is made here at once, and again to whatever the file holds when it is written."""
        self.refresh()
        before, name_now = self._cups.get(cup.id, cup), self._name_now
        self._cups[cup.id] = change(before.renamed(name_now))
        self._file(cup.id).change(
            self._keeper, msg("the cup"), lambda found: change((found or before).renamed(name_now))
        )
        return self._cups[cup.id]

    def _file(self, cup_id: str) -> KeptFile[Cup]:
        if cup_id not in self._files:
            read = partial(read_cup, cup_id=cup_id, game_ids=self._game_ids)
            self._files[cup_id] = KeptFile(self._folder / f"{cup_id}.json", read, write_cup)
        return self._files[cup_id]


def _is_set_aside(path: Path) -> bool:
    return "-unreadable-" in path.name or "-commented-" in path.name
