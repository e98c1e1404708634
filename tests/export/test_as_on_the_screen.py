"""An export has the colours that the screen has, and every character that the player typed."""

import json
from html import unescape
from itertools import product
from xml.etree import ElementTree

import pytest
from PIL import Image

from knotdice.core.build import Build, Position
from knotdice.core.cube import FRONT, ORIENTATIONS, showing
from knotdice.core.notation import from_rows
from knotdice.core.strands import Piece
from knotdice.export.ribbons import strand_path
from knotdice.export.svg import design_svg
from knotdice.games.book.pigments import paint_strands
from knotdice.games.book.words import WORDS
from knotdice.games.illumination.album import album
from knotdice.puzzles.files import from_fields, read_puzzle, write_puzzle
from knotdice.solver.solids import wrappings
from knotdice.stage.colours import as_bytes
from knotdice.store.roster import read_roster
from tests.export.drawn import build_svg, choose, plan_svg, save
from tests.export.test_drawings import SVG, paths, shapes

# The shortest loop is found first, and two are of one length.
KNOTS = from_rows(["╷╭╮╭┬╮", "╵╰╯╰┴╯"])
WALL = Build.of((Position(x, 0, 1 - y), showing(glyph, FRONT)) for (x, y), glyph in KNOTS.items())
TITLE = "結び\u3000目 n°\u00a01\u202f! می\u200cخواهم 👩\u200d👧\ufe0f a\u00adb\u2060c \ue000 \U0001fae9"


def wrapped(*places):
    return Build.of(next(wrappings({Position(*each): ORIENTATIONS for each in places})).items())


def fill(path):
    return tuple(bytes.fromhex(path.get("fill")[1:]))


def drawn(svg):
    """The colour at each place where a piece of strand starts."""
    return {tuple(shape[0].round(2)): fill(path) for path in paths(svg) for shape in shapes(path.get("d"))}


def agree(svg, lit):
    """`lit` gives each piece's cell, side, glyph and colour. A shape starts at one piece of every two."""
    on_screen = {
        tuple(shapes(strand_path([(Piece(cell, side, side, True), glyph)]))[0][0].round(2)): as_bytes(colour)
        for cell, side, glyph, colour in lit
    }
    return len(set(on_screen.values())) > 1 and drawn(svg).items() <= on_screen.items()


def exported(hand, home):
    choose(hand, "drawing")
    save(hand)
    (path,) = (home / "builds").glob("*.svg")
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("build", [Build.flat(KNOTS), WALL], ids=["flat", "wall"])
def test_a_design_has_the_colours_of_the_bench(hand, home, build):
    hand.router.workbench(build)
    if not hand.scene.picture.colours_loops:
        hand.key("b")
    layer = hand.scene.editor.layer()
    cells = {hand.scene.editor.build.die_at(at).number: cell for cell, at in layer.positions.items()}
    lit = [
        (cells[each[0]], each[1], layer.board[cells[each[0]]], each.colour)
        for each in hand.stage.final.lights
    ]
    assert agree(exported(hand, home), lit)
    assert agree(build_svg(build, ""), lit)


@pytest.mark.parametrize(
    "places",
    [list(product(range(2), repeat=3)), [(0, 0, 0), (0, 0, 1), (2, 0, 0), (2, 0, 1), (1, 0, 0), (5, 0, 0)]],
    ids=["cube", "with hidden faces"],
)
def test_a_solid_has_the_colours_of_the_bench(hand, home, places):
    hand.router.workbench(wrapped(*places))
    on_paper = [(fill(path), len(shapes(path.get("d")))) for path in paths(exported(hand, home))]
    loops = hand.scene.picture.analysis.loops
    assert [colour for colour, _ in on_paper] == [as_bytes(colour) for _, colour in loops]
    assert all(
        len(pieces) / 2 <= count <= len(pieces)
        for (_, count), (pieces, _) in zip(on_paper, loops, strict=True)
    )


def test_a_single_loop_is_gold_and_an_open_strand_is_green():
    assert [path.get("fill") for path in paths(design_svg(from_rows(["╶╴"]), ""))] == ["#ffc945"]
    assert [path.get("fill") for path in paths(design_svg(from_rows(["╶"]), ""))] == ["#2f9a63"]


def test_a_solved_puzzle_has_the_colours_of_its_drawing(hand):
    board = ["╭┬┬╮", "├╯╰┤", "╰┬─╯", ".╵.."]
    hand.router.open_puzzle(puzzle := from_fields({"kind": "turn", "board": board}))
    lit = [
        (cell := puzzle.places[each[0]].column, each[1], from_rows(board)[cell], each.colour)
        for each in hand.stage.final.lights
    ]
    assert agree(design_svg(from_rows(board), ""), lit)


def test_a_page_of_the_book_has_the_colours_of_its_export():
    paint_strands(page := Image.new("RGB", (600, 200)), KNOTS, (0, 0), 100)
    painted = [colour for _, colour in page.getcolors(600 * 200)]
    for path in paths(design_svg(KNOTS, "")):
        assert min(max(abs(a - b) for a, b in zip(fill(path), each, strict=True)) for each in painted) < 8


def test_a_drawing_and_a_plan_keep_the_whole_title():
    title = f"{TITLE} <&>\t\r{TITLE}"
    drawing, plan = (
        ElementTree.fromstring(draw(WALL, f"\x00{title}\x1b\udc80\uffff").encode())
        for draw in (build_svg, plan_svg)
    )
    assert drawing.find(f"{SVG}title").text == next(plan.iter(f"{SVG}text")).text == title


def test_a_web_page_keeps_the_whole_title():
    assert unescape(album(TITLE, TITLE, WORDS, [], Image.new("RGB", (8, 8)), "")).count(TITLE) == 4


def test_a_puzzle_and_a_player_keep_the_whole_name():
    puzzle = from_fields({"kind": "turn", "board": ["╶╴"], "title": TITLE, "note": f" {TITLE}\r\n{TITLE}\n"})
    again = read_puzzle(write_puzzle(puzzle))
    assert (again.title, again.note) == (TITLE, f"{TITLE} {TITLE}")
    players = {"format": "knotdice-players", "version": 1, "players": [{"name": TITLE}]}
    assert read_roster(json.dumps(players)).people[0].name == TITLE


def test_a_puzzle_that_is_named_at_the_bench_keeps_the_name(hand):
    hand.router.workbench(Build.flat(from_rows(["╭┬╮", "╰┴╯"])))
    hand.key("p")
    hand.click("puzzle")
    hand.click("turn")
    hand.words()
    hand.screen.text_buffer.replace_all(TITLE)
    hand.key("enter")
    hand.until(lambda: "The puzzle is made" in hand.words())
    assert "Making the puzzle" not in hand.words()
    hand.click("try")
    assert hand.scene.host.attempt.puzzle.title == TITLE
