"""The lesson on Distance."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from knotdice.core.board import Cell
from knotdice.core.faces import Glyph
from knotdice.core.messages import Message, msg, sentences
from knotdice.core.notation import from_rows
from knotdice.engine.match import Match
from knotdice.games.distance.rules import Distance, DistanceState
from knotdice.table.lesson import DRAW, STRANDS, Exercise, Feedback, Lesson, LessonStep, place
from knotdice.ui.bindings.in_force import for_the_device, key_of


def _position(
    rows: Sequence[str], children: tuple[tuple[Cell, ...], ...], held: Glyph, state: DistanceState
) -> DistanceState:
    """The second row is the line of crossings that is there already."""
    page, pool = state.page, list(state.pool)
    for (x, y), glyph in from_rows(rows).items():
        if (x, y - 1) not in page.board:
            page = page.with_die((x, y - 1), pool.pop().showing(glyph), glyph)
    die = pool.pop().showing(held)
    return replace(state, page=page, children=children, held=die, pool=tuple(pool))


def _feedback(goal: int, praise: Message, match: Match[DistanceState]) -> Feedback | None:
    if match.state.must_travel:
        return None
    apart, placed = match.state.scores[0], match.previous_state
    if apart >= goal:
        return Feedback(True, praise)
    assert isinstance(match.game, Distance)
    if max(map(placed.distance_after, match.game.travels(placed))) >= goal:
        advice = msg("The die was in the right place, but another journey goes farther.")
    else:
        advice = msg("No journey over the die reaches that, as you laid it. Try another space or turn.")
    result = msg("Your children are {distance} apart, and could be {goal}.", distance=apart, goal=goal)
    return Feedback(False, sentences(result, advice))


def _exercise(
    rows: Sequence[str],
    children: tuple[tuple[Cell, ...], ...],
    held: Glyph,
    goal: int,
    tip: Message,
    praise: Message,
) -> Exercise:
    task = sentences(
        msg("Place your die and send a child, so that your two end {goal} apart.", goal=goal), tip
    )
    return Exercise(task, partial(_position, rows, children, held), partial(_feedback, goal, praise))


LESSON = Lesson(
    2,
    "╰│┼╰╰",
    [
        LessonStep("draw", msg("Your two children start together, and you want them far apart. Roll a die.")),
        place(
            0,
            -1,
            "╭",
            msg(
                "A child must be able to travel over the new die, along a strand. Only such spaces are lit. "
                "Place the corner in the marked one."
            ),
        ),
        LessonStep(
            "travel 1 1,-1",
            for_the_device(
                msg(
                    "Each numbered space ends a journey, for that score. Point at the marked one to see "
                    "the strand that leads there, and click."
                ),
                msg(
                    "Each numbered space ends a journey, for that score. Tap the marked one to see the "
                    "strand that leads there, and tap it again."
                ),
                pad=msg(
                    "Each numbered space ends a journey, for that score. Move to the marked one to see the "
                    "strand that leads there, and press {go}.",
                    go=key_of("enter"),
                ),
            ),
        ),
        LessonStep(
            "draw",
            msg(
                "You score the shortest chain of dice between your children, which is now 2. It is "
                "blue's turn."
            ),
        ),
        place(3, -1, "│"),
        LessonStep("travel 1 3,-2"),
        LessonStep("draw", msg("Blue has 2 as well. Roll again.")),
        place(
            2,
            -1,
            "┼",
            msg(
                "In this game a die may clash. This crossing will run into the chain's closed side, at "
                "the red cross. Place it all the same."
            ),
        ),
        LessonStep(
            "travel 1 3,1", msg("Send the child over it to the marked space, which makes your score 4.")
        ),
        LessonStep(
            "draw", msg("A strand that ends in a clash is no use, but the others still are. Now blue moves.")
        ),
        place(2, -2, "╭"),
        LessonStep("travel 1 1,-1"),
        DRAW,
        place(
            3,
            -2,
            "╭",
            msg(
                "A child that lands on a rival's child bounces, and sets off again by any strand. This "
                "corner makes use of that: place it."
            ),
        ),
        LessonStep(
            "travel 1 4,-2",
            for_the_device(
                msg(
                    "Point at the marked space. The strand leads to a blue child, and a second one leads "
                    "on from there. Take that journey."
                ),
                msg(
                    "Tap the marked space. The strand leads to a blue child, and a second one leads on "
                    "from there. Take that journey."
                ),
                pad=msg(
                    "Move to the marked space. The strand leads to a blue child, and a second one leads on "
                    "from there. Press {go} to take that journey.",
                    go=key_of("enter"),
                ),
            ),
        ),
    ],
    msg(
        "The bounce took your score to 6. Play until the pool is empty, then again with the other player "
        "starting. The higher total wins."
    ),
    needs=(STRANDS,),
    exercises=[
        _exercise(
            ("╮..┤", "┼┼┼┼", ".┼.├"),
            (((-1, 0), (2, 1)), ((2, -1), (3, 2))),
            "┼",
            6,
            msg("Follow each strand that starts beside a child."),
            msg("Six dice now lie between your children, by the shortest way."),
        ),
        _exercise(
            ("│..├", "┼┼┼┼", ".│.┼"),
            (((-1, 0), (1, 2)), ((4, 0), (4, -1))),
            "╵",
            5,
            msg("An end-cap turns a strand back."),
            msg("The end-cap sent the child back into the line, and out at the far end."),
        ),
        _exercise(
            ("│.╷.", "┼┼┼┼", "┤..╰"),
            (((0, -2), (0, 2)), ((4, 0), (1, 1))),
            "│",
            7,
            msg("You will need a bounce."),
            msg("A blue child gave you a second strand. You are ready to play."),
        ),
    ],
)
