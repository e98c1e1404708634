"""A Celtic Yarn: push dice through the tangle until one strand could be pulled clear."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from knotdice.core.board import Board
from knotdice.core.cube import Die, unrolled
from knotdice.core.faces import FACE_OF, OPEN_SIDES, SIDES, TURNS, Face, Glyph, Side, turns_of
from knotdice.core.messages import Message, msg
from knotdice.core.nouns import dice
from knotdice.core.strands import End, Strand, follow, piece_from, strand_through
from knotdice.engine.game import Chance, GameInfo, Refusal
from knotdice.engine.moves import Move, Place, Reroll, Roll
from knotdice.engine.options import Option
from knotdice.engine.pieces import find_die, holder_of, rerolled, with_item, without
from knotdice.engine.pushing import ACROSS, DOWN, Grid, Push, lane
from knotdice.games.duels.rules import AgreeDraw, Duel, DuelState, Resign, victory

ADVANCED = Option(
    "advanced", msg("Advanced game"), msg("Build the tangle yourselves, and share one die that steps up.")
)
FAIR_START = Option(
    "fair-start", msg("Fair start"), msg("A house rule: the first push may not win."), ADVANCED
)
SIZE = 3
SHORTEST_WIN = 4
_RIM = tuple((lane(SIZE, side, line)[0], side) for side in SIDES for line in range(SIZE))
STEPS_UP: dict[Face, tuple[Glyph, ...]] = {
    Face.END_CAP: ("│", "╰", "└"),
    Face.CHAIN: ("├",),
    Face.ROUNDED: ("├",),
    Face.SHARP: ("├",),
    Face.BRANCH: ("┼",),
    Face.CROSSING: ("╵",),
}


@dataclass(frozen=True, slots=True)
class StepUp(Move):
    verb = "step-up"
    glyph: Glyph


class Reason(Enum):
    """A way for the game to end."""

    STRAND_FREED = auto()


class YarnPhase(Enum):
    """What the player to move has to do."""

    SET_UP = auto()
    MUST_ROLL = auto()
    MAY_ROLL = auto()
    PUSH = auto()
    STEP_UP = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class YarnState(DuelState):
    """A position in A Celtic Yarn."""

    phase: YarnPhase
    hands: tuple[Die | None, ...]
    loose: tuple[Die, ...]  # Rolled for the advanced set-up, and not placed yet.
    aside: tuple[Die, ...]
    is_fair_start: bool = False  # The first push is still to come, and may not win.


def leaves_the_tangle(end: End) -> bool:
    return (end.cell, end.side) in _RIM


def shortcomings(strand: Strand) -> list[Message]:
    """A sentence for each reason why a strand does not win. There are none if it does."""
    if strand.is_loop:
        return [msg("It is a closed loop.")]
    if not all(map(leaves_the_tangle, strand.ends)):
        return [msg("An end stops inside the tangle.")]
    faults = []
    if len(strand.cells) < SHORTEST_WIN:
        length = dice(len(strand.cells))
        faults.append(msg("It is too short, with {dice} of {needed}.", dice=length, needed=SHORTEST_WIN))
    if strand.ends[0].side == strand.ends[1].side:
        faults.append(msg("Both ends leave on the same side."))
    if underneath := sum(not end.over for end in strand.ends):
        faults.append(msg("An end is underneath.") if underneath == 1 else msg("Both ends are underneath."))
    return faults


def winning_strand(board: Board) -> Strand | None:
    for cell, side in _RIM:
        if board.is_open(cell, side):
            pieces, _ = follow(board, piece_from(board, cell, side))
            # Most strands are plainly too short, and are not worth a full judgement.
            if len(pieces) >= SHORTEST_WIN and not shortcomings(strand := strand_through(board, cell, side)):
                return strand
    return None


def near_misses(board: Board) -> list[Strand]:
    """Strands that leave the tangle at both ends and yet do not win, longest first."""
    found: dict[frozenset[object], Strand] = {}
    for cell, side in _RIM:
        for over_side in OPEN_SIDES[board[cell]] if board.is_open(cell, side) else ():
            strand = strand_through(board, cell, over_side)
            if strand.ends and all(end[:2] in _RIM for end in strand.ends):
                found.setdefault(frozenset(strand.ends), strand)
    return sorted((each for each in found.values() if shortcomings(each)), key=lambda each: -len(each.pieces))


class Yarn(Duel[YarnState]):
    """The rules of A Celtic Yarn."""

    info = GameInfo("yarn", "A Celtic Yarn", (2,), (ADVANCED, FAIR_START))
    move_kinds = (Push, Roll, Place, Reroll, StepUp, Resign, AgreeDraw)

    def sides(self, seat: int) -> tuple[Side, ...]:
        return (ACROSS, DOWN)[seat]

    def glyphs(self, state: YarnState) -> tuple[Glyph, ...]:
        die = state.hands[state.turn]
        return turns_of(die.top) if die and state.phase in (YarnPhase.MAY_ROLL, YarnPhase.PUSH) else ()

    def die_to_push(self, state: YarnState) -> Die | None:
        return state.hands[state.turn]

    def _could_swap_turns(self, state: YarnState) -> bool:
        return state.phase is YarnPhase.MAY_ROLL

    def holder(self, state: YarnState, die: int) -> int | None:
        return holder_of(([held] if held else [] for held in state.hands), die)

    def _explain(self, state: YarnState) -> Message:
        strand = winning_strand(state.grid.board)
        assert strand is not None
        return msg(
            "A strand runs over {dice}, and comes out on top at two sides.", dice=dice(len(strand.cells))
        )

    def start(self, chance: Chance) -> YarnState:
        return replace(self._set_up(chance), is_fair_start=self.has(FAIR_START))

    def _set_up(self, chance: Chance) -> YarnState:
        box = unrolled(self.dice_count)
        nine, rest = box[: SIZE**2], box[SIZE**2 :]
        if self.has(ADVANCED):
            hands = with_item((None, None), self.first, rest[0])
            loose = tuple(map(chance.roll, nine))
            grid = Grid.empty(SIZE)
            return YarnState(
                grid=grid,
                turn=1 - self.first,
                phase=YarnPhase.SET_UP,
                hands=hands,
                loose=loose,
                aside=rest[1:],
            )
        faces = [Face.END_CAP] * 4 + [Face.CHAIN] * 5
        turns = [TURNS[faces.pop(chance.below(len(faces)))] for _ in nine]
        slots = tuple(
            die.showing(each[chance.below(len(each))]) for die, each in zip(nine, turns, strict=True)
        )
        hands = tuple(map(chance.roll, rest[:2]))
        return YarnState(
            grid=Grid(SIZE, slots),
            turn=self.first,
            phase=YarnPhase.MAY_ROLL,
            hands=hands,
            loose=(),
            aside=rest[2:],
        )

    def dice(self, state: YarnState) -> Iterable[Die]:
        return (*state.grid.placed.values(), *filter(None, state.hands), *state.loose, *state.aside)

    def _unfair_pushes(self, state: YarnState) -> set[Move]:
        """Those that a fair start forbids. If every push would win, none is forbidden."""
        if not state.is_fair_start or (die := self.die_to_push(state)) is None:
            return set()
        pushes = [move for move in super()._moves(state, state.turn) if isinstance(move, Push)]
        winning: set[Move] = {
            push for push in pushes if winning_strand(state.grid.pushed(push, die)[0].board)
        }
        return set() if len(winning) == len(pushes) else winning

    def _moves(self, state: YarnState, seat: int) -> Iterator[Move]:
        moves, unfair = super()._moves(state, seat), self._unfair_pushes(state)
        return (move for move in moves if move not in unfair) if unfair else moves

    def _refusal(self, state: YarnState, seat: int, move: Move) -> Refusal | None:
        if isinstance(move, Push) and move in self._unfair_pushes(state):
            return Refusal(msg("That would win, and with a fair start the first push may not."))
        return super()._refusal(state, seat, move)

    def _placements(self, state: YarnState) -> Iterator[Place]:
        board = state.grid.board
        for die in state.loose:
            for cell in state.grid.cells:
                for glyph in turns_of(die.top) if cell not in board else ():
                    if len(board) < SHORTEST_WIN - 1 or not winning_strand(board.with_die(cell, glyph)):
                        yield Place(die.number, cell, glyph)

    def _other_moves(self, state: YarnState, seat: int) -> Iterable[Move]:
        if state.phase is YarnPhase.SET_UP:
            return list(self._placements(state)) or [Reroll(die.number) for die in state.loose]
        if state.phase is YarnPhase.STEP_UP:
            return [StepUp(glyph) for glyph in STEPS_UP[Face.END_CAP]]
        return [] if state.phase is YarnPhase.PUSH else [Roll()]

    def _why_not(self, state: YarnState, seat: int, move: Move) -> Refusal:
        if state.phase is YarnPhase.SET_UP and isinstance(move, Place):
            die = find_die(state.loose, move.die)
            if die is None or move.glyph not in turns_of(die.top):
                return Refusal(msg("Place one of the rolled dice, with the face that it shows."))
            if not state.grid.holds(move.cell) or move.cell in state.grid.placed:
                return Refusal(msg("Choose an empty space in the tangle."), move.cell)
            return Refusal(msg("That would make a winning strand before play begins."), move.cell)
        if state.phase is YarnPhase.SET_UP:
            return Refusal(msg("Finish the tangle first. A die is rerolled only when none can be placed."))
        if state.phase is YarnPhase.STEP_UP:
            return Refusal(msg("Choose a chain or a corner for the end-cap to become."))
        if state.phase is YarnPhase.MUST_ROLL:
            return Refusal(msg("Roll the extra die first."))
        return Refusal(msg("Push your die into the tangle. It cannot be rolled again this turn."))

    def _play(self, state: YarnState, seat: int, move: Move, chance: Chance) -> YarnState:
        if isinstance(move, Reroll):
            return replace(state, loose=rerolled(state.loose, (move.die,), chance))
        if isinstance(move, Place):
            placed = find_die(state.loose, move.die)
            assert placed is not None
            grid, loose = (
                state.grid.changed([(move.cell, placed.showing(move.glyph))]),
                without(state.loose, move.die),
            )
            return replace(
                state,
                grid=grid,
                loose=loose,
                turn=1 - seat,
                phase=YarnPhase.SET_UP if loose else YarnPhase.MUST_ROLL,
            )
        die = state.hands[seat]
        assert die is not None
        if isinstance(move, Roll):
            return replace(state, hands=with_item(state.hands, seat, chance.roll(die)), phase=YarnPhase.PUSH)
        if isinstance(move, StepUp):
            return _handed_on(state, die.showing(move.glyph))
        assert isinstance(move, Push)
        grid, fallen = state.grid.pushed(move, die)
        assert fallen is not None
        state = replace(state, grid=grid, hands=with_item(state.hands, seat, fallen), is_fair_start=False)
        if winning_strand(grid.board):
            return replace(state, ended=victory(seat, Reason.STRAND_FREED))
        if not self.has(ADVANCED):
            return replace(state, turn=1 - seat, phase=YarnPhase.MAY_ROLL)
        choices = STEPS_UP[FACE_OF[fallen.top]]
        return (
            replace(state, phase=YarnPhase.STEP_UP)
            if choices[1:]
            else _handed_on(state, fallen.showing(choices[0]))
        )


def _handed_on(state: YarnState, die: Die) -> YarnState:
    hands = with_item((None, None), 1 - state.turn, die)
    return replace(state, hands=hands, turn=1 - state.turn, phase=YarnPhase.PUSH)
