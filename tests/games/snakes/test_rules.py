import pytest

from knotdice.engine.moves import Place
from knotdice.games.snakes.rules import Status
from tests.helpers import ScriptedMatch, tops, with_face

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
