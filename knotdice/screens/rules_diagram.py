"""A diagram on a page of rules: rows of dice, and then lines that mark what its caption speaks of."""

import math
from typing import NamedTuple

from knotdice.core.board import Board, Cell, Extent
from knotdice.core.faces import Side
from knotdice.core.notation import read_design
from knotdice.core.strands import Strand, loops, strand_through
from knotdice.stage.colours import coloured_loops, loop_colour
from knotdice.stage.layout import Layout, Shape, TokenView, faded
from knotdice.table.furniture import DULL, numeral
from knotdice.table.strand_marks import light_strands
from knotdice.table.surface import Surface, design_layout
from knotdice.ui import theme

_TOKENS = ("yellow", "blue")
_BORDER = 0.4  # In dice, round all that is shown.


class Note(NamedTuple):
    """A line that marks part of a diagram, as in `cross 2,0 E`."""

    kind: str
    cells: tuple[Cell, ...]
    word: str  # A side, or a number.

    @classmethod
    def read(cls, line: str) -> "Note":
        kind, *words = line.split()
        pairs = (word.split(",") for word in words if "," in word)
        return cls(kind, tuple((int(x), int(y)) for x, y in pairs), "".join(w for w in words if "," not in w))


class Diagram(NamedTuple):
    """A design, and the marks on it."""

    board: Board
    notes: tuple[Note, ...]
    upright: bool

    @classmethod
    def read(cls, kind: str, text: str) -> "Diagram":
        lines = text.splitlines()
        rows = "\n".join(line for line in lines if not line[0].isalpha())
        notes = tuple(Note.read(line) for line in lines if line[0].isalpha())
        return cls(read_design(rows), notes, kind == "wall")

    def cells(self, kind: str) -> list[Cell]:
        return [cell for note in self.notes if note.kind == kind for cell in note.cells]

    @property
    def strands(self) -> list[Strand]:
        """Those that are coloured, the gold one first."""
        if any(note.kind == "loops" for note in self.notes):
            return [loop for loop, _ in coloured_loops(loops(self.board))]
        named = (note for note in self.notes if note.kind == "strand")
        return [strand_through(self.board, note.cells[0], Side[note.word]) for note in named]

    @property
    def extent(self) -> Extent:
        return Extent.of([*self.board, *(cell for note in self.notes for cell in note.cells)])

    def size(self, die: float) -> tuple[int, int]:
        """Of its picture, when a die is about this wide."""
        return (round((self.extent.width + 1.2) * die), round((self.extent.height + 1.2) * die))

    def layout(self) -> Layout:
        layout = design_layout(self.board, self.upright)
        surface = Surface((0, Extent.of(self.board).bottom if self.upright else 0, 0), upright=self.upright)
        coloured = [(strand, loop_colour(at)) for at, strand in enumerate(self.strands)]
        light_strands(layout, coloured, tails=not self.cells("yellow"))
        for note in self.notes:
            for cell in note.cells:
                self._mark(layout, surface, note, cell)
        left, top, right, bottom = self.extent
        xs, ys = (left - 0.5 - _BORDER, right + 0.5 + _BORDER), (top - 0.5 - _BORDER, bottom + 0.5 + _BORDER)
        subject = tuple(surface.at(x, y, 0.5) for x in xs for y in ys)
        layout.shot = layout.shot._replace(subject=subject, pitch=math.radians(14 if self.upright else 82))
        return layout

    def _mark(self, layout: Layout, surface: Surface, note: Note, cell: Cell) -> None:
        kind, (x, y) = note.kind, cell
        if kind in _TOKENS:
            at = surface.at(x, y, 0.5 if cell in self.board else -0.5)
            layout.tokens.append(TokenView(f"{kind} {cell}", at, theme.SEATS[_TOKENS.index(kind)].paint))
        elif kind in ("cross", "bead"):
            layout.marks.append((surface.cross if kind == "cross" else surface.bead)((cell, Side[note.word])))
        elif kind == "frame":
            layout.marks.append(surface.outline(cell)._replace(width=0.98, height=0.98))
        elif kind == "goal":
            layout.marks.append(surface.lit(cell)._replace(width=0.7, height=0.7, corner=1))
        elif kind == "dull":
            layout.change_dice([list(self.board).index(cell)], tint=DULL)
        elif kind == "arrow":
            arrow = surface.figure(x, y, 0.6, 0.66, theme.GOLD, faded(theme.NIGHT, 0.75))
            yaw = -Side[note.word] * math.pi / 2
            layout.marks.append(arrow._replace(shape=Shape.ARROW, thickness=0.02, yaw=yaw))
        elif kind == "number":
            disc = surface.figure(x, y, 0.56, 0.56, theme.NIGHT, theme.GOLD)
            digits = numeral(note.word, surface.at(x, y, 0.52), 0.46, theme.GOLD)
            layout.marks.append(disc._replace(corner=1, thickness=0.03))
            layout.marks += [digit._replace(upright=self.upright) for digit in digits]
        elif kind != "strand":
            raise ValueError(f"a diagram has no mark called {kind!r}")
