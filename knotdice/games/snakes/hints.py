"""Reasons in Snakes."""

from collections.abc import Iterator

from knotdice.bots.luck import played
from knotdice.bots.review import MoveFact
from knotdice.core.words import counted, dice, percent
from knotdice.engine.moves import Move, Pass, Place, Roll
from knotdice.games.snakes.rules import ROUNDS, Bite, Done, Snake, Snakes, SnakesState

_FACING = {1: "forward", 0: "sideways", -1: "backward"}


def snakes_reason(game: Snakes, state: SnakesState, seat: int, move: Move) -> str:
    snake = state.snakes[seat]
    if isinstance(move, Roll):
        return f"Round {state.round} of {ROUNDS} starts with a roll."
    if isinstance(move, Place):
        grown = played(game, state, seat, move).snakes[seat]
        rows = counted(grown.distance, "row")
        if grown.ahead is None:
            return f"Caps the snake at {rows}, safe from any bite, and stops it for the rest of the game."
        if game.traps(snake, seat, move):
            return f"Takes your snake to {rows}, but leaves no face that would fit in front of it."
        return f"Takes your snake to {rows}, facing {_facing(grown)}."
    if isinstance(move, Done):
        return f"Keeps {dice(len(snake.hand))} in hand, with the snake facing {_facing(snake)}."
    if isinstance(move, Bite):
        if len(game.moves(state, seat)) == 1:
            return "None of your dice can be placed."
        return f"A cap would stop the snake for good, and the bite takes {_at_risk(snake)}."
    risk = percent(game.bite_chance(snake, seat))
    if isinstance(move, Pass):
        return (
            f"Makes {counted(snake.distance, 'row')} safe, when the risk of a bite on another roll is {risk}."
        )
    return f"The risk of a bite is {risk}, and it would take {_at_risk(snake.going_on())}."


def snakes_facts(game: Snakes, state: SnakesState, seat: int, move: Move) -> Iterator[MoveFact]:
    """Rows are weighed against risk, so these say what each move does, and not which is better."""
    snake = state.snakes[seat]
    if isinstance(move, Place):
        grown = played(game, state, seat, move).snakes[seat]
        rows = counted(grown.distance, "row")
        words = (
            f"caps the snake at {rows}" if grown.ahead is None else f"reaches {rows}, facing {_facing(grown)}"
        )
    elif isinstance(move, Done):
        words = f"keeps {dice(len(snake.hand))} in hand"
    elif isinstance(move, Bite):
        words = f"loses {_at_risk(snake)} to a bite"
    elif isinstance(move, Pass):
        words = f"stops, with {counted(snake.distance, 'row')} safe"
    elif isinstance(move, Roll):
        return
    else:
        words = f"rolls on, when the risk of a bite is {percent(game.bite_chance(snake, seat))}"
    yield MoveFact("choice", None, words)


def _facing(snake: Snake) -> str:
    assert snake.ahead is not None
    return _FACING[snake.ahead[0] - snake.body[-1][0][0]]


def _at_risk(snake: Snake) -> str:
    return dice(snake.at_risk)
