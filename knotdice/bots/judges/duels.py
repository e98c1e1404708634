"""The three pushing duels."""

from knotdice.bots.judges.judge import Judge
from knotdice.bots.luck import CORNERS_ALIKE, played
from knotdice.core.board import Cell, beside
from knotdice.core.faces import OPEN_BITS, SIDES, TURNS, Face, Side
from knotdice.rules import coillte, yarn
from knotdice.rules.coillte import Forest, carried
from knotdice.rules.moves import Move
from knotdice.rules.osbox import Box, Osbox, scoring_knots
from knotdice.rules.pushing import Push, lane
from knotdice.rules.yarn import Tangle

_SAFE_LEAD = 12
_LONGEST_RUN = 3
_GLYPH_WITH = {bits: glyph for glyph, bits in OPEN_BITS.items()}


class YarnJudge(Judge[Tangle]):
    """One push changes the tangle too much for its looks to matter, so only wins count."""

    turns = 3
    work = 2500
    rolls = CORNERS_ALIKE

    def between_turns(self, state: Tangle) -> bool:
        # In the advanced game the shared die is handed on ready to push, and only one hand holds a die.
        if state.phase is yarn.Phase.PUSH:
            return not all(state.hands)
        return state.phase is not yarn.Phase.STEP_UP

    def verdict(self, state: Tangle) -> int | None:
        return 0 if state.loose else super().verdict(state)

    def estimate(self, state: Tangle) -> int:
        return 0


class OsboxJudge(Judge[Box]):
    game: Osbox
    turns = 3
    work = 2000

    def options(self, state: Box, mover: int) -> list[Move]:
        sharp = TURNS[Face.SHARP]  # It plays just as the rounded corner does.
        moves = self.game.moves(state, mover)
        return [move for move in moves if isinstance(move, Push) and move.glyph not in sharp]

    def promise(self, state: Box, move: Move) -> int:
        """Threats count most, and then small, tidy designs, from which threats grow."""
        after = played(self.game, state, self.seat, move)
        grid, board = after.grid, after.grid.board
        ways_in = ((side, line) for side in self.game.sides(self.seat) for line in range(grid.size))
        threats = sum(_could_close_a_knot(after, *way) for way in ways_in if not grid.is_full(*way))
        joined = sum(len(design) - 1 for design in board.designs)
        inward = sum(grid.holds(beside(*end)) for end in board.open_ends)
        return 20 * threats + 3 * joined - inward - 2 * (len(board.open_ends) - inward + len(board.clashes))

    def estimate(self, state: Box) -> int:
        lead = state.scores[self.seat] - state.scores[1 - self.seat]
        filled = len(state.grid.slots) - state.grid.slots.count(None)
        # A lead is safer as the grid fills. Beyond a safe lead, ending the game is worth more than a knot.
        return 1000 * min(lead, _SAFE_LEAD) + 10 * min(lead, 1000) + (40 * filled if lead > 0 else 0)


class CoillteJudge(Judge[Forest]):
    turns = 2
    always_noticed = 8  # A step is plain to see, though a push is not.
    work = 4000
    rolls = CORNERS_ALIKE

    def options(self, state: Forest, mover: int) -> list[Move]:
        """How a die is turned is weighed only where it could lie on a run between the tokens."""
        options: list[Move] = []
        entry, matters = None, True
        for move in self.game.moves(state, mover):
            if isinstance(move, Push):
                if entry != (move.side, move.line):
                    entry, matters = (move.side, move.line), _lands_between_tokens(state, move)
                elif not matters:
                    continue
            options.append(move)
        return options

    def between_turns(self, state: Forest) -> bool:
        return state.phase not in (coillte.Phase.PUSH, coillte.Phase.STEP)

    def estimate(self, state: Forest) -> int:
        """Closing in is what makes chances, and what brings the game to an end."""
        return -100 * _apart(*state.tokens)


def _could_close_a_knot(state: Box, side: Side, line: int) -> bool:
    """Tries only the face that joins every path that would lead to it."""
    board = state.grid.pushed(Push(side, line, "┼"), state.pool[-1])[0].board
    entry = lane(state.grid.size, side, line)[0]
    paths = sum(1 << each for each in SIDES if board.is_joined(entry, each))
    return bool(scoring_knots(board.with_die(entry, _GLYPH_WITH[paths]) if paths else board))


def _apart(first: Cell, second: Cell) -> int:
    return abs(first[0] - second[0]) + abs(first[1] - second[1])


def _lands_between_tokens(state: Forest, push: Push) -> bool:
    entry = lane(coillte.SIZE, push.side, push.line)[0]
    return sum(_apart(carried(token, push), entry) for token in state.tokens) <= _LONGEST_RUN
