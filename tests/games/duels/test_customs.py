"""The house rule, and the customs of the table: rematches, draws and warnings."""

from dataclasses import replace

import pytest

from knotdice.bots.questions import SeatView
from knotdice.core.board import Board
from knotdice.engine.help import Help
from knotdice.engine.moves import Place
from knotdice.engine.pushing import Push
from knotdice.games.registry import GAMES
from knotdice.games.snakes.rules import Snake, Status
from knotdice.games.yarn import rules as yarn
from knotdice.store.resources import RULES
from tests.helpers import ScriptedMatch, dice, grid, page
from tests.people import begin


def tangle(*options):
    return ScriptedMatch("yarn", 2, *options).arrange(grid=grid("│││ ─╮╵ │││"), hands=dice("──"))


def arranged(hand, game_id, kinds, **changes):
    scene = begin(hand, game_id, kinds)
    scene.match.first_state = replace(scene.state, **changes)
    scene.changed()
    hand.app.director.refresh()
    return scene


def test_a_fair_start_forbids_only_a_first_push_that_wins():
    assert tangle().do("push W 1 ─").outcome.winners == (0,)
    table = tangle("fair-start")
    table.refuses("push W 1 ─", "first push may not")
    assert "push W 1 ─" not in table.texts()
    assert {"roll", "push W 0 │"} <= table.texts()
    table.do("push W 0 │").arrange(grid=grid("│││ ─╮╵ │││"), hands=dice("──"), turn=0)
    assert table.do("push W 1 ─").outcome.winners == (0,)


def test_a_fair_start_forbids_nothing_if_every_push_would_win(monkeypatch):
    table, every = tangle("fair-start"), tangle().moves(Push)
    assert len(table.moves(Push)) < len(every)
    monkeypatch.setattr(yarn, "winning_strand", lambda board: True)
    assert table.moves(Push) == every


def test_set_up_ticks_a_fair_start_with_the_advanced_game_and_it_can_be_cleared(hand):
    hand.router.set_up("yarn")
    hand.click("options")
    hand.click("advanced")
    assert set(map(str, hand.scene.options)) == {"advanced", "fair-start"}
    hand.click("fair-start")
    hand.click("start")
    assert set(map(str, hand.scene.match.game.options)) == {"advanced"}
    assert not GAMES["yarn"].new_match(["easy"] * 2, 1, ["advanced"]).state.is_fair_start


def test_the_other_player_starts_a_rematch_of_osbox(hand):
    starters = []
    begin(hand, "osbox")
    for _ in range(3):
        starters.append(hand.scene.name(hand.scene.seat))
        for name in ("action pause", "Resign", "Resign"):
            hand.click(name)
        hand.settle()
        hand.key("n")
    assert starters == ["Player 1", "Player 2", "Player 1"]


@pytest.mark.parametrize(
    ("scores", "agrees"), [((0, 20), False), ((0, 1), False), ((3, 3), True), ((4, 0), True)]
)
def test_the_computer_declines_a_draw_when_it_leads(hand, scores, agrees):
    scene = arranged(hand, "osbox", ["human", "easy"], scores=scores)
    hand.key("f5")
    hand.click("Offer a draw")
    assert ("declines" not in hand.words()) == agrees
    assert bool(scene.match.outcome) == agrees


@pytest.mark.parametrize("game_id", ["yarn", pytest.param("coillte", marks=pytest.mark.slow)])
def test_it_declines_a_draw_just_before_it_wins_and_never_just_before_it_loses(game_id):
    spec = GAMES[game_id]
    match = spec.new_match(["medium", "easy"], 1)
    spec.play_out(match)
    (winner,), before = match.outcome.winners, match.until(len(match.log) - 1)
    answers = [spec.strategy.standing(SeatView.of(before, seat)) for seat in (winner, 1 - winner)]
    assert answers == [1, -1]


def test_a_learners_snake_is_asked_before_it_traps_itself(hand):
    # It has doubled back, and a turn to the north would face the open end of its own tail.
    cells = {(3, -1): "─", (4, -1): "┐", (4, 0): "╯", (3, 0): "─"}
    snake = Snake(page(Board(cells.items())).placed, 2, dice("╰│"), status=Status.MUST_PLACE)
    snake = replace(snake, body=tuple(sorted(snake.body, key=lambda each: list(cells).index(each[0]))))
    scene = arranged(hand, "snakes", None, snakes=(snake, ScriptedMatch("snakes", 2).state.snakes[1]))
    trap, onward = Place(100, (2, 0), "╰"), Place(101, (2, 0), "─")
    assert scene.presenter.query(trap) is None
    scene.change_help({0: Help.LEARNER})
    assert scene.presenter.query(onward) is None
    scene.attempt(trap)
    assert "Trap your snake?" in hand.words()
    assert not scene.match.log
    hand.click("Place it anyway")
    assert [event.move for event in scene.match.log] == [trap]


def test_each_departure_from_the_booklet_is_marked():
    marked = {page.stem: page.read_text("utf-8").count("**This departs") for page in RULES.glob("*.md")}
    assert {name: count for name, count in marked.items() if count} == {
        "book": 1,
        "abbey": 1,
        "fast-too": 1,
        "yarn": 1,
        "snakes": 2,
        "minarets": 1,
    }
