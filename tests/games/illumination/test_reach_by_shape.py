"""The score in reach with several dice to come, when only the shape of the knot matters."""

from random import Random

import pytest

from knotdice.core.board import Board, around, beside
from knotdice.games.illumination.ceiling import most_points
from knotdice.games.kells.reach import in_reach
from tests.helpers import ScriptedMatch, board, dice, knot_over, page, plait, wall


def ragged_knot(chance):
    """Of 13 to 16 dice, with ends that open on up to two more cells."""
    cells, size = [(0, 0)], chance.randint(13, 16)
    width, height = chance.choice([(4, 5), (5, 4), (5, 5), (7, 3), (3, 7)])
    for _ in range(size + chance.randint(0, 1)):
        free = {near for cell in cells for near in around(cell)}.difference(cells)
        cells.append(chance.choice(sorted((x, y) for x, y in free if 0 <= x < width and 0 <= y < height)))
    whole = knot_over(cells)
    return Board((cell, whole[cell]) for cell in cells[:size])


def best_of_every_growth(knot, unplayed):
    best, growths = 0, {frozenset(beside(*end) for end in knot.open_ends)}
    while growths := {each for each in growths if len(each) <= unplayed}:
        for xs, ys in (zip(*knot, *each, strict=True) for each in growths):
            if len(xs) >= 16:
                best = max(best, len(xs) - 1 - max(max(xs) - min(xs), max(ys) - min(ys)))
        growths = {
            each | {near}
            for each in growths
            for cell in each
            for near in around(cell)
            if near not in knot and near not in each and len(each) < unplayed
        }
    return best


def test_in_reach_is_the_best_of_every_way_that_the_knot_could_grow():
    chance, table, bests = Random(1), ScriptedMatch("kells", 1), set()
    for _ in range(200):
        knot = ragged_knot(chance)
        unplayed = max(1, 18 - len(knot) - chance.choice([0, 0, 1, 2, 3]))
        table.arrange(page=page(knot), pool=dice("┼" * unplayed), hands=((),))
        bests.add(best := best_of_every_growth(knot, unplayed))
        assert in_reach(table.game, table.state) == best, dict(knot)
    assert bests >= {0, 11, 12, 13}


def test_a_turn_that_has_had_its_roll_is_bound_to_its_faces():
    knot = Board({**plait(4, 4), (3, 0): "┬"})
    table = ScriptedMatch("kells", 1).arrange(page=page(knot), pool=(), hands=(dice("╵╵"),))
    assert in_reach(table.game, table.state) == 13
    assert in_reach(table.game, table.arrange(has_rolled=True).state) == 12


@pytest.mark.parametrize(
    ("game", "knot", "hand", "has_rolled", "best"),
    [
        ("book", board(""), "┼" * 10, False, 6),
        ("book", board("╶"), "┼┼┼", False, 2),
        ("book", board("╶────"), "┼┼┼┼", False, 3),
        ("book", board("╶─"), "┼┼", False, 1),
        ("book", board("╶─"), "┼┼", True, 0),
        ("book", board("╶─"), "┼╮", True, 1),
        ("book", board("╭ ╵"), "┼", False, 1),
        ("abbey", wall("╭ ╵"), "┼", False, 0),  # The die that would close it has nothing to stand on.
        ("abbey", wall("╭ ╵"), "┼┼", False, 2),
    ],
)
def test_the_most_that_a_page_can_make(game, knot, hand, has_rolled, best):
    table = ScriptedMatch(game, 1).arrange(
        page=page(knot), pool=(), hands=(dice(hand),), has_rolled=has_rolled
    )
    assert most_points(table.game, table.state) == best


@pytest.mark.parametrize(("caps", "spare", "best"), [(6, 0, 9), (7, 0, 12), (7, 2, 14), (7, 3, 14)])
def test_more_than_six_open_knots_are_taken_as_one_square(caps, spare, best):
    """A ring scores 2. Six end-caps would all close apart, so the most is from five and a spare die."""
    ring = {(0, -3): "╭", (1, -3): "╮", (0, -2): "╰", (1, -2): "╯"}
    knots = Board(ring | {(0, 2 * row): "╶" for row in range(caps)})
    table = ScriptedMatch("book", 1).arrange(page=page(knots), pool=(), hands=(dice("┼" * (caps + spare)),))
    assert most_points(table.game, table.state) == best


@pytest.mark.parametrize("row", [-5, 5])
def test_a_page_has_no_table_to_stand_on_or_to_stay_above(row):
    knot = Board({(0, row): "╶", (1, row): "─"})
    table = ScriptedMatch("book", 1).arrange(page=page(knot), pool=(), hands=(dice("┼┼"),))
    assert most_points(table.game, table.state) == 1
