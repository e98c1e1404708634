from collections import Counter

import pytest

from knotdice.engine.chance import seeded
from knotdice.engine.match import IllegalMoveError, Match, Player
from knotdice.engine.moves import Draw, Place
from knotdice.engine.record import write_record
from knotdice.games.kells.rules import Kells
from knotdice.games.registry import read_match
from tests.helpers import ScriptedMatch, discard


@pytest.mark.parametrize(
    ("seed", "rolls"), [(1, [19, 19, 15, 17, 20, 18, 15, 5]), (2024, [21, 2, 15, 21, 22, 2, 18, 17])]
)
def test_a_seed_gives_the_same_rolls_on_any_machine(seed, rolls):
    assert [seeded(seed)(counter, 24) for counter in range(8)] == rolls
    match = Match(Kells(1), [Player("Una")], seed)
    match.play(0, Draw())
    assert [die.orientation for die in match.state.hands[0]] == rolls[:3]


def test_every_orientation_comes_up_about_equally():
    counts = Counter(seeded(7)(counter, 24) for counter in range(24_000))
    assert set(counts) == set(range(24))
    assert all(880 < count < 1120 for count in counts.values())


def test_a_placement_can_be_taken_back_until_the_next_roll():
    table = ScriptedMatch("kells", 2).do("draw")
    before = table.state
    after = table.do(table.moves(Place)[0]).state
    table.undo()
    assert table.state == before
    with pytest.raises(IllegalMoveError, match="roll cannot be taken back"):
        table.undo()
    table.redo()
    assert table.state == after
    assert table.do("draw").undoable == []


def test_undo_and_redo_go_move_by_move_and_a_new_move_drops_the_redo():
    table = ScriptedMatch("osbox", 2).do("push W 0 ┼", "push N 3 │")
    last = table.state
    table.undo()
    table.undo()
    assert (table.state, table.undoable) == (table.first_state, [])
    assert [str(event.move) for event in table.redoable] == ["push W 0 ┼", "push N 3 │"]
    table.redo()
    table.refuses("push W 0 ┼", "two sides")
    table.redo()
    assert table.state == last
    table.undo()
    table.do("push S 0 ╰")
    with pytest.raises(IllegalMoveError, match="nothing to redo"):
        table.redo()


@pytest.mark.parametrize("choice", ["pass", "roll-again"])
def test_a_secret_choice_cannot_be_taken_back(choice):
    table = ScriptedMatch("snakes", 2).do("roll", rolls="│┼┼┼┼" * 2)
    table.do(table.moves()[0]).do(table.moves()[0])
    assert len(table.undoable) == 2
    with pytest.raises(IllegalMoveError):
        table.do(choice).undo()


def test_a_race_has_no_undo_and_its_clock_never_runs_back():
    table = ScriptedMatch("fast", 2).do("start").do("turn 17", time=600)
    assert table.undoable == []
    table.refuses("turn 17", "earlier", time=599)
    table.refuses("turn 0", "not yours", time=9000)
    assert table.time == 600


def test_undoing_and_refused_moves_never_change_the_rolls_to_come():
    straight = discard(ScriptedMatch("book", 1), 3)
    table = discard(ScriptedMatch("book", 1), 1)
    table.undo()
    table.refuses("draw", "have rolled")
    table.do(table.moves(Place)[0])
    assert [event.draws for event in discard(table, 2).log] == [event.draws for event in straight.log]


@pytest.mark.parametrize("game", ["book", "coillte", "snakes", "distance"])
def test_reloading_after_every_move_never_changes_the_rolls_to_come(game):
    straight = ScriptedMatch(game, 2, seed=5)
    reloaded = read_match(write_record(straight))
    while len(straight.log) < 16 and not straight.outcome:
        seat, move = straight.active[0], straight.moves()[0]
        straight.play(seat, move)
        reloaded.play(seat, move)
        reloaded = read_match(write_record(reloaded))
    assert any(event.draws for event in straight.log)
    assert (reloaded.log, reloaded.times_rolled) == (straight.log, straight.times_rolled)
