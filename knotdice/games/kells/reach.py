"""The best score that a game of Kells can still make, exactly, with perfect luck.

Any die may yet show any face, since it is either still to be drawn or can be rerolled in a turn of its own.
Only a turn that has had its roll is bound to the faces in hand.
"""

import math
from functools import lru_cache
from itertools import product

from knotdice.bots.luck import played
from knotdice.core.board import Board, Cell, Extent, beside
from knotdice.core.faces import SIDES
from knotdice.games.illumination.rules import IlluminationState
from knotdice.games.kells.rules import Kells


@lru_cache(maxsize=256)
def in_reach(game: Kells, state: IlluminationState) -> int:
    """It is 0 once no luck could bring a win."""
    if outcome := game.outcome(state):
        return outcome.scores[0]
    most = _with_any_faces(state.page.board, state.unplayed, game.dice_needed)
    if not state.has_rolled:
        return most
    best = 0
    for move in game.moves(state, state.turn):
        if best < most:
            best = max(best, in_reach(game, played(game, state, state.turn, move)))
    return best


def _with_any_faces(board: Board, unplayed: int, needed: int) -> int:
    """Each space that an end opens on must be filled, and the knot can grow only from those."""
    total = len(board) + unplayed
    spaces = {beside(*end) for end in board.open_ends}
    if total < needed or len(spaces) > unplayed:
        return 0
    if not board:
        return total - math.ceil(math.sqrt(total))
    left, top, right, bottom = extent = Extent.of([*board, *spaces])
    best = 0
    for side in range(extent.longest, total):
        for x, y in product(range(right - side + 1, left + 1), range(bottom - side + 1, top + 1)):
            if best >= total - side:
                return best
            count = len(board) + _room(board, spaces, Extent(x, y, x + side - 1, y + side - 1), unplayed)
            best = max(best, count - side if count >= needed else 0)
    return best


def _room(board: Board, spaces: set[Cell], square: Extent, most: int) -> int:
    """How many dice, up to the most, could be laid in the square from those spaces on."""
    found, waiting = set(spaces), list(spaces)
    while waiting and len(found) < most:
        cell = waiting.pop()
        for x, y in (beside(cell, side) for side in SIDES):
            is_inside = square.left <= x <= square.right and square.top <= y <= square.bottom
            if is_inside and (x, y) not in board and (x, y) not in found:
                found.add((x, y))
                waiting.append((x, y))
    return min(len(found), most)
