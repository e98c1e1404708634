"""Reasons in Snakes."""

from collections.abc import Iterator

from knotdice.bots.luck import played
from knotdice.bots.review import MoveFact
from knotdice.core.messages import Message, msg, msg_in
from knotdice.core.nouns import dice, percent
from knotdice.engine.moves import Move, Pass, Place, Roll
from knotdice.games.snakes.nouns import rows
from knotdice.games.snakes.rules import ROUNDS, Bite, Done, Snake, Snakes, SnakesState


def snakes_reason(game: Snakes, state: SnakesState, seat: int, move: Move) -> Message:
    snake = state.snakes[seat]
    if isinstance(move, Roll):
        return msg("Round {number} of {total} starts with a roll.", number=state.round, total=ROUNDS)
    if isinstance(move, Place):
        return _why_place(played(game, state, seat, move).snakes[seat], game.traps(snake, seat, move))
    if isinstance(move, Done):
        hand = dice(len(snake.hand))
        return {
            1: msg("Keeps {dice} in hand, with the snake facing forward.", dice=hand),
            0: msg("Keeps {dice} in hand, with the snake facing sideways.", dice=hand),
            -1: msg("Keeps {dice} in hand, with the snake facing backward.", dice=hand),
        }[_facing(snake)]
    if isinstance(move, Bite):
        if len(game.moves(state, seat)) == 1:
            return msg("None of your dice can be placed.")
        return msg(
            "A cap would stop the snake for good, and the bite takes {dice}.", dice=dice(snake.at_risk)
        )
    risk = percent(game.bite_chance(snake, seat))
    if isinstance(move, Pass):
        return msg(
            "Makes {rows} safe, when the risk of a bite on another roll is {risk}.",
            rows=rows(snake.distance),
            risk=risk,
        )
    at_risk = dice(snake.going_on().at_risk)
    return msg("The risk of a bite is {risk}, and it would take {dice}.", risk=risk, dice=at_risk)


def _why_place(grown: Snake, is_trapped: bool) -> Message:
    reached = rows(grown.distance)
    if grown.ahead is None:
        return msg(
            "Caps the snake at {rows}, safe from any bite, and stops it for the rest of the game.",
            rows=reached,
        )
    if is_trapped:
        return msg(
            "Takes your snake to {rows}, but leaves no face that would fit in front of it.", rows=reached
        )
    return {
        1: msg("Takes your snake to {rows}, facing forward.", rows=reached),
        0: msg("Takes your snake to {rows}, facing sideways.", rows=reached),
        -1: msg("Takes your snake to {rows}, facing backward.", rows=reached),
    }[_facing(grown)]


def snakes_facts(game: Snakes, state: SnakesState, seat: int, move: Move) -> Iterator[MoveFact]:
    """Rows are weighed against risk, so these say what each move does, and not which is better."""
    snake = state.snakes[seat]
    if isinstance(move, Place):
        words = _what_placing_does(played(game, state, seat, move).snakes[seat])
    elif isinstance(move, Done):
        words = msg_in("a move ...", "keeps {dice} in hand", dice=dice(len(snake.hand)))
    elif isinstance(move, Bite):
        words = msg_in("a move ...", "loses {dice} to a bite", dice=dice(snake.at_risk))
    elif isinstance(move, Pass):
        words = msg_in("a move ...", "stops, with {rows} safe", rows=rows(snake.distance))
    elif isinstance(move, Roll):
        return
    else:
        risk = percent(game.bite_chance(snake, seat))
        words = msg_in("a move ...", "rolls on, when the risk of a bite is {risk}", risk=risk)
    yield MoveFact("choice", None, words)


def _what_placing_does(grown: Snake) -> Message:
    reached = rows(grown.distance)
    if grown.ahead is None:
        return msg_in("a move ...", "caps the snake at {rows}", rows=reached)
    return {
        1: msg_in("a move ...", "reaches {rows}, facing forward", rows=reached),
        0: msg_in("a move ...", "reaches {rows}, facing sideways", rows=reached),
        -1: msg_in("a move ...", "reaches {rows}, facing backward", rows=reached),
    }[_facing(grown)]


def _facing(snake: Snake) -> int:
    """The rows that its next die would gain."""
    assert snake.ahead is not None
    return snake.ahead[0] - snake.body[-1][0][0]
