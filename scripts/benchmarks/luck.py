"""How much of a team's result was the dice. Taking it out gives a narrower interval from the same games."""

from typing import Any

from knotdice.bots.deep_search import DeepSearch
from knotdice.engine.chance import Draws, seeded
from knotdice.engine.match import Event, Match
from knotdice.games.registry import GAMES

_WORK = 30


def luck_of_the_rolls(match: Match[Any]) -> float:
    """In wins, over the whole game."""
    rolls = ((match.until(index).state, event) for index, event in enumerate(match.log) if event.rolled)
    return sum(luck_of_a_roll(match, state, event) for state, event in rolls)


def luck_of_a_roll(match: Match[Any], state: Any, event: Event[Any]) -> float:
    """The chance that it left, less the mean of all that it might have left.

    The search is not told how the die fell. So this averages nothing, however wrong the evaluator may be.
    """
    game = match.game
    evaluator = GAMES[game.info.id].strategy.evaluator(game, event.seat, Draws(seeded(0), 0), plain=True)
    if (model := evaluator.model(state)) is None:
        return 0
    study = DeepSearch(evaluator, model, state, [event.move])
    study.deepen(_WORK)
    die = next(die for die in game.dice(event.state) if die.number in event.rolled)
    return (study.value_of_roll(0, die) - study.values[0]) / model.unit
