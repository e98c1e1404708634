"""A whole review at once, for the command line."""

from collections.abc import Iterator
from typing import Any

from knotdice.bots.questions import Strategy
from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import msg, sentences
from knotdice.core.words import one_line
from knotdice.engine.match import Match
from knotdice.table.review.game_review import NO_MISTAKE, GameReview


def reviewed(match: Match[Any], strategy: Strategy) -> GameReview:
    if strategy.scale is None:
        raise KnotDiceError(msg("{game} has no review", game=match.game.info.name))
    if match.outcome is None:
        raise KnotDiceError(msg("that game is not finished, and only a finished one can be reviewed"))
    review = GameReview(match, strategy)
    while not review.is_whole:
        review.findings += review.next_question()()
    return review


def mistakes(review: GameReview) -> list[dict[str, object]]:
    """In the order of play."""
    return [
        {
            "move": index + 1,
            "seat": review.match.log[index].seat,
            "cost": round(review.weight(mistake), 3),
            "played": str(review.match.log[index].move),
            "better": str(mistake.better),
        }
        for index, mistake in review.mistakes.items()
    ]


def report_lines(review: GameReview) -> Iterator[str]:
    if not review.mistakes:
        yield str(NO_MISTAKE)
    for index, mistake in review.mistakes.items():
        event = review.match.log[index]
        name = one_line(review.match.players[event.seat].name)
        played = msg("Move {number}, {name}: {move}.", number=index + 1, name=name, move=event.move)
        yield str(sentences(played, review.cost(mistake)))
        yield "  " + str(sentences(msg("Better: {move}.", move=mistake.better), review.why_better(mistake)))
    for seat, index in review.best_moves.items():
        name, move = one_line(review.match.players[seat].name), review.match.log[index].move
        best = msg("The best by {name} was move {number}: {move}.", name=name, number=index + 1, move=move)
        yield str(sentences(best, review.why_good(index)))
