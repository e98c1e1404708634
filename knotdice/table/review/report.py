"""A whole review at once, for the command line."""

from collections.abc import Iterator
from typing import Any

from knotdice.bots.questions import Strategy
from knotdice.core.errors import KnotDiceError
from knotdice.core.words import one_line
from knotdice.engine.match import Match
from knotdice.table.review.game_review import GameReview


def reviewed(match: Match[Any], strategy: Strategy) -> GameReview:
    if strategy.scale is None:
        raise KnotDiceError(f"{match.game.info.name} has no review")
    if match.outcome is None:
        raise KnotDiceError("that game is not finished, and only a finished one can be reviewed")
    account = GameReview(match, strategy)
    while not account.is_whole:
        account.findings += account.next_question()()
    return account


def mistakes(account: GameReview) -> list[dict[str, object]]:
    """In the order of play."""
    return [
        {
            "move": index + 1,
            "seat": account.match.log[index].seat,
            "cost": round(account.weight(mistake), 3),
            "played": str(account.match.log[index].move),
            "better": str(mistake.better),
        }
        for index, mistake in account.mistakes.items()
    ]


def report_lines(account: GameReview) -> Iterator[str]:
    if not account.mistakes:
        yield "The computer found no move that it could clearly better."
    for index, mistake in account.mistakes.items():
        event = account.match.log[index]
        name = one_line(account.match.players[event.seat].name)
        yield f"Move {index + 1}, {name}: {event.move}. {account.cost(mistake)}"
        yield f"  Better: {mistake.better}. {account.why_better(mistake)}"
