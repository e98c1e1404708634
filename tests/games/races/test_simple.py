"""The tray's rules, a Learner's controls, and the rivals that use them."""

import statistics
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.core.board import Board
from knotdice.core.cube import Die, showing
from knotdice.core.faces import Face
from knotdice.engine.help import Help
from knotdice.engine.moves import Place
from knotdice.engine.notes import SeatSetup
from knotdice.engine.record import write_record
from knotdice.games.races.goal import ANY_KNOT
from knotdice.games.races.mat import Mat, MatDie
from knotdice.games.races.nearness import dice_to_go
from knotdice.games.races.racer import Press
from knotdice.games.races.rivals import Rival
from knotdice.games.races.rules import Call
from knotdice.games.races.schemes import opening_move
from knotdice.games.races.simple import SimpleRacer, doom_of
from knotdice.games.races.ways import Doom, doom, ways
from knotdice.games.registry import GAMES, read_match
from tests.helpers import ScriptedMatch, board, repeatable, tops
from tests.people import add_notes, experts

LANDED = 450
SAMPLES = Path(__file__).parents[2] / "samples" / "records"


def racing(faces):
    return SimpleRacer(ScriptedMatch("fast", 2).do("deal 0", rolls=faces + "┼" * 4), 0)


def press(racer, presses, time=LANDED):
    names = {"place": "grab", "roll": "reroll-loose"}
    for each in presses.split():
        assert racer.press(Press(names.get(each, each)), time) is None
    return racer


class TestTheTray:
    def test_only_the_named_seats_have_one(self):
        table = ScriptedMatch("fast", 3).do("deal 0,2")
        assert [(len(mat.tray), len(mat.spots)) for mat in table.state.mats] == [(4, 0), (0, 4), (4, 0)]
        table.refuses("roll", "no tray", seat=1, time=LANDED)
        table.refuses("turn 35", "With a tray", seat=0, time=LANDED)

    @pytest.mark.parametrize("seats", ["2", "1,0", "0,0", "-1"])
    def test_a_deal_names_racers_in_order(self, seats):
        ScriptedMatch("fast-too", 3).refuses(f"deal {seats}", "seats in this round")

    def test_a_die_is_placed_only_as_it_fell_and_where_it_fits(self):
        table = racing("╰╶┼│").match
        corner, cap, *_ = (die.number for die in table.state.mats[0].dice)
        table.refuses(Place(corner, (0, 0), "╭"), "still rolling", time=LANDED - 1)
        table.do(Place(corner, (0, 0), "╭"), time=LANDED)
        table.refuses(Place(corner, (1, 0), "╮"), "not in your tray")
        table.refuses(Place(cap, (1, 0), "─"), "only by rolling")
        for cell, glyph in (((1, 0), "╶"), ((-1, 0), "╴"), ((0, 0), "╴"), ((5, 5), "╴")):
            table.refuses(Place(cap, cell, glyph), "closed side" if cell == (1, 0) else "open end")
        table.refuses("call", "Place all")

    def test_a_roll_spares_the_knot_and_a_die_that_was_taken_back_keeps_its_face(self):
        table = press(racing("╶─┼│"), "place place").match.do("roll", rolls="╰╰").do("take-back")
        assert (tops(table.state.mats[0].dice), len(table.state.mats[0].spots)) == ("╶─╰╰", 1)
        table.refuses("roll", "still rolling", time=2 * LANDED - 1)


class TestTheHand:
    def test_four_corners_take_four_presses_and_the_last_calls(self):
        match = press(racing("╯╰└╮"), "place place place place").match
        assert (match.log[-1].move, match.state.scores) == (Call(), (5, 4))
        assert read_match(write_record(match)).state == match.state

    def test_left_and_right_go_round_the_dice_that_fit(self):
        racer = racing("╰│├╵")
        assert [press(racer, each).aim(LANDED)[0].slot for each in ("left", "right", "right")] == [3, 0, 1]
        racer = press(racing("╰╰╰┼"), "place place place")
        assert (racer.aim(LANDED)[1].can_close, len(racer.match.log)) == (False, 4)

    def test_up_goes_through_every_way_and_back_to_the_first(self):
        racer = press(racing("│╰╵╵"), "place")
        seen = [press(racer, "up").aim(LANDED)[1] for _ in range(5)]
        assert (len(set(seen)), seen[0]) == (4, seen[4])

    def test_down_takes_the_last_die_back_and_chooses_it(self):
        racer = press(racing("╰│├╵"), "place left place down")
        assert (len(racer.mat.spots), racer.aim(LANDED)[0].slot) == (1, 3)

    def test_a_last_die_that_leaves_a_path_open_makes_no_false_call(self):
        racer = press(racing("╶───"), "place place place place")
        assert (racer.match.state.last_call, doom_of(racer.mat)) == (None, Doom.ENDS)
        assert "calls by itself" in str(racer.press(Press.CALL, LANDED).reason)
        assert "Take a die back" in str(racer.press(Press.GRAB, LANDED).reason)

    @settings(repeatable, max_examples=30)
    @given(st.integers(0, 999), st.lists(st.sampled_from(Press), max_size=60))
    def test_after_any_presses_at_all_a_hint_leads_to_a_true_call(self, seed, presses):
        match = GAMES["fast-too"].new_match(["human"] * 3, seed)
        match.play(0, opening_move(match))
        racer, coach, time = SimpleRacer(match, 0), Rival("hard", 0, 0), 0
        for each in [*presses, *[None] * 300]:
            if match.state.running:
                time += 200
                advice = coach.advice(racer.mat, racer.cursor, time)
                if not doom_of(racer.mat):
                    assert advice.knot.is_complete and len(advice.knot) == 9
                    assert racer.mat.knot.items() <= advice.knot.items()
                for step in [each] if each else advice.presses:
                    assert not (racer.press(step, time) and not each)
        assert match.state.scores == (1, 0, 0)


class TestWays:
    @pytest.mark.parametrize(
        ("rows", "left", "closes"),
        [
            ("┼", 3, False),
            ("┼", 4, True),
            ("╶╴", 0, True),
            ("╶╴", 1, False),
            ("╭─╮ ├.│ ╰─╯", 1, True),
            ("╭─╮ ├.│ ╰─╯", 2, False),
        ],
    )
    def test_a_knot_can_close_only_with_enough_dice_and_room_for_them(self, rows, left, closes):
        assert (doom(board(rows), left, ANY_KNOT) is None) is closes

    def test_doomed_ways_are_offered_only_when_there_is_no_other(self):
        assert [way.glyph for way in ways(board("╭╮ ╰."), Face.ROUNDED, 0, ANY_KNOT)] == ["╯"]
        assert [way.can_close for way in ways(board("╭╮ ╰."), Face.BRANCH, 0, ANY_KNOT)] == [False, False]

    @pytest.mark.parametrize("line", ["─", "│"])
    def test_a_line_of_eighteen_can_be_built(self, line):
        knot = Board()
        for left in reversed(range(18)):
            found = ways(knot, Face.END_CAP if left in (0, 17) else Face.CHAIN, left, ANY_KNOT)
            way = found[0] if knot else next(way for way in found if way.glyph == {"─": "╶", "│": "╷"}[line])
            knot = knot.with_die(way.cell, way.glyph)
        assert knot.is_complete and list(knot.values()).count(line) == 16


@pytest.mark.parametrize(
    ("rows", "to_go"), [("╭╮ ╰╯", 0), ("╭╮ ╰┼", 1), ("╭╮.│ ╰...", 1), ("╶╴ ╶╴", 2), ("┼┼ ┼┼", 4)]
)
def test_how_near_an_expert_is(rows, to_go):
    spots = (MatDie(cell, Die(at, showing(glyph))) for at, (cell, glyph) in enumerate(board(rows).items()))
    assert dice_to_go(Mat(tuple(spots)), 0, Help.LEARNER) == to_go


def test_a_doomed_knot_is_never_one_die_from_done():
    assert dice_to_go(press(racing("╰╰╰┼"), "place place place").mat, LANDED, Help.LEARNER) == 1
    assert dice_to_go(press(racing("┼──┼"), "place place place").mat, LANDED, Help.LEARNER) == 2


def test_rivals_use_the_expert_controls_only_when_every_person_does():
    match = GAMES["fast"].new_match(["human", "human", "easy"], 1)
    seen = []
    for seats in ((), (0,), (0, 1)):
        match.setups = (SeatSetup(),) * len(match.players)
        add_notes(match, experts(*seats))
        seen.append(str(opening_move(match)))
    assert seen == ["deal 0,1,2", "deal 1,2", "start"]


def test_gentle_is_about_three_times_as_slow_as_easy():
    def median(kind):
        matches = [GAMES["fast"].new_match([kind, kind], seed) for seed in range(4)]
        for match in matches:
            GAMES["fast"].play_out(match)
        return statistics.median(
            each.state.last_call.took for m in matches for each in m.log if each.move == Call()
        )

    assert 2.5 < median("gentle") / median("easy") < 3.5


class TestRecords:
    def test_a_whole_race_of_format_1_replays(self):
        match = read_match((SAMPLES / "v1" / "whole" / "fast.json").read_text(encoding="utf-8"))
        assert match.outcome.scores == (12, 5)
        assert str(opening_move(match)) == "start"

    def test_a_race_with_trays_of_format_2_replays(self):
        match = read_match((SAMPLES / "v2" / "fast.json").read_text(encoding="utf-8"))
        assert {event.move.verb for event in match.log} >= {"deal", "place", "take-back", "roll", "call"}
        assert match.state.scores == (5, 4)
