"""A game's picture for the menu, from a game that computer players really play."""

import math
from typing import Any

from knotdice.core.board import Extent
from knotdice.engine.match import HUMAN, Match, Player
from knotdice.games.card import Moment
from knotdice.games.spec import GameSpec
from knotdice.stage.layout import Layout
from knotdice.stage.space import shifted

_STEEPEST, _ASIDE = math.radians(48), 0.22
_MOVES_A_PLAYER, _SHORTEST_ROUND = 60, 8


def played(spec: GameSpec, moment: Moment) -> Match[Any]:
    """The match at that moment, with people in the seats."""
    match = spec.new_match(["medium"] * moment.players, moment.seed)
    spec.play_out(match, moment.moves)
    match.players = tuple(Player.unnamed(HUMAN, seat) for seat in range(moment.players))
    return match


def half_played(spec: GameSpec, players: int, seed: int) -> Match[Any]:
    """Half-way through the game, or through its first round if it has several."""
    match = played(spec, Moment(players, seed, _MOVES_A_PLAYER * players))
    breaks = (at for at, event in enumerate(match.log) if match.game.is_between_rounds(event.state))
    first_break = 0 if spec.info.timed else next(breaks, 0)
    return match.until((first_break if first_break > _SHORTEST_ROUND else len(match.log)) // 2)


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
