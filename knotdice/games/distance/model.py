"""Distance for two as rows of numbers, with a learned forecast of the lead at the end of the game."""

from functools import cache

import numpy as np

from knotdice.bots.deep.model import KIND_OF, KINDS, Array, Model, Rows, Turns, rolled
from knotdice.bots.deep.network import Network, NetworkInput
from knotdice.bots.values import WIN
from knotdice.games.distance.deep.features import network_input
from knotdice.games.distance.deep.moves import journeys, placements
from knotdice.games.distance.deep.rows import (
    EARLIER_LEAD,
    IS_LAST_GAME,
    POOL,
    counts_of,
    pass_the_turn,
    row_of,
)
from knotdice.games.distance.deep.scores import scores_of
from knotdice.games.distance.rules import PLEASING, Distance, DistanceState
from knotdice.store.resources import ASSETS

POINT = WIN // 20
_VARIANCE_PER_DIE, _VARIANCE_OF_A_GAME = 0.45, 7.0  # Of a lead, in points squared.


@cache
def learned() -> Network:
    return Network.stored(ASSETS / "learned" / "distance-deep.npz")


class DistanceModel(Model[DistanceState]):
    """The model of Distance for two, with one set.

    It plays on to the end of the pool. The rules stop sooner only when nothing more could change.
    """

    unit = POINT
    work = 500
    doubt = POINT

    def __init__(self, game: Distance, network: Network, minds_match: bool) -> None:
        """Unless it minds who wins the match, a value is the lead at the end of this game, in POINTs."""
        self.may_clash = not game.has(PLEASING)
        self.network = network
        self.minds_match = minds_match
        if minds_match:
            self.doubt = 4 * POINT

    def encode(self, state: DistanceState, mover: int) -> Array:
        return row_of(state, 1 - mover)

    def turns(self, rows: Rows) -> Turns:
        """First those that place a die and travel, and then those that pass."""
        dice = placements(rows, self.may_clash)
        die, child, end = journeys(rows, dice)
        row, cell, pattern = (each[die] for each in dice)
        kind = KIND_OF[pattern]
        passing_row, passing_kind = _without_a_place(len(rows), row, kind)
        parent = np.concatenate((row, passing_row))
        after, travelled = rows[parent], np.arange(len(die))
        after[travelled, cell] = pattern
        counts_of(after)[travelled, child] = end
        pass_the_turn(after)
        return Turns(after, parent, rolled(np.concatenate((kind, passing_kind))))

    def evaluate(self, rows: Rows) -> tuple[Array, Array]:
        counts, scores = counts_of(rows), scores_of(rows)
        settled = counts[:, POOL] == 0
        leads = POINT * (scores[:, 0] - scores[:, 1])
        if not settled.all():
            leads[~settled] = 2 * self.network.shares(network_input(rows[~settled], scores[~settled])) - WIN
        leads += POINT * counts[:, EARLIER_LEAD].astype(np.int64)
        return _worth_in_the_match(leads / POINT, counts) if self.minds_match else leads, settled

    def network_input(self, rows: Rows) -> NetworkInput:
        return network_input(rows, scores_of(rows))


def _without_a_place(rows: int, row: Array, kind: Array) -> tuple[Array, ...]:
    """Each row and kind of die that is not among these."""
    has_place = np.zeros((rows, KINDS), bool)
    has_place[row, kind] = True
    return np.nonzero(~has_place)


def _worth_in_the_match(lead: Array, counts: Array) -> Array:
    """Most of it is a rough chance of winning. The rest keeps the bot trying when that is settled."""
    games_to_come = 1 - counts[:, IS_LAST_GAME]
    variance = 0.01 + _VARIANCE_PER_DIE * counts[:, POOL] + _VARIANCE_OF_A_GAME * games_to_come
    worth: Array = 0.85 * WIN * lead / np.sqrt(lead * lead + 2 * variance) + 0.1 * POINT * lead
    return worth.astype(np.int64)
