import pytest

from knotdice.engine.moves import Place
from knotdice.games.distance.journeys import chain_between
from tests.helpers import ScriptedMatch, board, dice, page

HOME, FAR = (-1, 0), (4, 0)


def drew(face, *options, rows="┼┼┼┼", top=0, mine=(HOME, HOME), theirs=(FAR, FAR)):
    """The first seat has just rolled die 100."""
    table = ScriptedMatch("distance", 2, *options)
    return table.arrange(page=page(board(rows, top=top)), children=(mine, theirs), held=dice(face)[0])


def ends(table, child=0):
    return {move.cell for move in table.moves() if move.child == child}


@pytest.mark.parametrize(("options", "pool"), [([], 14), (["sets=2"], 32)])
def test_set_up_for_two(options, pool):
    state = ScriptedMatch("distance", 2, *options).state
    assert (state.page.board, len(state.pool)) == (board("┼┼┼┼"), pool)
    assert state.children == ((HOME, HOME), (FAR, FAR))


def test_set_up_for_four():
    state = ScriptedMatch("distance", 4).state
    assert state.page.board == board("..┼.. ..┼.. ┼┼┼┼┼ ..┼.. ..┼..", -2, -2)
    assert (len(state.pool), len(state.box)) == (24, 3)
    assert state.children == tuple((home, home) for home in [(-3, 0), (0, -3), (3, 0), (0, 3)])


def test_a_turn_is_roll_then_place_then_move():
    table = ScriptedMatch("distance", 2)
    assert table.texts() == {"draw"}
    table.do("draw", rolls="│").do(f"place {table.state.held.number} 0,-1 │")
    assert table.texts() == {"travel 0 0,-2", "travel 1 0,-2"}
    state = table.do("travel 1 0,-2").state
    assert (state.children[0], state.scores, state.turn) == ((HOME, (0, -2)), (2, 0), 1)


def test_a_die_goes_only_where_a_child_can_travel_over_it():
    table = drew("│")
    assert {move.cell for move in table.moves(Place)} == {(0, -1), (0, 1)}
    table.refuses("place 100 3,-1 │", "Neither of your children")
    table.refuses("place 100 -1,0 ─", "child is standing")
    table.refuses("place 100 4,0 ─", "child is standing")
    table.refuses("place 100 0,-1 ─", "must join")
    table.refuses("place 100 0,-1 ┼", "face that it shows")
    table.refuses("pass", "only when")


def test_a_child_follows_the_strand_round_an_end_cap():
    assert ends(drew("╵").do("place 100 0,-1 ╷")) == {(1, 1)}


def test_the_new_die_may_come_first_but_not_alone():
    assert ends(drew("╰", mine=((-1, -1), HOME)).do("place 100 0,-1 ╮")) == {(1, 1), HOME}
    assert ends(drew("┼", mine=((-1, -1), HOME)).do("place 100 0,-1 ┼")) == {(1, 1)}


def test_a_clash_is_allowed_except_in_the_pleasing_variant():
    position = {"rows": ".┤.. ┼┼┼┼", "top": -1}
    assert ends(drew("│", **position).do("place 100 0,-1 │")) == {(0, -2)}
    drew("│", "pleasing", **position).refuses("place 100 0,-1 │", "cut off")
    position = {"rows": "│... ┼┼┼┼", "top": -1, "mine": ((0, 1), HOME)}
    assert ends(drew("├", **position).do("place 100 1,-1 ┤")) == {(1, -2)}
    drew("├", "pleasing", **position).refuses("place 100 1,-1 ┤", "closed side")


def test_a_blocked_strand_is_no_way():
    drew("┼", rows=".│.. ┼┼┼┼", top=-1).refuses("place 100 0,-1 ┼", "Neither of your children")


def test_a_child_bounces_off_a_rival_but_never_back_to_its_own_space():
    assert ends(drew("│", theirs=((0, -2), FAR)).do("place 100 0,-1 │")) == {(1, 1)}


def test_a_child_may_bounce_before_the_new_die_and_more_than_once():
    drew("│").refuses("place 100 1,1 │", "Neither of your children")
    assert ends(drew("│", theirs=((0, -1), FAR)).do("place 100 1,1 │")) == {(1, 2)}
    assert ends(drew("│", theirs=((0, -1), (1, 1))).do("place 100 2,-1 │")) == {(2, -2)}


def test_a_bounce_may_go_on_to_another_die():
    table = drew("│", rows="──..─", theirs=((3, 0), (3, 0))).do("place 100 2,0 ─")
    assert ends(table) == {(5, 0)}


def test_a_child_stops_on_its_sibling():
    table = drew("│", mine=(HOME, (0, -2))).do("place 100 0,-1 │")
    assert ends(table) == {(0, -2)}
    assert table.do("travel 0 0,-2").state.scores[0] == 0


def test_a_die_with_no_place_is_discarded():
    table = drew("╵", rows="─.─")
    assert table.texts() == {"pass"}
    assert (len(table.do("pass").state.box), table.active, table.state.over) == (1, [1], None)


@pytest.mark.parametrize(
    ("rows", "first", "second", "score"),
    [
        ("┼┼┼┼", HOME, FAR, 4),
        ("││││", HOME, FAR, 4),
        ("┼┼┼┼", HOME, (0, 1), 1),
        ("┼┼┼┼", (0, 1), (1, 1), 2),
        ("┼┼┼┼", HOME, HOME, 0),
        ("┼.┼ ┼.┼ ┼┼┼", (0, -1), (2, -1), 7),
    ],
)
def test_the_score_is_the_shortest_chain_of_dice_whatever_their_paths(rows, first, second, score):
    assert len(chain_between(board(rows), first, second)) == score


def test_the_game_ends_early_when_nobody_can_move_with_any_face():
    table = drew("┼", rows="─╴╶─").do("pass")
    assert table.state.pool and table.texts() == {"next-round"}


def test_the_game_ends_early_when_one_players_children_are_shut_in():
    def over(rows):
        return bool(drew("╵", rows=rows, mine=((1, 1),) * 2, theirs=((4, 1),) * 2).do("pass").state.over)

    assert over(".─.. ╶.├┼ .─..")
    assert not over(".─.. ╶.├┼ ....")


@pytest.mark.parametrize(("earlier", "totals", "winners"), [((1, 4), (3, 4), (1,)), ((1, 3), (3, 3), ())])
def test_two_games_are_totalled(earlier, totals, winners):
    table = drew("│").arrange(pool=(), earlier=(earlier,)).do("place 100 0,-1 │")
    assert table.outcome is None
    assert table.do("travel 0 0,-2").result == (totals, winners)


@pytest.mark.parametrize(("players", "first", "second"), [(2, 0, 1), (2, 1, 0), (4, 0, 2), (4, 3, 1)])
def test_an_empty_pool_ends_the_first_game_and_the_opposite_seat_starts_afresh(players, first, second):
    table = ScriptedMatch("distance", players, first=first)
    fresh = table.state
    table.arrange(pool=fresh.pool[:1]).do("draw", rolls="│")
    table.do(table.moves()[0]).do(table.moves()[0])
    assert (table.outcome, table.texts()) == (None, {"next-round"})
    state = table.do("next-round").state
    assert (state.turn, state.page, state.children) == (second, fresh.page, fresh.children)
    assert state.earlier == (tuple(2 * (seat == first) for seat in range(players)),)
