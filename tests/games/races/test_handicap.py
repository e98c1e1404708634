"""The handicap: its rule, how it is worked out, and how it is offered."""

import threading

import pytest

from knotdice.core.errors import SetupError
from knotdice.engine.help import Help
from knotdice.engine.match import Player
from knotdice.engine.options import written
from knotdice.engine.record import write_record
from knotdice.games.races.handicap import adjusted, worked_out
from knotdice.games.races.rules import Call, Start
from knotdice.games.registry import GAMES, read_match
from knotdice.jobs.runner import JobRunner
from knotdice.store.saves import Saves, SaveSlot
from knotdice.store.summary import SavedGame
from tests.helpers import ScriptedMatch, tie_knot, win_round

FAST = GAMES["fast"]
PEOPLE = (Player("Una"), Player("Bran"))
READING = "Reading the saved games"


def tie(table, seat):
    return table.do(Call(), seat=seat, time=tie_knot(table, seat))


def between_people(*levels):
    match = FAST.new_match(["human", "human"], 1)
    match.players = PEOPLE
    for seat, level in enumerate(levels):
        match.change_help(seat, level)
    return match


def saved(hand, *kinds, games=2):
    """Games in which Una and Bran raced just as these rivals do."""
    for seed in range(games):
        match = FAST.new_match(kinds, seed)
        FAST.play_out(match)
        match.players = PEOPLE
        SaveSlot(hand.saves).save(match)
    hand.saves.keeper.flush()
    return [each for each in hand.saves.newest_first() if isinstance(each, SavedGame)]


def test_a_handicapped_racer_goes_straight_on_to_another_knot_while_the_other_keeps_theirs():
    table = ScriptedMatch("fast", 2, "handicap=1:2").do(Start())
    other = table.state.mats[1]
    state = tie(table, 0).state
    assert (state.running, state.scores, state.mats[0].knots_tied, state.mats[1]) == (True, (4, 4), 1, other)
    table.do("reroll 17", time=table.time + 450, rolls="┼").do(Call(), time=table.time + 450)
    assert table.state.mats[0].knots_tied == 1 and not table.state.last_call.correct
    assert tie(table, 0).state.scores == (5, 4)
    assert read_match(write_record(table)).state == table.state


def test_a_fraction_is_spread_over_the_rounds():
    table, asked = ScriptedMatch("fast", 2, "handicap=2:2.5"), []
    for _ in range(4):
        asked.append([mat.knots_asked for mat in table.do(Start()).state.mats])
        win_round(table, 0)
    assert asked == [[1, 3], [1, 2], [1, 3], [1, 2]]


def test_in_pairs_it_is_set_against_the_other_racer():
    table = ScriptedMatch("fast-too", 3, "handicap=1:6", "handicap=2:2").do(Start())
    assert [mat.knots_asked for mat in table.state.mats[:2]] == [3, 1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["handicap=1:2", "handicap=1:3"], "only one handicap"), (["handicap=3:2"], "handicap=SEAT:KNOTS")],
)
def test_a_wrong_one_is_refused(options, cause):
    with pytest.raises(SetupError, match=cause):
        FAST.new_match(["human", "human"], 1, options)


def test_with_no_times_it_goes_by_the_levels_of_help():
    assert worked_out(between_people(), []) == [1, 1]
    assert worked_out(between_people(Help.LEARNER, Help.STANDARD), []) == [1.4, 1]


@pytest.mark.parametrize(
    ("kinds", "least", "most"), [(("medium", "easy"), 1.4, 2.1), (("hard", "gentle"), 4, 12)]
)
def test_it_is_worked_out_from_recorded_times_even_with_no_win(hand, kinds, least, most):
    una, bran = worked_out(between_people(), saved(hand, *kinds))
    assert bran == 1 and least < una < most


def test_a_rematch_asks_more_of_the_winner():
    table = win_round(ScriptedMatch("fast", 2), *[1] * 7, 0, 0)
    assert adjusted(table, [1, 2]) == [1, 3.1]
    assert adjusted(table, [1.2, 1]) == [1, 1.3]


def test_set_up_offers_it_and_it_can_be_changed_and_the_rematch_adjusts_it(hand):
    hand.router.set_up("fast", 1)
    for name in ("rival high-king", "kind 1", "kind 1", "options", "handicap"):
        hand.click(name)
    hand.until(lambda: READING not in hand.words())
    assert "Player 1 1 knot a round Hard computer 4.8 knots a round" in hand.words()
    for name in ("handicap 1", "Start"):
        hand.click(name)
    match = hand.scene.match
    assert (
        written(match.game.options) == ["handicap=2:5"]
        and "5 knots a round for Hard computer" in hand.words()
    )
    hand.router.play(win_round(ScriptedMatch("fast", 2, "handicap=2:5"), *[0] * 9))
    hand.until(lambda: hand.scene.ceremony)
    hand.key("n")
    assert written(hand.scene.match.game.options) == ["handicap=2:2.2"]


def test_the_races_are_read_off_the_windows_thread_and_start_waits_for_them(launch, monkeypatch):
    earlier = launch()
    races = saved(earlier, "hard", "gentle", games=1)
    snakes = GAMES["snakes"].new_match(["easy", "easy"], 1)
    GAMES["snakes"].play_out(snakes)
    SaveSlot(earlier.saves).save(snakes)
    earlier.saves.keeper.flush()
    hand = launch(jobs=JobRunner())
    hand.shell.change_settings(names=["Una", "Bran"])
    hand.router.set_up("fast", 2)
    hand.until(lambda: not hand.shell.jobs.is_busy, seconds=10_000)
    read, may_read = [], threading.Event()

    def held_up(path):
        read.append((path, threading.current_thread().name))
        assert threading.current_thread() is threading.main_thread() or may_read.wait(60)
        return Saves.read(hand.saves, path)

    monkeypatch.setattr(hand.saves, "read", held_up)
    set_up = hand.scene
    for name in ("options", "handicap", "Start"):
        hand.click(name)
    assert hand.scene is set_up and READING in hand.words()
    may_read.set()
    hand.until(lambda: hand.scene is not set_up, seconds=10_000)
    assert read == [(races[0].path, "job")]
    assert list(hand.scene.match.game.handicaps) == worked_out(between_people(), races) != [1, 1]


def test_the_reading_begins_again_after_a_lesson(hand):
    hand.router.set_up("fast", 2)
    set_up = hand.scene
    for name in ("options", "handicap", "Start", "Teach me"):
        hand.click(name)
    hand.router.back_to(set_up)
    hand.until(lambda: "1 knot a round" in hand.words())
    assert hand.scene is set_up
