"""Minarets as it is seen: one row of buildings, pools that face the player, and scores shown ahead."""

import math
from itertools import pairwise

import numpy as np
import pytest

from knotdice.core.cube import FRONT, shown
from knotdice.core.messages import figures
from knotdice.engine.help import Help
from knotdice.engine.match import Player
from knotdice.games.card import Moment
from knotdice.games.minarets.picture import MinaretsPicture, Overview
from knotdice.games.minarets.rules import score_buildings
from knotdice.games.registry import GAMES
from knotdice.games.showcase import half_played, played
from knotdice.stage.layout import Mark
from tests.people import begin


@pytest.mark.parametrize(("players", "options"), [(3, ()), (4, ()), (3, ["sets=2"]), (4, ["sets=2"])])
def test_all_the_buildings_stand_in_one_row_and_every_pool_faces_the_player(players, options):
    match = GAMES["minarets"].new_match(["random"] * players, 3, options)
    GAMES["minarets"].play_out(match)
    picture = MinaretsPicture(match)
    for state in (event.state for event in match.log):
        layout, sites = picture.layout(state), picture.sites(state)
        assert layout.shot.yaw == 0
        assert all(left.right == pytest.approx(right.left) for left, right in pairwise(sites))
        for site, building in zip(sites, state.buildings, strict=True):
            for view in (layout.die(die.number) for die in building.dice):
                assert (view.opacity, view.yaw, view.at[2]) == (1, 0, 0)
                assert site.left < view.at[0] < site.right
        for die in (die for pool in state.pools for die in pool):
            assert shown(layout.die(die.number).orientation, FRONT) == die.top
        assert all(other.at[0] - one.at[0] > one.width for one, other in pairwise(layout.trays))


def test_a_roll_lands_with_its_face_up_before_it_is_tipped_forwards(hand):
    match = GAMES["minarets"].new_match(["human"] * 3, 1)
    hand.router.play(match)
    die = match.state.pools[0][1]
    assert shown(hand.stage.layout.die(die.number).orientation) == die.top
    hand.settle()
    assert shown(hand.stage.layout.die(die.number).orientation, FRONT) == die.top


def test_pointing_shows_every_score_that_would_change_and_is_no_hint(hand):
    scene = begin(hand, "minarets", ["human"] * 4, level=Help.LEARNER)
    placing, game = scene.presenter.placing, scene.match.game
    for _ in range(8):
        hand.key("tab")
        for spot, turns in list(placing.spots.items()):
            hand.point_at(placing.boards()[spot.board][0].at(*spot.cell, 0.5))
            outcomes = {
                glyph: game.apply(scene.state, scene.seat, move, None) for glyph, move in turns.items()
            }
            points = {
                glyph: score_buildings(each.buildings)[spot.board].points for glyph, each in outcomes.items()
            }
            assert points[placing.glyph] == max(points.values())
            after, words = outcomes[placing.glyph], hand.words().replace("−", "-")
            buildings = zip(*(score_buildings(each.buildings) for each in (scene.state, after)), strict=True)
            labels = {tag.seats: str(tag.text).replace("−", "-") for tag in scene.layout().tags}
            for seat, (was, will) in enumerate(buildings):
                change = f" ({will.points - was.points:+})" if will.points != was.points else ""
                label = labels[seat, (seat + 1) % 4]
                assert label in words and label == f"{will.points}{change}"
            seats = zip(game.standings(scene.state), game.standings(after), strict=True)
            for seat, ((was, _), (will, _)) in enumerate(seats, 1):
                assert was == will or f"{will}, was {was} Player {seat}" in words
        hand.key("enter")
        hand.settle()
    assert len(scene.match.log) == 8
    assert not scene.match.hinted


def test_the_pools_that_may_be_taken_from_glow_and_the_result_keeps_the_buildings(hand):
    match = GAMES["minarets"].new_match(["random"] * 3, 3)
    GAMES["minarets"].play_out(match)
    for state in (event.state for event in match.log[:-1] if event.state.taken is None):
        lit = {mark.id for mark in MinaretsPicture(match).layout(state).marks if mark.id.startswith("glow")}
        others = [seat for seat, pool in enumerate(state.pools) if pool and seat != state.turn]
        assert lit == {f"glow {seat}" for seat in others or [state.turn]}
    hand.router.play(match)
    hand.until(lambda: hand.scene.ceremony)
    hand.click("Scores")
    totals = " ".join(str(each.points) for each in score_buildings(match.state.buildings))
    assert f"Total {totals}" in hand.words().replace("−", "-")


def test_a_turn_that_the_player_chose_is_the_one_that_is_placed(hand):
    scene = begin(hand, "minarets", level=Help.LEARNER)
    placing = scene.presenter.placing
    hand.key("1")
    at, best = placing.boards()[0][0].at(0, 0, 0.5), placing.glyph
    hand.click_at(at, "right")
    chosen = placing.glyph
    hand.click_at(at)
    assert (best, scene.match.log[0].move.glyph) == ("╷", chosen)
    assert chosen != best


@pytest.mark.parametrize("game_id", ["minarets", "abbey"])
def test_the_front_of_a_die_in_hand_is_clearly_brighter_than_its_top(hand, game_id):
    begin(hand, game_id)
    pixels = np.asarray(hand.screenshot().convert("L"))
    places = np.array([die.at for die in hand.stage.final.dice if not die.tint[3]])
    spots = np.array([(u, v, 0.5) for u in np.linspace(-0.4, 0.4, 9) for v in np.linspace(-0.4, 0.4, 9)])

    def brightness(offsets):
        x, y = hand.camera.project(places[:, None] + offsets).astype(int).T
        return pixels[y, x].mean()

    assert brightness(spots) > 1.25 * brightness(spots[:, (0, 2, 1)])


def test_an_aimed_die_is_marked_as_it_will_be_once_it_is_placed(hand):
    scene = begin(hand, "minarets", ["human"] * 4)

    def marks():
        return sorted(mark.id for mark in scene.layout().marks if str(mark.id).startswith("site "))

    for _ in range(8):
        hand.key("tab")
        placing = scene.presenter.placing
        spot = list(placing.spots)[-1]
        hand.point_at(placing.boards()[spot.board][0].at(*spot.cell, 0.5))
        foretold = marks()
        hand.key("enter")
        hand.settle()
        assert foretold == marks()
    assert foretold


@pytest.mark.parametrize("players", [3, 4])
def test_the_empty_street_lies_above_the_middle_of_the_window(hand, players):
    begin(hand, "minarets", ["human"] * players)
    assert hand.pixel_of((0, 0, 0))[1] < 0.4 * hand.display.pixels[1]


def test_long_names_leave_each_label_under_its_own_building(launch):
    hand = launch((960, 600))
    scene = begin(hand, "minarets", ["human"] * 4)
    scene.match.players = tuple(map(Player, ("Grandmother", "Maximilian", "Alexandra", "Christopher")))
    hand.router.play(scene.match)
    hand.settle()
    labels = hand.app.director.paint().tags[:4]
    for label, site in zip(labels, hand.scene.picture.sites(scene.state), strict=True):
        assert label.centre[0] == pytest.approx(hand.camera.project((site.middle, 0, 0.75))[0], abs=1)
    assert len({label.y for label in labels}) == 1


@pytest.mark.slow
@pytest.mark.parametrize(("yaw", "is_seen"), [(0, True), (math.pi, False)])
def test_the_arches_are_seen_only_from_the_front_and_so_hide_no_building(hand, monkeypatch, yaw, is_seen):
    def pixels():
        begin(hand, "minarets", ["human"] * 3)
        hand.camera.orbit(yaw, 0)
        hand.settle()
        return np.asarray(hand.screenshot(), int)

    with_arches = pixels()
    monkeypatch.setattr("knotdice.games.minarets.picture._niche", lambda *_: Mark((0, -1, 0), 0, 0))
    assert ((abs(pixels() - with_arches) > 30).mean() > 0.01) == is_seen


def test_the_skyline_has_the_pools_out_of_the_picture(hand):
    begin(hand, "minarets", ["human"] * 3)
    hand.key("b")
    hand.settle()
    assert all(hand.pixel_of(die.at)[1] > hand.display.pixels[1] for die in hand.stage.layout.dice)
    assert "One by one" in hand.words() and "Press Tab to take a die." in hand.words()


@pytest.mark.parametrize("size", [(960, 600), (3440, 1440)])
def test_a_close_up_shows_nothing_of_the_neighbours(launch, size):
    hand, match = launch(size), half_played(GAMES["minarets"], 4, 1)
    hand.router.play(match)
    for building in match.state.buildings:
        hand.key("e")
        hand.settle()
        own = {die.number for _, die in building.placed}
        for die in hand.stage.layout.dice:
            (left, _), (right, y) = (hand.pixel_of(np.add(die.at, (side, 0, 0))) for side in (-2, 2))
            assert (right > 0 and left < size[0] and y < size[1]) == (die.number in own)
    hand.key("tab")
    assert hand.scene.presenter.view is Overview.TABLE and hand.scene.presenter.placing.picked


@pytest.mark.parametrize(("building", "name"), [(0, "Player 1 & Player 2"), (2, "Player 3 & Player 1")])
def test_an_export_from_a_close_up_is_of_that_building_and_named_for_its_builders(hand, building, name):
    hand.router.play(over := played(GAMES["minarets"], Moment(3, 1, 200)))
    hand.settle()
    hand.key("space", *"e" * (building + 1))
    hand.settle()
    assert hand.stage.layout.lights
    hand.key("p")
    subject, worth = hand.screen._subject, score_buildings(over.state.buildings)[building].points
    assert str(subject.title) == name and f"worth {figures(worth)} point" in str(subject.caption)
    assert {die.number for die in subject.table.dice} == {
        die.number for _, die in over.state.buildings[building].placed
    }
    assert hand.display.picture(subject.table, (64, 40)).size == (64, 40)
