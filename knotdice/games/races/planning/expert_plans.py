"""For the Expert controls: which design a racer's faces can make, and what is left to do to make it."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple, TypeAlias

from knotdice.core.board import Board, Cell, beside
from knotdice.core.faces import FACE_OF, GLYPHS, OPEN_SIDES, SIDES, Face, Side, turned
from knotdice.games.races.mat import Mat, holds

Plan: TypeAlias = dict[Cell, frozenset[Side]]  # A complete design: the open sides that each cell needs.

# The two corners do the same job.
_KIND = {
    OPEN_SIDES[glyph]: Face.ROUNDED if FACE_OF[glyph] is Face.SHARP else FACE_OF[glyph] for glyph in GLYPHS
}
_GLYPH = {OPEN_SIDES[glyph]: glyph for glyph in reversed(GLYPHS)}
# Costs, in presses. A corner comes up twice as often as any other face.
_MISSING = dict.fromkeys(Face, 15) | {Face.ROUNDED: 9}
_MISPLACED = 6


class Task(NamedTuple):
    """One thing to do to the die at a cell: carry it `to` another, turn it, or else reroll it."""

    cell: Cell
    to: Cell | None = None
    turns: int = 0


def _pick(items: list[Cell], luck: Random) -> Cell:
    # Of Random's methods, only random() gives the same numbers in every version of Python.
    return items[int(luck.random() * len(items))]


def _toggled(plan: Plan, cell: Cell, side: Side) -> Plan:
    other = beside(cell, side)
    return plan | {cell: plan[cell] ^ {side}, other: plan.get(other, frozenset()) ^ {side.opposite}}


def _is_connected(plan: Plan) -> bool:
    reached = [next(iter(plan))]
    seen = set(reached)
    for cell in reached:
        found = {beside(cell, side) for side in plan[cell]} - seen
        seen |= found
        reached += found
    return len(seen) == len(plan)


def first_plan(mat: Mat, luck: Random) -> Plan:
    """A random tree through the outline, or else the block in which the dice were gathered."""
    cells = mat.goal.outline or set(Mat.gathered(mat.dice).by_cell)
    plan: Plan = {min(cells): frozenset()}
    while len(plan) < len(cells):
        cell, side = _pick(list(plan), luck), SIDES[int(luck.random() * 4)]
        if beside(cell, side) in cells and beside(cell, side) not in plan:
            plan = _toggled(plan, cell, side)
    return plan


def _varied(plan: Plan, mat: Mat, luck: Random) -> Plan | None:
    """Make or break one join, or move one end-cap somewhere else."""
    cell, side = _pick(list(plan), luck), SIDES[int(luck.random() * 4)]
    other = beside(cell, side)
    if other in plan:
        plan = _toggled(plan, cell, side)
        return plan if side in plan[cell] or _is_connected(plan) else None
    ends = [each for each in plan if len(plan[each]) == 1 and each != cell]
    if not ends or mat.goal.outline or not holds(mat.home, other):
        return None
    end = _pick(ends, luck)
    plan = _toggled(plan, end, min(plan[end]))
    del plan[end]
    return _toggled(plan, cell, side)


def improved(plan: Plan, mat: Mat, now: int, effort: int, luck: Random) -> Plan:
    """A design that is no more work than this one, after trying so many others."""
    landed = {cell: OPEN_SIDES[glyph] for cell, glyph in mat.board(now).items()}
    have = Counter(_KIND[sides] for sides in landed.values())

    def cost(candidate: Plan) -> int:
        missing = Counter(_KIND[sides] for sides in candidate.values()) - have
        wrong = (
            2
            if cell in landed and _KIND[landed[cell]] is _KIND[sides]
            else _MISPLACED + 2 * (cell not in mat.by_cell)
            for cell, sides in candidate.items()
            if landed.get(cell) != sides
        )
        return sum(_MISSING[kind] * count for kind, count in missing.items()) + sum(wrong)

    best = cost(plan)
    for _ in range(effort):
        candidate = _varied(plan, mat, luck)
        # Two changes together get past a design that no single change improves.
        if candidate and luck.random() < 0.6:
            candidate = _varied(candidate, mat, luck) or candidate
        if candidate and (price := cost(candidate)) < best and not mat.goal.fault(pictured(candidate)):
            plan, best = candidate, price
    return plan


def tasks(plan: Plan, mat: Mat, now: int) -> Iterator[Task]:
    board = mat.board(now)
    kinds = {cell: _KIND[OPEN_SIDES[glyph]] for cell, glyph in board.items()}
    wanted = {cell: _KIND[sides] for cell, sides in plan.items() if kinds.get(cell) is not _KIND[sides]}
    for cell, kind in kinds.items():
        if cell in plan and cell not in wanted:
            if turns := next(at for at in range(4) if OPEN_SIDES[turned(board[cell], at)] == plan[cell]):
                yield Task(cell, turns=turns)
        elif homes := [home for home in wanted if wanted[home] is kind and holds(mat.area, home)]:
            yield from (Task(cell, home) for home in homes if home in board or home not in mat.by_cell)
        else:
            yield Task(cell)


def pictured(plan: Plan) -> Board:
    return Board((cell, _GLYPH[sides]) for cell, sides in plan.items())
