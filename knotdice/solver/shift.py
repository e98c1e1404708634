"""The fewest pushes that make a full rectangle one complete design.

A die that has been the spare may have gone back in any way round, so its turn is left open until the end.
The search is then over lanes alone, and not over turns too.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple, TypeAlias

from knotdice.core.board import Board, Cell, Extent
from knotdice.core.faces import GLYPHS, OPEN_BITS, SIDES, Glyph, Side, turns_of
from knotdice.core.messages import msg_n
from knotdice.core.strands import loops as loops_of
from knotdice.jobs.stopping import StopCounter
from knotdice.solver.flat import KINDS, check_size, designs, kind_of
from knotdice.solver.problem import each_of
from knotdice.solver.search import Backtracking, GaveUpError
from knotdice.solver.sweep import Sweep, fits_in_a_word

POSITIONS = 700_000  # The most that are looked at.
_POSITIONS_BETWEEN_STOPS = 256
_SMALL = 9  # So few dice, or a single line, make few designs, and are searched from both ends.
_FEW_PUSHES = 5  # Longer runs are swept, where the rectangle allows.
_SWEPT_FOR_ONE = 128  # So many positions of a sweep take as long as one that is looked at alone.
_LOOSE = 16  # Added to the open sides of a die whose turn is left open.
_GLYPH = {OPEN_BITS[glyph]: glyph for glyph in GLYPHS}
_TURNS = {sides: list(each_of(KINDS[kind_of(glyph)])) for sides, glyph in _GLYPH.items()}
# For each byte of a position, the same die as the spare. A crossing has no turn to leave open.
_AS_SPARE = bytes(
    turns[0] + _LOOSE * (len(turns) > 1) if (turns := _TURNS.get(byte % _LOOSE)) else 0 for byte in range(256)
)

Packed: TypeAlias = int  # A byte for the spare, and then for each cell of the rectangle and of its border.
Parents: TypeAlias = dict[Packed, tuple[Packed, "Lane"] | None]  # How each position was first reached.


class Lane(NamedTuple):
    """A row or column, and the end of it at which a die is pushed in."""

    side: Side  # The one that the die goes in from.
    line: int

    def cells(self, width: int, height: int) -> list[Cell]:
        """From where the die enters."""
        down = self.side in (Side.N, Side.S)
        cells = [(self.line, at) if down else (at, self.line) for at in range(height if down else width)]
        return cells if self.side in (Side.N, Side.W) else cells[::-1]


def lanes(width: int, height: int) -> list[Lane]:
    return [
        Lane(side, line) for side in SIDES for line in range(width if side in (Side.N, Side.S) else height)
    ]


class Shove(NamedTuple):
    """One push of a route."""

    lane: Lane
    glyph: Glyph  # The spare, as it goes in.


class Route(NamedTuple):
    """The pushes that solve a shift, and the design that they make."""

    pushes: list[Shove]
    design: Board


class _ShiftSpace:
    """The positions of one rectangle, as bitboards, with their pushes and faults and the search's budget."""

    def __init__(self, width: int, height: int, loops: int | None, positions: int) -> None:
        self.width, self.height, self._loops = width, height, loops
        self._positions = self._positions_left = positions
        self.stop = StopCounter(_POSITIONS_BETWEEN_STOPS)
        self._row = 8 * (width + 1)
        self._bit = {(x, y): 8 * (x + 1) + self._row * (y + 1) for y in range(height) for x in range(width)}
        self._bytes = (width + 1) * (height + 2) + 1
        self._ones = int.from_bytes(bytes([0] + [1] * (self._bytes - 1)), "little")
        self._pushes = []
        self._menders: dict[int, set[int]] = {}  # By fault: the faults left by each line that touches it.
        for lane in lanes(width, height):
            bits = [self._bit[cell] for cell in lane.cells(width, height)]
            moving = sum(255 << bit for bit in bits[:-1])
            staying = ~(moving | 255 << bits[-1] | 255)
            step = bits[1] - bits[0] if len(bits) > 1 else 0
            self._pushes.append((lane, staying, moving, max(step, 0), max(-step, 0), bits[0], bits[-1]))
            touched = {fault for bit in bits for fault in (bit, bit - 8, bit + 1, bit + 1 - self._row)}
            untouched = ~sum(1 << fault for fault in touched)
            for fault in touched:
                self._menders.setdefault(1 << fault, set()).add(untouched)
            self.stop.add(len(touched))

    def packed(self, board: Board, spare: Glyph) -> Packed:
        dice = sum(OPEN_BITS[board[cell]] << bit for cell, bit in self._bit.items())
        return dice | _AS_SPARE[OPEN_BITS[spare]]

    def kinds(self, position: Packed) -> bytes:
        return position.to_bytes(self._bytes, "little").translate(_AS_SPARE)

    def agree(self, one: Packed, other: Packed) -> bool:
        """Of two positions with the same kinds: the dice that are settled in both lie the same way."""
        return not (one ^ other) & (~(one | other) >> 4 & self._ones) * 15

    def spend(self, positions: int) -> None:
        self._positions_left -= positions
        self.stop.add(positions)
        if self._positions_left < 0:
            raise GaveUpError(
                msg_n(
                    "the solver gave up: this needs more than its {count} position",
                    "the solver gave up: this needs more than its {count:,} positions",
                    self._positions,
                )
            )

    def successors(self, position: Packed, some: slice = slice(None)) -> list[tuple[Lane, Packed]]:
        self.spend(len(pushes := self._pushes[some]))
        spare = position & 255
        return [
            (
                lane,
                position & staying
                | (position & moving) << up >> down
                | spare << first
                | _AS_SPARE[position >> last & 255],
            )
            for lane, staying, moving, up, down, first, last in pushes
        ]

    def faults(self, position: Packed) -> int:
        """Two bits a cell: it clashes to the east, and to the south. The border is closed all round."""
        settled, row = ~position >> 4 & self._ones, self._row
        east = (position >> Side.E ^ position >> 8 + Side.W) & settled & settled >> 8
        south = (position >> Side.S ^ position >> row) & settled & settled >> row
        return east | south << 1

    def can_be_mended(self, faults: int, pushes: int) -> bool:
        """A fault stays for ever unless a row or column through one of its dice is pushed."""
        if not faults or not pushes:
            return not faults
        if pushes >= min(self.width, self.height):
            return True
        if pushes > 1:
            self._positions_left -= 1
            self.stop.add(1)
        for unmended in self._menders[faults & -faults]:
            if not (left := faults & unmended) or (pushes > 1 and self.can_be_mended(left, pushes - 1)):
                return True
        return False

    def design(self, position: Packed) -> Board | None:
        """What the loose dice can be turned to make, if anything."""
        for turned in self._turnings(position):
            self.spend(len(self._bit))
            board = Board((cell, _GLYPH[turned >> bit & 15]) for cell, bit in self._bit.items())
            if board.is_complete and self._loops in (None, len(loops_of(board))):
                return board
        return None

    def _turnings(self, position: Packed) -> Iterator[Packed]:
        self.spend(1)
        if self.faults(position):
            return
        if not (loose := position >> 4 & self._ones):
            yield position
            return
        bit = loose.bit_length() - 1
        for sides in _TURNS[position >> bit & 15]:
            yield from self._turnings(position & ~(255 << bit) | sides << bit)


def _iterative_deepening(space: _ShiftSpace, start: Packed, most: int) -> tuple[list[Lane], Board] | None:
    tried: dict[Packed, int] = {}

    def depth_first(position: Packed, pushes: int) -> tuple[list[Lane], Board] | None:
        if not pushes:
            return ([], design) if (design := space.design(position)) else None
        for lane, after in space.successors(position):
            if space.can_be_mended(space.faults(after), pushes - 1) and tried.get(after, 0) < pushes:
                tried[after] = pushes
                if found := depth_first(after, pushes - 1):
                    return [lane, *found[0]], found[1]
        return None

    return next(filter(None, (depth_first(start, pushes) for pushes in range(most + 1))), None)


def _sweep_search(
    space: _ShiftSpace, board: Board, spare: Glyph, lengths: range
) -> tuple[list[Lane], Board] | None:
    width, height, start = space.width, space.height, space.packed(board, spare)
    every = lanes(width, height)
    cells = [lane.cells(width, height) for lane in every]
    sweep = Sweep(width, height, cells, lambda pushes: space.spend(2 + pushes // _SWEPT_FOR_ONE))
    dice, tried = {cell: OPEN_BITS[glyph] for cell, glyph in board.items()}, set()
    for pushes in lengths:
        for run in sweep.runs(dice, OPEN_BITS[spare], pushes):
            position = start
            for number in run:
                position = space.successors(position, slice(number, number + 1))[0][1]
            if position not in tried and (design := space.design(position)):
                return [every[number] for number in run], design
            tried.add(position)
    return None


def _path_back(reached: Parents, position: Packed) -> tuple[list[Lane], Packed]:
    taken = []
    while step := reached[position]:
        position, lane = step
        taken.append(lane)
    return taken, position


def _bidirectional_search(
    space: _ShiftSpace, start: Packed, goals: dict[Packed, Board], most: int
) -> tuple[list[Lane], Board] | None:
    """Breadth-first from both ends. A push from the far end undoes a push, so both are searched alike."""
    parents: list[Parents] = [{start: None}, dict.fromkeys(goals)]
    frontiers = [[start], list(goals)]
    for pushes in range(most + 1):
        if pushes:
            end = len(frontiers[1]) < len(frontiers[0])
            reached, frontier, frontiers[end] = parents[end], frontiers[end], []
            for position in frontier:
                for lane, after in space.successors(position):
                    if after not in reached:
                        reached[after] = (position, lane)
                        frontiers[end].append(after)
            space.spend(len(frontiers[end]))
        by_kinds: dict[bytes, list[Packed]] = {}
        for position in frontiers[1]:
            space.stop.add(1)
            by_kinds.setdefault(space.kinds(position), []).append(position)
        for ours in frontiers[0]:
            space.stop.add(1)
            for theirs in by_kinds.get(space.kinds(ours), ()):
                space.spend(1)
                if space.agree(ours, theirs):
                    (out, _), (back, goal) = _path_back(parents[0], ours), _path_back(parents[1], theirs)
                    return out[::-1] + [Lane(side.opposite, line) for side, line in back], goals[goal]
    return None


def _route(board: Board, spare: Glyph, taken: Sequence[Lane], design: Board) -> Route:
    """Each die goes in as it is wanted at the end, and corners keep their own style."""
    extent, glyphs = Extent.of(board), [*board.values(), spare]
    numbers, held, entered = {cell: number for number, cell in enumerate(board)}, len(board), []
    for lane in taken:
        entered.append(held)
        for cell in lane.cells(extent.width, extent.height):
            numbers[cell], held = held, numbers[cell]
    for cell, number in numbers.items():
        glyphs[number] = next(
            each for each in turns_of(glyphs[number]) if OPEN_BITS[each] == OPEN_BITS[design[cell]]
        )
    return Route(
        [Shove(lane, glyphs[number]) for lane, number in zip(taken, entered, strict=True)],
        Board((cell, glyphs[number]) for cell, number in numbers.items()),
    )


def _goals(
    board: Board, spare: Glyph, loops: int | None, search: Backtracking
) -> Iterator[tuple[Board, Glyph]]:
    """Every design that the dice can make, with the one that is left over."""
    dice = [*board.values(), spare]
    for left_over in {kind_of(glyph): at for at, glyph in enumerate(dice)}.values():
        hand = dice[:left_over] + dice[left_over + 1 :]
        for design in designs(dict.fromkeys(board, GLYPHS), loops, hand=hand, search=search):
            yield design, dice[left_over]


def shortest_route(
    board: Board, spare: Glyph, loops: int | None = None, most: int = 99, positions: int = POSITIONS
) -> Route | None:
    """None if there is none of `most` pushes or fewer. The board starts at 0, 0. May raise GaveUpError."""
    check_size(len(board))
    extent = Extent.of(board)
    assert set(board) == set(product(range(extent.width), range(extent.height)))
    space = _ShiftSpace(extent.width, extent.height, loops, positions)
    start = space.packed(board, spare)
    found = _iterative_deepening(space, start, min(most, 3))
    if not found and most > 3:
        is_small = len(board) <= _SMALL or min(extent.width, extent.height) == 1
        try:
            goals = _goals(board, spare, loops, Backtracking() if is_small else Backtracking(steps=20_000))
            some = list(islice(goals, None if is_small else 1))
        except GaveUpError:
            is_small = False
        else:
            if not some:
                return None
        if is_small:
            by_position = {space.packed(*goal): goal[0] for goal in some}
            found = _bidirectional_search(space, start, by_position, most)
        elif fits_in_a_word(extent.width, extent.height):
            found = _iterative_deepening(space, start, min(most, _FEW_PUSHES)) or _sweep_search(
                space, board, spare, range(_FEW_PUSHES + 1, most + 1)
            )
        else:
            found = _iterative_deepening(space, start, most)
    return found and _route(board, spare, *found)
