"""The lesson on strands: follow one, find the end that is underneath, and close a loop."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from knotdice.core.board import beside
from knotdice.core.cube import Die, showing
from knotdice.core.faces import Side
from knotdice.core.messages import Message, msg
from knotdice.core.notation import from_rows
from knotdice.core.strands import End, EndKind
from knotdice.engine.match import Match
from knotdice.engine.pieces import Page
from knotdice.games.strands.rules import StrandsState
from knotdice.table.lesson import Exercise, Feedback, Lesson
from knotdice.ui.bindings.in_force import for_the_device, key_of


def _position(rows: Sequence[str], **rest: Any) -> Callable[[StrandsState], StrandsState]:
    board = from_rows(rows)
    placed = tuple((cell, Die(number, showing(board[cell]))) for number, cell in enumerate(board))
    return lambda _: StrandsState(page=Page(placed, board), **rest)


def _gold_ends(state: StrandsState) -> list[End]:
    return [end for strand in state.strands(state.gold) for end in strand.ends]


def _followed(praise: Message, match: Match[StrandsState]) -> Feedback:
    state = match.state
    if any(beside(end.cell, end.side) == state.answer for end in _gold_ends(state)):
        return Feedback(True, praise)
    return Feedback(
        False,
        msg("Gold does not come out there. Watch the light: where two strands cross, each goes straight on."),
    )


def _found_underneath(match: Match[StrandsState]) -> Feedback:
    state = match.state
    if any(beside(end.cell, end.side) == state.answer and not end.over for end in _gold_ends(state)):
        return Feedback(
            True,
            msg(
                "There blue covers gold. A strand goes over and under by turns, so its two ends match "
                "across two dice, or four, and differ across three."
            ),
        )
    return Feedback(False, msg("At that end gold is on top: it runs unbroken, and hides a part of blue."))


def _closed(match: Match[StrandsState]) -> Feedback:
    state = match.state
    ends = _gold_ends(state)
    if not ends:
        return Feedback(
            True,
            msg(
                "Gold is now a loop, with no ends. Blue lies on the very same dice and is still open: "
                "each strand counts by itself."
            ),
        )
    blocked = [(end.cell, end.side) for end in ends if end.ending is EndKind.BLOCKED]
    if blocked:
        text = msg("Gold runs into a closed side. One die must join both of its ends.")
    else:
        text = msg("Gold is still open. One die must join both of its ends.")
    return Feedback(False, text, faults=blocked)


LESSON = Lesson(
    1,
    "",
    (),
    "",
    title=msg("Strands"),
    exercises=[
        Exercise(
            msg(
                "Every path is woven from two strands. Here one is gold and one is blue. Follow gold from "
                "the arrow, and choose the number where it comes out."
            ),
            _position(
                ("─┬╮", ".├┼"), gold=(((0, 0), Side.W),), blue=(((0, 0), Side.E),), start=((0, 0), Side.W)
            ),
            partial(
                _followed,
                msg(
                    "The two set out together and parted. A strand goes straight on at each crossing, over "
                    "and then under."
                ),
            ),
        ),
        Exercise(
            msg(
                "In a game the strands are all green. Follow this one by eye, from its gold beginning. Where "
                "does it come out?"
            ),
            _position(("─┬╴", ".├┬"), gold=(((0, 0), Side.E),), start=((0, 0), Side.W), is_veiled=True),
            partial(_followed, msg("The end-cap turned it back, and it crossed the branch a second time.")),
        ),
        Exercise(
            msg(
                "Where two strands leave the dice, one lies on top of the other. Gold is on top at three of "
                "these ends. Choose the end where it is underneath."
            ),
            _position(
                ("──.", "...", "───"),
                gold=(((0, 0), Side.W), ((0, 2), Side.E)),
                blue=(((0, 0), Side.E), ((0, 2), Side.W)),
            ),
            _found_underneath,
        ),
        Exercise(
            for_the_device(
                msg(
                    "A strand that meets itself is a loop. Close gold with the corner: point at a lit space, "
                    "turn the die with {key} or a right-click, and click.",
                    key=key_of("r"),
                ),
                msg(
                    "A strand that meets itself is a loop. Close gold with the corner: tap a lit space, "
                    "turn the die with {key} in the bar, and tap the space again.",
                    key=key_of("r"),
                ),
                pad=msg(
                    "A strand that meets itself is a loop. Close gold with the corner: move to a lit space, "
                    "turn the die with {turn}, and press {place}.",
                    turn=key_of("r"),
                    place=key_of("enter"),
                ),
            ),
            _position(
                ("╭╮", "┴."),
                gold=(((0, 1), Side.N),),
                blue=(((0, 1), Side.E), ((0, 1), Side.W)),
                held=Die(3, showing("╭")),
                asks=False,
            ),
            _closed,
        ),
    ],
)
