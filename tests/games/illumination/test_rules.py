"""Kells, the Book and the Abbey."""

import pytest

from knotdice.core.cube import FRONT, showing, shown
from knotdice.core.faces import Side
from knotdice.engine.moves import Place, Reroll
from knotdice.games.illumination.campaign import finished_pages, total_score
from knotdice.games.illumination.rules import longest_side
from tests.helpers import ScriptedMatch, board, dice, discard, lay, page, plait, rolls_for, tops, wall

FAMILY = ["kells", "book", "abbey"]


def laid(design, game="kells", *options, players=1):
    return lay(ScriptedMatch(game, players, *options, rolls=rolls_for(design)), design)


def holding(game, glyphs, design):
    """A solo player who has drawn, and holds dice 100, 101 and so on."""
    return ScriptedMatch(game, 1).arrange(page=page(design), hands=(dice(glyphs),), has_rolled=True)


def hand_sizes(table):
    return [len(hand) for hand in table.state.hands]


@pytest.mark.parametrize("game", FAMILY)
class TestTheSharedTurn:
    @pytest.mark.parametrize(
        ("players", "options", "hand", "pool"),
        [(1, [], 2, 16), (3, [], 2, 12), (4, [], 2, 28), (2, ["sets=2"], 2, 32), (3, ["advanced"], 1, 15)],
    )
    def test_set_up(self, game, players, options, hand, pool):
        table = ScriptedMatch(game, players, *options)
        assert (hand_sizes(table), len(table.state.pool)) == ([hand] * players, pool)
        assert len(table.setup_draws) == hand * players

    def test_a_turn_begins_with_one_compulsory_draw(self, game):
        table = ScriptedMatch(game, 1, rolls="┼│╰")
        die = table.state.hands[0][0].number
        assert table.texts() == {"draw"}
        table.refuses(f"discard {die}", "from the pool first")
        table.refuses(f"reroll {die}", "from the pool first")
        table.do("draw")
        assert (tops(table.state.hands[0]), len(table.state.pool)) == ("┼│╰", 15)
        table.refuses("draw", "have rolled")
        table.refuses(f"reroll {die}", "have rolled")

    def test_play_passes_clockwise_from_the_chosen_player(self, game):
        table = ScriptedMatch(game, 3, first=2)
        assert [table.active, discard(table, 1).active, discard(table, 1).active] == [[2], [0], [1]]

    def test_with_an_empty_pool_one_reroll_is_optional(self, game):
        table = ScriptedMatch(game, 1).arrange(pool=(), hands=(dice("┼│"),))
        assert {"reroll 100", "reroll 101", "discard 100"} <= table.texts()
        table.refuses("draw", "pool is empty")
        table.do("reroll 101", rolls="╰")
        assert tops(table.state.hands[0]) == "┼╰"
        assert not table.moves(Reroll)

    def test_a_player_with_no_dice_is_skipped(self, game):
        table = ScriptedMatch(game, 3).arrange(pool=(), hands=(dice("┼│"), (), dice("┼", 110)))
        assert table.do("discard 100").active == [2]

    def test_a_die_that_fits_may_be_discarded(self, game):
        table = holding(game, "┼│", wall("─"))
        assert any(move.die == 100 for move in table.moves(Place))
        assert tops(table.do("discard 100").state.box) == "┼"

    def test_only_your_own_dice_are_yours_to_play(self, game):
        table = ScriptedMatch(game, 2).do("draw")
        table.refuses(f"discard {table.state.hands[1][0].number}", "not in your hand")


class TestKells:
    def test_a_die_turns_freely_but_keeps_its_face(self):
        table = holding("kells", "╰", board(""))
        assert {move.glyph for move in table.moves(Place)} == set("╰╭╮╯")
        table.refuses("place 100 0,0 └", "without being rolled")

    def test_a_die_must_join_and_must_not_clash(self):
        table = holding("kells", "│", board("─"))
        assert table.texts() == {"place 100 -1,0 ─", "place 100 1,0 ─", "discard 100"}
        assert table.refuses("place 100 1,0 │", "cut off").sides == (Side.W,)
        assert table.refuses("place 100 0,1 │", "closed side").sides == (Side.N,)
        table.refuses("place 100 0,1 ─", "must join")
        table.refuses("place 100 2,0 ─", "next to another")
        table.refuses("place 100 0,0 ─", "already a die")

    def test_one_join_is_enough_beside_a_closed_side_but_does_not_excuse_a_clash(self):
        table = holding("kells", "│╰", board("╭─ ╰."))
        table.refuses("place 101 1,1 ╯", "closed side")
        table.do("place 100 1,1 ─")

    def test_with_no_fit_a_die_must_be_discarded(self):
        assert holding("kells", "┼├", board("╭╮ ╵│ .│ ╰╯")).texts() == {"discard 100", "discard 101"}

    @pytest.mark.parametrize(
        ("rows", "score", "rating"),
        [
            ("╭┬┬┬╮ ├┼┼┼┤ ├┼┼┴╯ ╰┴╯..", 13, "Ar feabhas"),
            ("╭┬┬╮ ├┼┼┤ ├┼┼┤ ╰┴┴╯", 12, "Go maith"),
            ("╭┬┬┬┬┬╮ ├┼┼┼┴┴╯ ╰┴┴╯...", 11, "Cothram"),
            ("╭╮ ├┤ ├┤ ├┤ ├┤ ├┤ ├┤ ╰╯", 8, "Níos mó obair ag teastáil"),
            ("╭┬┬┬┬┬┬╮ ├┼┴┴┴┴┴╯ ╰╯......", 10, "Níos mó obair ag teastáil"),
        ],
    )
    def test_all_win_and_score_the_dice_less_the_longest_side(self, rows, score, rating):
        table = laid(board(rows), players=3)
        assert table.result == ((score,) * 3, (0, 1, 2))
        assert table.game.rating(score)[0] == rating

    def test_closing_with_three_dice_left_loses_and_scores_nothing(self):
        assert laid(plait(5, 3)).result == ((0,), ())

    def test_two_discards_still_allow_a_win(self):
        table = ScriptedMatch("kells", 1, rolls=["┼", "┼", *rolls_for(plait(4, 4))])
        assert lay(discard(table, 2), plait(4, 4)).result == ((12,), (0,))

    def test_the_third_discard_loses_at_once(self):
        table = discard(ScriptedMatch("kells", 2), 2)
        assert table.outcome is None
        assert discard(table, 1).result == ((0, 0), ())

    def test_an_open_design_loses_when_the_last_die_is_played(self):
        assert laid(board("─" * 17)).outcome is None
        assert laid(board("─" * 18)).result == ((0,), ())

    def test_two_sets_need_34_dice_and_have_no_rating(self):
        assert laid(plait(11, 3), "kells", "sets=2").result == ((0,), ())
        table = laid(plait(17, 2), "kells", "sets=2")
        assert table.result == ((17,), (0,))
        assert table.game.rating(17) is None

    def test_two_dice_may_be_wasted_and_those_left_when_the_knot_closes_count(self):
        tables = [discard(ScriptedMatch("kells", 1), count) for count in range(4)]
        tables += [laid(board("╶" + "─" * 15 + "╴")), laid(plait(2, 2))]
        assert [table.game.discards_left(table.state) for table in tables] == [2, 1, 0, 0, 1, 0]

    def test_each_ending_gives_its_own_reason(self):
        assert "16 dice, less 4" in str(laid(plait(4, 4)).ending)
        assert "closed with 15 dice, and it needs 16" in str(laid(plait(5, 3)).ending)
        assert "Three dice were discarded" in str(discard(ScriptedMatch("kells", 1), 3).ending)
        assert "ran out with 2 ends" in str(laid(board("─" * 18)).ending)


class TestTheBook:
    # A ring of four scores 2, a plait of six scores 3, and the open pair scores nothing.
    PAGE = board("╭╮╭┬╮╶─ ╰╯╰┴╯..")

    def first_page(self, players=1):
        return discard(laid(self.PAGE, "book", players=players), 6)

    def test_a_die_must_touch_and_not_clash_but_need_not_join(self):
        table = holding("book", "│", board("─"))
        assert {move.cell for move in table.moves(Place)} == {(-1, 0), (1, 0), (0, -1), (0, 1)}
        assert {move.glyph for move in table.moves(Place)} == {"─"}
        table.refuses("place 100 1,1 ─", "next to another")

    def test_a_page_goes_on_after_discards_and_complete_designs_until_every_die_is_played(self):
        table = discard(laid(self.PAGE, "book"), 5)
        assert table.outcome is None
        table.refuses("next-round", "Play out this page")
        table.refuses("close", "Play out this page")
        assert discard(table, 1).texts() == {"next-round", "close"}

    def test_each_complete_design_scores_by_its_own_length(self):
        assert self.first_page(2).do("close").result == ((5, 5), (0, 1))

    def test_only_the_dice_of_complete_designs_go_on(self):
        table = self.first_page()
        kept = {die.number for (x, _), die in table.state.page.placed if x < 5}
        state = table.do("next-round").state
        assert {die.number for die in state.pool + state.hands[0]} == kept
        assert (len(kept), len(state.box), len(state.page.board)) == (10, 8, 0)

    def test_pages_add_up_and_one_with_nothing_complete_ends_the_book_uncounted(self):
        table = self.first_page().do("next-round", rolls=rolls_for(plait(2, 2)))
        discard(lay(table, plait(2, 2)), 6).do("next-round")
        assert discard(table, 4).result == ((7,), (0,))
        assert len(finished_pages(table.state)) == 2

    def test_a_complete_design_that_scores_nothing_is_still_a_page(self):
        table = discard(laid(board("╶╴"), "book"), 16).do("close")
        assert "1 page and 0 points" in str(table.ending)

    def test_a_book_with_no_page_has_no_winner(self):
        assert discard(ScriptedMatch("book", 1), 18).result == ((0,), ())

    def test_turn_order_carries_on_and_hands_are_dealt_as_far_as_the_dice_go(self):
        table = discard(laid(plait(2, 2), "book", players=3), 14).do("next-round", rolls="╶╴")
        assert (table.active, hand_sizes(table)) == ([0], [2, 1, 1])
        discard(lay(table, board("╶╴")), 2).do("next-round")
        assert (table.active, hand_sizes(table)) == ([1], [0, 1, 1])

    def test_a_die_belongs_to_its_own_designs_length(self):
        assert [longest_side(self.PAGE, cell) for cell in ((0, 0), (3, 1))] == [2, 3]

    def test_a_page_counts_only_once_its_last_die_is_played(self):
        table = discard(laid(self.PAGE, "book"), 5)
        assert (total_score(table.state), table.game.is_between_rounds(table.state)) == (0, False)
        discard(table, 1)
        assert (total_score(table.state), table.game.is_between_rounds(table.state)) == (5, True)
        assert table.refuses("draw", ".").reason == table.game.words.page_done

    def test_a_book_that_was_closed_is_told_from_one_that_ran_out(self):
        assert "No dice are left" not in str(self.first_page().do("close").ending)
        assert "No dice are left" in str(discard(ScriptedMatch("book", 1), 18).ending)


class TestTheAbbey:
    def test_a_die_offers_its_side_faces_as_they_stand(self):
        table = holding("abbey", "┼", wall("┴"))
        assert {(move.cell, move.glyph) for move in table.moves(Place)} == {
            ((0, -1), "┤"),
            ((0, -1), "│"),
            ((-1, 0), "╰"),
        }
        table.refuses("place 100 1,0 ╯", "without being rolled")
        table.refuses("place 100 0,-1 ┼", "without being rolled")

    def test_a_placed_die_is_only_spun(self):
        _, die = holding("abbey", "┼", wall("┴")).do("place 100 -1,0 ╰").state.page.placed[-1]
        assert (die.top, shown(die.orientation, FRONT)) == ("┼", "╰")

    def test_no_path_runs_into_the_table(self):
        table = holding("abbey", "┼", wall(""))
        assert {move.glyph for move in table.moves(Place)} == set("╵╰")
        table.refuses("place 100 0,0 │", "into the table")

    def test_a_die_needs_support(self):
        table = holding("abbey", "╵", wall("┬ ╵"))
        table.refuses("place 100 1,-1 ─", "must rest")
        table.refuses("place 100 0,1 ─", "must rest")

    def test_a_die_may_stand_on_an_end_cap(self):
        assert (0, -2) in holding("abbey", "┼", wall("╷ ╵")).do("place 100 0,-2 ╵").state.page.board

    def test_a_wall_scores_like_a_page_and_passes_on_its_complete_dice(self):
        design = {(0, 0): "╰", (1, 0): "╯", (0, -1): "╭", (1, -1): "╮", (2, 0): "╵"}
        table = ScriptedMatch("abbey", 1, rolls=[showing(glyph, FRONT) for glyph in design.values()])
        discard(lay(table, design), 13).do("next-round")
        assert table.state.unplayed == 4
        assert discard(table, 4).result == ((2,), (0,))
        assert "1 wall" in str(table.ending)
