"""Making the dice in an outline into one complete design."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from knotdice.core.board import Board, Cell, Edge, around
from knotdice.core.errors import KnotDiceError
from knotdice.core.faces import GLYPHS, OPEN_BITS, Glyph, turns_of
from knotdice.core.messages import msg_n
from knotdice.jobs.stopping import stop_if_unwanted
from knotdice.solver.hand import HandConstraint
from knotdice.solver.problem import RIM, Options, Plane, Problem, Variable, each_of
from knotdice.solver.search import Backtracking, answers

MAX_DICE = 400
# On the flat an option is its own pattern: the open sides, as in OPEN_BITS.
_PATTERNS = range(16)
_POSTS = ((1, 0), (1, 1), (0, 1), (0, 0))  # At the clockwise end of each side.


def options_of(glyphs: Iterable[Glyph]) -> Options:
    return sum({1 << OPEN_BITS[glyph] for glyph in glyphs})


# The two corners are one kind.
KINDS = tuple(dict.fromkeys(options_of(turns_of(glyph)) for glyph in GLYPHS))


@cache
def kind_of(glyph: Glyph) -> int:
    return next(kind for kind, options in enumerate(KINDS) if options >> OPEN_BITS[glyph] & 1)


def check_size(dice: int) -> None:
    if dice > MAX_DICE:
        raise KnotDiceError(
            msg_n(
                "it has {count} die, and the solver's limit is {limit}",
                "it has {count:,} dice, and the solver's limit is {limit}",
                dice,
                limit=MAX_DICE,
            )
        )


def _is_one_piece(cells: Collection[Cell]) -> bool:
    reached = [next(iter(cells))]
    unseen = set(cells) - set(reached)
    for cell in reached:
        found = unseen.intersection(around(cell))
        unseen -= found
        reached += found
    return not unseen


def _joins(allowed: Mapping[Cell, Options], hand: Sequence[Glyph] | None) -> range:
    """How many an answer may have. Each joins a black square of a chessboard to a white one."""
    least, most = [0, 0], [0, 0]
    for (x, y), options in allowed.items():
        sides = [option.bit_count() for option in each_of(options)] or [0]
        least[(x + y) % 2] += min(sides)
        most[(x + y) % 2] += max(sides)
    if hand is not None:
        total = sum(OPEN_BITS[glyph].bit_count() for glyph in hand)
        least.append((total + 1) // 2)
        most.append(total // 2)
    return range(max(len(allowed) - 1, *least), min(most) + 1)


def flat_problem(
    choices: Mapping[Cell, Collection[Glyph]], loops: int | None = None, hand: Sequence[Glyph] | None = None
) -> Problem | None:
    """Its dice are in the order of `choices`. None where a count shows that there is no answer."""
    check_size(len(choices))
    stop_if_unwanted()
    if not choices or not _is_one_piece(choices) or (hand is not None and len(hand) != len(choices)):
        return None
    allowed = {cell: options_of(glyphs) for cell, glyphs in choices.items()}
    number = {cell: die for die, cell in enumerate(choices)}
    meets = [
        4 * number[near] + (side ^ 2) if near in number else RIM
        for cell in choices
        for side, near in enumerate(around(cell))
    ]
    joins, tree = _joins(allowed, hand), len(choices) - 1
    most_joins = min(joins.stop - 1, (len(meets) - meets.count(RIM)) // 2)
    # A tree is one loop, and each further join adds one at most.
    if most_joins < joins.start or (loops or 0) > most_joins - tree + 1:
        return None
    # Strands can run one way round black squares and the other round white, so a join adds or takes a loop.
    if loops is not None and joins.start == most_joins and (most_joins - tree + 1 - loops) % 2:
        return None
    points: dict[Cell, int] = {}
    posts = [
        points.setdefault((x + east, y + south), len(points)) for x, y in choices for east, south in _POSTS
    ]
    kinds = [kind_of(glyph) for glyph in hand or ()]
    return Problem(
        [
            Variable(range(4 * die, 4 * die + 4), _PATTERNS, options)
            for die, options in enumerate(allowed.values())
        ],
        meets,
        loops,
        Plane(posts, joins.start - tree if len(joins) == 1 else None),
        None if hand is None else HandConstraint(KINDS, [kinds.count(kind) for kind in range(len(KINDS))]),
    )


def designs(
    choices: Mapping[Cell, Collection[Glyph]],
    loops: int | None = None,
    *,
    hand: Sequence[Glyph] | None = None,
    like: Mapping[Cell, Glyph] | None = None,
    alike: Iterable[tuple[Edge, Edge]] = (),
    search: Backtracking | None = None,
) -> Iterator[Board]:
    """Every complete design that has, in each cell, one of the glyphs given for it.

    Give one glyph for a locked die, `turns_of` it for one that may turn, and `GLYPHS` for a free one. Designs
    that differ only in the style of their corners are given once, with the first glyph that fits.

    `loops` asks for just so many. `hand` has a face for every cell, locked or not, to be used in any turn.
    The sides in each pair of `alike` are both open or both closed.
    The first designs keep much of `like`. Another `search.seed` starts somewhere else. It raises GaveUpError
    if the search runs out of steps; if it ends, there are no more.
    """
    if (problem := flat_problem(choices, loops, hand)) is None:
        return
    like = {cell: like[cell] for cell in choices if like and like.get(cell) in choices[cell]}
    glyphs = [
        {OPEN_BITS[glyph]: glyph for glyph in reversed([*like.get(cell, ""), *each])}
        for cell, each in choices.items()
    ]
    liked = {die: OPEN_BITS[like[cell]] for die, cell in enumerate(choices) if cell in like}
    first_port = {cell: 4 * die for die, cell in enumerate(choices)}
    if ports := [(first_port[one] + side, first_port[other] + its) for (one, side), (other, its) in alike]:
        problem = replace(problem, alike=ports)
    for answer in answers(problem, search, liked):
        yield Board(zip(choices, map(dict.__getitem__, glyphs, answer), strict=True))
