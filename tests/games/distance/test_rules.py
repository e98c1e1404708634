import pytest

from knotdice.engine.moves import Place
from knotdice.games.distance.journeys import chain_between, is_shut_in, landing
from knotdice.games.distance.rules import Travel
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


def test_four_players_take_turns_clockwise():
    table = ScriptedMatch("distance", 4).do("draw", rolls="│")
    assert table.do(table.moves()[0]).do(table.moves()[0]).active == [1]


def test_after_a_pass_the_next_player_rolls_a_die_of_their_own():
    assert drew("╵", rows="─.─").do("pass").texts() == {"draw"}


def test_the_moves_on_offer_include_clashes_except_in_the_pleasing_variant():
    position = {"rows": ".┤.. ┼┼┼┼", "top": -1}
    assert "place 100 0,-1 │" in drew("│", **position).texts()
    assert drew("│", "pleasing", **position).texts() == {"place 100 0,1 │"}


def test_a_journey_is_foreseen_with_its_end_and_its_score():
    table = drew("│", mine=(HOME, (3, 1))).do("place 100 0,-1 │")
    ((travel, (leg,)),) = table.game.travels(table.state).items()
    assert (travel, landing(leg)) == (Travel(0, (0, -2)), (0, -2))
    assert table.state.distance_after(travel) == 5
    assert table.state.distance_after(Travel(1, (0, -2))) == 2


def test_each_step_of_a_turn_refuses_the_others():
    table = ScriptedMatch("distance", 2)
    for move in ("pass", "place 0 0,-1 │", "travel 0 0,-2"):
        table.refuses(move, "from the pool first")
    table = drew("│")
    table.refuses("draw", "Play the die that you rolled")
    table.refuses("place 101 0,-1 │", "Place the die that you rolled")
    table.refuses("place 100 0,0 │", "already a die")
    table.do("place 100 0,-1 │").refuses("draw", "Move one of your children")
    table.refuses("travel 0 1,1", "No strand")
    assert not table.game.is_between_rounds(table.state)
    table.arrange(pool=()).do("travel 0 0,-2").refuses("draw", "game is over")
    assert table.game.is_between_rounds(table.state)


@pytest.mark.parametrize(
    ("rows", "children", "shut_in"),
    [
        (".──. ╶..╴ .──.", [(1, 1), (2, 1)], True),
        (".──. ╶..╴ .──.", [(1, 1), (1, 1)], False),
        (".─. ─.╴ .─.", [(1, 1), (1, 1)], False),
    ],
    ids=["side by side", "a space beside them", "one strand leads away"],
)
def test_children_are_shut_in_only_with_no_space_beside_them_and_no_way_out(rows, children, shut_in):
    assert is_shut_in(board(rows), children) is shut_in


@pytest.mark.parametrize(("earlier", "words"), [((1, 4), "best total over two games is 4"), ((1, 3), "tie")])
def test_the_ending_tells_a_win_from_a_tie(earlier, words):
    table = drew("│").arrange(pool=(), earlier=(earlier,)).do("place 100 0,-1 │", "travel 0 0,-2")
    assert words in str(table.ending)


def test_a_leg_lands_beyond_its_last_die():
    table = drew("╵").do("place 100 0,-1 ╷")
    assert {landing(route[-1]) for route in table.game.travels(table.state).values()} == {(1, 1)}
