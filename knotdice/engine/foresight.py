"""Looking one move ahead without touching the dice."""

from knotdice.core.cube import Die
from knotdice.core.messages import Text
from knotdice.engine.game import Game, State
from knotdice.engine.moves import Move


class _NeedsChanceError(Exception):
    """The sign that a move needs a roll."""


class _NoChance:
    """A `Chance` that refuses every roll."""

    def roll(self, die: Die) -> Die:
        raise _NeedsChanceError

    def below(self, limit: int) -> int:
        raise _NeedsChanceError


def preview(game: Game[State], state: State, seat: int, move: Move) -> State | None:
    """The state after a legal move, or None if a roll decides it."""
    try:
        return game.apply(state, seat, move, _NoChance())
    except _NeedsChanceError:
        return None


def avoidable_loss(game: Game[State], state: State, seat: int, move: Move) -> Text:
    """In words, how this legal move loses at once, provided that some other move would not."""

    def loss(candidate: Move) -> Text:
        after = preview(game, state, seat, candidate)
        if after is None or (outcome := game.outcome(after)) is None or seat in outcome.winners:
            return ""
        drawn = not (outcome.winners or game.info.cooperative) and outcome.scores[seat] == max(outcome.scores)
        return "" if drawn else game.explain(after, outcome)

    words = loss(move)
    return words if words and not all(map(loss, game.moves(state, seat))) else ""
