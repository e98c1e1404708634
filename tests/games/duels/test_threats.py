"""Threats as a Learner sees them on the dice, and the lines that hints and reviews draw."""

import math
from dataclasses import replace

import pytest

from knotdice.bots.questions import PastMove, SeatView
from knotdice.core.faces import Side
from knotdice.engine.help import Help
from knotdice.engine.match import Match, Player
from knotdice.engine.moves import Roll
from knotdice.engine.pushing import Push
from knotdice.games.coillte.danger import risk_of
from knotdice.games.coillte.rules import Chase, CoilltePhase, Corner, Step
from knotdice.games.duels.threat_marks import THREAT
from knotdice.games.duels.threats import can_win, turn_ends
from knotdice.games.registry import GAMES
from knotdice.ui import theme
from knotdice.ui.dialogs import Question
from tests.bots.positions import choice, turns
from tests.helpers import dice, grid

LEARNER, STANDARD, BOX = Help


def position(game_id, rows, **fields):
    match = Match(GAMES[game_id].rules.read(2, []), [Player.unnamed("human", seat) for seat in (0, 1)], 1)
    square = grid(rows)
    square = square.changed(
        (cell, die._replace(number=at)) for at, (cell, die) in enumerate(square.placed.items())
    )
    match.first_state = replace(match.state, grid=square, **{"turn": 0} | fields)
    return match


def tangle():
    """Blue's crossing would win down the last column."""
    return position("yarn", "─┼│ ╵─╵ ╶╶│", hands=dice("─┼", 9), aside=())


def open_loop():
    return position("osbox", "...╮ ...╵ .... ....", pool=dice("┼" * 14, 2))


def forest(rows="├┼│├ ┼╭┘┌ ┐│┤┼ ┼┼└┤", extra="╮┼", **fields):
    tree, chase = dice(extra, 16)
    usual = {"phase": CoilltePhase.STEP, "tokens": ((3, 3), (0, 0)), "barred": (Side.W, 1)}
    return position("coillte", rows, tree=tree, chase=chase, **usual | fields)


def start(**fields):
    """From two of its corners a token can be caught on the first turn."""
    usual = {"phase": CoilltePhase.CORNER, "tokens": (), "barred": None, "turn": 1}
    return forest("└│┴┐ ╷│├┼ ┼╮┤┤ ╮╴╵╶", **usual | fields)


def show(hand, match, level=LEARNER):
    for seat in (0, 1):
        match.change_help(seat, level)
    hand.router.play(match)
    hand.app.director.refresh()
    hand.until(lambda: not hand.scene.awaits_stage)
    return hand.scene


def cell_of(mark):
    return round(mark.at[0]), round(mark.at[2])


def diamonds(scene):
    """Each one's cell, and whether it is solid."""
    marks = scene.layout().marks
    return {
        cell_of(mark): mark.fill == THREAT
        for mark in marks
        if mark.yaw == math.pi / 4 and mark.width == mark.height
    }


def strand(scene, colour=THREAT):
    """The cells that are lit or dashed."""
    layout = scene.layout()
    lights = (each for each in layout.lights if each.colour == colour)
    views = [
        next(view for view in (layout.ghosts if each.is_on_ghost else layout.dice) if view.number == each.die)
        for each in lights
    ]
    dashes = [
        mark for mark in layout.marks if mark.fill == colour and (mark.width, mark.height) == (0.23, 0.15)
    ]
    return set(map(cell_of, (*views, *dashes)))


@pytest.mark.parametrize(
    ("match", "edge", "cells"),
    [(tangle, (2, -1), {(1, 0), (2, 0), (2, 1), (2, 2)}), (open_loop, (2, -1), {(2, 0), (3, 0), (3, 1)})],
)
def test_a_learner_sees_the_rivals_push_and_what_it_would_make(hand, match, edge, cells):
    scene = show(hand, match())
    assert (diamonds(scene), strand(scene)) == ({edge: True}, cells)
    assert "marked in red" in hand.words()
    hand.draw()


@pytest.mark.parametrize("level", [STANDARD, BOX])
@pytest.mark.parametrize("match", [tangle, open_loop, forest, start])
def test_nobody_else_sees_a_threat(hand, match, level):
    scene = show(hand, match(), level)
    for move in (None, *scene.moves()[:6]):
        scene.show_move(move)
        assert not diamonds(scene) and not strand(scene)


def test_the_threat_follows_the_aimed_push(hand):
    scene = show(hand, tangle())
    scene.show_move(Push(Side.E, 0, "─"))
    assert not diamonds(scene) and "Spoils your rival's winning push" in hand.words()
    scene.show_move(Push(Side.W, 1, "│"))
    hand.app.director.refresh()
    assert diamonds(scene) == {(1, -1): True} and "with no roll" in hand.words()
    assert any(light.is_on_ghost for light in scene.layout().lights)
    hand.draw()


def test_a_token_is_shown_where_it_could_be_caught_and_how(hand):
    scene = show(hand, forest())
    assert diamonds(scene) == {(3, 2): True, (2, 3): True}
    scene.show_move(Step((3, 2)))
    assert (-1, 2) in diamonds(scene)  # The push from the west carries the token round to its rival.
    assert scene.presenter.prompt().colour == theme.RED
    made = len(scene.match.log)
    hand.key("enter")
    hand.click("show")
    hand.until(lambda: scene.match.outcome)
    assert scene.is_sketch and scene.match.outcome.winners == (scene.match.line[-1].seat,)
    hand.key("x")
    assert (scene.is_sketch, len(scene.match.log)) == (False, made)


def test_a_learner_is_warned_of_a_corner_that_can_lose_on_the_first_turn(hand):
    scene = show(hand, start())
    assert diamonds(scene) == {(3, 0): False, (0, 3): False}
    scene.attempt(Corner((3, 0)))
    assert isinstance(hand.screen, Question) and "if a crossing is rolled" in hand.words()
    hand.close_dialogs()
    scene.attempt(Corner((0, 0)))
    assert scene.state.phase is CoilltePhase.FIRST_ROLL


def test_the_dice_that_could_be_the_chase_are_marked_too(hand):
    def naming(extra):
        return start(phase=CoilltePhase.NAME_CHASE, tokens=((0, 3), (3, 0)), extra=extra)

    assert not diamonds(show(hand, naming("│├")))
    scene = show(hand, naming("│┼"))
    game, state = scene.match.game, scene.state
    assert all(risk_of(game, state, Chase(die)) for die in (16, 17))
    assert set(diamonds(scene)) == {(-3, 2), (6, 2)}


def test_the_computer_takes_a_safe_corner():
    match = start()
    assert {choice("hard", match, seed)[1].cell for seed in range(4)} <= {(0, 0), (3, 3)}


def test_a_hint_takes_a_catch_and_does_not_roll_for_one():
    fields = {"phase": CoilltePhase.CHOOSE, "tokens": ((3, 0), (2, 3)), "barred": (Side.W, 0)}
    match = forest("┤╴┤┼ ├┼╷─ ││╮┤ ┐╷─┼", "┘┼", **fields)
    for seed in range(4):
        hint = GAMES["coillte"].strategy.hint(SeatView(match.game, match.state, 0, seed))
        assert [type(ply.move) for ply in hint.line] == [Push, Step]


def test_the_short_cut_to_a_catch_misses_none():
    found = set()
    for seed in (1, 2, 3):
        game, history = turns(("coillte", 2), "random", seed, 40)
        for state, seat, _ in history:
            found.add(wins := any(end.ended for end in turn_ends(game, state, seat)))
            assert can_win(game, state) == wins
    assert found == {False, True}


def test_a_hint_draws_the_win_that_it_speaks_of_and_plays_it_through(hand):
    match = position("yarn", "╷╵┼ ╷│╷ ╭│╴", hands=dice("┘│", 9), aside=(), turn=1)
    scene = show(hand, match, STANDARD)
    hand.key("q")
    hand.until(lambda: scene.suggested == Roll())
    assert "3 faces in 6 win this turn" in hand.words()
    assert strand(scene, scene.look(1).glow) == {(1, 0), (1, 1), (1, 2), (0, 2)}
    hand.act("play through")
    hand.until(lambda: scene.match.outcome)
    assert scene.match.outcome.winners == (1,) and not match.log


@pytest.mark.parametrize(
    ("match", "move", "words"),
    [
        (tangle, Push(Side.W, 1, "│"), "lets the rival win with no roll"),
        (open_loop, Push(Side.W, 3, "┼"), "lets the rival score 3 in reply"),
        (forest, Step((3, 2)), "lets the rival win with no roll"),
    ],
)
def test_a_review_has_the_reply_that_it_speaks_of(match, move, words):
    match = match()
    match.play(0, move)
    mistake = GAMES[match.game.info.id].strategy.mistake_in(PastMove.of(match, 0))
    assert words in str(mistake.contrast.played)
    for seat, reply, _ in mistake.played_line[1:]:
        match.play(seat, reply)
    assert mistake.played_line[0].move == move and match.log[-1].seat == 1
    assert match.outcome.winners == (1,) if match.outcome else match.state.scores == (0, 3)
