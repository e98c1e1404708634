"""The lesson on Knot So Fast, which begins with a Learner's controls and goes on to the Standard ones."""

from knotdice.core.messages import msg
from knotdice.engine.help import Help
from knotdice.table.lesson import LEARNER, Lesson, LessonStep

LESSON = Lesson(
    2,
    "╰┼╮╭" + "┬│╵┼" + "╭╮╰╯" * 6,
    [
        LessonStep(
            "place .*",
            msg(
                "There are no turns: be first to close one knot with all your dice. A Learner sees the "
                "chosen die as a ghost, turned its best way. Press Place. Your keys are below your mat."
            ),
        ),
        LessonStep(
            "place .*",
            msg(
                "The two Choose keys go along your tray, and Next fit moves the ghost. A crossed ghost "
                "leaves more open ends than your dice can close. Choose a corner, and Place it."
            ),
            if_then=lambda state: len(knot := state.mats[LEARNER].knot) > 1 and "┼" not in knot.values(),
        ),
        LessonStep(
            "take-back",
            msg(
                "Now race at Standard, where there is no ghost and no warning, and you do the choosing. "
                "First press Undo, which lifts the last die off again."
            ),
            help=Help.STANDARD,
        ),
        LessonStep(
            "place .*",
            msg(
                "It is in your hand. Try the direction keys, which carry it from end to end, and Turn. "
                "Then Place it again, to make a square of four."
            ),
        ),
        LessonStep(
            "roll",
            msg(
                "Pick up the third corner, turn it to fit, and place it. The crossing would leave paths "
                "open, and faces change only by rolling, so Roll what is left."
            ),
        ),
        LessonStep(
            "call",
            msg(
                "Your last die calls “Knot Done!” If it leaves a path open, the call is false and all your "
                "dice are rolled again. So look first, and then close the knot."
            ),
            if_then=lambda state: state.last_call.correct,
        ),
    ],
    msg(
        "You win a die from the hoard, so your next knot is harder. When the hoard is empty, "
        "the most dice wins."
    ),
)
