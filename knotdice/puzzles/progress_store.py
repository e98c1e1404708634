"""Progress files. Each puzzle has its own, so one mishap cannot take the rest."""

import hashlib
import json
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

from knotdice.core.cube import ORIENTATIONS
from knotdice.core.document import choice_field, field, list_field, read_document, write_document
from knotdice.core.errors import UnreadableError
from knotdice.core.messages import Text, msg
from knotdice.core.words import quoted
from knotdice.engine.moves import read_move
from knotdice.puzzles.calendar_file import CalendarFile, Day, read_seconds
from knotdice.puzzles.files import LABELS, fields_of, from_fields
from knotdice.puzzles.progress import HintUse, PuzzleProgress, Star
from knotdice.puzzles.puzzle import Puzzle
from knotdice.puzzles.registry import spec_of
from knotdice.puzzles.words import day_in
from knotdice.store import files
from knotdice.store.keeper import Keeper
from knotdice.store.kept_file import KeptFile

VERSION = 2


def write_progress(progress: PuzzleProgress) -> str:
    fields = {
        "puzzle": fields_of(progress.puzzle),
        "stars": [star for star in Star if star in progress.stars],
        "knot": [progress.knot[at] for at in progress.puzzle.places] if progress.knot else [],
        "hints": progress.hints,
        "seconds": progress.seconds,
        "moves": [str(move) for move in progress.moves],
    }
    return write_document("progress", VERSION, fields)


def read_progress(text: str) -> PuzzleProgress:
    document = read_document(text, "progress", VERSION)
    puzzle = from_fields(field(document, "puzzle", dict))
    stars, knot = list_field(document, "stars", str), list_field(document, "knot", int)
    if strange := [star for star in stars if star not in list(Star)]:
        raise UnreadableError(msg("there is no star {name}", name=quoted(strange[0])))
    if knot and (len(knot) != len(puzzle.places) or not set(knot) <= set(ORIENTATIONS)):
        raise UnreadableError(msg('"knot" must have an orientation for each die'))
    game = spec_of(puzzle).rules(puzzle)
    moves = tuple(read_move(move, game.move_kinds) for move in list_field(document, "moves", str))
    game.check(moves)
    if field(document, "version", int) == 1:  # It does not say how far a hint went.
        hints = HintUse.MOVE if field(document, "hinted", bool) else HintUse.NONE
    else:
        hints = HintUse(choice_field(document, "hints", list(HintUse)))
    return PuzzleProgress(
        puzzle,
        moves,
        hints,
        frozenset(map(Star, stars)),
        dict(zip(puzzle.places, knot, strict=True)) if knot else None,
        read_seconds(document),
    )


def file_name(puzzle: Puzzle) -> str:
    """It goes by the dice alone, so a puzzle keeps its progress wherever it comes from."""
    fields = {name: value for name, value in fields_of(puzzle).items() if name not in LABELS}
    digest = hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()
    return f"{puzzle.kind}-{digest[:16]}.json"


def _read_own_progress(name: str, text: str) -> PuzzleProgress:
    progress = read_progress(text)
    if (own := file_name(progress.puzzle)) != name:
        raise UnreadableError(msg("it holds the progress in another puzzle, whose file is {file}", file=own))
    return progress


class ProgressStore:
    """The progress in every puzzle. What is here is the newest, whether or not the disk has taken it yet."""

    def __init__(self, home: Path, keeper: Keeper) -> None:
        self.folder = home / "puzzles"  # For those that the player makes, or is given.
        self.problems: list[Text] = []  # For whoever can show them to take.
        self._own_folder, self._keeper = home / "progress", keeper
        self._files: dict[str, KeptFile[PuzzleProgress]] = {}
        self._newest: dict[str, PuzzleProgress | None] = {}
        self._touched: dict[str, None] = {}  # Since the launch, with the latest last.

    @cached_property
    def calendar(self) -> CalendarFile:
        """Before there was one, a day's puzzle was told only by its title. Those days are taken in."""
        calendar = CalendarFile(self._own_folder / "calendar.json", self._keeper, self.problems.append)
        for progress in () if calendar.exists else self.latest(sys.maxsize):
            if progress.seconds is None and (day := day_in(progress.puzzle.title)):
                calendar.note(
                    day, Day(file_name(progress.puzzle), bool(progress.stars), bool(progress.stars))
                )
        return calendar

    def on(self, day: date) -> PuzzleProgress | None:
        """In the puzzle that was begun for that day."""
        entry = self.calendar.state.days.get(day)
        return self._read(entry.file) if entry else None

    def of(self, puzzle: Puzzle) -> PuzzleProgress:
        return replace(self._read(file_name(puzzle)) or PuzzleProgress(puzzle), puzzle=puzzle)

    def keep(self, progress: PuzzleProgress) -> None:
        name = file_name(progress.puzzle)
        self._newest[name] = progress = progress.with_stars_of(self._read(name))
        self._touched.pop(name, None)
        self._touched[name] = None
        self._files[name].change(self._keeper, msg("a puzzle"), progress.with_stars_of)

    def keep_time(self, progress: PuzzleProgress) -> None:
        """Time alone is no reason to replace the moves that another copy of the program has made since."""

        def timed(found: PuzzleProgress | None) -> PuzzleProgress:
            return found if found and found.moves != progress.moves else progress.with_stars_of(found)

        name = file_name(progress.puzzle)
        self._newest[name] = timed(self._read(name))
        self._files[name].change(self._keeper, msg("a puzzle"), timed)

    def latest(self, most: int, but_for: Iterable[Puzzle] = ()) -> list[PuzzleProgress]:
        """The newest first."""
        names = list(reversed(self._touched))
        with suppress(OSError):
            paths = self._own_folder.glob("*-" + "[0-9a-f]" * 16 + ".json")
            newest_first = sorted(paths, key=lambda path: files.recency(files.stamp(path)), reverse=True)
            names += [path.name for path in newest_first]
        left_out = set(map(file_name, but_for))
        wanted = [name for name in dict.fromkeys(names) if name not in left_out]
        return list(islice(filter(None, map(self._read, wanted)), most))

    def _read(self, name: str) -> PuzzleProgress | None:
        if name not in self._files:
            self._files[name] = KeptFile(
                self._own_folder / name, partial(_read_own_progress, name), write_progress
            )
        file = self._files[name]
        if file.is_behind:
            self._newest[name] = file.read()
            if file.problem:
                self.problems.append(file.problem)
        return self._newest.get(name)
