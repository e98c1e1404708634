"""A plan is read as a person would read it: by where things are on the page, and the numbers beside them."""

import re
from itertools import chain, combinations, product
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import pytest

from knotdice.core.build import Build, Position, Token
from knotdice.core.cube import FRONT, ORIENTATIONS, TOP, shown
from knotdice.core.faces import GLYPHS
from knotdice.export.plan import plan_art
from knotdice.export.vector import VectorText, flattened
from knotdice.solver.solids import wrappings
from knotdice.store.builds import read_build
from tests.export.drawn import plan_svg

SVG, HREF = "{http://www.w3.org/2000/svg}", "{http://www.w3.org/1999/xlink}href"
GREY = "#b9b9b9"
HEIGHTS = {
    "flat": {(4, -2): 1, (5, -2): 1, (6, -1): 1, (4, 0): 1},
    "low": {(4, -2): 2, (5, -2): 1},
    "steps": {(4, -2): 3, (5, -2): 2, (6, -1): 1, (4, 0): 2, (11, 7): 1},
    "block": dict.fromkeys(product(range(4, 8), range(-2, 1)), 7),
}


class Box(NamedTuple):
    """A face or an empty place, in millimetres."""

    left: float
    top: float
    right: float
    bottom: float
    fill: str
    glyph: str = ""


def build_of(heights):
    places = [Position(x, z, level) for (x, z), height in heights.items() for level in range(height)]
    return Build.of((at, 7 * number % 24) for number, at in enumerate(places))


def numbers(element, *names):
    return [float(each) for name in names for each in re.findall(r"-?[\d.]+", element.get(name))]


def read_layer(layer):
    """Its boxes, and the numbers along its top and down its side."""
    left, top, scale = numbers(layer, "transform")

    def on_page(x, y):
        return (left + x * scale, top + y * scale)

    boxes = []
    for use in layer.iter(f"{SVG}use"):
        *_, squash, x, y = numbers(use, "transform")
        glyph = GLYPHS[int(use.get(HREF).removeprefix("#face-"))]
        boxes.append(Box(*on_page(x, y), *on_page(x + 1000, y + 1000 * squash), use.get("fill"), glyph))
    for rect in layer.iter(f"{SVG}rect"):
        x, y, width, height = numbers(rect, "x", "y", "width", "height")
        boxes.append(Box(*on_page(x, y), *on_page(x + width, y + height), rect.get("fill")))
    _, *labels = layer.iter(f"{SVG}text")
    labels = [(*on_page(*numbers(each, "x", "y")), int(each.text)) for each in labels]
    columns = {x: number for x, y, number in labels if top < y < min(box.top for box in boxes)}
    rows = {y: number for x, y, number in labels if left < x < min(box.left for box in boxes)}
    return boxes, columns, rows


def pages_of(build):
    """Each as the parts that are on it, with their levels."""
    pages = ElementTree.fromstring(plan_svg(build, "A plan")).findall(f"{SVG}g")
    return [
        [
            (int(part.get("id").split("-")[1]) - 1, read_layer(part))
            for part in page.iterfind(f"{SVG}g[@transform]")
        ]
        for page in pages
    ]


@pytest.mark.parametrize("name", HEIGHTS)
def test_each_die_is_under_its_column_and_beside_its_row_with_its_front_just_below(name):
    build, tops, fronts, shaded = build_of(HEIGHTS[name]), {}, {}, set()
    for level, (boxes, columns, rows) in chain(*pages_of(build)):
        greys = {(round(box.left, 2), round(box.top, 2)): box.glyph for box in boxes if box.fill == GREY}
        for box in (box for box in boxes if box.fill != GREY):
            (column,) = (number for x, number in columns.items() if box.left < x < box.right)
            (row,) = (number for y, number in rows.items() if box.top < y < box.bottom)
            at = Position(column + 3, row - 3, level)
            if box.glyph:
                tops[at], fronts[at] = box.glyph, greys.get((round(box.left, 2), round(box.bottom, 2)))
            elif box.fill != "none":
                shaded.add(at)
    assert tops == {at: shown(die.orientation, TOP) for at, die in build}
    assert fronts == {at: None if name == "flat" else shown(die.orientation, FRONT) for at, die in build}
    tallest = max(HEIGHTS[name].values())
    assert shaded == {Position(*cell, height) for cell, height in HEIGHTS[name].items() if height < tallest}


@pytest.mark.parametrize("name", HEIGHTS)
def test_nothing_is_drawn_over_anything_else_or_off_the_page(name):
    for page in pages_of(build_of(HEIGHTS[name])):
        boxes = [box for _, part in page for box in part[0]]
        assert all(14 < box.left < box.right - 11 < 186 and 14 < box.top < box.bottom < 260 for box in boxes)
        assert not any(
            min(a.right, b.right) - max(a.left, b.left) > 0.01
            and min(a.bottom, b.bottom) - max(a.top, b.top) > 0.01
            for a, b in combinations(boxes, 2)
        )


@pytest.mark.parametrize(
    ("name", "has_fronts", "has_shading"),
    [("flat", False, False), ("low", True, True), ("block", True, False)],
)
def test_the_key_tells_of_just_what_is_on_the_page(name, has_fronts, has_shading):
    page = plan_svg(build_of(HEIGHTS[name]), "A plan")
    assert ("in grey" in page, "A shaded place" in page) == (has_fronts, has_shading)
    assert ("our reconstruction" in page, "Glue it" in page) == (has_fronts, False)


def test_every_line_is_on_the_page_in_order_and_no_token_is_left_out():
    build = build_of(HEIGHTS["steps"])
    for number in range(8):
        build = build.with_token(number, Token((4 + number, -2)))
    lines = ElementTree.fromstring(plan_svg(build, "W" * 60)).findall(f"{SVG}g[1]/{SVG}text")
    heights = [float(line.get("y")) for line in lines]
    assert heights == sorted(set(heights)) and 14 < heights[0] < heights[-1] < 270
    assert 150 < 60 * 0.6 * float(lines[0].get("font-size")) < 183
    assert re.findall(r"\((\d), 1\)", " ".join(line.text for line in lines)) == list("12345678")


def test_each_layer_says_how_many_dice_it_takes():
    page = plan_svg(build_of(HEIGHTS["steps"]), "A plan")
    assert re.findall(r"Layer \d: (\d)", page) == ["5", "3", "1"]


def test_a_long_row_runs_over_pages_with_every_figure_over_two_millimetres():
    build = read_build((Path(__file__).parents[1] / "inputs" / "long-row.txt").read_text(encoding="utf-8"))
    art = plan_art(build, "A row")
    words = [
        (item, scale)
        for page in art.pages
        for item, _, scale in flattened(page)
        if isinstance(item, VectorText)
    ]
    assert len(art.pages) > 1
    assert min(0.66 * item.size * scale for item, scale in words) > 2  # A figure is two thirds of an em high.
    assert {item.text for item, _ in words} >= {str(column + 1) for column in range(build.dice)}


def test_a_plan_shows_the_finished_build_and_which_dice_need_glue():
    places = [Position(0, 0, 0), Position(0, 0, 1), Position(1, 0, 1), Position(1, 1, 1)]
    page = ElementTree.fromstring(text := plan_svg(Build.of(((at, 0) for at in places), is_glued=True), "T"))
    assert len(page.find(f".//{SVG}g[@id='finished']")) == 9
    assert ("Glue it" in text, text.count('stroke-width="80"')) == (True, 2)


@pytest.mark.parametrize(("loops", "said"), [(1, "wrapped in 1 loop"), (3, "wrapped in 3 loops")])
def test_a_wrapped_stack_has_the_count_of_its_loops_and_no_other_has(loops, said):
    def facts(build):
        return [each.text for each in ElementTree.fromstring(plan_svg(build, "T")).iter(f"{SVG}text")][1]

    cube = next(wrappings({Position(*at): ORIENTATIONS for at in product(range(2), repeat=3)}, loops))
    assert facts(Build.of(cube.items())) == f"8 dice, 2 layers, {said}"
    assert facts(build_of(HEIGHTS["low"])) == "3 dice, 2 layers"


def test_one_wrapped_layer_shows_its_fronts():
    slab = next(wrappings({Position(*at): ORIENTATIONS for at in product(range(3), repeat=2)}))
    assert plan_svg(Build.of(slab.items()), "").count(GREY) == 9
