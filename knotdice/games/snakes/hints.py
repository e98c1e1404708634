"""Reasons in Snakes."""

from collections.abc import Iterator

from knotdice.bots.explanation import Explanation
from knotdice.bots.luck import played
from knotdice.bots.review import MoveFact
from knotdice.core.messages import Message, Text, figures, msg, msg_in, sentences
from knotdice.core.nouns import dice, percent
from knotdice.engine.chance import Draws, seeded
from knotdice.engine.moves import Move, Pass, Place, Roll
from knotdice.engine.sketch import Line, Ply
from knotdice.games.snakes.bot import SnakesEvaluator
from knotdice.games.snakes.nouns import rows
from knotdice.games.snakes.rules import ROUNDS, START_LINE, Bite, Done, Snake, Snakes, SnakesState, Status


def snakes_reason(game: Snakes, state: SnakesState, seat: int, move: Move) -> Explanation:
    snake = state.snakes[seat]
    if isinstance(move, Place):
        return _why_place(game, state, seat, move)
    if isinstance(move, Roll):
        words: Text = msg("Round {number} of {total} starts with a roll.", number=state.round, total=ROUNDS)
    elif isinstance(move, Done):
        words = _why_done(game, state, seat)
    elif isinstance(move, Bite) and len(game.moves(state, seat)) == 1:
        words = msg("None of your dice can be placed.")
    elif isinstance(move, Bite):
        words = msg(
            "A cap would stop the snake for good, and the bite takes {dice}.", dice=dice(snake.at_risk)
        )
    else:
        words = _why_pass(game, snake, seat) if isinstance(move, Pass) else _why_roll_again(game, state, seat)
    return Explanation(words)


def _why_pass(game: Snakes, snake: Snake, seat: int) -> Text:
    return msg(
        "Makes {rows} safe. On another roll the risk of a bite is {risk}, and it would take {dice}.",
        rows=rows(snake.distance),
        risk=percent(game.bite_chance(snake, seat)),
        dice=dice(snake.going_on().at_risk),
    )


def _why_roll_again(game: Snakes, state: SnakesState, seat: int) -> Text:
    snake = state.snakes[seat]
    rolling, risk = snake.going_on(), game.bite_chance(snake, seat)
    odds = msg(
        "Rolling {hand} grows the snake {chance} of the time. Otherwise a bite takes {dice}.",
        hand=dice(len(rolling.hand)),
        chance=percent(1 - risk),
        dice=dice(rolling.at_risk),
    )
    rivals = (each for at, each in enumerate(state.snakes) if at != seat)
    to_beat = max(each.body[each.safe - 1][0][0] - START_LINE for each in rivals)
    if state.round == ROUNDS and snake.distance < to_beat:
        return sentences(msg("To stop now would lose to a rival's {rows}.", rows=rows(to_beat)), odds)
    return odds


def _why_done(game: Snakes, state: SnakesState, seat: int) -> Text:
    snake, moves = state.snakes[seat], game.moves(state, seat)
    grown = [
        played(game, state, seat, move).snakes[seat]
        for move in moves
        if isinstance(move, Place) and not game.is_cap(move)
    ]
    if not grown:
        return msg("Only an end-cap is left to place, and it would stop your snake for good.")
    if all(each.distance < snake.distance for each in grown):
        return msg("Another die would lose a row, since the snake faces backward.")
    if _facing(snake) > 0 and all(_facing(each) <= 0 for each in grown):
        return msg("Keeps the snake facing forward, where any of your dice would turn it aside.")
    risk, later = (min(game.bite_chance(each, seat) for each in some) for some in ([snake], grown))
    if later > risk:
        return msg(
            "Keeps {dice} to roll, with the risk of a bite at {risk}. Placing one more makes it {later}.",
            dice=dice(len(snake.hand)),
            risk=percent(risk),
            later=percent(later),
        )
    return msg("Keeps {dice} in hand, since placing more would gain too little.", dice=dice(len(snake.hand)))


def _why_place(game: Snakes, state: SnakesState, seat: int, move: Place) -> Explanation:
    after = played(game, state, seat, move)
    snake, grown = state.snakes[seat], after.snakes[seat]
    reached = rows(grown.distance)
    if grown.ahead is None:
        words = msg(
            "Caps the snake at {rows}, safe from any bite, and stops it for the rest of the game.",
            rows=reached,
        )
        return Explanation(words)
    if game.traps(snake, seat, move):
        return Explanation(
            msg("Takes your snake to {rows}, but leaves no face that would fit in front of it.", rows=reached)
        )
    _, rest, end = _best_run(SnakesEvaluator(game, seat, Draws(seeded("a run"), 0)), after)
    if rest and end.distance > grown.distance:
        run = msg(
            "Starts a run of {dice} that takes your snake from {was} to {rows}.",
            dice=dice(len(rest) + 1),
            was=figures(snake.distance),
            rows=rows(end.distance),
        )
        return Explanation(run, (Ply(seat, move), *rest))
    facing = _facing(grown)
    outlook = {
        1: msg("The snake then faces forward, so its next die gains a row."),
        0: msg("The snake then faces sideways, and a corner can turn it forward."),
        -1: msg("The snake then faces backward, so its next die loses a row."),
    }[facing]
    if grown.distance > snake.distance:
        gain = msg("Gains a row, to {number}.", number=figures(grown.distance))
    elif grown.distance == snake.distance and facing > 0:
        return Explanation(msg("Turns the snake forward, so that its next die gains a row."))
    elif snake.status is Status.MUST_PLACE:
        gain = msg("You must place a die, and none gains a row.")
    else:
        gain = msg("Takes your snake to {rows}.", rows=reached)
    return Explanation(sentences(gain, outlook))


def _best_run(evaluator: SnakesEvaluator, state: SnakesState) -> tuple[int, Line, Snake]:
    """What the computer would go on to place from this roll, with its worth and the snake that it leaves."""
    game, seat = evaluator.game, evaluator.seat
    if (snake := state.snakes[seat]).status is not Status.MAY_PLACE:
        return evaluator.estimate(state), (), snake
    runs = []
    for move in evaluator.options(state, seat):
        worth, rest, end = _best_run(evaluator, played(game, state, seat, move))
        runs.append((worth, (Ply(seat, move), *rest) if isinstance(move, Place) else (), end))
    return max(runs, key=lambda run: run[0])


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
