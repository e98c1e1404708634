"""A lesson's script: its dice, the steps to take, and the positions to solve unaided."""

import re
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from knotdice.core.board import Cell, Edge
from knotdice.core.cube import showing
from knotdice.core.faces import FACE_OF, Glyph
from knotdice.core.messages import Message, Text, msg, msg_in
from knotdice.core.notation import from_rows
from knotdice.core.nouns import face_name
from knotdice.core.strands import Strand
from knotdice.engine.chance import seeded
from knotdice.engine.game import Game
from knotdice.engine.help import Help
from knotdice.engine.match import Match, Player
from knotdice.engine.moves import Move
from knotdice.engine.pushing import Push

BASICS = "basics"  # The id of the lesson, and of the page of rules, on the dice themselves.
STRANDS = "strands"
LEARNER = 0  # The steps play the other seats.
# Every game speaks of its players in the third person, and a script calls the others by their colours.
_NAMES = (
    msg_in("a player", "Learner"),
    msg_in("a player", "Blue"),
    msg_in("a player", "White"),
    msg_in("a player", "Black"),
    msg_in("a player", "Red"),
    msg_in("a player", "Teal"),
)


class LessonStep(NamedTuple):
    """One move of a lesson's script, and what is said of it."""

    move: str  # A pattern for the text of the moves that complete this step.
    text: Text = ""
    clashing: Glyph = ""  # The step is only looked at: it shows the next step's die, turned this way.
    help: Help | None = None  # The level that the learner has from this step on.
    if_then: Callable[[Any], bool] = lambda state: True  # What must hold after the move, for it to count.

    def accepts(self, move: Move) -> bool:
        return re.fullmatch(self.move, str(move)) is not None

    def moves(self, match: Match[Any], seat: int) -> list[Move]:
        return list(filter(self.accepts, match.game.moves(match.state, seat)))


class Feedback(NamedTuple):
    """The words on an attempt at an exercise, and what is lit to show them."""

    is_solved: bool
    text: Text
    strand: Strand | None = None
    faults: Sequence[Edge] = ()
    labels: Sequence[tuple[Cell, Text]] = ()


class Exercise(NamedTuple):
    """A position to solve unaided. Any legal move may be made in it, and none may roll a die."""

    task: Text
    position: Callable[[Any], Any]  # Makes it from the game's first state.
    check: Callable[[Match[Any]], Feedback | None]  # Asked after each move. None while more are to come.

    def way_on(self, match: Match[Any]) -> list[Move]:
        """Moves that solve it from here, or none if it is too late."""
        for move in match.game.moves(match.state, LEARNER):
            after = match.until(len(match.log))
            after.play(LEARNER, move)
            feedback = self.check(after)
            rest = [] if feedback else self.way_on(after)
            if rest or (feedback and feedback.is_solved):
                return [move, *rest]
        return []


class Lesson(NamedTuple):
    """A lesson's script."""

    players: int
    dice: Sequence[str | int]  # Each roll's top face, or a number for other chances. A seed takes over after.
    steps: Sequence[LessonStep]
    ending: Text
    prelude: Sequence[str] = ()  # Patterns for the moves that are made before the lesson is shown.
    exercises: Sequence[Exercise] = ()
    needs: Sequence[str] = ()  # The lessons that lead to it, after the one on the dice.
    title: Text = ""  # For one that teaches no game.

    def first_match(self, rules: type[Game[Any]], lesson_id: str, exercise: int | None = None) -> Match[Any]:
        rest = seeded(lesson_id)

        def draw(counter: int, limit: int) -> int:
            scripted = self.dice[counter] if counter < len(self.dice) else rest(counter, limit)
            return showing(scripted) if isinstance(scripted, str) else scripted

        match = Match(rules(self.players), [Player(str(name)) for name in _NAMES[: self.players]], 0, draw)
        for seat in range(self.players):
            match.change_help(seat, Help.LEARNER)
        if exercise is not None:
            match.first_state = self.exercises[exercise].position(match.first_state)
            return match
        for pattern in self.prelude:
            seat = min(match.game.active(match.state))
            match.play(seat, LessonStep(pattern).moves(match, seat)[0])
        return match


def correction(move: Move, wanted: Sequence[Move]) -> Message:
    """What keeps a move from being the nearest of those that are wanted, which are all of its kind."""
    own = asdict(move)

    def differences(other: Move) -> dict[str, Any]:
        return {name: value for name, value in asdict(other).items() if value != own[name]}

    wrong = min(map(differences, wanted), key=lambda each: ("die" in each, len(each)))
    if "die" in wrong:
        return msg("Not that die: take the one with the star.")
    glyph = wrong.pop("glyph", "")
    if isinstance(move, Push):
        return _push_correction(move, glyph, is_elsewhere=bool(wrong))
    if glyph and wrong:
        return msg("Use the starred space, and turn it to match the picture.")
    if glyph:
        return msg("That is the space; now turn it to match the picture.")
    if "glyph" in own:
        return msg("Well turned, but not that space: use the starred one.")
    return msg("Not that space: use the starred one.")


def _push_correction(push: Push, wanted: Glyph, is_elsewhere: bool) -> Message:
    """`wanted` is empty if the die is turned as it should be."""
    if not wanted:
        return msg("Well turned, but not that arrow: use the starred one.")
    # "Right arrow" would be read as a direction, or as a key.
    if FACE_OF[wanted] is FACE_OF[push.glyph]:
        if is_elsewhere:
            return msg("Use the starred arrow, and turn it to match the picture.")
        return msg("That is the arrow; now turn it to match the picture.")
    face = face_name(FACE_OF[wanted])
    if is_elsewhere:
        return msg("Use the starred arrow, and choose the {face}.", face=face)
    return msg("That is the arrow; now choose the {face}.", face=face)


DRAW = LessonStep("draw", msg("Roll again."))


def place(x: int, y: int, glyph: str, text: Text = "") -> LessonStep:
    return LessonStep(rf"place \d+ {x},{y} {glyph}", text)


def clash(glyph: Glyph, text: Text) -> LessonStep:
    return LessonStep("", text, glyph)


def drawn_and_placed(rows: Sequence[str]) -> list[str]:
    """A prelude that builds this design, from the dice that `faces_of` gives."""
    return [step.move for cell, glyph in from_rows(rows).items() for step in (DRAW, place(*cell, glyph))]


def faces_of(rows: Sequence[str]) -> str:
    return "".join(from_rows(rows).values())
