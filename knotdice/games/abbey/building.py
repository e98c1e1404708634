"""The finished abbey on its ground."""

import math
from functools import lru_cache

from knotdice.core.messages import Text
from knotdice.engine.pieces import Page
from knotdice.games.abbey.masonry import masonry
from knotdice.games.abbey.plan import AbbeyPlan, plan_for
from knotdice.games.illumination.campaign_picture import finished_dice
from knotdice.stage.finishes import Finish
from knotdice.stage.layout import Ground, Layout, Shot
from knotdice.stage.prop_shadows import shadow_of
from knotdice.stage.space import point
from knotdice.table.furniture import UNDER_TRAYS

PAVING_WIDTH = 5.0  # All round the abbey.
_YAW, _PITCH, _LENS = math.radians(-56), math.radians(34), math.radians(26)


@lru_cache(maxsize=2)
def planned(walls: tuple[Page, ...]) -> AbbeyPlan:
    return plan_for(walls)


def abbey_layout(walls: tuple[Page, ...], title: Text) -> Layout:
    whole = _built(walls, str(title))  # Kept by its words, since the language may change.
    return Layout(
        list(whole.dice),
        lights=list(whole.lights),
        grounds=list(whole.grounds),
        props=list(whole.props),
        shot=whole.shot,
    )


@lru_cache(maxsize=2)
def _built(walls: tuple[Page, ...], title: str) -> Layout:
    plan = planned(walls)
    layout = Layout(props=masonry(plan, title))
    for mural in plan.murals:
        dice, lights = finished_dice(mural.wall, mural.surface, mural.number)
        layout.dice += dice
        layout.lights += [light._replace(length=0) for light in lights]
    west, north, east, south = plan.bounds
    size = (east - west + 2 * PAVING_WIDTH, south - north + 2 * PAVING_WIDTH)
    layout.grounds.append(Ground("abbey", Finish.FLAGSTONES, (0, UNDER_TRAYS, (north + south) / 2), *size))
    subject = {point(at) for prop in layout.props for at in prop.vertices[:, :3]}
    layout.shot = Shot(tuple(sorted(subject | {die.at for die in layout.dice})), _YAW, _PITCH, _LENS)
    layout.props.append(shadow_of(layout.props))
    return layout
