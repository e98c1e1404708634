"""A Celtic Yarn, Osbox and Tri na Coillte."""

from collections import Counter

import pytest

from knotdice.core.faces import FACE_OF, GLYPHS, Face
from knotdice.core.messages import sentences
from knotdice.core.strands import loops
from knotdice.engine.moves import Place
from knotdice.engine.pushing import Push
from knotdice.games.coillte.rules import Step
from knotdice.games.yarn import rules as yarn
from tests.helpers import ScriptedMatch, board, dice, drawn, grid, tops


def entries(table):
    return {f"{move.side.name}{move.line}" for move in table.moves(Push)}


def lines(sides, size):
    return {f"{side}{line}" for side in sides for line in range(size)}


@pytest.mark.parametrize("game", ["yarn", "osbox", "coillte"])
def test_players_may_resign_or_agree_a_draw(game):
    table = ScriptedMatch(game, 2)
    (seat,) = table.active
    assert not table.texts() & {"resign", "agree-draw"}
    assert table.do("resign").outcome.winners == (1 - seat,)
    assert ScriptedMatch(game, 2).do("agree-draw").result == ((0, 0), ())


def test_only_the_mover_may_concede_and_the_ending_says_how():
    table = ScriptedMatch("osbox", 2)
    assert [len(table.game.concessions(table.state, seat)) for seat in (0, 1)] == [2, 0]
    assert "resigned" in str(table.do("resign").ending)
    assert "agreed a draw" in str(ScriptedMatch("osbox", 2).do("agree-draw").ending)


def test_a_push_keeps_the_dies_face_and_goes_along_a_line_of_the_grid():
    table = ScriptedMatch("yarn", 2).arrange(hands=dice("──"))
    table.refuses("push W 0 ┼", "without being rolled")
    table.refuses("push W 3 ─", "no such row")
    table.refuses("push W -1 ─", "no such row")


class TestYarn:
    def tangle(self, rows, faces="─┼"):
        return ScriptedMatch("yarn", 2).arrange(grid=grid(rows), hands=dice(faces))

    def test_set_up_is_four_end_caps_and_five_chains_at_random_and_a_rolled_die_each(self):
        states = [ScriptedMatch("yarn", 2, seed=seed).state for seed in range(8)]
        for state in states:
            assert Counter(map(FACE_OF.get, state.grid.board.values())) == {Face.END_CAP: 4, Face.CHAIN: 5}
            assert (len(state.hands), len(state.aside)) == (2, 7)
        assert len({drawn(state.grid) for state in states}) == 8
        assert len({tops(state.hands) for state in states}) > 1

    def test_yellow_pushes_across_and_blue_down_whoever_starts(self):
        assert entries(ScriptedMatch("yarn", 2)) == lines("WE", 3)
        assert entries(ScriptedMatch("yarn", 2, first=1)) == lines("NS", 3)
        self.tangle("│││ │││ │││").refuses("push N 0 ─", "two sides")

    def test_one_reroll_is_optional(self):
        table = self.tangle("│││ │││ │││")
        assert {move.glyph for move in table.moves(Push)} == set("│─")
        table.do("roll", rolls="├").refuses("roll", "cannot be rolled again")
        assert {move.glyph for move in table.moves(Push)} == set("├┬┤┴")

    def test_a_push_needs_no_join_and_the_pusher_keeps_what_falls_out(self):
        table = self.tangle("│││ ╵╷╰ │││").do("push W 1 ─")
        assert (drawn(table.state.grid), tops(table.state.hands)) == ("│││ ─╵╷ │││", "╰┼")
        assert table.active == [1] and "roll" in table.texts()

    def test_no_push_is_barred(self):
        table = self.tangle("│││ │││ │││", "││").do("push W 0 │", "push S 2 │")
        assert entries(table) == lines("WE", 3)

    def test_the_pusher_wins_with_a_strand_from_the_middle_left_to_the_bottom_right(self):
        assert self.tangle("│││ ─╮╵ │││").do("push W 1 ─").outcome.winners == (0,)
        assert self.tangle("││╮ ──│ ││╵").arrange(turn=1, hands=dice("──")).do("push N 2 ─").result == (
            (0, 1),
            (1,),
        )

    @pytest.mark.parametrize(
        "rows",
        ["╶╴╷ ─── ╶╴╵", "──╮ ╶╴│ ╶╴│", "─╮╷ ─╯│ ╶╴╵", "╶─╴ ╷╶╴ ┴╮╵", "╶─╴ ──╮ ╶─╴"],
        ids=["three dice", "an end underneath", "one side", "four pieces on three dice", "blocked"],
    )
    def test_strands_that_do_not_win(self, rows):
        assert yarn.winning_strand(board(rows)) is None

    def test_a_near_miss_says_what_it_lacks(self):
        def lacks(rows):
            return {str(sentences(*yarn.shortcomings(strand))) for strand in yarn.near_misses(board(rows))}

        assert lacks("──╮ ╶╴│ ╶╴│") == {"An end is underneath."}
        assert "Both ends leave on the same side." in lacks("─╮╷ ─╯│ ╶╴╵")
        assert "It is too short, with 3 dice of 4." in lacks("╶─╴ ╷╶╴ ┴╮╵")

    def test_near_misses_leave_at_both_ends_and_the_longest_comes_first(self):
        misses = yarn.near_misses(board("─── ╶── ╶╴╰"))
        assert [len(strand.cells) for strand in misses] == [3, 3, 3]
        assert [len(strand.pieces) for strand in misses] == [5, 3, 3]

    def test_a_loop_does_not_win(self):
        (loop,) = loops(board("╶─╮ ..╵"))
        assert [str(each) for each in yarn.shortcomings(loop)] == ["It is a closed loop."]


class TestAdvancedYarn:
    def test_the_second_player_starts_placing_and_the_first_rolls_the_one_extra_die(self):
        table = ScriptedMatch("yarn", 2, "advanced", rolls="╵" * 9)
        assert len(table.moves(Place)) == 9 * 9 * 4
        for _ in range(9):
            table.do(table.moves(Place)[0])
        assert [event.seat for event in table.log] == [1, 0, 1, 0, 1, 0, 1, 0, 1]
        assert (table.active, table.texts(), len(table.state.aside)) == ([0], {"roll"}, 8)
        table.do("roll", rolls="┼")
        assert {move.glyph for move in table.moves()} == {"┼"}

    def test_set_up_may_not_make_a_winning_strand(self):
        table = ScriptedMatch("yarn", 2, "advanced").arrange(grid=grid("... ──╮ ..."), loose=dice("│"))
        table.refuses("place 100 2,2 │", "winning strand")
        table.refuses("reroll 100", "only when none")
        table.do("place 100 2,2 ─")

    def test_only_the_rim_counts_as_leaving(self):
        table = ScriptedMatch("yarn", 2, "advanced").arrange(grid=grid("─╮. .╰. ..."), loose=dice("╰"))
        assert table.do("place 100 2,1 ╮").outcome is None

    def test_a_die_is_rerolled_when_none_can_be_placed(self):
        table = ScriptedMatch("yarn", 2, "advanced").arrange(grid=grid("╶─╴ ╮╶╴ ╰─."), loose=dice("┼"))
        assert table.texts() == {"reroll 100"}
        assert table.do("reroll 100", rolls="╵").moves(Place)

    def pushed_out(self, glyph):
        table = ScriptedMatch("yarn", 2, "advanced")
        table.arrange(grid=grid(f"╶╴{glyph} ╶─╴ ╶─╴"), loose=(), turn=0, phase=yarn.YarnPhase.PUSH)
        return table.arrange(hands=(*dice("╵"), None)).do("push W 0 ╷")

    @pytest.mark.parametrize(("fallen", "handed"), ["│├", "╰├", "└├", "├┼", "┼╵"])
    def test_the_pushed_out_die_steps_up_and_is_handed_on_unrolled(self, fallen, handed):
        table = self.pushed_out(fallen)
        assert (table.active, table.state.hands[0], table.state.hands[1].top) == ([1], None, handed)
        table.refuses("roll", "cannot be rolled")

    def test_the_pusher_chooses_what_an_end_cap_becomes(self):
        table = self.pushed_out("╵")
        assert (table.active, table.texts()) == ([0], {"step-up │", "step-up ╰", "step-up └"})
        assert table.do("step-up └").state.hands[1].top == "└"

    def test_the_turns_and_the_die_alternate_whoever_starts(self):
        table = ScriptedMatch("yarn", 2, "advanced", first=1, rolls="╵" * 9)
        for _ in range(9):
            table.do(table.moves(Place)[0])
        table.refuses("push N 0 ╵", "Roll the extra die")
        table.do("roll", rolls="╵").do("push N 0 ╵").refuses("push N 0 ╵", "a chain or a corner")
        assert [event.seat for event in table.do("step-up │").log] == [0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 1, 1]
        assert (table.active, table.state.hands[0].top, entries(table)) == ([0], "│", lines("WE", 3))

    def test_set_up_takes_a_rolled_die_as_it_shows_on_an_empty_space(self):
        table = ScriptedMatch("yarn", 2, "advanced").arrange(grid=grid("... ──╮ ..."), loose=dice("│"))
        table.refuses("place 100 0,0 ┼", "face that it shows")
        table.refuses("place 101 0,0 │", "one of the rolled dice")
        for cell in ("1,1", "-1,0", "0,-1", "3,0", "0,3"):
            table.refuses(f"place 100 {cell} │", "empty space")


class TestOsbox:
    def box(self, rows, *options, **changes):
        return ScriptedMatch("osbox", 2, *options).arrange(grid=grid(rows), **changes)

    @pytest.mark.parametrize("first", [0, 1])
    def test_the_first_player_pushes_any_face_across_and_the_second_down(self, first):
        table = ScriptedMatch("osbox", 2, first=first)
        assert (table.active, entries(table)) == ([first], lines("WE", 4))
        assert {move.glyph for move in table.moves()} == set(GLYPHS)
        assert entries(table.do("push E 1 ┼")) == lines("NS", 4)
        assert drawn(table.state.grid) == ".... ...┼ .... ...."

    def test_any_side(self):
        table = ScriptedMatch("osbox", 2, "any-side")
        assert entries(table) == entries(table.do("push N 0 ┼")) == lines("NESW", 4)

    @pytest.mark.parametrize(("before", "after"), [("│.╰.", "┼│╰."), ("│╰.├", "┼│╰├"), (".│╰├", "┼│╰├")])
    def test_a_push_moves_the_run_into_the_first_gap(self, before, after):
        assert drawn(self.box(f"{before} .... .... ....").do("push W 0 ┼").state.grid)[:4] == after

    def test_a_full_line_takes_no_push(self):
        table = self.box("││││ .... .... ....")
        assert entries(table) == lines("WE", 4) - {"W0", "E0"}
        table.refuses("push E 0 ┼", "row is full")

    @pytest.mark.parametrize(
        ("before", "glyph", "by_dice", "by_crossings", "after"),
        [
            ("─╮.. ..│. ..╵. ┼...", "╶", 5, 8, ".... .... .... ┼..."),
            ("╮... ╰╯.. .... ....", "╭", 4, 8, ".... .... .... ...."),
            ("╮... ╰┴─. .... ....", "╭", 4, 4, ".... ..─. .... ...."),
            ("╮╶╮. ╰╯.╵ .... ....", "╭", 7, 12, ".... .... .... ...."),
            ("─╴.. .... .... ....", "╶", 0, 0, "╶─╴. .... .... ...."),
            (".... ╵... .... ....", "╷", 0, 0, "╷... ╵... .... ...."),
        ],
        ids=["five dice", "shared dice", "an open strand too", "two knots", "one row", "one column"],
    )
    def test_scoring(self, before, glyph, by_dice, by_crossings, after):
        for options, points in (([], by_dice), (["crossings"], by_crossings)):
            state = self.box(before, *options, scores=(10, 3)).do(f"push W 0 {glyph}").state
            assert (state.scores, drawn(state.grid), state.turn) == ((10 + points, 3), after, 1)

    @pytest.mark.parametrize(
        ("before", "after"),
        [("╮... ╰╯.. .... ╶──╴", ".... .... .... ╶──╴"), ("╮..╷ ╰╯.│ ...╵ ....", "...╷ ...│ ...╵ ....")],
        ids=["row", "column"],
    )
    def test_a_loop_in_one_line_scores_nothing_and_stays_when_a_knot_closes(self, before, after):
        """Alone, such a loop is passed over by the quick test for a bend, and never meets the rule itself."""
        state = self.box(before).do("push W 0 ╭").state
        assert (state.scores, drawn(state.grid)) == ((4, 0), after)

    @pytest.mark.parametrize(("move", "winners"), [("resign", (1,)), ("agree-draw", ())])
    def test_the_scores_stand_when_the_leader_concedes(self, move, winners):
        assert self.box(".... .... .... ....", scores=(7, 3)).do(move).result == ((7, 3), winners)

    @pytest.mark.parametrize(("scores", "winners"), [((4, 3), (0,)), ((3, 4), (1,)), ((4, 4), ())])
    def test_a_full_grid_ends_the_game(self, scores, winners):
        assert self.box("┼┼┼. ┼┼┼┼ ┼┼┼┼ ┼┼┼┼", scores=scores).do("push W 0 ┼").result == (scores, winners)

    def test_the_grid_is_not_full_if_the_last_die_scores(self):
        table = self.box(".╮┼┼ ╰╯┼┼ ┼┼┼┼ ┼┼┼┼").do("push W 0 ╭")
        assert (table.outcome, table.state.scores) == (None, (4, 0))

    def test_the_die_that_waits_is_the_one_that_goes_in_and_no_die_is_lost(self):
        table = ScriptedMatch("osbox", 2)
        waiting = table.game.die_to_push(table.state).number
        state = table.do("push W 0 ╮").state
        assert state.grid.numbers == {(0, 0): waiting}
        assert sorted(die.number for die in table.game.dice(state)) == list(range(18))


class TestTriNaCoillte:
    def forest(self, rows="┼┼┼┼ " * 4, tree="┼", chase="┼", tokens=((0, 0), (3, 3))):
        table = ScriptedMatch("coillte", 2, rolls=rows).do("corner 0,0").do("roll", rolls=tree + chase)
        return table.do(f"chase {table.state.chase.number}").arrange(tokens=tokens)

    def reach(self, table):
        return {move.cell for move in table.moves(Step)}

    @pytest.mark.parametrize(("corner", "opposite"), [((0, 0), (3, 3)), ((3, 0), (0, 3)), ((0, 3), (3, 0))])
    def test_the_second_player_picks_a_corner_and_names_the_chase(self, corner, opposite):
        table = ScriptedMatch("coillte", 2, first=1)
        assert (len(table.setup_draws), table.active) == (16, [0])
        assert table.texts() == {"corner 0,0", "corner 3,0", "corner 0,3", "corner 3,3"}
        table.do("corner {},{}".format(*corner), "roll", seat=0, rolls="╰├")
        state = table.do(f"chase {table.state.tree.number}", seat=0).state
        assert (state.tokens, state.chase.top, state.tree.top, state.turn) == (
            (corner, opposite),
            "╰",
            "├",
            1,
        )

    def test_the_tree_goes_in_from_any_edge_and_what_falls_out_is_the_next_tree(self):
        table = self.forest("││││ ╵╷╶├ ││││ ││││", tree="╰")
        assert (entries(table), {move.glyph for move in table.moves(Push)}) == (lines("NESW", 4), set("╰╭╮╯"))
        state = table.do("push W 1 ╮").state
        assert (drawn(state.grid), state.tree.top, state.chase.top) == ("││││ ╮╵╷╶ ││││ ││││", "├", "┼")

    def test_choosing_the_chase_rolls_it_and_the_tree_then_sets_the_steps(self):
        table = self.forest(tree="╰", chase="┼").do("roll", rolls="│")
        assert {move.glyph for move in table.moves()} == set("│─")
        assert self.reach(table.do("push W 2 ─")) == {(0, 0), (1, 0), (0, 1)}

    @pytest.mark.parametrize(("chase", "steps"), [("│", 1), ("╰", 1), ("└", 1), ("├", 2), ("┼", 3)])
    def test_a_token_takes_up_to_one_step_fewer_than_the_chase_has_paths(self, chase, steps):
        table = self.forest(chase=chase).do("push W 2 ┼")
        assert self.reach(table) == {(x, y) for x in range(4) for y in range(4) if x + y <= steps}

    def test_an_end_cap_gives_no_steps(self):
        assert self.forest(chase="╵").do("push W 2 ┼").active == [1]

    def test_a_step_needs_both_sides_open(self):
        table = self.forest("┼╮┼┼ ─╵┼┼ ┼┼┼┼ ┼┼┼┼").do("push W 3 ┼")
        assert self.reach(table) == {(0, 0), (1, 0), (1, 1)}
        table.refuses("step 0,1", "No path")

    def test_a_push_comes_before_the_steps(self):
        self.forest().refuses("step 1,0", "before you move")

    def test_only_the_exact_reverse_is_barred_and_only_for_a_turn(self):
        table = self.forest(chase="╵").do("push W 1 ┼")
        assert entries(table) == lines("NESW", 4) - {"E1"}
        table.refuses("push E 1 ┼", "straight back")
        assert entries(table.do("push N 2 ┼")) == lines("NESW", 4) - {"S2"}

    @pytest.mark.parametrize(
        ("push", "tokens"),
        [("W 0", ((1, 0), (0, 0))), ("E 0", ((3, 0), (2, 0))), ("S 3", ((0, 0), (3, 3)))],
    )
    def test_tokens_ride_and_either_wraps_round_to_the_new_die(self, push, tokens):
        table = self.forest(tokens=((0, 0), (3, 0))).do(f"push {push} ┼")
        assert (table.state.tokens, table.outcome) == (tokens, None)

    def test_landing_on_the_other_token_wins(self):
        def after(step):
            return self.forest(tokens=((0, 0), (2, 0))).do("push W 3 ┼", step)

        assert after("step 2,0").outcome.winners == (0,)
        assert (after("step 0,0").outcome, after("step 1,0").active) == (None, [1])

    def test_a_token_with_no_path_ends_the_turn_and_the_other_player_chooses_afresh(self):
        table = self.forest("╵┼┼┼ ┼┼┼┼ ┼┼┼┼ ┼┼┼╷").do("roll", rolls="┼").do("push W 2 ┼")
        assert table.active == [1] and "roll" in table.texts()
        assert table.do("push W 1 ┼").active == [0]
