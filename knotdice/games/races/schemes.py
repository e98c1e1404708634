"""Whether each seat races with the simple controls or the Expert ones."""

from typing import Any

from knotdice.engine.match import HUMAN, Match
from knotdice.engine.moves import Move
from knotdice.engine.notes import Scheme
from knotdice.games.races.expert import ExpertRacer
from knotdice.games.races.racer import Racer
from knotdice.games.races.rules import Deal, Start
from knotdice.games.races.simple import SimpleRacer


def scheme_of(match: Match[Any], seat: int) -> Scheme:
    """For the rounds to come. A rival is no quicker off the mark than the people are."""
    if chosen := match.setups[seat].scheme:
        return chosen
    people = [at for at, player in enumerate(match.players) if player.kind == HUMAN]
    if people and seat not in people:
        is_expert = all(scheme_of(match, each) is Scheme.EXPERT for each in people)
    else:
        is_expert = bool(match.log) and isinstance(match.log[0].move, Start)  # As in all records of format 1.
    return Scheme.EXPERT if is_expert else Scheme.SIMPLE


def tray_seats(match: Match[Any]) -> list[int]:
    return [seat for seat in range(len(match.players)) if scheme_of(match, seat) is Scheme.SIMPLE]


def opening_move(match: Match[Any]) -> Move:
    trays = tuple(seat for seat in tray_seats(match) if seat in match.state.racers)
    return Deal(trays) if trays else Start()


def racer_for(match: Match[Any], seat: int, calls: bool = True) -> Racer:
    """For the round that is running."""
    if match.state.mats[seat].has_tray:
        return SimpleRacer(match, seat, calls)
    return ExpertRacer(match, seat, match.setups[seat].help.advises)
