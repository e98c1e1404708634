"""What Kells and its campaigns say is still in reach, against trying every move with every roll."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from knotdice.bots.luck import EVERY_FACE, every_future
from knotdice.engine.help import Help
from knotdice.games.illumination.ceiling import most_points
from knotdice.games.kells.reach import in_reach
from knotdice.games.registry import GAMES, read_match
from knotdice.store.files import load
from tests.bots.positions import new_match, turns
from tests.helpers import board, dice, page
from tests.people import begin

INPUTS = Path(__file__).parents[2] / "inputs"


@cache
def with_the_best_luck(game, state):
    if outcome := game.outcome(state) if game.info.id == "kells" else None:
        return outcome.scores[0]
    if not state.unplayed:
        return state.page.board.score
    moves = game.moves(state, state.turn)
    futures = (each for move in moves for each in every_future(game, state, state.turn, move, EVERY_FACE))
    return max(with_the_best_luck(game, after) for after, _ in futures)


def last_positions(set_up, most_dice, seeds):
    """Of the first page."""
    for seed in seeds:
        game, made = turns(set_up, "medium" if seed % 2 else "easy", seed, 40)
        states = (state for state, _, _ in made if not state.earlier_pages)
        yield from ((game, state) for state in states if 0 < state.unplayed <= most_dice)


@pytest.mark.parametrize(
    ("rows", "unplayed", "best"),
    [
        ("", 18, 13),
        ("", 16, 12),
        ("", 15, 0),
        ("───────", 11, 9),  # Each end needs a die of its own, which makes it nine long.
        ("╶────", 13, 12),
        ("╶───╮", 13, 13),
        ("┼┼┼┼ ┼┼┼┼ ┼┼┼┼", 6, 0),
    ],
)
def test_the_best_in_reach(rows, unplayed, best):
    match = new_match("kells", 1)
    state = replace(match.state, page=page(board(rows)), pool=dice("┼" * unplayed), hands=((),))
    assert in_reach(match.game, state) == best


def test_an_only_end_that_must_widen_the_knot_is_counted():
    whole = load(INPUTS / "kells-reach.json", read_match)
    state = whole.until(len(whole.log) - 1).state
    assert in_reach(whole.game, state) == with_the_best_luck(whole.game, state) == 12


@pytest.mark.parametrize(
    ("set_up", "most_dice"),
    [
        (("kells", 1), 2),
        pytest.param(("kells", 1), 3, marks=pytest.mark.slow),
        pytest.param(("kells", 2, "advanced"), 3, marks=pytest.mark.slow),
    ],
    ids=str,
)
@pytest.mark.slow
def test_in_reach_is_just_what_the_best_luck_gives(set_up, most_dice):
    found = [
        (in_reach(*each), with_the_best_luck(*each)) for each in last_positions(set_up, most_dice, range(8))
    ]
    assert [said for said, _ in found] == [best for _, best in found]
    assert len(set(found)) > 2


@pytest.mark.parametrize(("most_dice"), [1, pytest.param(2, marks=pytest.mark.slow)])
@pytest.mark.parametrize("game_id", ["book", "abbey"])
def test_no_luck_beats_at_most_and_the_best_nearly_always_makes_it(game_id, most_dice):
    found = [
        (most_points(*each), with_the_best_luck(*each))
        for each in last_positions((game_id, 1), most_dice, range(6))
    ]
    assert all(said >= best for said, best in found)
    assert sum(said == best for said, best in found) >= 0.8 * len(found) > 5


@pytest.mark.parametrize(
    ("game_id", "figure"), [("kells", in_reach), ("book", most_points), ("abbey", most_points)]
)
def test_it_never_rises_and_no_page_beats_it(game_id, figure):
    match = GAMES[game_id].new_match(["medium"], 1)
    GAMES[game_id].play_out(match, 60)
    states = [event.state for event in match.log if not event.state.earlier_pages]
    states = states[: next((at + 1 for at, each in enumerate(states) if not each.unplayed), None)]
    bests = [figure(match.game, each) for each in states]
    assert bests == sorted(bests, reverse=True)
    assert bests[-1] == states[-1].page.board.score > 0


@pytest.mark.parametrize(("options", "reach"), [((), "13, excellent"), (["sets=2"], "30")])
def test_the_panel_shows_how_compact_the_knot_is(hand, options, reach):
    begin(hand, "kells", options=options, level=Help.LEARNER)
    hand.key("space", "tab", "enter", "space", "tab")
    hand.settle()
    assert f"0 Score so far 2 Open ends 1 Longest side {reach} In reach" in hand.words()
    assert "lengthens the knot to 2" in hand.words()
