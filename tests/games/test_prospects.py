"""What Kells and its campaigns say is still in reach."""

import pytest

from knotdice.games.illumination.prospects import best_in_reach
from knotdice.games.registry import GAMES
from tests.helpers import board
from tests.people import begin


@pytest.mark.parametrize(
    ("rows", "unplayed", "may_abandon", "best"),
    [
        ("", 18, False, 13),
        ("", 16, False, 12),
        ("", 36, False, 30),
        ("───────", 11, False, 11),
        ("╭╮─ ╰╯.", 8, True, 8),
        ("╭╮─ ╰╯.", 0, True, 2),
    ],
)
def test_the_best_in_reach(rows, unplayed, may_abandon, best):
    assert best_in_reach(board(rows), unplayed, may_abandon) == best


@pytest.mark.parametrize("game_id", ["kells", "book", "abbey"])
def test_it_never_rises_and_no_page_beats_it(game_id):
    match = GAMES[game_id].new_match(["medium"], 1)
    GAMES[game_id].play_out(match, 60)
    states = [event.state for event in match.log if not event.state.earlier_pages]
    states = states[: next((at + 1 for at, each in enumerate(states) if not each.unplayed), None)]
    bests = [best_in_reach(each.page.board, each.unplayed, game_id != "kells") for each in states]
    assert bests == sorted(bests, reverse=True)
    assert bests[-1] >= states[-1].page.board.score > 0


@pytest.mark.parametrize(("options", "reach"), [((), "13, excellent"), (["sets=2"], "30")])
def test_the_panel_shows_how_compact_the_knot_is(hand, options, reach):
    begin(hand, "kells", options=options)
    hand.key("space", "tab", "enter", "space", "tab")
    hand.settle()
    assert f"1 Longest side 0 Score so far {reach} In reach" in hand.words()
    assert "lengthens the knot to 2" in hand.words()
