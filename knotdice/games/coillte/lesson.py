"""The lesson on Tri na Coillte."""

from knotdice.core.messages import msg
from knotdice.table.lesson import Lesson, LessonStep
from knotdice.ui.bindings.in_force import key_of

LESSON = Lesson(
    2,
    "╭╷┬╮│╷├┤├┼┼┤╰┴┴╯│┼",
    [
        LessonStep(
            "push N 1 ─",
            msg(
                "Catch the blue token. Each turn starts with a push. The die on the left is the tree: "
                "turn it with {key}, and push it in at the marked arrow.",
                key=key_of("r"),
            ),
        ),
        LessonStep(
            "step 2,1",
            msg(
                "The die on the right is the chase, and gives the steps: its open sides less one. Walk "
                "three steps along the paths."
            ),
        ),
        LessonStep(
            "push E 3 ┴", msg("The die that fell out is blue's tree. Tokens ride on the dice that move.")
        ),
        LessonStep("step 2,3"),
        LessonStep(
            "push W 0 .",
            msg(
                "You could instead roll the chase and push that, making the tree the new chase. But three "
                "steps suit you: push the tree in."
            ),
        ),
        LessonStep("step 2,3", msg("Now step on to the blue token.")),
    ],
    msg("Caught! One more rule: you may not push straight back against the last push."),
    ("corner 3,3", "roll", "chase 17"),
)
