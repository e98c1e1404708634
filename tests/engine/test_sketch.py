"""Moves that are tried ahead of a match."""

import random
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.bots.questions import SeatView
from knotdice.core.cube import showing
from knotdice.engine.match import IllegalMoveError, Match
from knotdice.engine.moves import Draw, Place
from knotdice.engine.record import write_record
from knotdice.engine.sketch import Ply, Sketch, still_ahead
from knotdice.games.registry import GAMES
from knotdice.games.snakes.rules import PLACING, Status

GAMES_OF_TURNS = [game_id for game_id, spec in GAMES.items() if not spec.info.timed]


@cache
def played(game_id):
    spec, luck = GAMES[game_id], random.Random(1)
    match = spec.new_match(["human"] * max(2, spec.info.players[0]), 1)
    while not match.outcome and len(match.log) < 30:
        seat = min(match.game.active(match.state))
        match.play(seat, luck.choice(match.game.moves(match.state, seat)))
    return match


def sketch_on(sketch, luck, plies):
    """Any seat makes any move that can be sketched."""
    for _ in range(plies):
        if not (seats := [seat for seat in range(sketch.game.players) if sketch.may_move(seat)]):
            break
        seat = luck.choice(seats)
        move = luck.choice(sketch.game.moves(sketch.game.handed_to(sketch.state, seat), seat))
        sketch.add(Ply(seat, move, luck.randrange(24) if move.is_roll else None))
    return sketch


@pytest.mark.parametrize("game_id", GAMES_OF_TURNS)
@settings(max_examples=6, deadline=None, derandomize=True)
@given(made=st.integers(0, 28), seed=st.integers(0, 999))
def test_a_sketch_changes_nothing_and_cannot_tell_what_will_be_rolled(game_id, made, seed):
    whole = played(game_id)
    match = whole.until(made % (len(whole.log) - 1))
    record, seat = write_record(match), min(match.game.active(match.state))
    sketch = sketch_on(Sketch(match, seat), random.Random(seed), 5)
    with_other_dice = Sketch.of(match.with_new_dice(seed, match.players), sketch.line)
    assert [each.state for each in with_other_dice.log] == [each.state for each in sketch.log]
    assert not any(event.rolled for event in sketch.log[sketch.start :])
    assert write_record(match) == record
    coming = whole.log[len(match.log)]
    match.play(coming.seat, coming.move)
    assert match.log[-1] == coming


@pytest.mark.parametrize("game_id", GAMES_OF_TURNS)
def test_undo_takes_back_what_was_sketched_and_no_more(game_id):
    match = played(game_id).until(4)
    sketch = sketch_on(Sketch(match, min(match.game.active(match.state))), random.Random(2), 4)
    assert sketch.line
    for _ in sketch.line:
        sketch.undo()
    assert sketch.log == match.log
    with pytest.raises(IllegalMoveError):
        sketch.undo()


def kells_for_three() -> Match:
    return GAMES["kells"].new_match(["human"] * 3, 3)


def a_placement(sketch, seat):
    sketch.hand_to(seat)
    return next(move for move in sketch.game.moves(sketch.state, seat) if isinstance(move, Place))


def test_partners_place_in_any_order_and_need_not_roll_first():
    sketch = Sketch(kells_for_three(), 0)
    for seat in (2, 2, 1):
        sketch.play(seat, a_placement(sketch, seat))
    assert [len(hand) for hand in sketch.state.hands] == [2, 1, 0]


def test_a_roll_needs_a_face_to_be_supposed():
    sketch = Sketch(kells_for_three(), 0)
    with pytest.raises(IllegalMoveError, match="never rolls"):
        sketch.play(0, Draw())
    assert sketch.add(Ply(0, Draw(), showing("┼")))
    assert sketch.state.hands[0][-1].top == "┼"


def test_a_secret_choice_cannot_be_sketched():
    match = GAMES["snakes"].new_match(["human"] * 2, 3)
    while not match.state.seats(Status.CHOOSING) or match.state.seats(*PLACING):
        seat = min(match.game.active(match.state))
        match.play(seat, GAMES["snakes"].strategy.choose("easy", SeatView.of(match, seat)))
    assert not Sketch(match, min(match.game.active(match.state))).can_go_on


def test_a_partner_s_other_move_leaves_the_rest_of_a_line():
    match = kells_for_three()
    sketch = Sketch(match, 0)
    for seat in (1, 2):
        sketch.play(seat, a_placement(sketch, seat))
    match.play(0, Draw())
    assert still_ahead(match.game, sketch.line, match.previous_state, match.log[-1]) == sketch.line


def test_a_rival_s_other_push_ends_a_line_and_the_sketched_one_shortens_it():
    match = GAMES["osbox"].new_match(["human"] * 2, 1)
    sketch, (first, other) = Sketch(match, 0), match.game.moves(match.state, 0)[:2]
    sketch.play(0, first)
    sketch.play(1, match.game.moves(sketch.state, 1)[0])
    for move, left in ((first, sketch.line[1:]), (other, ())):
        real = match.until(0)
        real.play(0, move)
        assert still_ahead(real.game, sketch.line, real.first_state, real.log[-1]) == left
