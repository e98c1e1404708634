"""A lesson's script: its dice, and the steps to take."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from knotdice.core.cube import showing
from knotdice.core.notation import from_rows
from knotdice.engine.chance import seeded
from knotdice.engine.game import Game
from knotdice.engine.match import Match, Player
from knotdice.engine.moves import Move

BASICS = "basics"  # The id of the lesson, and of the page of rules, on the dice themselves.


class Step(NamedTuple):
    move: str  # A pattern for the text of the moves that complete this step.
    text: str = ""

    def accepts(self, move: Move) -> bool:
        return re.fullmatch(self.move, str(move)) is not None

    def moves(self, match: Match[Any], seat: int) -> list[Move]:
        return list(filter(self.accepts, match.game.moves(match.state, seat)))


class Lesson(NamedTuple):
    players: int
    dice: Sequence[str | int]  # Each roll's top face, or a number for other chances. A seed takes over after.
    steps: Sequence[Step]
    ending: str
    prelude: Sequence[str] = ()  # Patterns for the moves that are made before the lesson is shown.

    def first_match(self, rules: type[Game[Any]], lesson_id: str) -> Match[Any]:
        rest = seeded(lesson_id)

        def draw(counter: int, limit: int) -> int:
            scripted = self.dice[counter] if counter < len(self.dice) else rest(counter, limit)
            return showing(scripted) if isinstance(scripted, str) else scripted

        players = [Player("You"), *(Player(f"Player {seat + 1}") for seat in range(1, self.players))]
        match = Match(rules(self.players), players, 0, draw)
        for pattern in self.prelude:
            seat = min(match.game.active(match.state))
            match.play(seat, Step(pattern).moves(match, seat)[0])
        return match


DRAW = Step("draw", "Roll again.")


def place(x: int, y: int, glyph: str, text: str = "") -> Step:
    return Step(rf"place \d+ {x},{y} {glyph}", text)


def drawn_and_placed(rows: Sequence[str]) -> list[str]:
    """A prelude that builds this design, from the dice that `faces_of` gives."""
    return [step.move for cell, glyph in from_rows(rows).items() for step in (DRAW, place(*cell, glyph))]


def faces_of(rows: Sequence[str]) -> str:
    return "".join(from_rows(rows).values())
