"""A game's picture for the menu, from a game that computer players really play."""

import math
from typing import Any

from knotdice.core.board import Extent
from knotdice.engine.match import HUMAN, Match, Player
from knotdice.games.spec import GameSpec, Moment
from knotdice.stage.layout import Layout
from knotdice.stage.space import shifted

_STEEPEST, _ASIDE = math.radians(48), 0.22


def played(spec: GameSpec, moment: Moment) -> Match[Any]:
    """The match at that moment, with people in the seats."""
    match = spec.new_match(["medium"] * moment.players, moment.seed)
    spec.play_out(match, moment.moves)
    match.players = tuple(Player.unnamed(HUMAN, seat) for seat in range(moment.players))
    return match


def close_up(spec: GameSpec) -> Layout:
    match = played(spec, spec.card.pictured)
    picture = spec.parts().picture(match)
    layout, boards = picture.layout(match.state), picture.boards(match.state).values()
    subject = [at for surface, board in boards if board for at in surface.corners(Extent.of(board))]
    if not subject:
        in_play = [die.at for die in layout.dice if not die.tint[3]]
        subject = [shifted(at, margin, 0, margin) for at in in_play for margin in (-1, 1)]
    shot = layout.shot
    layout.shot = shot._replace(
        subject=tuple(subject), yaw=shot.yaw - _ASIDE, pitch=min(shot.pitch, _STEEPEST)
    )
    return layout
