"""What a player has done in each puzzle. Each has a file of its own, so one mishap cannot take the rest."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from itertools import islice
from pathlib import Path

from knotdice.core.cube import ORIENTATIONS
from knotdice.core.document import field, list_field, read_document, write_document
from knotdice.core.errors import UnreadableError
from knotdice.core.messages import Text
from knotdice.core.words import quoted
from knotdice.puzzles.files import fields_of, from_fields
from knotdice.puzzles.moves import Move, read_move, write_move
from knotdice.puzzles.puzzle import Dice, Puzzle
from knotdice.puzzles.rules import PuzzleState
from knotdice.store import files
from knotdice.store.keeper import Keeper
from knotdice.store.kept_file import KeptFile

VERSION = 1
_LABELS = ("title", "note", "grade", "par")


class Star(StrEnum):
    SOLVED = "solved"
    UNAIDED = "unaided"
    PAR = "par"


@dataclass(frozen=True)
class Page:
    """The moves and hints are those of the latest attempt. The stars and the knot are kept from any."""

    puzzle: Puzzle
    moves: tuple[Move, ...] = ()
    hinted: bool = False
    stars: frozenset[Star] = frozenset()
    knot: Dice | None = None

    def states(self) -> list[PuzzleState]:
        states = [PuzzleState.start(self.puzzle)]
        for move in self.moves:
            if refusal := states[-1].refusal(move):
                raise UnreadableError(f"move {len(states)} is not allowed ({refusal})")
            states.append(states[-1].after(move))
        return states


def write_page(page: Page) -> str:
    fields = {
        "puzzle": fields_of(page.puzzle),
        "stars": [star for star in Star if star in page.stars],
        "knot": [page.knot[at] for at in page.puzzle.places] if page.knot else [],
        "hinted": page.hinted,
        "moves": [write_move(move) for move in page.moves],
    }
    return write_document("progress", VERSION, fields)


def read_page(text: str) -> Page:
    document = read_document(text, "progress", VERSION)
    puzzle = from_fields(field(document, "puzzle", dict))
    stars, knot = list_field(document, "stars", str), list_field(document, "knot", int)
    if strange := [star for star in stars if star not in list(Star)]:
        raise UnreadableError(f"there is no star {quoted(strange[0])}")
    if knot and (len(knot) != len(puzzle.places) or not set(knot) <= set(ORIENTATIONS)):
        raise UnreadableError('"knot" must have an orientation for each die')
    page = Page(
        puzzle,
        tuple(map(read_move, list_field(document, "moves", str))),
        field(document, "hinted", bool),
        frozenset(map(Star, stars)),
        dict(zip(puzzle.places, knot, strict=True)) if knot else None,
    )
    page.states()
    return page


def file_name(puzzle: Puzzle) -> str:
    """It goes by the dice alone, so a puzzle keeps its progress wherever it comes from."""
    fields = {name: value for name, value in fields_of(puzzle).items() if name not in _LABELS}
    digest = hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()
    return f"{puzzle.kind}-{digest[:16]}.json"


def _read_own_page(name: str, text: str) -> Page:
    page = read_page(text)
    if (own := file_name(page.puzzle)) != name:
        raise UnreadableError(f"it holds the progress in another puzzle, whose file is {own}")
    return page


class Album:
    """All the pages. What is here is the newest, whether or not the disk has taken it yet."""

    def __init__(self, home: Path, keeper: Keeper) -> None:
        self.folder = home / "puzzles"  # For those that the player makes, or is given.
        self.problems: list[Text] = []  # For whoever can show them to take.
        self._own_folder, self._keeper = home / "progress", keeper
        self._files: dict[str, KeptFile[Page]] = {}
        self._pages: dict[str, Page | None] = {}
        self._touched: dict[str, None] = {}  # Since the launch, with the latest last.

    def page(self, puzzle: Puzzle) -> Page:
        return replace(self._read(file_name(puzzle)) or Page(puzzle), puzzle=puzzle)

    def keep(self, page: Page) -> None:
        name = file_name(page.puzzle)
        self._pages[name] = page = _with_honours(page, self._read(name))
        self._touched.pop(name, None)
        self._touched[name] = None
        self._files[name].change(self._keeper, "a puzzle", partial(_with_honours, page))

    def latest(self, most: int, but_for: Iterable[Puzzle] = ()) -> list[Page]:
        """The newest first."""
        names = list(reversed(self._touched))
        with suppress(OSError):
            paths = self._own_folder.glob("*-" + "[0-9a-f]" * 16 + ".json")
            newest_first = sorted(paths, key=lambda path: files.recency(files.stamp(path)), reverse=True)
            names += [path.name for path in newest_first]
        left_out = set(map(file_name, but_for))
        wanted = [name for name in dict.fromkeys(names) if name not in left_out]
        return list(islice(filter(None, map(self._read, wanted)), most))

    def _read(self, name: str) -> Page | None:
        if name not in self._files:
            self._files[name] = KeptFile(self._own_folder / name, partial(_read_own_page, name), write_page)
        file = self._files[name]
        if file.is_behind:
            self._pages[name] = file.read()
            if file.problem:
                self.problems.append(file.problem)
        return self._pages.get(name)


def _with_honours(page: Page, other: Page | None) -> Page:
    """The other may be from another copy of the program."""
    return replace(page, stars=page.stars | other.stars, knot=page.knot or other.knot) if other else page
