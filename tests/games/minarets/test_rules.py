import pytest

from knotdice.core.cube import FRONT, shown
from knotdice.core.faces import FACE_OF, Face
from knotdice.games.minarets.rules import AddToBuilding, score_building, score_buildings
from tests.helpers import ScriptedMatch, dice, page, wall


def city(pools, buildings=("", "", ""), *options, **changes):
    """Seat 0 holds dice from 100, seat 1 from 110, and so on."""
    return ScriptedMatch("minarets", len(pools), *options).arrange(
        pools=tuple(dice(pool, 100 + 10 * seat) for seat, pool in enumerate(pools)),
        buildings=tuple(page(wall(rows)) for rows in buildings),
        **changes,
    )


def finished(others, *options, **changes):
    """The last die caps the first building, which is then two high and worth 2 before any bonus."""
    pools = ["", "╵"] + [""] * (len(others) - 1)
    return city(pools, ["│", *others], *options, **changes).do("build 110 0 0,-1 ╷")


@pytest.mark.parametrize(
    ("players", "options", "each", "aside"),
    [(3, [], 6, 0), (4, [], 4, 2), (3, ["sets=2"], 12, 0), (4, ["sets=2"], 9, 0)],
)
def test_each_pool_has_one_minaret_set_and_the_rest_rolled(players, options, each, aside):
    state = ScriptedMatch("minarets", players, *options, rolls="┼" * (each - 1) * players).state
    for pool in state.pools:
        assert [FACE_OF[die.top] for die in pool] == [Face.END_CAP] + [Face.CROSSING] * (each - 1)
    assert (len(state.aside), len(state.buildings)) == (aside, players)


def test_a_die_comes_from_another_pool_and_its_owner_moves_next():
    table = city(["┼", "┼", "┼"])
    assert {move.die for move in table.moves()} == {110, 120}
    table.refuses("build 100 0 0,0 ┼", "another player's pool")
    assert table.do("build 120 0 0,0 ┼").active == [2]


def test_with_the_other_pools_empty_a_player_uses_their_own_and_moves_again():
    assert city(["┼┼", "", ""]).do("build 100 0 0,0 ┼").active == [0]


def test_only_the_two_neighbouring_buildings_may_be_built_on():
    for seat, beside in enumerate([{0, 3}, {0, 1}, {1, 2}, {2, 3}]):
        assert {move.building for move in city("┼┼┼┼", [""] * 4, turn=seat).moves()} == beside
    city("┼┼┼┼", [""] * 4).refuses("build 110 1 0,0 ┼", "beside you")


def test_the_top_face_stands_up_in_any_turn_and_the_first_die_is_on_the_table():
    table = city(["", "╰╰", ""])
    assert {(move.cell, move.glyph) for move in table.moves()} == {((0, 0), glyph) for glyph in "╰╭╮╯"}
    table.refuses("build 110 0 0,0 ┌", "top face")
    (die,) = table.do("build 110 0 0,0 ╮").state.buildings[0].dice
    assert shown(die.orientation, FRONT) == "╮"


def test_a_die_must_touch_rest_and_not_clash_but_need_not_join():
    table = city(["", "│", ""], ["│ │", "", ""])
    assert {(move.cell, move.glyph) for move in table.moves() if move.building == 0} == {
        ((-1, 0), "│"),
        ((1, 0), "│"),
        ((0, -2), "│"),
    }
    table.refuses("build 110 0 1,-1 │", "must rest")
    table.refuses("build 110 0 2,0 │", "next to another")
    table.refuses("build 110 0 1,0 ─", "closed side")


@pytest.mark.parametrize(("minaret", "glyph"), ["╷─", "╵│", "╶─", "╴─"])
def test_nothing_stands_on_an_end_cap_however_it_is_turned(minaret, glyph):
    city(["", "│", ""], [minaret, "", ""]).refuses(f"build 110 0 0,-1 {glyph}", "on a minaret")


@pytest.mark.parametrize(("pools", "die"), [(["│", "┼┼", ""], 110), (["┼┼", "", ""], 100)])
def test_when_nothing_fits_one_die_is_rerolled_until_it_does(pools, die):
    table = city(pools, ["╷", "", "╷"])
    assert table.texts() == {f"reroll {die}", f"reroll {die + 1}"}
    assert table.do(f"reroll {die}", rolls="┼").texts() == {f"reroll {die}"}
    table.do(f"reroll {die}", rolls="│").refuses(f"reroll {die}", "only when no die")
    assert {move.die for move in table.moves(AddToBuilding)} == {die}


@pytest.mark.parametrize(
    ("rows", "points"),
    [
        ("╷ │ │ │", 1 + 3),
        ("╷ │ │ ╵", 3),
        ("╷", 1),
        ("┼", 1 - 3),
        ("╵ ─", -3),
        ("╶╴ ╭╮", 2),
        ("╷. │╷ ├┤", 2 + 2 + 1),
    ],
)
def test_foundations_minarets_and_unfinished_edges(rows, points):
    assert score_building(wall(rows)).points == points


def test_tied_buildings_each_get_the_full_bonus_and_an_empty_one_gets_nothing():
    buildings = [page(wall(rows)) for rows in ("╷ │", "╷. ├╴", "╶╴", "")]
    assert [each.points for each in score_buildings(buildings)] == [2 + 5, 2 + 5 + 2, 2, 0]
    assert [each.points for each in score_buildings([page(wall(""))] * 3)] == [0, 0, 0]


def test_a_player_scores_the_lower_building_and_the_other_breaks_a_tie():
    # The buildings are worth 7, 4 and 1.
    assert finished(["╭╮", "╷"]).result == ((1, 4, 1), (1,))
    # The buildings are worth 7, 1, 4 and 1.
    assert finished(["╷", "╭╮", "╷"]).result == ((1, 1, 1, 1), (0, 1))


def test_over_several_rounds_shared_wins_count_and_the_first_winner_starts():
    table = finished(["╭╮", "╷"], "rounds")
    assert (table.outcome, table.state.rounds_won) == (None, (0, 1, 0))
    state = table.do("next-round").state
    assert (state.turn, [len(pool) for pool in state.pools]) == (1, [6, 6, 6])
    assert not any(building.board for building in state.buildings)
    state = finished(["╷", "╭╮", "╷"], "rounds").do("next-round").state
    assert (state.turn, state.rounds_won) == (0, (1, 1, 0, 0))


def test_two_rounds_win_unless_another_player_has_as_many():
    assert finished(["╭╮", "╷"], "rounds", rounds_won=(1, 1, 0)).outcome.winners == (1,)
    assert finished(["╷", "╭╮", "╷"], "rounds", rounds_won=(1, 1, 0, 0)).outcome is None
    assert finished(["╭╮", "╷"], "rounds", rounds_won=(2, 2, 0)).outcome.winners == (1,)


def test_buildings_of_one_die_can_be_the_tallest_and_the_widest():
    buildings = [page(wall(rows)) for rows in ("╷", "╷", "")]
    assert [each.points for each in score_buildings(buildings)] == [1 + 5 + 2, 1 + 5 + 2, 0]


@pytest.mark.parametrize(
    ("others", "winners", "words"),
    [
        (["╭╮", "╷"], (1,), "lower of their two buildings, and 4 is the best"),  # 7, 4 and 1.
        (["╭╮", "╷", "┼"], (1,), "lower of their two buildings, and 4 is the best"),  # 7, 4, 1 and -2.
        (["╷", "╭╮", "┼"], (1,), "tie on 1, so the other building decides, with 7"),  # 7, 1, 4 and -2.
        (["╷", "╭╮", "╷"], (0, 1), "tie on both buildings, 1 and 7"),  # 7, 1, 4 and 1.
    ],
)
def test_the_ending_says_what_decided_it(others, winners, words):
    table = finished(others)
    assert table.outcome.winners == winners and words in str(table.ending)


def test_a_round_is_played_out_and_then_only_the_next_can_follow():
    city(["┼", "┼", "┼"], ("", "", ""), "rounds").refuses("next-round", "Play out")
    table = finished(["╭╮", "╷"], "rounds")
    assert table.texts() == {"next-round"}
    assert table.do("next-round").state.round == 2
    assert "2 rounds won" in str(finished(["╭╮", "╷"], "rounds", rounds_won=(0, 1, 0)).ending)


def test_a_die_that_was_rerolled_is_the_only_one_to_take():
    table = city(["│", "┼┼", ""], ["╷", "", "╷"]).do("reroll 110", rolls="┼")
    table.refuses("reroll 111", "die that you rerolled")
    table.refuses("reroll 99", "nobody's pool")
