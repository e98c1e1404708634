import pytest

from knotdice.core.faces import FACE_OF, Face
from knotdice.engine.moves import Place
from knotdice.games.story.rules import Conclude, RollDice, recalled
from tests.helpers import ScriptedMatch, board, dice, page, tops


def tale(rows, mine, theirs="┼"):
    """The dice were placed in reading order. The teller holds dice 100, 101 and so on."""
    return ScriptedMatch("story", 2).arrange(page=page(board(rows)), hands=(dice(mine), dice(theirs, 110)))


def cells(table):
    return {move.cell for move in table.moves(Place)}


@pytest.mark.parametrize(("players", "each"), [(2, 8), (3, 5), (4, 4)])
def test_set_up(players, each):
    table = ScriptedMatch("story", players, first=1)
    state = table.state
    assert ([len(hand) for hand in state.hands], len(table.setup_draws)) == ([each] * players, each * players)
    assert [FACE_OF[die.top] for die in (*state.page.dice, state.closing)] == [Face.END_CAP] * 2
    assert table.active == [1]


def test_any_dice_may_be_rolled_once_a_turn():
    table = tale("╶", "│╰├")
    assert len(table.moves(RollDice)) == 7
    table.refuses("roll-dice 110", "your own dice")
    assert tops(table.do("roll-dice 100,102", rolls="┼└").state.hands[0]) == "┼╰└"
    table.refuses("roll-dice 100,101,102", "have rolled")
    assert table.do("place 100 1,0 ┼").texts() >= {"roll-dice 110"}


def test_a_die_joins_the_latest_die():
    table = tale("╶┬─", "│")
    assert cells(table) == {(3, 0)}
    table.refuses("place 100 1,1 │", "latest die")
    table.refuses("place 100 3,0 │", "cut off")


def test_after_a_dead_end_any_open_path_will_do():
    assert cells(tale("╶┼╴", "│")) == {(1, -1), (1, 1)}


def test_with_no_play_all_the_dice_are_rolled_until_there_is_one():
    table = tale("╶╮ .╯", "┼┼").do("roll-dice 100", rolls="┼")
    assert table.texts() == {"roll-dice 100,101"}
    table.refuses("roll-dice 100", "roll them all")
    table.do("roll-dice 100,101", rolls="┼┼").do("roll-dice 100,101", rolls="┼│")
    assert table.texts() == {"place 101 0,1 ─"}


def test_closing_the_last_path_needs_agreement_and_ends_the_story():
    table = tale("╶", "╵│")
    table.refuses("place 100 1,0 ╴", "must agree")
    table.refuses("conclude 101 1,0 ─", "no agreement")
    assert table.do("conclude 100 1,0 ╴").outcome.winners == (0, 1)


def test_a_play_that_needs_agreement_does_not_stop_a_teller_from_rolling_again():
    table = tale("╶", "╵").do("roll-dice 100", rolls="╵")
    assert table.texts() == {"conclude 100 1,0 ╴", "roll-dice 100"}


def test_closing_one_path_of_several_needs_no_agreement():
    assert tale("╶┬", "╵").do("place 100 2,0 ╴").outcome is None


def test_no_agreement_is_needed_where_every_face_would_close_the_knot():
    table = tale("╭─╮ │.│ ╰┴╯", "╵")
    assert not table.moves(Conclude)
    assert table.do("place 100 1,1 ╷").outcome


def test_the_last_teller_places_the_last_end_cap_on_any_open_path():
    table = tale("╶┬", "│", "").do("place 100 2,0 ─")
    assert (table.active, table.outcome, cells(table)) == ([0], None, {(3, 0), (1, 1)})
    assert not table.moves(RollDice)
    assert "1 thread left open" in str(table.do(table.moves()[0]).ending)


def test_the_last_end_cap_closes_the_knot_without_asking():
    table = tale("╶", "│", "").do("place 100 1,0 ─")
    assert "every thread tied" in str(table.do(f"place {table.state.closing.number} 2,0 ╴").ending)


def test_the_story_ends_open_if_the_last_end_cap_fits_nowhere():
    table = tale("╭╮", "╰", "").do("place 100 1,1 ╯")
    assert "2 threads left open" in str(table.ending)


def test_the_last_end_cap_goes_unused_if_the_last_die_closed_the_knot():
    table = tale("╶", "╵", "").do("conclude 100 1,0 ╴")
    assert table.outcome and table.state.closing


def test_a_die_that_joins_two_paths_recalls_the_older_part():
    table = ScriptedMatch("story", 2, rolls="├╰┼┼┼┼┼┼╰├")
    table.do("place 2 1,0 ┬", "place 10 2,0 ╮", "place 3 2,1 ╯", "place 11 1,1 ┴")
    assert [recalled(table.state, part) for part in range(5)] == [[], [], [], [], [1]]
    assert table.state.tellers == (0, 1, 0, 1)


def test_play_passes_clockwise_until_every_hand_is_empty():
    table = ScriptedMatch("story", 3).arrange(hands=(dice("│"), dice("│", 110), dice("│", 120)))
    table.do("place 100 1,0 ─", "place 110 2,0 ─", "place 120 3,0 ─")
    assert (table.state.tellers, table.active) == ((0, 1, 2), [2])


def test_closing_needs_agreement_beside_a_closed_side_too():
    assert tale("╭╴ ╰.", "╵").texts() == {"conclude 100 1,1 ╴", "roll-dice 100"}


def test_only_the_tellers_dice_are_played_and_only_as_they_show():
    table = tale("╶┼╴", "│")
    table.refuses("place 110 1,1 ┼", "your own dice")
    table.refuses("place 100 1,1 ╵", "face that it shows")
    table.refuses("conclude 100 1,1 │", "no agreement")
    table.refuses(RollDice(()), "some of your own dice")
