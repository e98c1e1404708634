"""Which controls each seat races with. They follow from its scheme and its level of help."""

from enum import StrEnum
from typing import Any

from knotdice.engine.help import Help
from knotdice.engine.match import HUMAN, Match
from knotdice.engine.moves import Move
from knotdice.engine.notes import Scheme, SeatSetup
from knotdice.games.races.expert import ExpertRacer
from knotdice.games.races.racer import Racer
from knotdice.games.races.rules import Deal, Start
from knotdice.games.races.simple import SimpleRacer
from knotdice.games.races.standard import StandardRacer


class ControlMode(StrEnum):
    """A scheme at a level of help, as far as that changes the controls. Its value names a trial's file."""

    LEARNER = "simple"
    STANDARD = "standard"  # The simple controls with less help than a Learner's.
    EXPERT = "expert"

    @classmethod
    def of(cls, scheme: Scheme, level: Help) -> "ControlMode":
        if scheme is Scheme.EXPERT:
            return cls.EXPERT
        return cls.LEARNER if level.advises else cls.STANDARD

    @property
    def setup(self) -> SeatSetup:
        """For a rival who is to race so."""
        return SeatSetup(
            scheme=Scheme.EXPERT if self is ControlMode.EXPERT else Scheme.SIMPLE,
            help=Help.LEARNER if self is ControlMode.LEARNER else Help.STANDARD,
        )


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


def mode_of(match: Match[Any], seat: int) -> ControlMode:
    """For the rounds to come."""
    return ControlMode.of(scheme_of(match, seat), match.most_help(seat))


def racer_for(match: Match[Any], seat: int, calls: bool = True) -> Racer:
    """For the round that is running."""
    level = match.setups[seat].help
    if not match.state.mats[seat].has_tray:
        return ExpertRacer(match, seat, level.advises)
    return (SimpleRacer if level.advises else StandardRacer)(match, seat, calls)
