"""A finished Book is bound, and a finished Abbey is one building."""

import base64
import math
from dataclasses import replace
from functools import cache
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.core.cube import FRONT, ROUND, Die, showing, shown
from knotdice.core.faces import FACE_OF, Face
from knotdice.core.nouns import face_name
from knotdice.core.strands import loops
from knotdice.engine.match import Player
from knotdice.engine.moves import NextRound
from knotdice.engine.pieces import Page
from knotdice.games.abbey.plan import plan_for
from knotdice.games.abbey.visiting import EYE_HEIGHT
from knotdice.games.book.folios import CoverArt, KnotArt
from knotdice.games.illumination.campaign import finished_pages
from knotdice.games.illumination.inscriptions import closed_knots, roman
from knotdice.games.registry import GAMES
from knotdice.stage import codex
from knotdice.store.builds import read_build, write_build
from knotdice.workbench.scene import Workbench
from tests.helpers import wall
from tests.people import add_notes, begin, notes_of

KNOTS = ("╭╮ ╰╯", "╭┬╮ ├┼┤ ╰┴╯", "╶──────────╴", "╷.. │╭╮ ╵╰╯", "╭┬┬┬╮ ╰┴┴┴╯")


@cache
def standing(rows):
    board = wall(rows)
    placed = tuple(
        (cell, Die(number, showing(glyph, FRONT))) for number, (cell, glyph) in enumerate(board.items())
    )
    return Page(placed, board)


def finished(game_id, count, title="A <b>bold</b> & fine work"):
    """A game that came to nothing, with so many good pages put before its last."""
    match = GAMES[game_id].new_match(["human"], 1)
    while not match.outcome:
        moves = match.game.moves(match.state, 0)
        match.play(0, next(move for move in moves if move.verb in ("draw", "discard")))
    pages = tuple(standing(KNOTS[at % len(KNOTS)]) for at in range(count))
    match.log[-1] = replace(match.log[-1], state=replace(match.state, earlier_pages=pages))
    add_notes(match, {"title": title})
    match.players = (Player("<i>Úna</i>"),)
    return match


def opened(hand, match):
    hand.router.play(match)
    hand.settle()
    return hand.scene


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(KNOTS), min_size=1, max_size=45))
def test_every_wall_has_a_place_of_its_own_in_one_closed_ring(designs):
    walls = [standing(rows) for rows in designs]
    plan = plan_for(walls)
    assert [mural.wall for mural in plan.murals] == walls
    assert len({mural.face for mural in plan.murals}) == len(walls)
    assert [bay.end for bay in plan.bays] == [*plan.piers[1:], plan.piers[0]]
    places = [mural.surface.at(*cell) for mural in plan.murals for cell in mural.wall.board]
    assert len({tuple(np.round(at, 3)) for at in places}) == len(places)
    for mural in plan.murals:
        assert mural.face.bay in plan.bays
        for x, _, z in (mural.surface.at(*cell) for cell in mural.wall.board):
            assert mural.face.bay.distance((x, z)) == pytest.approx(0.5)
            assert min(math.dist((x, z), pier) for pier in plan.piers) > 1.5


@pytest.mark.parametrize("count", [1, 7, 30])
def test_an_abbey_opens_whole_at_the_workbench_with_every_knot_facing_as_it_did(hand, count):
    scene = opened(hand, finished("abbey", count))
    hand.key("w")
    assert isinstance(hand.scene, Workbench)
    dice = {(at.x, at.level, at.z): die for at, die in hand.scene.editor.build}
    murals = scene.presenter.plan.murals
    assert len(dice) == sum(len(each.placed) for each in finished_pages(scene.state))
    build = hand.scene.editor.build
    assert write_build(read_build(write_build(build))) == write_build(build)
    for mural in murals:
        for cell, glyph in mural.wall.board.items():
            die = dice[tuple(map(math.floor, mural.surface.at(*cell)))]
            assert shown(die.orientation, ROUND[mural.face.quarters]) == glyph


def test_a_visitor_walks_at_eye_level_and_gets_out_only_by_the_door(hand):
    scene = opened(hand, finished("abbey", 7))
    visiting, (west, north, east, south) = scene.presenter.visiting, scene.presenter.plan.bounds
    assert "S Step inside" in hand.words() and "W Workbench" in hand.words()
    hand.click("Step inside")
    hand.key(*["up"] * 60)
    hand.settle()
    x, y, z = hand.camera.eye
    assert (x, y) == pytest.approx((0, EYE_HEIGHT))
    assert north + 1.5 < z < north + 2.5
    hand.key(*["down"] * 80)
    assert visiting.spot[1] > south + 2
    hand.settle()
    hand.click_at((0, 0, south - 4))
    assert visiting.spot == pytest.approx((0, south - 4), abs=0.1)
    hand.key(*["left"] * 11, *["up"] * 12)
    assert west < visiting.spot[0] < west + 2.5 < east
    seen = set()
    for _ in range(7):
        hand.key("tab")
        hand.settle()
        seen.add(visiting.mural.number)
        assert f"Wall {visiting.mural.number} " in hand.words()
        middle = hand.camera.project(visiting.mural.face.at(0, 1, 1))
        assert middle[0] == pytest.approx(scene.viewport(1280, 720).centre[0], abs=2)
    assert seen == set(range(1, 8))
    hand.router.to_menu()
    opened(hand, finished("abbey", 1))
    assert hand.camera.eye[1] > 10


def test_an_abbey_bears_its_name(hand):
    scene = opened(hand, finished("abbey", 1))
    hand.key("e", "ctrl+a")
    hand.type("Iona")
    hand.key("enter")
    assert "Iona" in {getattr(prop.art, "title", "") for prop in scene.layout().props}


@pytest.mark.slow
def test_an_abbeys_prompts_and_frame_are_for_the_side_that_is_used(hand):
    scene = begin(hand, "abbey", seed=3)
    placing, names = scene.presenter.hand.placing, {str(face_name(face)) for face in Face}
    for _ in range(12):
        hand.key("space")
        hand.settle()
        for die in placing.holdable():
            placing.pick(die)
            said = {name for name in names if name in str(scene.presenter.instruction())}
            assert str(face_name(FACE_OF[die.top])) not in said
            assert bool(said) == bool(placing.spots)
            at = scene.layout().die(die.number).at
            frames = [mark for mark in scene.layout().marks if 0.5 <= math.dist(mark.at, at) < 0.6]
            assert [mark.upright for mark in frames] == [True]
        hand.key("1", "enter" if placing.holdable()[0].number in placing.fits else "d")


def on_show(hand):
    return [prop.art for prop in codex.at_rest(hand.stage.final.codex)]


def test_a_book_whose_last_page_failed_is_bound_and_its_pages_turn(hand):
    scene = opened(hand, finished("book", 3))
    assert not hand.stage.final.dice
    assert [art.title for art in on_show(hand) if isinstance(art, CoverArt)] == [
        notes_of(scene.match)["title"]
    ]
    for number, page in enumerate(finished_pages(scene.state), 1):
        hand.click_at((4, 0, 0))
        hand.wait(codex.TURN_SECONDS / 2, 0.025)
        assert hand.stage.frame().props[:, 1].max() > 2
        hand.settle()
        assert hand.stage.frame().props[:, 1].max() < 0.5
        assert KnotArt(number, closed_knots(page.board)) in on_show(hand)
    pixels = np.asarray(hand.screenshot(), int)
    x, y = map(round, hand.pixel_of((4.25, 0, -3.2)))
    assert pixels[y, x].sum() > 450  # Vellum, and not the table or the cover.
    hand.click_at((-4, 0, 0))
    assert "Page 2 of 3" in hand.words()
    hand.key("pageup", "pageup")
    assert hand.stage.final.codex.turned == 0


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_the_leaf_turns_between_pages_unless_motion_is_reduced(hand, reduced_motion):
    hand.shell.change_settings(reduced_motion=reduced_motion)
    hand.router.learn("book")
    match = hand.scene.match
    for step in hand.scene.host.lesson.steps[:-1]:
        match.play(0, step.moves(match, 0)[0])
    scene, heights = opened(hand, match), []
    scene.attempt(NextRound())
    hand.app.director.refresh()
    hand.until(lambda: heights.extend(hand.stage.frame().props[:, 1]) or not hand.stage.busy)
    assert (max(heights) > 2, "leaf" in hand.sounds) == (not reduced_motion,) * 2
    assert hand.stage.final.codex is None


class Reader(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.sources, self.words = set(), [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.sources += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.words.append(data)


@pytest.mark.parametrize("game_id", ["book", pytest.param("abbey", marks=pytest.mark.slow)])
def test_either_is_exported_as_one_page_in_which_names_stay_text(hand, home, game_id):
    scene = opened(hand, finished(game_id, 2))
    hand.key(*["s"] * (game_id == "abbey"), "x", "enter")
    hand.until(lambda: hand.screen is scene, 600)
    (path,) = (home / f"{game_id}s").glob("*.html")
    page = Reader(path.read_text(encoding="utf-8"))
    assert {notes_of(scene.match)["title"], "<i>Úna</i>"} <= set(page.words)
    assert page.tags.isdisjoint({"b", "i", "script", "link"})
    assert all(source.startswith(("data:", "#")) for source in page.sources)
    drawings = [base64.b64decode(each.partition(",")[2]) for each in page.sources if "svg" in each[:20]]
    paths = [len(ElementTree.fromstring(each).findall(".//{*}path")) for each in drawings]
    assert paths == [len(list(loops(each.board))) for each in finished_pages(scene.state)]


def test_roman_numerals():
    assert list(map(roman, (1, 4, 9, 14, 39, 40, 99))) == ["I", "IV", "IX", "XIV", "XXXIX", "XL", "XCIX"]


def test_inside_the_abbey_a_wall_is_told_in_words_and_the_workbench_is_a_key_away(hand):
    opened(hand, finished("abbey", 4))
    hand.key("s")
    told = set()
    for _ in range(4):
        hand.key("tab")
        told.add(str(hand.scene.presenter.prompt().text))
    assert {
        "One knot of 9 dice, 3 long: 6 points.",
        "2 knots, of 4 and 3 dice, score 2 points in all.",
    } <= told
    hand.key("w")
    assert isinstance(hand.scene, Workbench)


@pytest.mark.parametrize("count", [1, 2])
def test_the_last_page_of_a_bound_book_offers_to_shut_it(hand, count):
    opened(hand, finished("book", count))
    hand.key(*["pagedown"] * count)
    assert "Leaf on" not in hand.words() and hand.words().count("Shut") == 1
    hand.click("Shut")
    assert hand.stage.final.codex.turned == 0
