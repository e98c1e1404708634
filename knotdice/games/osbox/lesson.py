"""The lesson on Osbox."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from knotdice.core.messages import Message, msg
from knotdice.core.nouns import points
from knotdice.core.strands import EndKind, strands
from knotdice.engine.match import Match
from knotdice.engine.pushing import Push, lane
from knotdice.games.duels.positions import grid_of
from knotdice.games.osbox.rules import SIZE, OsboxState
from knotdice.table.lesson import STRANDS, Exercise, Feedback, Lesson, LessonStep


def _position(rows: Sequence[str], state: OsboxState) -> OsboxState:
    dice = iter(state.pool)
    grid = grid_of(rows, dice)
    return replace(state, grid=grid, pool=tuple(dice))


def _feedback(goal: int, praise: Message, match: Match[OsboxState]) -> Feedback:
    """A miss is shown a loop that it made in vain, or else the longest strand on the new die."""
    score, push = match.state.scores[0], match.log[-1].move
    if score >= goal:
        return Feedback(True, praise)
    if score:
        words = msg(
            "That loop scored {points}, but another is worth {goal}.", points=points(score), goal=goal
        )
        return Feedback(False, words)
    assert isinstance(push, Push)
    entry = lane(SIZE, push.side, push.line)[0]
    own = (each for each in strands(match.state.grid.board) if entry in each.cells)
    best = max(own, key=lambda each: (each.is_loop, len(each.pieces)))
    if best.is_loop:
        return Feedback(
            False, msg("That is a loop, but it keeps to one line of dice, so it scores nothing."), best
        )
    if blocked := [(end.cell, end.side) for end in best.ends if end.ending is EndKind.BLOCKED]:
        return Feedback(
            False, msg("No loop was closed: the lit strand runs into a closed side."), best, blocked
        )
    return Feedback(False, msg("No loop was closed: the lit strand runs off the dice."), best)


def _exercise(rows: Sequence[str], goal: int, task: Message, praise: Message) -> Exercise:
    return Exercise(task, partial(_position, rows), partial(_feedback, goal, praise))


LESSON = Lesson(
    2,
    "",
    [
        LessonStep(
            "push W 0 ╴",
            msg("Nothing is rolled here. Choose this face in the panel, and push it in at the marked arrow."),
        ),
        LessonStep("push S 3 │", msg("Blue pushes from the other two sides.")),
        LessonStep(
            "push W 0 [╭┌]",
            msg("A push moves the dice in front of it along. Push a corner in behind your end-cap."),
        ),
        LessonStep("push S 3 ┼", msg("A full row or column cannot be pushed.")),
        LessonStep(
            "push W 1 ╵",
            msg("A loop scores if it spans two rows and two columns. Close this one with an end-cap."),
        ),
    ],
    msg(
        "One point for each die, and they leave the grid. Anyone may close any loop, so leave "
        "none for your rival. A full grid ends the game."
    ),
    needs=(STRANDS,),
    exercises=[
        _exercise(
            ("..╶─", ".╶─╮", "...│", "...."),
            5,
            msg(
                "Score with one push of any face. Two paths can be closed here, but only one of them counts."
            ),
            msg("The bent loop scored 5. The straight one would have kept to a single row."),
        ),
        _exercise(
            ("╭╮..", "┴┬..", "....", "...."),
            4,
            msg(
                "Score with one push. You cannot close every end here, and you need not: one strand is "
                "enough."
            ),
            msg("One strand closed round four dice, while the others stayed open."),
        ),
        _exercise(
            ("╶╮..", "╵...", "╭─╮.", "─╯.."),
            6,
            msg("Score 6 with one push. Remember that a push moves the dice in front of it."),
            msg("The push slid the row into place and closed it. You are ready to play."),
        ),
    ],
)
