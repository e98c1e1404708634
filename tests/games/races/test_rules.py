"""Knot So Fast and Knot So Fast Too."""

from itertools import product

import pytest

from knotdice.core.board import around
from knotdice.core.cube import showing
from knotdice.core.errors import SetupError
from knotdice.engine.match import Player
from knotdice.games.races.mat import Mat, holds
from knotdice.games.races.rules import Call, CallFault, Reroll, Slide, Start, Turn
from knotdice.games.races.schemes import ControlMode
from knotdice.games.trial.rules import Challenge
from tests.helpers import ScriptedMatch, dice, tie_knot, tops, win_round


def held(table):
    return [len(mat.spots) for mat in table.state.mats]


def started(rolls, *options):
    """Each racer's four dice lie in a square, in reading order."""
    return ScriptedMatch("fast", 2, *options).do("start", rolls=rolls)


class TestTheMat:
    def test_nothing_moves_before_the_start_and_then_everyone_acts_at_once(self):
        table = ScriptedMatch("fast", 3)
        table.refuses("call", "Wait")
        table.do("start")
        assert (table.active, len(table.log[0].draws)) == ([0, 1, 2], 12)
        table.refuses("start", "has begun")

    def test_a_roll_holds_up_only_its_own_dice_for_a_fixed_time(self):
        table = started("┼┼┼┼")
        first, second, *_ = table.state.mats[0].spots
        table.refuses(Turn(first.die.number), "still rolling", time=449)
        table.do(Reroll(first.die.number), Turn(second.die.number), time=450)
        for move in (Reroll(first.die.number), Slide(second.die.number, first.cell), Call()):
            table.refuses(move, "still rolling", time=899)
        table.do(Reroll(first.die.number), time=900)

    def test_turning_and_sliding_keep_the_faces_and_a_slide_swaps(self):
        table = started("╰│├╵")
        first, second, *_ = table.state.mats[0].spots
        table.do(Turn(first.die.number), Slide(first.die.number, second.cell), time=450)
        board = table.state.mats[0].board(450)
        assert (board[first.cell], board[second.cell]) == ("│", "╭")
        table.refuses(Slide(first.die.number, (-1, 0)), "on your mat")
        table.refuses(Turn(first.die.number), "not yours", seat=1)

    def test_rerolling_the_loose_dice_spares_those_that_are_joined(self):
        table = started("╶╴──").do(Turn(14), time=450)
        assert tops(table.do("reroll-loose", rolls="┼┼").state.mats[0].dice) == "╶╴┼┼"

    def test_a_design_of_any_shape_will_do(self):
        table = started("╶──╴")
        for x, die in enumerate(table.state.mats[0].dice):
            table.do(Slide(die.number, (x, 0)), time=450)
        assert table.do("call").state.scores == (5, 4)

    @pytest.mark.parametrize(("east", "south"), [(1, 0), (-1, 0), (0, 1), (0, -1)])
    def test_the_mat_follows_a_line_of_dice_in_any_direction_and_only_one_space_beyond(self, east, south):
        table = ScriptedMatch("fast-too", 3).do("start")
        spots = sorted(
            table.state.mats[0].spots, key=lambda spot: -east * spot.cell[0] - south * spot.cell[1]
        )
        x, y = spots[0].cell
        for steps, spot in enumerate(spots[1:], start=1):
            table.do(Slide(spot.die.number, (x + east * steps, y + south * steps)), time=450)
        first = spots[0].die.number
        table.refuses(Slide(first, (x + east * 10, y + south * 10)), "on your mat")
        table.do(Slide(first, (x + east * 9, y + south * 9)))

    def test_a_die_may_be_turned_rerolled_or_slid_to_any_other_space(self):
        table = started("┼┼┼┼")
        assert table.texts() == set()
        table.do(Turn(17), time=450)
        slides = {move.cell for move in table.moves(Slide) if move.die == 17}
        assert slides == set(product(range(5), range(4))) - {(1, 1)}
        assert {"turn 17", "reroll 17", "call"} <= table.texts()
        table.refuses("reroll-loose", "No die is loose")
        table.refuses("take-back", "no tray")

    @pytest.mark.parametrize(
        ("count", "first_cell", "frame"),
        [(4, (1, 1), (0, 0, 4, 3)), (9, (3, 1), (0, 0, 8, 4)), (16, (2, 1), (0, 0, 8, 5))],
    )
    def test_dice_are_gathered_on_the_cells_that_old_records_count_on(self, count, first_cell, frame):
        mat = Mat.gathered(dice("┼" * count))
        assert (mat.spots[0].cell, mat.reach) == (first_cell, frame)
        assert all(holds(mat.home, near) for cell in mat.by_cell for near in around(cell))

    def test_a_die_in_the_air_is_not_loose_and_joins_nothing(self):
        table = started("╶╴╶╴").do(Reroll(17), time=450, rolls="╶")
        assert table.state.mats[0].unjoined(450) == [16]
        assert table.state.mats[0].unjoined(900) == []

    @pytest.mark.parametrize(
        ("faces", "fault"),
        [("╭╮╰┴", CallFault.OPEN_END), ("╶╴╶╴", CallFault.SEVERAL_KNOTS), ("╷╷╰╵", CallFault.CLASH)],
    )
    def test_a_false_call_says_what_was_wrong(self, faces, fault):
        assert started(faces).do("call", time=450).state.last_call.fault is fault

    def test_a_knot_is_timed_from_the_start_of_its_round_through_any_false_call(self):
        table = started("╭╮╰╯").do("call", time=450).do("start", time=5000, rolls="┼" * 5 + "┼┼┼┼")
        assert (table.state.started, table.state.last_call) == (5000, None)
        table.do("call", seat=1, time=6000, rolls="╭╮╰╯").do("call", seat=1, time=7250)
        assert (table.state.last_call.correct, table.state.last_call.took) == (True, 2250)


class TestTheTray:
    def dealt(self, faces="╶─╴┼"):
        """The first seat has dice 17, 16, 15 and 14 in a tray, and they land at 450."""
        return ScriptedMatch("fast", 2).do("deal 0", rolls=faces)

    def test_any_racers_may_have_trays_and_nobody_else(self):
        table = ScriptedMatch("fast-too", 3)
        assert table.texts() == {"start", "deal 0", "deal 1", "deal 0,1"}
        for seats in ("2", "1,0", "0,0"):
            table.refuses(f"deal {seats}", "Trays are for seats in this round")
        assert [mat.has_tray for mat in table.game.gathered(table.state, [1]).mats] == [False, True, False]

    def test_nothing_is_placed_or_rolled_until_the_dice_land(self):
        table = self.dealt()
        for move in ("place 17 0,0 ╶", "roll"):
            table.refuses(move, "still rolling", time=449)
        assert len(self.dealt().do("roll", time=450).log[-1].draws) == 4
        assert table.do("place 17 0,0 ╶", time=450).state.mats[0].count == 4

    def test_a_die_keeps_its_face_and_must_join_an_open_end(self):
        table = self.dealt().do("place 17 0,0 ╶", time=450)
        assert table.texts() == {"place 16 1,0 ─", "place 15 1,0 ╴", "place 14 1,0 ┼", "take-back", "roll"}
        table.refuses("place 16 1,0 ╮", "only by rolling")
        table.refuses("place 16 0,1 ─", "must join")
        table.refuses("place 13 1,0 ─", "not in your tray")
        table.refuses("turn 17", "With a tray")

    def test_the_last_die_down_goes_back_to_its_own_slot(self):
        table = self.dealt()
        table.refuses("take-back", "no die to take back", time=450)
        table.do("place 17 0,0 ╶", "place 14 1,0 ┼", "place 16 2,0 ─", "take-back", time=450)
        mat = table.state.mats[0]
        assert (dict(mat.knot), [each.die.number for each in mat.tray]) == (
            {(0, 0): "╶", (1, 0): "┼"},
            [16, 15],
        )

    def test_a_call_needs_every_die_placed(self):
        table = self.dealt("╶──╴").do("place 17 0,0 ╶", "place 14 1,0 ╴", time=450)
        table.refuses("call", "Place all your dice")
        table.do("take-back", "place 16 1,0 ─", "place 15 2,0 ─", "place 14 3,0 ╴").refuses("roll", "empty")
        assert table.do("call").state.scores == (5, 4)


class TestKnotSoFast:
    @pytest.mark.parametrize(("players", "centre"), [(2, 9), (3, 13), (4, 17), (5, 21), (6, 25)])
    def test_set_up(self, players, centre):
        table = ScriptedMatch("fast", players)
        assert (held(table), len(table.state.centre)) == ([4] * players, centre)

    def test_a_true_call_wins_a_die_and_everyone_starts_again(self):
        table = started("╭╮╰╯").do("call", time=450).do("start")
        assert (held(table), len(table.state.centre), len(table.log[-1].draws)) == ([5, 4], 8, 9)

    @pytest.mark.parametrize("faces", ["╭╮╰┴", "╶╴╶╴", "╷╷╰╵"], ids=["open", "two designs", "clash"])
    def test_a_false_call_rerolls_the_caller_while_the_others_play_on(self, faces):
        table = started(faces + "╭╮╰╯").do("call", time=450, rolls="┼┼┼┼")
        assert (tops(table.state.mats[0].dice), table.state.scores) == ("┼┼┼┼", (4, 4))
        assert table.do("call", seat=1).state.scores == (4, 5)

    def test_a_call_after_the_round_was_won_is_void(self):
        table = started("╭╮╰╯╭╮╰╯").do("call", seat=1, time=450)
        table.refuses("call", "Wait", seat=0)
        assert table.state.scores == (4, 5)

    def test_the_game_ends_with_the_last_die_and_most_dice_wins(self):
        table = win_round(ScriptedMatch("fast", 2), 0, 0, 0, 0, 0, 1, 1, 1)
        assert table.outcome is None
        assert win_round(table, 1).result == ((9, 8), (0,))

    @pytest.mark.parametrize("options", [[], ["keep-rolling"], ["level=1"]])
    def test_tied_leaders_race_once_more_without_a_levelling_die(self, options):
        table = win_round(ScriptedMatch("fast", 3, *options), *[0] * 5, *[1] * 3, *[2] * 5)
        assert (table.outcome, table.active) == (None, [0, 2])
        assert held(table.do("start")) == [9, 7, 9]
        assert win_round(table, 2).result == ((9, 7, 9), (2,))

    def test_a_levelling_die_must_be_knotted_but_does_not_count(self):
        table = ScriptedMatch("fast", 2, "level=1")
        assert held(table) == [5, 4]
        assert win_round(table, *[0] * 4, *[1] * 5).result == ((8, 9), (1,))

    def test_not_every_seat_may_level(self):
        assert held(ScriptedMatch("fast", 3, "level=1", "level=3")) == [5, 4, 5]
        with pytest.raises(SetupError, match="at least one seat"):
            ScriptedMatch("fast", 2, "level=1", "level=2")

    def test_with_keep_rolling_only_the_caller_starts_again(self):
        table = started("╭╮╰╯╭╮╰╯", "keep-rolling").do("call", time=450)
        assert (held(table), len(table.log[-1].draws)) == ([5, 4], 5)
        assert table.do("call", seat=1).state.scores == (5, 5)

    def test_only_the_tied_roll_for_the_final_challenge_and_no_die_goes_missing(self):
        table = win_round(ScriptedMatch("fast", 3, "level=1"), *[0] * 5, *[1] * 3, *[2] * 5)
        assert len(list(table.game.dice(table.state))) == 36
        assert len(table.do("start").log[-1].draws) == 9 + 9
        assert len(list(table.game.dice(table.state))) == 36
        assert "final challenge broke a tie on 9 dice" in str(win_round(table, 2).ending)
        assert table.game.is_between_rounds(table.state)


class TestKnotSoFastToo:
    def pairs(self, table, winners):
        found = []
        for winner in winners:
            found.append(table.active)
            win_round(table, winner)
        return found

    def test_two_players_start_with_nine_dice_each_and_the_rest_wait(self):
        table = ScriptedMatch("fast-too", 4).do("start")
        assert held(table) == [9, 9, 0, 0]
        table.refuses("call", "not that player's turn", seat=2)

    def test_a_true_call_scores_and_a_false_one_scores_for_the_opponent(self):
        assert win_round(ScriptedMatch("fast-too", 3), 1).state.scores == (0, 1, 0)
        table = ScriptedMatch("fast-too", 3).do("start", rolls="┼" * 18).do("call", seat=1, time=450)
        assert (table.state.scores, table.state.running) == ((1, 0, 0), False)

    def test_every_die_must_be_in_the_one_design(self):
        table = ScriptedMatch("fast-too", 3).do("start", rolls="╭┬╮╰┴╯╶─╴").do("call", seat=0, time=450)
        assert table.state.scores == (0, 1, 0)

    def test_a_late_call_is_void(self):
        table = ScriptedMatch("fast-too", 3).do("start")
        tie_knot(table, 1)
        win_round(table, 0).refuses("call", "Wait", seat=1)

    def test_pairings_for_four(self):
        found = self.pairs(ScriptedMatch("fast-too", 4), [0, 2, 0, 1, 0, 1, 0])
        assert found == [[0, 1], [2, 3], [0, 2], [1, 3], [0, 3], [1, 2], [0, 1]]

    def test_with_three_the_first_loser_becomes_player_one(self):
        assert self.pairs(ScriptedMatch("fast-too", 3), [0, 2, 2, 1, 1]) == [
            [0, 1],
            [1, 2],
            [0, 2],
            [0, 1],
            [1, 2],
        ]
        assert self.pairs(ScriptedMatch("fast-too", 3), [1, 2, 2, 1, 0]) == [
            [0, 1],
            [0, 2],
            [1, 2],
            [0, 1],
            [0, 2],
        ]
        assert held(win_round(ScriptedMatch("fast-too", 3), 0).do("start")) == [0, 9, 9]

    @pytest.mark.parametrize(
        ("scores", "shares"), [((3, 1), [11, 7]), ((1, 2), [8, 10]), ((7, 0), [16, 2]), ((0, 8), [2, 16])]
    )
    def test_the_leader_takes_the_difference_in_dice_but_leaves_two(self, scores, shares):
        table = ScriptedMatch("fast-too", 3).arrange(scores=(*scores, max(scores)))
        assert held(table.do("start")) == [*shares, 0]

    def test_five_points_win_only_when_all_have_played_equally(self):
        table = win_round(ScriptedMatch("fast-too", 3), 1, 0, 1, 1, 0, 1, 1)
        assert (table.state.scores, table.outcome) == ((2, 5, 0), None)
        assert win_round(table, 2, 2).result == ((2, 5, 2), (1,))

    def test_a_tie_plays_on_until_one_leads(self):
        table = win_round(ScriptedMatch("fast-too", 4).arrange(scores=(4, 0, 4, 0)), 0, 2)
        assert (table.state.scores, table.outcome) == ((5, 0, 5, 0), None)
        assert win_round(table, 2).outcome is None
        assert win_round(table, 1).result == ((5, 1, 6, 0), (2,))

    def test_a_player_who_waits_has_no_share(self):
        state = ScriptedMatch("fast-too", 3).state
        assert [state.share(seat) for seat in range(3)] == [9, 9, 0]


def test_a_false_call_in_a_time_trial_rerolls_the_dice_and_the_clock_runs_on():
    trial, rolls = Challenge(ControlMode.EXPERT, 4).new_run(Player("Una"), 1), iter("┼┼┼┼╭╮╰╯")
    trial.source = lambda counter, limit: showing(next(rolls))
    trial.play(0, Start())
    trial.play(0, Call(), 1000)
    assert trial.outcome is None
    trial.play(0, Call(), 1700)
    assert trial.outcome.scores == (1700,)
