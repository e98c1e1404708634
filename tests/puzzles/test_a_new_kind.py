"""A kind of puzzle that the program has never heard of gets all that the others have."""

import ast
import json
from pathlib import Path

import pytest

import knotdice.puzzles
from knotdice.cli import main
from knotdice.core.build import Build, Position
from knotdice.core.notation import from_rows
from knotdice.jobs.runner import JobRunner
from knotdice.puzzles.files import from_fields
from knotdice.puzzles.progress import Star
from knotdice.puzzles.registry import KINDS, solve
from tests.puzzles import swap
from tests.puzzles.players import sit_down, top_of

PUZZLE = {"kind": "swap", "board": ["╮╭", "╯╰"]}


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(KINDS, "swap", swap.SPEC)


def click(hand, *places):
    for at in places:
        hand.click_at(top_of(at))


def test_it_is_made_in_the_second_process_solved_starred_and_kept(launch):
    hand = launch(jobs=JobRunner())
    hand.router.puzzle_book()
    contents = hand.scene
    assert "Trade places" in hand.words()
    hand.click("chapter 2")
    hand.click("new swap")
    hand.until(lambda: hand.scene is not contents and hand.scene.host.attempt.par, seconds=1e6)
    attempt = hand.scene.host.attempt
    for move in solve(attempt.puzzle).swaps:
        click(hand, move.one, move.other)
    assert "Solved in 2 moves With no hints Par: 2 moves" in hand.words()
    hand.app.keeper.wait()

    later = launch()
    later.router.puzzle_book()
    later.click(later.screen.controls.focus)
    assert later.scene.state == attempt.state
    assert later.scene.host.attempt.progress.stars == set(Star)


def test_it_refuses_undoes_restarts_and_hints(hand):
    attempt = sit_down(hand, from_fields(PUZZLE))
    start = attempt.state
    assert "A swap puzzle" in hand.words()
    click(hand, Position(0, 0), Position(0, 0))
    assert "Choose two dice." in hand.words()
    click(hand, Position(1, 0))
    swapped = attempt.state
    assert swapped.board[0, 0] == "╭"
    hand.key("backspace")
    assert attempt.state == start
    hand.key("u")
    assert attempt.state == swapped
    hand.key("q")
    hand.wait(0.1)
    assert "Hint 1/2 Look at these two." in hand.words()
    hand.key("q")
    assert attempt.stars == {Star.SOLVED, Star.PAR}


def test_the_workbench_offers_it(hand):
    hand.router.workbench(Build.flat(from_rows(["╭╮", "╰╯"])))
    hand.key("p")
    hand.click("puzzle")
    assert "Trade places" in hand.words()


def test_the_command_line_generates_and_solves_it(capsys, tmp_path):
    assert main(["generate", "swap", "--grade", "3", "--seed", "1"]) == 0
    (path := tmp_path / "swap.json").write_text(capsys.readouterr().out, encoding="utf-8")
    assert main(["solve", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"solutions": 1, "solution": ["╭╮", "╰╯"]}


def test_no_module_outside_a_kind_s_folder_has_its_id():
    for path in Path(knotdice.puzzles.__file__).parent.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        # An action may well be to turn a die.
        actions = [
            node.args[0]
            for node in nodes
            if isinstance(node, ast.Call) and ast.unparse(node.func) in ("Action", "KeySlot")
        ]
        texts = {node.value for node in nodes if isinstance(node, ast.Constant) and node not in actions}
        assert texts & KINDS.keys() <= {path.parent.name}, path
