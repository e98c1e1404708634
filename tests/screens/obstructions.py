"""What lies in the way of the play: a panel, a label or a notice over a die, or a tray that is not whole."""

from itertools import combinations, product

import numpy as np

from knotdice.stage import bag
from knotdice.stage.finishes import Finish
from knotdice.stage.space import Rect
from knotdice.table.furniture import corners_of, outer_edge
from knotdice.ui import key_bar
from knotdice.ui.tags import outlines
from tests.screens.proofreader import is_inside, meet

_HOLDERS = (Finish.TRAY, Finish.BOX, Finish.TRACK, Finish.LEAF, Finish.PAGE, Finish.INLAY)
_CORNERS_OF_A_DIE = 3  # Its outline is a rectangle, which they do not reach.


def _seen(points, camera):
    (left, top), (right, bottom) = (pick(camera.project(points), axis=0) for pick in (np.min, np.max))
    return Rect(left, top, right - left, bottom - top)


def _holders(layout, camera):
    for ground in layout.grounds:
        if ground.finish in _HOLDERS:
            yield ground.id, _seen(corners_of(outer_edge(ground), ground.rim), camera)
    if layout.bag:
        yield "the bag", _seen(bag.prop_of(layout.bag).vertices[:, :3], camera)


def obstructions(hand):
    """Of the scene, unless a dialog is over it or the player has moved the camera."""
    ui, layout, camera = hand.app.director.paint(), hand.stage.layout, hand.camera
    if hand.shell.dialogs or camera.is_moved:
        return
    window, panels = Rect(0, 0, ui.width, ui.height), hand.scene.controls.solid
    covers = {"a panel": panels, "a label": ui.tags, "a notice": ui.notices}
    boxes = outlines([*layout.dice, *layout.ghosts], camera).tolist()
    dice = [Rect(x, y, right - x, bottom - y).inset(_CORNERS_OF_A_DIE) for x, y, right, bottom in boxes]
    if not all(is_inside(die, window) for die in dice):
        yield "a die is cut by the frame"
    for name, rects in covers.items():
        if any(meet(*pair) for pair in product(rects, dice)):
            yield f"{name} covers a die"
    for (name, rects), (other, under) in combinations(covers.items(), 2):
        if any(meet(*pair) for pair in product(rects, under)):
            yield f"{name} and {other} overlap"
    if any(meet(*pair) for pair in combinations(ui.tags, 2)):
        yield "two labels overlap"
    if not all(is_inside(tag, window) for tag in ui.tags):
        yield "a label is cut by the frame"
    for name, seen in _holders(layout, camera):
        if not is_inside(seen, window) or any(meet(seen.inset(_CORNERS_OF_A_DIE), each) for each in panels):
            yield f"{name} is not whole"
    buttons = [
        each.rect
        for each in hand.scene.controls.every
        if each.id.startswith("action ") and each.rect in panels
    ]
    offered = {each.id.removeprefix("action ") for each in hand.scene.controls.every}
    for action in hand.scene.actions():
        if (
            action.primary
            and action.in_bar
            and action.run
            and action.id not in offered
            and "step up" not in action.id
        ):
            yield f"{action.id} has no button"
    if len(buttons) > key_bar.MOST_BUTTONS or len({each.y for each in buttons}) > 1:
        yield "the bar is not one short row"
