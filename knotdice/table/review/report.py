"""A whole review at once, for the command line."""

from collections.abc import Iterator
from typing import Any

from knotdice.bots.questions import Strategy
from knotdice.core.errors import KnotDiceError
from knotdice.core.words import one_line
from knotdice.engine.match import Match
from knotdice.table.review.account import Account


def reviewed(match: Match[Any], strategy: Strategy) -> Account:
    if strategy.scale is None:
        raise KnotDiceError(f"{match.game.info.name} has no review")
    if match.outcome is None:
        raise KnotDiceError("that game is not finished, and only a finished one can be reviewed")
    account = Account(match, strategy)
    while not account.is_whole:
        account.findings += account.next_question()()
    return account


def mistakes(account: Account) -> list[dict[str, object]]:
    """In the order of play."""
    return [
        {
            "move": index + 1,
            "seat": account.match.log[index].seat,
            "cost": round(account.weight(lapse), 3),
            "played": str(account.match.log[index].move),
            "better": str(lapse.better),
        }
        for index, lapse in account.lapses.items()
    ]


def report_lines(account: Account) -> Iterator[str]:
    if not account.lapses:
        yield "The computer found no move that it could clearly better."
    for index, lapse in account.lapses.items():
        event = account.match.log[index]
        name = one_line(account.match.players[event.seat].name)
        yield f"Move {index + 1}, {name}: {event.move}. {account.cost(lapse)}"
        yield f"  Better: {lapse.better}. {account.why_better(lapse)}"
