"""What is drawn is what the rules hold."""

import math

import numpy as np
import pytest

from knotdice.core.cube import ORIENTATIONS, ROUND, TOP, shown
from knotdice.core.faces import GLYPHS, OPEN_SIDES, SIDES
from knotdice.core.notation import from_rows
from knotdice.core.strands import strands
from knotdice.games.registry import GAMES
from knotdice.render.canvas import Canvas, read_picture
from knotdice.render.renderer import Renderer
from knotdice.stage.camera import TOP_PITCH, Camera
from knotdice.stage.curves import centre_line
from knotdice.stage.layout import DieView, Layout, Shot
from knotdice.stage.space import Rect
from knotdice.stage.stage import Stage
from knotdice.table.surface import Surface, design_layout
from tests.people import begin

SIZE = (260, 260)
SPOTS = np.array([(u, v) for u in np.linspace(-0.43, 0.43, 19) for v in np.linspace(-0.43, 0.43, 19)])


@pytest.fixture(scope="module")
def photograph(context):
    """Gives a function from points in the world to the colours that were drawn there."""
    canvas = Canvas(context, Renderer(context), SIZE)

    def photograph(layout):
        stage, camera = Stage(), Camera()
        stage.cut(layout)
        camera.follow(layout.shot)
        camera.resize(SIZE, Rect(0, 0, *SIZE).inset(8))
        canvas.update(stage.frame(), camera)
        pixels = np.asarray(read_picture(canvas.picture)).astype(int)
        return lambda points: pixels[tuple(camera.project(points).astype(int).T[::-1])]

    return photograph


def on_strand(glyph):
    line = np.vstack([centre_line(glyph, side) for side in OPEN_SIDES[glyph]])
    return np.linalg.norm(SPOTS[:, None] - line, axis=2).min(axis=1) < 0.1


def read_face(colours_at, view):
    points = (0, 0.5, 0) + np.array(view.normal) / 2 + SPOTS @ np.array([view.east, view.north])
    green = colours_at(points)[:, 1]
    return max(GLYPHS, key=lambda glyph: np.corrcoef(green, on_strand(glyph))[0, 1])


@pytest.mark.parametrize("orientation", ORIENTATIONS)
@pytest.mark.slow
def test_the_top_and_the_four_sides_are_the_faces_that_the_rules_hold(photograph, orientation):
    corners = tuple((x, y, z) for x in (-0.5, 0.5) for y in (0, 1) for z in (-0.5, 0.5))
    shots = [Shot(corners, 0, TOP_PITCH), *(Shot(corners, turn * math.pi / 2, 0.05) for turn in range(4))]
    for view, shot in zip((TOP, *ROUND), shots, strict=True):
        colours_at = photograph(Layout([DieView(0, (0, 0.5, 0), orientation)], shot=shot))
        assert read_face(colours_at, view) == shown(orientation, view)


@pytest.mark.parametrize("side", SIDES)
def test_a_piece_starts_over_and_ends_under(photograph, side):
    """The upper strand's silver outline cuts across the lower one, and nothing cuts the upper."""
    colours_at = photograph(design_layout(from_rows(["┼"])))
    line = [Surface().at(u, -v, 0.5) for u, v in centre_line("┼", side)]
    silver = colours_at(line)[:, 0] > 170
    assert not silver[4:40].any()
    assert silver[-25:].any()


@pytest.mark.parametrize("upright", [False, True])
def test_a_lit_strand_is_the_one_that_the_rules_follow(photograph, upright):
    board = from_rows(["╭┬┐", "├┼┤", "└┴╯"])
    layout, surface = design_layout(board, upright), Surface((0, 2 * upright, 0), upright=upright)
    numbers = {cell: number for number, cell in enumerate(board)}
    every = list(strands(board))
    for chosen in every:
        layout.lights = surface.lights(numbers, chosen.pieces, (1, 0, 0, 1))
        colours_at = photograph(layout)
        for strand in every:
            middles = [surface.along(board, piece)[8] for piece in strand.pieces]
            colours = colours_at(middles)
            assert list(colours[:, 0] > colours[:, 1]) == [strand is chosen] * len(middles)


@pytest.mark.slow
@pytest.mark.parametrize("game_id", ["kells", "coillte", "fast"])
def test_redrawing_only_what_moved_leaves_nothing_behind(launch, game_id):
    hand = launch((640, 400))
    begin(hand, game_id, ["easy", "medium"])
    for _ in range(70):
        hand.app.advance(0.09)
        hand.draw()
    patched = np.asarray(hand.screenshot()).astype(int)
    hand.display.canvas.forget()
    hand.app.director.needs_frame = True
    assert np.abs(patched - np.asarray(hand.screenshot())).max() <= 8


@pytest.mark.parametrize("quality", ["fast", "best"])
def test_dice_drawn_over_a_copy_of_the_bare_table_look_as_when_all_is_drawn(launch, quality):
    hand = launch((640, 400))
    hand.shell.change_settings(quality=quality)
    hand.router.play(GAMES["kells"].new_match(["human"] * 2, 1))
    canvas = hand.display.canvas
    canvas._software, canvas._budget = True, lambda in_motion=False: 0
    for _ in range(8):
        hand.app.advance(0.1)
        hand.draw()
    assert canvas._is_underlaid and hand.stage.busy
    patched = np.asarray(read_picture(canvas.picture)).astype(int)
    canvas.draw_whole(hand.stage.frame(), hand.camera, smooth=quality == "best")
    beside_the_panel = np.abs(patched - read_picture(canvas.picture))[:, :440]
    assert np.quantile(beside_the_panel, 0.999) <= 8


@pytest.mark.slow
def test_what_a_moving_camera_skips_under_a_panel_is_never_seen(hand):
    """The panel stays, then gives way to a dialog, and then to a panel of another height."""
    begin(hand, "kells")
    hand.shell.change_settings(quality="fast")
    hand.camera.turntable = True

    def frame(turning=1):
        for _ in range(turning):
            hand.wait(0.1)
            hand.draw()
        hand.draw()
        return np.asarray(read_picture(hand._screen)).astype(int)

    for key in ("", "escape", "escape", "space", "enter"):
        frame(2)
        hand.key(*key.split())
        for turning in (1, 3, 3):
            quick = frame(turning)
            hand.display.canvas.forget()
            hand.display._cover = None
            hand.app.director.repaint()
            assert (np.abs(frame(0) - quick).max(axis=2) > 24).sum() < 20
