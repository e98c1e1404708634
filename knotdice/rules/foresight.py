"""Looking one move ahead without touching the dice."""

from knotdice.core.cube import Die
from knotdice.rules.game import Game, Outcome, State
from knotdice.rules.moves import Move


class _NeedsChanceError(Exception):
    pass


class _NoChance:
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


def avoidable_loss(game: Game[State], state: State, seat: int, move: Move) -> Outcome | None:
    """How this legal move loses at once, provided that some other move would not."""

    def loss(candidate: Move) -> Outcome | None:
        after = preview(game, state, seat, candidate)
        outcome = None if after is None else game.outcome(after)
        if outcome is None or seat in outcome.winners:
            return None
        drawn = not (outcome.winners or game.info.cooperative) and outcome.scores[seat] == max(outcome.scores)
        return None if drawn else outcome

    outcome = loss(move)
    return outcome if outcome and not all(map(loss, game.moves(state, seat))) else None
