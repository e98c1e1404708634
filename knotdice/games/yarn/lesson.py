"""The lesson on A Celtic Yarn."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from knotdice.core.board import beside
from knotdice.core.faces import Glyph
from knotdice.core.messages import Message, msg, sentences
from knotdice.core.strands import EndKind, strands
from knotdice.engine.match import Match
from knotdice.engine.pushing import Push, lane
from knotdice.games.duels.positions import grid_of
from knotdice.games.yarn.rules import SIZE, YarnPhase, YarnState, shortcomings
from knotdice.table.lesson import STRANDS, Exercise, Feedback, Lesson, LessonStep
from knotdice.ui.bindings.in_force import for_the_device, key_of


def _position(rows: Sequence[str], held: Glyph, state: YarnState) -> YarnState:
    own, other = state.hands
    assert own is not None
    grid = grid_of(rows, iter(state.grid.placed.values()))
    return replace(state, grid=grid, hands=(own.showing(held), other), phase=YarnPhase.PUSH)


def _feedback(praise: Message, match: Match[YarnState]) -> Feedback:
    """A miss is shown the strand on the pushed line that came nearest."""
    if match.outcome:
        return Feedback(True, praise)
    push = match.log[-1].move
    assert isinstance(push, Push)
    line = lane(SIZE, push.side, push.line)
    best = max(
        (each for each in strands(match.state.grid.board) if each.cells.intersection(line)),
        key=lambda each: len(each.cells) + sum(end.ending is EndKind.LEAVES for end in each.ends) * 1.5,
    )
    blocked = [end for end in best.ends if end.ending is EndKind.BLOCKED]
    faults = [(end.cell, end.side) for end in blocked]
    under = [
        (beside(end.cell, end.side), msg("Underneath")) for end in best.ends if not (end.over or blocked)
    ]
    words = sentences(msg("The lit strand comes nearest, but does not win."), *shortcomings(best))
    return Feedback(False, words, best, faults, under)


def _exercise(rows: Sequence[str], held: Glyph, task: Message, praise: Message) -> Exercise:
    return Exercise(task, partial(_position, rows, held), partial(_feedback, praise))


LESSON = Lesson(
    2,
    (0, 0, 6, 0, 4, 0, 0, 0, 0, 2, 1, 1, 3, 0, 0, 1, 0, 1, *"┼╵╮"),
    [
        LessonStep(
            "roll",
            msg(
                "You want one strand over four dice, leaving on two different sides, on top at both ends. "
                "You may reroll your die first: press {key}.",
                key=key_of("space"),
            ),
        ),
        LessonStep(
            "push W 0 ╮",
            for_the_device(
                msg(
                    "Push in from a side with your tokens. Turn the corner with {key} to match this picture, "
                    "and click the marked arrow. You keep the die that falls out.",
                    key=key_of("r"),
                ),
                pad=msg(
                    "Push in from a side with your tokens. Turn the corner with {turn} to match this "
                    "picture, and press {push} at the marked arrow. You keep the die that falls out.",
                    turn=key_of("r"),
                    push=key_of("enter"),
                ),
            ),
        ),
        LessonStep(
            "push N 2 ╵",
            for_the_device(
                msg("Blue pushes from the other two sides. You can point at any strand to follow it."),
                msg("Blue pushes from the other two sides. You can tap any strand to follow it."),
                pad=msg("Blue pushes from the other two sides."),
            ),
        ),
        LessonStep(
            "push W 0 ─",
            msg("Push the chain in at the same place. It carries the corner on to the column of chains."),
        ),
    ],
    msg(
        "That strand crosses four dice, and lies on top where it leaves at both ends. Whoever makes one wins."
    ),
    needs=(STRANDS,),
    exercises=[
        _exercise(
            ("│╷│", "─╮╰", "─╴│"),
            "│",
            msg("Win with one push of your chain. Picture each row after it has slid along by one."),
            msg("The row slid along, and its corner met the column on the right."),
        ),
        _exercise(
            ("──╮", "│╴│", "│╯─"),
            "╰",
            msg(
                "Win with one push of your corner. Other pushes make long paths too, so mind which strand is "
                "on top at the ends."
            ),
            msg("Four dice, and on top at both ends. Across five, one end would have been underneath."),
        ),
        _exercise(
            ("┴│╰", "╵│╶", "╯╮┬"),
            "├",
            msg(
                "Win with one push of your branch. The two strands of a path part at a branch, so follow one "
                "of them, and not the path."
            ),
            msg("One strand is enough, wherever the others go. You are ready to play."),
        ),
    ],
)
