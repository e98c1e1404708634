"""Mends: their par against a plain search, their hints, and their tips in the real app."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.cli import main
from knotdice.core.board import Board
from knotdice.core.build import Position
from knotdice.core.cube import BOTTOM, FRONT, ORIENTATIONS, TOP, shown
from knotdice.core.faces import FACE_OF, GLYPHS, OPEN_BITS, SIDES, Side
from knotdice.core.strands import loops
from knotdice.puzzles import book
from knotdice.puzzles.files import write_puzzle
from knotdice.puzzles.grades import GRADES
from knotdice.puzzles.kinds.mend.making import is_par_blindly
from knotdice.puzzles.kinds.mend.rules import MendPuzzle, MendRules, TipDie, quarter_turns
from knotdice.puzzles.registry import KINDS, solve
from knotdice.solver.flat import designs
from knotdice.solver.search import GaveUpError
from knotdice.table.surface import FLAT
from knotdice.ui.painter import Painter
from tests.puzzles.players import arrow_of, sit_down, top_of

LESSON, TOP_MIDDLE = book.row("mend", 1)[0], Position(1, 0)
SHAPES = ([*product(range(3), range(2))], [*product(range(2), range(4))], [*product(range(3), range(3))][1:])


def fewest_moves(orientation, glyph):
    reached = {orientation}
    for moves in range(4):
        if any(OPEN_BITS[shown(each)] == OPEN_BITS[glyph] for each in reached):
            return moves
        reached = {move.of(each) for each in reached for move in quarter_turns(TOP_MIDDLE)}
    raise AssertionError("no die is more than three moves from any glyph")


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.data(), st.sampled_from(SHAPES), st.sampled_from([None, 1, 2, 3]))
def test_par_is_the_cheapest_of_all_designs_and_its_moves_solve_it(data, cells, wanted):
    dice = {Position(x - 1, z + 2): data.draw(st.sampled_from(ORIENTATIONS)) for x, z in cells}
    fixed = data.draw(st.frozensets(st.sampled_from(sorted(dice)), max_size=1))
    every = designs({at.column: shown(die) if at in fixed else GLYPHS for at, die in dice.items()})
    costs = [
        sum(fewest_moves(die, design[at.column]) for at, die in dice.items())
        for design in every
        if wanted in (None, len(loops(design)))
    ]
    solution = solve(puzzle := MendPuzzle(dice, fixed, loops=wanted))
    assert solution.par == min(costs, default=None)
    match = MendRules(puzzle).match_after()
    for move in solution.moves or ():
        match.play(0, move)
    assert match.state.is_solved == bool(costs)


def test_a_tip_up_brings_the_front_face_on_top():
    assert all(shown(TipDie(TOP_MIDDLE, Side.N).of(each), TOP) == shown(each, FRONT) for each in ORIENTATIONS)


def test_one_that_is_too_broad_is_refused_at_once_with_the_limit():
    cells = [(x, z) for x, z in product(range(15), repeat=2) if 7 in (x, z)]
    with pytest.raises(GaveUpError, match="15 cells across at its narrowest, and the limit is 14"):
        solve(MendPuzzle({Position(*cell): 0 for cell in cells}))


def test_taking_the_most_crosses_away_makes_par_in_grade_1_alone():
    made = [sum(map(is_par_blindly, book.row("mend", grade))) for grade in GRADES]
    assert made[0] > 0 == sum(made[1:])


def test_hints_lead_to_par_and_say_why():
    puzzle = book.row("mend", 5)[0]
    match, said = MendRules(puzzle).match_after(), ""
    while not match.outcome:
        hint = KINDS["mend"].advise(match.state, puzzle.par)
        said += str(hint.steps[1].text)
        for move in hint.moves:
            match.play(0, move)
    assert match.state.moves == puzzle.par
    assert "at the rim" in said
    assert "the others would take" in said


def test_the_command_line_gives_the_moves(tmp_path, capsys):
    (path := tmp_path / "mend.json").write_text(write_puzzle(LESSON), encoding="utf-8")
    assert main(["solve", str(path)]) == 0
    assert capsys.readouterr().out.startswith("par: 2\ntip the die at x 1, z 0 to the right\n")
    assert solve(LESSON).report()["moves"][0] == {"x": 1, "z": 0, "tip": "E"}


@pytest.mark.parametrize("side", SIDES)
def test_a_tip_brings_up_what_was_shown_for_it(hand, side):
    attempt = sit_down(hand, LESSON)
    hand.point_at(arrow_of(TOP_MIDDLE, side))
    tool = hand.scene.presenter.tool
    promised = tool.brought_up(tool.cursor, tool.aimed)
    assert (tool.aimed, attempt.state.moves) == (side, 0)
    for tip in (
        lambda: hand.click_at(arrow_of(TOP_MIDDLE, side)),
        lambda: hand.drag(top_of(TOP_MIDDLE), arrow_of(TOP_MIDDLE, side)),
        lambda: hand.click(f"tip {side.name}"),
        lambda: hand.key(*["tab"] * (side + 1), "enter"),
    ):
        tip()
        assert (attempt.state.board[1, 0], attempt.state.moves) == (promised, 1)
        hand.key("u")


def test_a_drag_that_comes_back_makes_no_move_and_a_click_spins(hand):
    attempt = sit_down(hand, LESSON)
    start, (x, y), pointer = attempt.state.board, hand.pixel_of(top_of(TOP_MIDDLE)), hand.app.pointer
    pointer.press(x, y)
    pointer.move(*hand.pixel_of(FLAT.at(1.6, 0, 0.5)))
    pointer.move(x, y)
    pointer.release(x, y)
    assert attempt.state.moves == 0
    hand.click_at(top_of(TOP_MIDDLE))
    assert attempt.state.board != start
    assert FACE_OF[attempt.state.board[1, 0]] is FACE_OF[start[1, 0]]
    hand.click_at(top_of(TOP_MIDDLE), "right")
    assert (attempt.state.board, attempt.state.moves) == (Board(start), 2)


@pytest.mark.parametrize(("key", "shown_as"), [("w", -2), ("s", -2), ("d", -1), ("a", -1)])
def test_the_panel_shows_what_the_same_tip_twice_brings_up(hand, monkeypatch, key, shown_as):
    attempt, faces = sit_down(hand, LESSON), []
    at = next(at for at, die in LESSON.dice.items() if shown(die, BOTTOM) not in "┼│─")
    hand.point_at(top_of(at))
    with monkeypatch.context() as patch:
        patch.setattr(Painter, "face", lambda _, glyph, *rest: faces.append(glyph))
        hand.words()
    assert faces[-2] != faces[-1]
    hand.key(key, key)
    assert attempt.state.board[at.column] == faces[shown_as]
