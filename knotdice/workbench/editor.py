"""What can be done to a build at the workbench, with undo and redo."""

import random
from collections import Counter
from dataclasses import replace
from itertools import count

from knotdice.core.board import Cell
from knotdice.core.build import MAX_DICE, REACH, TOKEN_COLOURS, Build, Position, Token
from knotdice.core.cube import FRONT, ORIENTATIONS, TOP, Die, Orientation, View, showing, shown, spun
from knotdice.core.errors import KnotDiceError
from knotdice.core.faces import Glyph
from knotdice.core.words import dice

_MOST_UNDOS = 1000


class Editor:
    """Each method acts at the cursor, or raises KnotDiceError with the reason why it cannot."""

    def __init__(self, build: Build) -> None:
        self.build = build
        self.cursor = Position(0, 0)
        self.upright = False  # Whether faces are set and judged at the front, and not on top.
        self.glyph: Glyph = "┼"
        self.rolls: Counter[int] = Counter()
        self.past: list[Build] = []
        self.future: list[Build] = []
        self._numbers = count(MAX_DICE)

    @property
    def view(self) -> View:
        return FRONT if self.upright else TOP

    @property
    def die(self) -> Die | None:
        return self.build.die_at(self.cursor)

    def go(self, column: Cell, level: int = MAX_DICE) -> None:
        """With no level given, the cursor goes to the top of the stack."""
        x, z = (max(-REACH, min(each, REACH)) for each in column)
        self.cursor = Position(x, z, max(0, min(level, self.build.height((x, z)) - 1)))

    def change(self, build: Build) -> None:
        if build != self.build:
            self.past, self.future = [*self.past[-_MOST_UNDOS:], self.build], []
            self.build = build
        self.go(self.cursor.column, self.cursor.level)

    def open(self, build: Build) -> None:
        """Its dice are new ones, so that they appear and do not fly from the old build's places."""
        stacks = {
            cell: tuple(Die(next(self._numbers), die.orientation) for die in stack)
            for cell, stack in build.stacks.items()
        }
        self.change(replace(build, stacks=stacks))
        self.upright = len({z for _, z in stacks}) == 1 and any(stack[1:] for stack in stacks.values())
        self.go(min(stacks, default=(0, 0)))

    def undo(self) -> None:
        self._travel(self.past, self.future, "undo")

    def redo(self) -> None:
        self._travel(self.future, self.past, "redo")

    def add(self) -> None:
        if self.build.dice >= self.build.supply:
            raise KnotDiceError(
                f"All {dice(self.build.supply)} are on the table. Remove one, or change the supply."
            )
        self.change(
            self.build.with_die(self.cursor.column, Die(next(self._numbers), showing(self.glyph, self.view)))
        )
        self.go(self.cursor.column)

    def remove(self) -> None:
        if tokens := self._tokens_at_cursor():
            self.change(self.build.with_token(tokens[-1], None))
        else:
            self._chosen()
            self.change(self.build.replaced(self.cursor, None))

    def roll(self) -> None:
        die = self._chosen()
        if self._is_covered():
            raise KnotDiceError("Only a die with nothing on it can be rolled.")
        self.rolls[die.number] += 1
        self._orient(random.choice(ORIENTATIONS))

    def set_face(self, glyph: Glyph) -> None:
        self.glyph = glyph
        if self.die:
            self._orient(showing(glyph, self.view, self.die.orientation))

    def turn(self, view: View | None = None) -> None:
        self._orient(spun(self._chosen().orientation, 1, view or self.view))
        self.glyph = shown(self._chosen().orientation, self.view)

    def move(self, source: Position, column: Cell) -> None:
        """Carry what is at a place to the top of another column. A token goes before the die beneath it."""
        self.cursor = source
        tokens, die = self._tokens_at_cursor(), self.die
        self.go(column)
        column = self.cursor.column
        if tokens:
            self.change(
                self.build.with_token(tokens[-1], self.build.tokens[tokens[-1]]._replace(column=column))
            )
        elif die and column != source.column:
            self.change(self.build.replaced(source, None).with_die(column, die))
            self.go(column)

    def add_token(self, colour: str) -> None:
        free = (at for at, own in enumerate(TOKEN_COLOURS) if own == colour and at not in self.build.tokens)
        if (number := next(free, None)) is None:
            raise KnotDiceError(f"Both {colour} tokens are on the table.")
        self.change(self.build.with_token(number, Token(self.cursor.column)))
        self.go(self.cursor.column)

    def flip_token(self) -> None:
        if not (tokens := self.build.tokens_on(self.cursor.column)):
            raise KnotDiceError("There is no token here.")
        token = self.build.tokens[tokens[-1]]
        self.change(self.build.with_token(tokens[-1], token._replace(face_up=not token.face_up)))

    def set_supply(self, typed: str) -> None:
        least = max(1, self.build.dice)
        if not (typed.isdecimal() and least <= int(typed) <= MAX_DICE):
            raise KnotDiceError(f"The supply must be a number from {least} to {MAX_DICE}.")
        self.change(replace(self.build, supply=int(typed)))

    def clear(self) -> None:
        self.change(Build(supply=self.build.supply))

    def _chosen(self) -> Die:
        if self.die is None:
            raise KnotDiceError("There is no die here.")
        return self.die

    def _tokens_at_cursor(self) -> list[int]:
        on_top = self.cursor.level >= self.build.height(self.cursor.column) - 1
        return self.build.tokens_on(self.cursor.column) if on_top else []

    def _is_covered(self) -> bool:
        return self.cursor.level < self.build.height(self.cursor.column) - 1 or bool(self._tokens_at_cursor())

    def _orient(self, orientation: Orientation) -> None:
        # A covered die has no room to turn, so another takes its place.
        number = next(self._numbers) if self._is_covered() else self._chosen().number
        self.change(self.build.replaced(self.cursor, Die(number, orientation)))

    def _travel(self, source: list[Build], sink: list[Build], verb: str) -> None:
        if not source:
            raise KnotDiceError(f"There is nothing to {verb}.")
        sink.append(self.build)
        self.build = source.pop()
        self.go(self.cursor.column, self.cursor.level)
