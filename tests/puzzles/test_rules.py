"""A puzzle keeps the contract of any game."""

import pickle
from random import Random

import pytest

from knotdice.core.build import Position
from knotdice.core.cube import Die
from knotdice.core.faces import Side
from knotdice.engine.moves import read_move
from knotdice.engine.pushing import Push
from knotdice.puzzles import book
from knotdice.puzzles.files import from_fields
from knotdice.puzzles.kinds.fill.rules import ReturnDie
from knotdice.puzzles.moves import PinDie, Restart, SetDie
from knotdice.puzzles.registry import KINDS, spec_of

ENDS = from_fields({"kind": "turn", "board": ["╷╷╷"], "fixed": [[2, 0]]})
GAPS = from_fields({"kind": "fill", "board": ["╶??"], "hand": "─╴"})
SHIFT = from_fields({"kind": "shift", "board": ["╮╷", "╰╯"], "spare": "╯"})
FIRST, SECOND, THIRD = (Position(x, 0) for x in range(3))


def game_of(puzzle):
    return spec_of(puzzle).rules(puzzle)


def laid(at, number, glyph):
    return SetDie.of(at, Die(number, 0).showing(glyph))


@pytest.mark.parametrize("kind", KINDS)
def test_every_listed_move_can_be_written_read_made_and_undone(kind):
    game, chance = game_of(book.row(kind, 1)[1]), Random(1)
    match = game.match_after()
    while len(match.log) < 12 and not match.outcome:
        before, moves = match.state, game.moves(match.state, 0)
        assert len(set(moves)) == len(moves)
        move = chance.choice(moves)
        assert read_move(str(move), game.move_kinds) == move
        match.play(0, move)
        assert [die.number for die in game.dice(match.state)] == list(range(game.dice_count))
        assert match.state in {pickle.loads(pickle.dumps(match.state))}
        match.undo()
        assert match.state == before
        match.redo()
    assert match.log


@pytest.mark.parametrize(
    ("puzzle", "moves", "reason"),
    [
        (ENDS, [PinDie(Position(9, 9))], "There is no die there."),
        (ENDS, [laid(THIRD, 2, "╴")], "That die is fixed."),
        (ENDS, [PinDie(FIRST), laid(FIRST, 0, "╶")], "That die is pinned. Unpin it first."),
        (ENDS, [laid(FIRST, 1, "╶")], "The dice stay where they stand."),
        (ENDS, [laid(FIRST, 0, "─")], "A die may be turned here, but not tipped."),
        (GAPS, [PinDie(SECOND)], "There is no die there."),
        (GAPS, [ReturnDie(SECOND)], "There is no die there."),
        (GAPS, [ReturnDie(FIRST)], "That die is fixed."),
        (GAPS, [laid(SECOND, 0, "╶")], "That die is fixed."),
        (
            GAPS,
            [laid(THIRD, 1, "─"), PinDie(THIRD), laid(SECOND, 1, "─")],
            "That die is pinned. Unpin it first.",
        ),
        (GAPS, [laid(SECOND, 7, "─")], "There is no such die."),
        (SHIFT, [Push(Side.N, 2, "╯")], "There is no such push."),
        (SHIFT, [Push(Side.N, 0, "┼")], "There is no such push."),
    ],
)
def test_a_refusal_says_why(puzzle, moves, reason):
    game = game_of(puzzle)
    assert str(game.refusal(game.match_after(moves[:-1]).state, 0, moves[-1]).reason) == reason


def test_a_match_is_reopened_just_as_it_was_played():
    game, moves = game_of(GAPS), [laid(SECOND, 1, "│"), Restart(), laid(SECOND, 1, "─"), laid(THIRD, 2, "╴")]
    played = game.match_after()
    for move in moves:
        played.play(0, move)
    assert game.match_after(moves).log == played.log
    assert game.match_after(moves).outcome
