from dataclasses import replace

import pytest

from knotdice.engine.moves import Place
from knotdice.games.snakes.rules import Done, Snake, Status
from tests.helpers import ScriptedMatch, dice, page, tops, with_face

NOTHING = "┼┼┼┼┼"


def grow(table, glyphs, seat=0):
    for glyph in glyphs:
        snake = table.state.snakes[seat]
        table.do(Place(with_face(snake.hand, glyph).number, snake.ahead, glyph), seat=seat)
    return table


def alone(faces, table=None, players=2):
    """A round in which the first seat rolls these faces, and the others are bitten at once."""
    table = (table or ScriptedMatch("snakes", players)).do("roll", rolls=faces + NOTHING * (players - 1))
    for seat in range(1, players):
        table.do("bite", seat=seat)
    return table


def offered(table, seat=0):
    return {move.glyph for move in table.moves(Place, seat)}


def shape(table, seat=0):
    """Dice in the body, dice that are safe, dice in hand, spare dice, and distance."""
    snake = table.state.snakes[seat]
    return (len(snake.body), snake.safe, len(snake.hand), len(snake.spare), snake.distance)


@pytest.mark.parametrize(("players", "rows"), [(2, [0, 1]), (3, [0, 3, 6]), (4, [0, 3, 6, 9])])
def test_set_up(players, rows):
    table = ScriptedMatch("snakes", players)
    for seat, snake in enumerate(table.state.snakes):
        assert snake.board == {(x, rows[seat]): glyph for x, glyph in enumerate("╶───")}
        assert shape(table, seat) == (4, 4, 5, 0, 0)


def test_everyone_rolls_together():
    table = ScriptedMatch("snakes", 2).do("roll", rolls="│││││╰╰╰╰╰")
    assert ([tops(snake.hand) for snake in table.state.snakes], table.active) == (["│││││", "╰╰╰╰╰"], [0, 1])


def test_one_die_must_be_placed_and_more_may_be():
    table = alone("││┼├┼")
    assert offered(table) == {"─"}
    for move in ("done", "bite", "pass"):
        table.refuses(move, "must place")
    table.refuses(f"place {table.state.snakes[0].hand[2].number} 4,0 ┼", "no branch or crossing")
    table.refuses(f"place {table.state.snakes[0].hand[0].number} 3,-1 ─", "on the front")
    assert offered(grow(table, "─")) == {"─"}
    assert table.do("done").texts() == {"pass", "roll-again"}


def test_a_snake_keeps_to_its_own_half_but_may_roam_in_it():
    table = ScriptedMatch("snakes", 2).do("roll", rolls="╰└││╰" * 2)
    assert (offered(table, 0), offered(table, 1)) == (set("─╯┘"), set("─╮┐"))
    assert grow(table, "╯││").state.snakes[0].ahead == (4, -3)


def test_with_more_players_a_snake_strays_one_row_at_most():
    table = alone("╰│╰┼┼", players=3)
    assert offered(table) == set("─╯╮")
    assert offered(grow(table, "╯")) == set("╭╮")


def test_a_snake_may_not_turn_into_itself():
    assert offered(grow(alone("╰╰╰┼┼"), "╯╮")) == {"╰"}


def test_passing_banks_the_dice_and_refills_the_hand_from_the_tail():
    table = grow(alone("││┼┼┼"), "──").do("pass")
    assert (shape(table), table.state.round) == ((4, 4, 5, 0, 2), 2)
    assert min(table.state.snakes[0].board) == (2, 0)


def test_rolling_again_uses_the_dice_left_and_a_bite_takes_the_round_back():
    table = grow(alone("││┼┼┼"), "──").do("roll-again", rolls="├┼├")
    assert (len(table.log[-1].draws), table.texts()) == (3, {"bite"})
    assert (shape(table.do("bite")), table.state.round) == ((4, 4, 5, 0, 0), 2)


def test_a_bite_on_the_first_roll_costs_nothing():
    assert shape(alone(NOTHING).do("bite")) == (4, 4, 5, 0, 0)


def test_a_cap_may_only_follow_a_die_that_fits():
    table = alone("╵│┼┼┼")
    table.refuses(f"place {table.state.snakes[0].hand[0].number} 4,0 ╴", "before an end-cap")
    assert offered(grow(table, "─")) == {"╴"}


def test_with_only_a_cap_the_choice_is_to_cap_or_be_bitten():
    table = alone("╵┼┼┼┼")
    assert offered(table) == {"╴"} and "bite" in table.texts()


def test_a_cap_counts_and_ends_the_game_for_that_player_only():
    table = grow(alone("╵│┼┼┼"), "─╴")
    assert (table.state.snakes[0].distance, table.outcome, table.active) == (2, None, [1])
    table.do("roll", rolls="╵┼┼┼┼")
    assert len(table.log[-1].draws) == 5
    assert grow(table, "╴", seat=1).result == ((2, 1), (0,))


def test_passing_after_all_five_keeps_them_all():
    assert shape(grow(alone("│││││"), "─────").do("pass")) == (4, 4, 5, 0, 5)


def test_going_on_after_all_five_risks_the_front_two():
    table = grow(alone("│││││"), "─────").do("roll-again", rolls=NOTHING)
    assert shape(table) == (4, 2, 5, 0, 5)
    assert shape(table.do("bite")) == (2, 2, 5, 2, 3)


def test_a_second_five_risks_the_front_two_again():
    table = grow(alone("│││││"), "─────").do("roll-again", rolls="│││││")
    grow(table, "─────").do("roll-again", rolls=NOTHING)
    assert shape(table.do("bite")) == (2, 2, 5, 2, 8)


def test_spare_dice_are_taken_up_before_the_tail():
    table = grow(alone("│││││"), "─────").do("roll-again", rolls=NOTHING).do("bite")
    assert shape(grow(alone("│┼┼┼┼", table), "─").do("pass")) == (3, 3, 5, 1, 4)


def test_choices_stay_secret_until_all_have_chosen_and_a_roller_goes_on_alone():
    def chosen(choice):
        table = grow(ScriptedMatch("snakes", 2).do("roll", rolls="│┼┼┼┼" * 2), "─")
        table.refuses(choice, "not that player's turn", seat=0)
        return grow(table, "─", seat=1).do(choice, seat=0)

    passed, rolled = chosen("pass"), chosen("roll-again")
    assert passed.game.seen_by(passed.state, 1) == rolled.game.seen_by(rolled.state, 1)
    assert passed.game.seen_by(passed.state, 0) != rolled.game.seen_by(rolled.state, 0)
    assert not rolled.log[-1].draws
    rolled.do("pass", seat=1)
    assert (len(rolled.log[-1].draws), rolled.active, rolled.state.round) == (4, [0], 1)
    assert rolled.state.snakes[1].status is Status.PASSED


def test_the_farthest_forward_wins_after_six_rounds_and_sideways_does_not_count():
    table = grow(alone("╰││╰┼"), "╯││╭").do("pass")
    for _ in range(5):
        assert table.outcome is None
        alone(NOTHING, table).do("bite")
    assert table.result == ((1, 0), (0,))


def test_a_tie_for_farthest_is_a_draw():
    table = ScriptedMatch("snakes", 3).arrange(round=6).do("roll", rolls="╵┼┼┼┼" * 3)
    assert grow(grow(table, "╴"), "╴", seat=1).do("bite").result == ((1, 1, 0), ())


def test_the_chance_of_a_bite():
    table = grow(alone("││┼┼┼"), "──")
    assert table.game.bite_chance(table.state.snakes[0], 0) == pytest.approx(1 / 8)
    table = grow(alone("╰┼┼┼┼", players=3), "╯")
    assert table.game.bite_chance(table.state.snakes[0], 0) == pytest.approx((4 / 6) ** 4)


def test_a_cap_may_follow_while_another_die_still_fits():
    assert offered(grow(alone("╵││┼┼"), "─")) == {"─", "╴"}


def test_the_dice_in_front_of_the_token_are_at_risk_until_a_cap_saves_them():
    table = grow(alone("╵││┼┼"), "──")
    assert table.state.snakes[0].at_risk == 2
    assert grow(table, "╴").state.snakes[0].at_risk == 0


def test_a_player_who_has_chosen_waits_and_cannot_choose_again():
    table = ScriptedMatch("snakes", 2).do("roll", rolls="│┼┼┼┼" * 2)
    grow(grow(table, "─"), "─", seat=1).do("pass", seat=0)
    assert table.active == [1]


def test_a_snake_may_not_join_its_own_open_tail_and_a_move_that_leaves_nothing_else_is_a_trap():
    doubled_back = page({(3, -1): "─", (4, -1): "┐", (4, 0): "╯", (3, 0): "─"}).placed
    snake = Snake(doubled_back, 2, dice("╰│╰╵"), status=Status.MAY_PLACE)
    table = ScriptedMatch("snakes", 2)
    table.arrange(snakes=(snake, replace(table.state.snakes[1], status=Status.CHOOSING)))
    moves = [Place(100, (2, 0), "╰"), Place(101, (2, 0), "─"), Place(103, (2, 0), "╶"), Done()]
    assert [table.game.traps(snake, 0, move) for move in moves] == [True, False, False, False]
    assert [table.game.is_cap(move) for move in moves] == [False, False, True, False]
    assert table.do(moves[0]).texts(seat=0) == {"pass", "roll-again"}


@pytest.mark.parametrize(
    ("faces", "placed", "move", "because"),
    [
        ("│├┼┼┼", "", "place 5 4,0 ┴", "no branch or crossing"),
        ("│╰┼┼┼", "", "place 5 4,0 ╮", "other snake's half"),
        ("│╰┼┼┼", "", "place 4 4,0 ╯", "face that it shows"),
        ("│╰┼┼┼", "", "place 13 4,0 ─", "your own dice"),
        ("││┼┼┼", "─", "pass", "say that you are done"),
        ("│┼┼┼┼", "─", "done", "pass or roll"),
        ("╵┼┼┼┼", "", "done", "Cap the snake or be bitten"),
    ],
)
def test_a_refusal_names_the_rule(faces, placed, move, because):
    grow(alone(faces), placed).refuses(move, because)


def test_no_die_is_placed_before_the_roll_or_after_the_player_is_done():
    ScriptedMatch("snakes", 2).refuses("pass", "Roll first")
    grow(alone("││┼┼┼"), "─").do("done").refuses("place 5 5,0 ─", "pass or roll")


def test_with_more_players_the_limit_is_called_a_lane():
    grow(alone("╰│╰┼┼", players=3), "╯").refuses("place 5 4,-1 │", "out of its lane")


def test_the_ending_gives_the_farthest_distance_and_says_whether_it_was_a_tie():
    won = grow(alone("╵│┼┼┼", ScriptedMatch("snakes", 2).arrange(round=6)), "─╴")
    assert (str(won.ending), won.outcome.reason.name) == (
        "The farthest snake crawled 2 rows.",
        "ROUNDS_PLAYED",
    )
    tied = ScriptedMatch("snakes", 2).do("roll", rolls="╵┼┼┼┼" * 2)
    grow(grow(tied, "╴"), "╴", seat=1)
    assert "snakes tie" in str(tied.ending) and tied.outcome.reason.name == "ALL_CAPPED"


@pytest.mark.parametrize(("players", "count"), [(2, 18), (3, 36), (4, 36)])
def test_two_play_with_one_set_and_more_with_two(players, count):
    table = ScriptedMatch("snakes", players)
    assert sorted(die.number for die in table.game.dice(table.state)) == list(range(count))
