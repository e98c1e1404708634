"""The lesson on Knot So Fast Too."""

from knotdice.games.races.spec import is_false_call
from knotdice.table.lesson import Lesson, Step

LESSON = Lesson(
    3,
    "╰┬╮├┼┤╰┴╯",
    [
        Step(
            "turn .*",
            "Two race at a time, with nine dice each. Yours have fallen well. Turn the die under your "
            "cursor once.",
        ),
        Step(
            "call",
            "Call “Knot Done!” when your knot is closed. Take care: here a false call gives your "
            "rival the point.",
        ),
    ],
    "One point. Pairs take turns, and a leader takes one die from the rival for each point of "
    "the lead. Lead with five or more to win.",
    is_blunder=is_false_call,
)
