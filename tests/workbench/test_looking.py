"""What is pointed at, what is in view, and where the camera is left."""

import math

import pytest

from knotdice.core.build import Build, Position
from knotdice.core.cube import BOTTOM, FRONT, ROUND, TOP
from knotdice.core.faces import SIDES
from knotdice.core.solid import OuterFace, Solid
from knotdice.stage.colours import loop_colour
from knotdice.workbench.tools import BenchTool
from knotdice.workbench.weaving.sighting import is_in_sight
from tests.screens.obstructions import obstructions
from tests.screens.proofreader import is_inside
from tests.workbench.bench import block, finish, flat, opened, spot, wrapped
from tests.workbench.test_clarity import exhibit


def test_the_panel_keeps_the_ways_of_the_die_that_the_pointer_rested_on(hand):
    editor = opened(hand, before := flat("╶┼┬╴"))
    hand.point_at(spot(hand, (1, 0), TOP))
    hand.wait(0.3)
    for x in (2, 3, 5):
        hand.point_at(spot(hand, (x, 0), TOP))
        hand.wait(0.1)
    hand.app.pointer.move(*hand.control("finish").rect.centre)
    hand.click("way 1")
    assert [at.x for at, die in editor.build if die.orientation != before.places[at].orientation] == [1]
    assert editor.cursor == (0, 0, 0)


def test_a_token_and_enter_go_to_the_die_that_is_pointed_at(hand):
    editor = opened(hand, flat("╶──╴"))
    for x, key in ((2, "7"), (3, "enter")):
        hand.point_at(spot(hand, (x, 0), TOP))
        hand.key(key)
    assert [token.column for token in editor.build.tokens.values()] == [(2, 0)]
    assert [editor.build.height((x, 0)) for x in range(4)] == [1, 1, 1, 2]


@pytest.mark.parametrize(("key", "seconds"), [("shift+c", 3), ("ctrl+e", 6)])
def test_a_spin_stays_in_the_frame_and_goes_back_if_it_is_interrupted(hand, key, seconds):
    opened(hand, Build.of((at, 5) for at in block(6, 1, 2)))
    hand.camera.look_from(0.3, 0.5)
    hand.settle()
    finish(hand)
    hand.wait(2.2)
    corners = hand.camera.project(hand.stage.final.shot.subject).tolist()
    assert all(hand.scene.viewport(1280, 720).inset(-30).holds(*each) for each in corners)
    hand.wait(seconds - 2)
    hand.key(key)
    hand.settle()
    assert (math.remainder(hand.camera.yaw, math.tau), hand.camera.pitch) == pytest.approx((0.3, 0.5))


def test_undoing_back_to_a_wrap_is_no_new_triumph(hand):
    opened(hand, wrapped(block(2, 2, 2)))
    hand.key("r", "u")
    assert ("Yes Wrapped" in hand.words(), hand.camera.turntable, "chime" in hand.sounds) == (
        True,
        False,
        False,
    )


@pytest.mark.parametrize("tool", BenchTool)
def test_the_whole_panel_shows_in_the_smallest_usual_window(hand, tool):
    hand.app.resize((960, 600))
    hand.router.explore(flat("╭╮", "╰╯"), False)
    hand.click(f"tool {tool.name.lower()}")
    hand.controls()
    (panel,) = hand.scene.controls.shown_scrollers
    assert panel.length <= panel.rect.height
    assert all(is_inside(each.rect, each.visible or each.rect) for each in hand.controls())
    assert list(obstructions(hand)) == []


def test_a_short_panel_still_offers_every_turn_of_a_face(hand, editor):
    hand.app.resize((960, 600))
    seen = set()
    for _ in range(4):
        hand.click(next(each.id for each in hand.controls() if each.id[5:] in set("╭╮╯╰")))
        seen.add(editor.glyph)
    assert seen == set("╭╮╯╰")


def test_any_seam_that_is_clicked_twice_is_as_it_was_and_each_click_says_what_it_did(hand):
    editor = opened(hand, wrapped(block(2, 1, 2)))
    hand.click("tool draw")
    before, solid = editor.build, Solid.of(editor.build)
    for at in block(2, 1, 2):
        for side, (east, north) in zip(SIDES, ((0, 0.4), (0.4, 0), (0, -0.4), (-0.4, 0)), strict=True):
            said = ["Joined, by", "Cut, by"][:: -1 if solid.is_open(OuterFace(at, FRONT), side) else 1]
            for words in said:
                hand.click_at(spot(hand, at, FRONT, east, north))
                assert words in hand.words()
            assert editor.build == before


def test_clashes_out_of_sight_are_spoken_of_and_the_count_leads_to_each(hand):
    pairs = (Build.of([(Position(0, 0), at // 24), (Position(1, 0), at % 24)]) for at in range(24 * 24))
    hidden = {ROUND[2], BOTTOM}
    editor = opened(
        hand, next(each for each in pairs if {a[0].view for a, _ in Solid.of(each).clashes} == hidden)
    )
    hand.key("x")
    assert "No clash can be seen" in hand.words()
    seen = set()
    for _ in hidden:
        hand.click("panel next clash")
        hand.settle()
        seen.add(editor.view)
        assert any(
            is_in_sight(rim, editor.stand, editor.build.places, hand.camera.eye)
            for seam in Solid.of(editor.build).clashes
            for rim in seam
            if rim[0] == editor.face
        )
    hand.key("b")
    assert (seen, "No clash can be seen" in hand.words()) == (hidden, False)


def test_pointing_dims_no_loop_and_leaves_a_single_one_gold(hand):
    opened(hand, exhibit("Pyramid"))
    lights, top = hand.stage.final.lights, max(hand.scene.editor.build.places, key=lambda at: at.level)
    hand.point_at(spot(hand, top, TOP))
    assert hand.stage.final.lights == lights
    assert {light.colour[:3] for light in lights} == {loop_colour(0)[:3]}
    opened(hand, flat("╭╮", "╰╯"))
    hand.key("b")
    before = {light.colour for light in hand.stage.final.lights}
    hand.point_at((-0.2, 1, -0.2))
    assert len(before & {light.colour for light in hand.stage.final.lights}) == 1


def test_the_mirror_s_tip_has_its_name(hand, editor):
    assert str(hand.control("mirror").label).startswith("Mirror")
