"""What is on the workbench, from one visit to the next, and the builds that were on it before."""

from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from knotdice.core.build import Build
from knotdice.core.messages import Text, msg
from knotdice.store import files
from knotdice.store.builds import read_build, write_build
from knotdice.store.keeper import Keeper
from knotdice.store.kept_file import KeptFile


class Bench:
    """The store of the workbench's build, and the shelf of earlier ones."""

    def __init__(self, home: Path, keeper: Keeper) -> None:
        self.folder = home / "builds"
        self.build = Build()
        self._keeper, self._file = keeper, KeptFile(home / "workbench.json", read_build, write_build)

    def load(self) -> Text:
        """Read it afresh, unless what is here is newer than the disk's. Gives any problem."""
        self._keeper.wait()
        if self._file.is_ahead:
            return ""
        found = self._file.read()
        self.build, problem = found or Build(), self._file.problem
        if found and self._file.is_damaged:
            self.keep(found)
        return problem

    def keep(self, build: Build) -> None:
        before, self.build = self.build, build
        self._file.change(self._keeper, msg("the workbench"), partial(self._replacing, before, build))

    def shelve(self) -> Path | None:
        """Keep the build in a file of its own, since another is about to take its place."""
        if not (self.build.dice or self.build.tokens):
            return None
        text = write_build(self.build)
        self._keeper.wait()
        if same := self._on_the_shelf(text):
            return same
        path = self._shelf_path()
        self._keeper.keep(path, msg("the build {file}", file=path.name), partial(files.save, path, text))
        return path

    def is_written(self, shelved: Path) -> bool:
        self._keeper.wait()
        return not self._keeper.holds(shelved)

    def _replacing(self, before: Build, build: Build, found: Build | None) -> Build:
        """What another copy of the program has left on the bench goes on the shelf first."""
        if found is not None and found is not before and (found.dice or found.tokens):
            theirs = write_build(found)
            if theirs not in map(write_build, (before, build)) and not self._on_the_shelf(theirs):
                files.save(self._shelf_path(), theirs)
        return build

    def _shelf_path(self) -> Path:
        path = files.unused(self.folder / f"bench-{datetime.now():%Y%m%d-%H%M%S}.json")
        while self._keeper.holds(path):
            path = files.unused(path.with_stem(path.stem + "b"))
        return path

    def _on_the_shelf(self, text: str) -> Path | None:
        with suppress(OSError):
            return next((path for path in self.folder.glob("*.json") if files.holds(path, text)), None)
        return None
