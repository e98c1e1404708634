"""One game between two kinds of computer player, as the ladder is measured."""

from typing import Any

from knotdice.bots.questions import SeatView
from knotdice.engine.chance import seeded
from knotdice.engine.match import Match
from knotdice.games.spec import GameSpec

MOVE_CAP = 240  # A game of turns that gets this far is undecided.


def play_as_at_the_table(spec: GameSpec, match: Match[Any]) -> None:
    """With a seed for each move, so that two players cannot go round in a circle."""
    if spec.runner:
        spec.play_out(match)
    while len(match.log) < MOVE_CAP and (active := match.game.active(match.state)) and not spec.runner:
        seat = min(active)
        match.play(seat, spec.strategy.choose(match.players[seat].kind, SeatView.of(match, seat)))


def result(spec: GameSpec, one: str, other: str, number: int, series: str) -> int:
    """1 if `one` finishes ahead, -1 if behind, and 0 if neither.

    Games 0 and 1 have one deal, with the two in each other's seats, and so on. A third seat goes to each
    kind by turns, and the three seats move round.
    """
    deal, seats = number // 2, spec.info.players[0]
    table = [(0, one), (1, other)][:: -1 if number % 2 else 1] + [(2, (one, other)[deal % 2])] * (seats - 2)
    turn = deal % seats if seats > 2 else 0
    roles, kinds = zip(*table[turn:], *table[:turn], strict=True)
    match = spec.new_match(kinds, seeded(series)(deal, 2**48))
    play_as_at_the_table(spec, match)
    if not match.outcome:
        return 0
    own, others = (match.outcome.places[roles.index(role)] for role in (0, 1))
    return (own < others) - (own > others)
