"""What is on the workbench, from one visit to the next, and the builds that were on it before."""

from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from knotdice.core.build import Build
from knotdice.core.errors import UnreadableError
from knotdice.store import files
from knotdice.store.builds import read_build, write_build
from knotdice.store.keeper import Keeper
from knotdice.store.kept_file import KeptFile


class Bench:
    def __init__(self, home: Path, keeper: Keeper) -> None:
        self.folder = home / "builds"
        self.build = Build()
        self._keeper, self._file = keeper, KeptFile(home / "workbench.json")

    def load(self) -> str:
        """Read it afresh, unless what is here is newer than the disk's. Gives any problem."""
        self._keeper.wait()
        if self._keeper.holds(self):
            return ""
        found = self._file.read(read_build)
        self.build = found or Build()
        if found and self._file.is_damaged:
            self.keep(found)
        return self._file.problem

    def keep(self, build: Build) -> None:
        self.build = build
        self._keeper.keep(self, "the workbench", partial(self._write, write_build(build)))

    def shelve(self) -> Path | None:
        """Keep the build in a file of its own, since another is about to take its place."""
        if not (self.build.stacks or self.build.tokens):
            return None
        text = write_build(self.build)
        self._keeper.wait()
        if same := self._on_the_shelf(text):
            return same
        path = self._shelf_path()
        self._keeper.keep(path, f"the build {path.name}", partial(files.save, path, text))
        return path

    def is_written(self, shelved: Path) -> bool:
        self._keeper.wait()
        return not self._keeper.holds(shelved)

    def _write(self, text: str) -> None:
        if self._file.was_changed_elsewhere:  # By another copy of the program.
            try:
                theirs = write_build(files.load(self._file.path, read_build))
            except UnreadableError:
                self._file.is_damaged = True
            else:
                if theirs != text and not self._on_the_shelf(theirs):
                    files.save(self._shelf_path(), theirs)
        self._file.write(text)

    def _shelf_path(self) -> Path:
        path = files.unused(self.folder / f"bench-{datetime.now():%Y%m%d-%H%M%S}.json")
        while self._keeper.holds(path):
            path = files.unused(path.with_stem(path.stem + "b"))
        return path

    def _on_the_shelf(self, text: str) -> Path | None:
        data = text.encode()
        with suppress(OSError):
            for path in self.folder.glob("*.json"):
                if path.stat().st_size == len(data) and path.read_bytes() == data:
                    return path
        return None
