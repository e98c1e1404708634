"""Every position in tests/cases, run through the code that the games use."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from knotdice.core.board import Board, Extent
from knotdice.core.build import Position
from knotdice.core.cube import Die, showing
from knotdice.core.faces import TURNS, Face, Side
from knotdice.core.notation import from_rows, read_design, to_rows
from knotdice.core.reports import DesignReport, SolidReport
from knotdice.core.solid import Solid
from knotdice.engine.foresight import preview
from knotdice.engine.placement import BUILDING, GROUND
from knotdice.engine.pushing import Grid, Push
from knotdice.games.abbey.rules import Abbey
from knotdice.games.book.rules import Book
from knotdice.games.coillte import rules as coillte
from knotdice.games.distance.journeys import chain_between, journeys
from knotdice.games.kells.rules import Kells
from knotdice.games.minarets import rules as minarets
from knotdice.games.osbox.rules import Osbox
from knotdice.games.yarn import rules as yarn
from knotdice.puzzles.files import read_puzzle
from knotdice.puzzles.registry import solve
from knotdice.store.builds import read_build

CASES = [
    pytest.param(path.stem, json.loads(line), id=f"{path.stem}-{number}")
    for path in sorted((Path(__file__).parent / "cases").glob("*.jsonl"))
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1)
    if line.strip()
]


def lowered(rule, rows):
    """The board as the rule holds it, and how far its rows were moved to stand it on the ground."""
    shift = GROUND - (len(rows) - 1) if rule.upright else 0
    return Board(((x, y + shift), glyph) for (x, y), glyph in from_rows(rows).items()), shift


def legal(rule, rows, glyphs):
    board, shift = lowered(rule, rows)
    return {"legal": [[x, y - shift, glyph] for (x, y), glyph in rule.legal(board, glyphs)]}


def design(board):
    return DesignReport.of(read_design("\n".join(board)))._asdict()


def placement(rule, board, face):
    return legal(
        {"kells": Kells.rule, "book": Book.rule, "building": BUILDING}[rule], board, TURNS[Face(face)]
    )


def wall(board, top):
    return legal(Abbey.rule, board, Abbey(1).glyphs(Die(0, showing(TURNS[Face(top)][0]))))


def building(board):
    survey = minarets.score_building(lowered(BUILDING, board)[0])
    return {
        "foundations": len(survey.foundations),
        "minarets": survey.minaret_points,
        "unfinished": -len(survey.unfinished),
        "width": survey.width,
        "height": survey.height,
    }


def osbox(board, side, line, die):
    answer = {}
    for name, options in (("points", ["any-side"]), ("crossing_points", ["any-side", "crossings"])):
        game, push = Osbox.read(2, options), Push(Side[side], line, die)
        grid = Grid.empty(4).changed(
            (cell, Die(0, showing(glyph))) for cell, glyph in from_rows(board).items()
        )
        state = replace(game.start(None), grid=grid)
        if game.refusal(state, 0, push):
            return {"legal": False}
        after = preview(game, state, 0, push)
        answer |= {
            "legal": True,
            "after": to_rows(after.grid.board, Extent(0, 0, 3, 3)),
            name: after.scores[0],
        }
    return answer


def tangle(board):
    return {"won": yarn.winning_strand(from_rows(board)) is not None}


def forest(board, token, steps):
    return {"reach": [list(cell) for cell in coillte.routes(from_rows(board), tuple(token), steps)]}


def distance(board, placed, child, sibling, rivals):
    board = from_rows(board)
    ends = journeys(board, tuple(placed), tuple(child), {tuple(each) for each in rivals})
    return {
        "ends": [{"at": list(end), "score": len(chain_between(board, end, tuple(sibling)))} for end in ends]
    }


def solid(dice):
    stack = Solid((Position(die["x"], die["z"], die["level"]), die["orientation"]) for die in dice)
    return outside(stack)


def glued(dice):
    fields = {"format": "knotdice-build", "version": 3, "supply": 200, "glued": True, "tokens": []}
    return outside(Solid.of(read_build(json.dumps({**fields, "dice": dice}))))


def outside(stack):
    return {name: value for name, value in SolidReport.of(stack)._asdict().items() if name != "dice"}


def puzzle(fields):
    read = read_puzzle(json.dumps(fields))
    return {name: value for name, value in solve(read).report().items() if name in ("solutions", "par")}


SOLVERS = {
    "design": (design, "board"),
    "placement": (placement, "rule board face"),
    "wall": (wall, "board top"),
    "building": (building, "board"),
    "osbox": (osbox, "board from line die"),
    "yarn": (tangle, "board"),
    "forest": (forest, "board token steps"),
    "distance": (distance, "board placed child sibling rivals"),
    "solid": (solid, "dice"),
    "glued": (glued, "dice"),
    "puzzle": (puzzle, "puzzle"),
    "mend": (puzzle, "puzzle"),
}


def comparable(answer):
    unordered = [name for name in ("legal", "reach", "ends") if isinstance(answer.get(name), list)]
    return answer | {
        name: sorted(json.dumps(each, sort_keys=True) for each in answer[name]) for name in unordered
    }


@pytest.mark.parametrize(("kind", "case"), CASES)
def test_case(kind, case):
    solve, given = SOLVERS[kind]
    expected = {name: value for name, value in case.items() if name not in given.split()}
    assert comparable(solve(*(case[name] for name in given.split()))) == comparable(expected)


def test_every_kind_has_cases():
    assert {case.values[0] for case in CASES} == SOLVERS.keys()
