"""The rules pages keep to the Markdown that the game can show, and their captions are true."""

import re
from pathlib import Path

import pytest
from PIL import Image

from knotdice.core.board import Board, Extent, design_score
from knotdice.core.cube import showing, side_faces
from knotdice.core.faces import FACE_OF, GLYPHS, Face
from knotdice.core.notation import write_design
from knotdice.core.strands import loops
from knotdice.engine.placement import DESIGN, WALL
from knotdice.games.coillte import rules as coillte
from knotdice.games.distance.journeys import journeys
from knotdice.games.minarets import rules as minarets
from knotdice.games.osbox import rules as osbox
from knotdice.games.registry import GAMES
from knotdice.games.snakes.rules import START_LINE
from knotdice.games.yarn import rules as yarn
from knotdice.screens.rules_diagram import Diagram
from knotdice.screens.rules_text import read_page
from tests.helpers import wall

PAGES = Path(__file__).parents[2] / "docs" / "rules"
DIAGRAM = re.compile(
    r"^<!-- (design|wall)\n([^>]*)-->\n!\[[^]\n]+\]\(([^)]+)\)\n\n(?=[A-Z][^\n.]*\.\n)", re.MULTILINE
)


def text_of(name):
    return (PAGES / f"{name}.md").read_text(encoding="utf-8")


def marked(name):
    return [Diagram.read(kind, text) for kind, text, _ in DIAGRAM.findall(text_of(name))]


def diagrams(name):
    return [wall(write_design(each.board)) if each.upright else each.board for each in marked(name)]


def pieces(strand):
    return {(piece.cell, piece.over_side) for piece in strand}


def knots(board):
    """The dice and the score of each complete design."""
    return sorted((len(design), design_score(design)) for design in board.complete_designs)


@pytest.mark.parametrize("name", ["basics", *GAMES])
def test_a_page_keeps_to_the_subset(name):
    title, *lines = DIAGRAM.sub("", text_of(name)).splitlines()
    assert title == "# " + (GAMES[name].info.name if name in GAMES else "The basics")
    for line in lines:
        plain = re.sub(r"\*\*([^*]+)\*\*", r"\1", re.sub(r"^(## |- )|</?kbd>", "", line))
        assert re.fullmatch(r"(\w[\w ,.:;!?'-]*)?", plain), line
    assert "## Our readings" in lines
    assert name == "basics" or {"## Set-up", "## Variants"} <= set(lines)
    assert 1 <= len(diagrams(name)) <= 3
    assert all(each.width <= 11 and each.height <= 4 for each in map(Extent.of, diagrams(name)))


@pytest.mark.parametrize("name", GAMES)
def test_a_page_names_every_option(name):
    variants = text_of(name).partition("## Variants")[2].lower()
    assert [each.label for each in GAMES[name].info.options if str(each.label).lower() not in variants] == []


@pytest.mark.parametrize("name", sorted(page.stem for page in PAGES.glob("*.md")))
def test_each_diagram_is_also_a_picture_for_readers_outside_the_game(name):
    """`scripts/make_pictures.py --diagrams` remakes them."""
    found, blocks = DIAGRAM.findall(text_of(name)), read_page(name)
    assert [each[:2] for each in found] == [each[:2] for each in blocks if each.kind in ("design", "wall")]
    assert all(block.text for block in blocks)
    for _, source, path in found:
        with Image.open(PAGES / path) as picture:
            assert picture.info["comment"].decode() == source


def test_the_diagrams_mark_what_their_captions_name():
    won, lost = marked("yarn")
    assert pieces(won.strands[0].pieces) == pieces(yarn.winning_strand(won.board).pieces)
    assert [[end.side.name for end in each.ends if not end.over] for each in lost.strands] == [["S"], ["W"]]
    for diagram, is_blue_a_loop in zip(marked("osbox"), (True, False), strict=True):
        (gold, blue), (knot,) = diagram.strands, osbox.scoring_knots(diagram.board)
        assert pieces(gold.pieces) == pieces(knot.pieces) and blue.is_loop == is_blue_a_loop
    for diagram in marked("distance"):
        (child,), (goal,), layout = diagram.cells("yellow"), diagram.cells("goal"), diagram.layout()
        (leg,) = journeys(diagram.board, (0, 0), child, ())[goal]
        assert pieces(diagram.strands[0].pieces) == pieces(leg)
        assert (len(layout.tokens), len(layout.lights)) == (1, len(leg))
    (forest,) = marked("coillte")
    assert forest.cells("yellow") + forest.cells("number") == list(coillte.routes(forest.board, (0, 0), 3))
    building = marked("minarets")[1]
    assert set(building.cells("cross")) == {cell for cell, _ in building.board.open_ends}


def test_basics():
    faces, pairs, complete = diagrams("basics")
    assert [FACE_OF[glyph] for glyph in faces.values()] == list(Face)
    assert [(len(pairs.joined_to((x, 0))), (x, 0) in dict(pairs.clashes)) for x in (0, 3, 6)] == [
        (1, False),
        (0, True),
        (0, False),
    ]
    assert len(complete.complete_designs) == 2
    assert sorted(len(loop.cells) for loop in loops(complete)) == [4, 4, 6]


def test_the_kells_games():
    gap, best = diagrams("kells")
    assert {glyph for cell, glyph in DESIGN.legal(gap, GLYPHS) if cell == (1, 1)} == set("╯┘┤┴┼")
    assert gap.with_die((1, 1), "╯").is_complete
    assert knots(best) == [(18, 13)]
    assert knots(*diagrams("book")) == [(4, 2), (6, 3)]
    sides, built = diagrams("abbey")
    assert set(sides.values()) == set(side_faces(showing("┼")))
    assert [glyph for _, glyph in WALL.legal(Board(), list(sides.values()))] == list(sides.values())[:2]
    assert knots(built) == [(2, 0), (9, 6)]


def test_the_races():
    true, false = diagrams("fast")
    assert [size for size, _ in knots(true)] == [4, 4]
    assert len(knots(false)) == 2 and not false.is_complete
    assert [size for size, _ in knots(*diagrams("fast-too"))] == [9, 9]


def test_the_duels():
    won, lost = diagrams("yarn")
    assert yarn.winning_strand(won).cells == {(0, 1), (1, 1), (2, 1), (2, 2)}
    faults = [list(map(str, yarn.shortcomings(each))) for each in yarn.near_misses(lost)]
    assert faults == [["An end is underneath."]] * 2
    scored = [[(len(k.cells), len(k.pieces)) for k in osbox.scoring_knots(b)] for b in diagrams("osbox")]
    assert scored == [[(5, 8)], [(4, 4)]]
    assert list(coillte.routes(*diagrams("coillte"), (0, 0), 3)) == [(0, 0), (1, 0), (2, 0), (2, 1)]


def test_snakes_and_the_story():
    grown, capped = diagrams("snakes")
    assert (len(grown), len(grown.designs), Extent.of(grown).right - START_LINE) == (7, 1, 2)
    assert [cell for cell, _ in capped.open_ends] == [(0, 0)]
    (tale,) = diagrams("story")
    assert (2, 0) in tale.joined_to((2, 1)) and len(tale.open_ends) == 1 and not tale.clashes


def test_distance_and_minarets():
    assert [list(journeys(each, (0, 0), (-1, 1), ())) for each in diagrams("distance")] == [
        [(0, -1)],
        [(1, 2)],
    ]
    surveys = map(minarets.score_building, diagrams("minarets"))
    assert [(len(s.foundations), s.minaret_points, len(s.unfinished), s.points) for s in surveys] == [
        (2, 3, 0, 5),
        (1, 1, 2, 0),
    ]
