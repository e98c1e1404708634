"""Tri na Coillte: shift the forest, then run along its paths to catch the other token."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from knotdice.core.board import Board, Cell
from knotdice.core.cube import Die, unrolled
from knotdice.core.faces import OPEN_SIDES, SIDES, Glyph, Side, turns_of
from knotdice.core.messages import Message, msg
from knotdice.engine.game import Chance, GameInfo, Refusal
from knotdice.engine.moves import Move, Roll
from knotdice.engine.pieces import with_item
from knotdice.engine.pushing import Grid, Push, lane
from knotdice.games.coillte.nouns import steps
from knotdice.games.duels.rules import AgreeDraw, Duel, DuelState, Resign, victory

SIZE = 4
CORNERS = ((0, 0), (SIZE - 1, 0), (SIZE - 1, SIZE - 1), (0, SIZE - 1))


@dataclass(frozen=True, slots=True)
class Corner(Move):
    verb = "corner"
    cell: Cell


@dataclass(frozen=True, slots=True)
class Chase(Move):
    """The choice of which of the two rolled dice starts as the chase."""

    verb = "chase"
    die: int


@dataclass(frozen=True, slots=True)
class Step(Move):
    verb = "step"
    cell: Cell


class Reason(Enum):
    """A way for the game to end."""

    CAUGHT = auto()


class CoilltePhase(Enum):
    """What the player to move has to do."""

    CORNER = auto()
    FIRST_ROLL = auto()
    NAME_CHASE = auto()
    CHOOSE = auto()  # Push the tree, or roll the chase and push that.
    PUSH = auto()
    STEP = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class CoillteState(DuelState):
    """A position in Tri na Coillte."""

    phase: CoilltePhase
    tree: Die  # The die that goes in next.
    chase: Die
    tokens: tuple[Cell, ...] = ()
    barred: tuple[Side, int] | None = None

    @property
    def steps(self) -> int:
        return len(OPEN_SIDES[self.chase.top]) - 1

    @property
    def reach(self) -> dict[Cell, tuple[Cell, ...]]:
        return routes(self.grid.board, self.tokens[self.turn], self.steps)


def routes(board: Board, start: Cell, most_steps: int) -> dict[Cell, tuple[Cell, ...]]:
    """Each cell in reach, the start included, with the cells on a shortest way to it."""
    found: dict[Cell, tuple[Cell, ...]] = {start: ()}
    queue = [start]
    for cell in queue:
        for near in board.joined_to(cell) if len(found[cell]) < most_steps else ():
            if near not in found:
                found[near] = (*found[cell], near)
                queue.append(near)
    return found


def carried(token: Cell, push: Push) -> Cell:
    """Where a token is after a push. One that is pushed out lands on the die that went in."""
    cells = lane(SIZE, push.side, push.line)
    return cells[(cells.index(token) + 1) % SIZE] if token in cells else token


def apart(first: Cell, second: Cell) -> int:
    """In steps, were every path open."""
    return abs(first[0] - second[0]) + abs(first[1] - second[1])


_WHAT_TO_DO = {
    CoilltePhase.CORNER: msg("Choose one of the four corners to start in."),
    CoilltePhase.FIRST_ROLL: msg("Roll the two extra dice first."),
    CoilltePhase.NAME_CHASE: msg("Choose which of the two dice is the chase."),
    CoilltePhase.CHOOSE: msg("Push the tree in, or roll the chase, before you move."),
    CoilltePhase.PUSH: msg("Push the die that you rolled into the forest."),
    CoilltePhase.STEP: msg("Move your token, or leave it where it is."),
}


class Coillte(Duel[CoillteState]):
    """The rules of Tri na Coillte."""

    info = GameInfo("coillte", "Tri na Coillte", (2,))
    move_kinds = (Corner, Roll, Chase, Push, Step, Resign, AgreeDraw)

    def sides(self, seat: int) -> tuple[Side, ...]:
        return SIDES

    def glyphs(self, state: CoillteState) -> tuple[Glyph, ...]:
        return turns_of(state.tree.top) if state.phase in (CoilltePhase.CHOOSE, CoilltePhase.PUSH) else ()

    def die_to_push(self, state: CoillteState) -> Die:
        return state.tree

    def _could_swap_turns(self, state: CoillteState) -> bool:
        return state.phase is CoilltePhase.CHOOSE

    def tries_for_a_win(self, state: CoillteState) -> Iterator[Move]:
        if state.phase is CoilltePhase.STEP and (rival := state.tokens[1 - state.turn]) in state.reach:
            yield Step(rival)
        glyphs = self.glyphs(state)
        for side, line in self.entries(state) if glyphs else ():
            push = Push(side, line, glyphs[0])
            hunter, prey = (carried(token, push) for token in state.tokens)
            if apart(hunter, prey) > state.steps:
                continue
            # How the die is turned matters only if a run could cross it.
            entry = lane(SIZE, side, line)[0]
            is_in_the_way = apart(hunter, entry) + apart(entry, prey) <= state.steps
            yield from (Push(side, line, glyph) for glyph in glyphs) if is_in_the_way else (push,)

    def _explain(self, state: CoillteState) -> Message:
        return msg("One token has landed on the other: that is a catch.")

    def entry_refusal(self, state: CoillteState, side: Side, line: int) -> Refusal | None:
        if (side, line) == state.barred:
            return Refusal(msg("You may not push straight back against the last push."))
        return super().entry_refusal(state, side, line)

    def start(self, chance: Chance) -> CoillteState:
        *forest, tree, chase = unrolled(self.dice_count)
        grid = Grid(SIZE, tuple(map(chance.roll, forest)))
        return CoillteState(grid=grid, turn=1 - self.first, phase=CoilltePhase.CORNER, tree=tree, chase=chase)

    def dice(self, state: CoillteState) -> Iterable[Die]:
        return (*state.grid.placed.values(), state.tree, state.chase)

    def _other_moves(self, state: CoillteState, seat: int) -> Iterable[Move]:
        if state.phase is CoilltePhase.CORNER:
            return [Corner(cell) for cell in CORNERS]
        if state.phase is CoilltePhase.NAME_CHASE:
            return [Chase(state.tree.number), Chase(state.chase.number)]
        if state.phase is CoilltePhase.STEP:
            return [Step(cell) for cell in state.reach]
        return [] if state.phase is CoilltePhase.PUSH else [Roll()]

    def _why_not(self, state: CoillteState, seat: int, move: Move) -> Refusal:
        if state.phase is CoilltePhase.STEP and isinstance(move, Step):
            return Refusal(msg("No path leads there in {steps}.", steps=steps(state.steps)), move.cell)
        return Refusal(_WHAT_TO_DO[state.phase])

    def _play(self, state: CoillteState, seat: int, move: Move, chance: Chance) -> CoillteState:
        if isinstance(move, Corner):
            opposite = CORNERS[CORNERS.index(move.cell) - 2]
            return replace(
                state, tokens=with_item((opposite, opposite), seat, move.cell), phase=CoilltePhase.FIRST_ROLL
            )
        if isinstance(move, Roll) and state.phase is CoilltePhase.FIRST_ROLL:
            return replace(
                state,
                tree=chance.roll(state.tree),
                chase=chance.roll(state.chase),
                phase=CoilltePhase.NAME_CHASE,
            )
        if isinstance(move, Roll):
            return replace(state, tree=chance.roll(state.chase), chase=state.tree, phase=CoilltePhase.PUSH)
        if isinstance(move, Chase):
            chase, tree = (
                (state.tree, state.chase) if move.die == state.tree.number else (state.chase, state.tree)
            )
            return replace(state, tree=tree, chase=chase, turn=self.first, phase=CoilltePhase.CHOOSE)
        if isinstance(move, Step):
            caught = victory(seat, Reason.CAUGHT) if move.cell == state.tokens[1 - seat] else None
            tokens = with_item(state.tokens, seat, move.cell)
            return replace(state, tokens=tokens, turn=1 - seat, phase=CoilltePhase.CHOOSE, ended=caught)
        assert isinstance(move, Push)
        grid, fallen = state.grid.pushed(move, state.tree)
        assert fallen is not None
        tokens = tuple(carried(token, move) for token in state.tokens)
        state = replace(state, grid=grid, tree=fallen, tokens=tokens, barred=(move.side.opposite, move.line))
        can_step = state.steps and grid.board.joined_to(tokens[seat])
        return (
            replace(state, phase=CoilltePhase.STEP)
            if can_step
            else replace(state, turn=1 - seat, phase=CoilltePhase.CHOOSE)
        )
