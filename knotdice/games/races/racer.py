"""A racer's hand, which turns presses into moves. People and rivals both race through one."""

from abc import ABC, abstractmethod
from enum import StrEnum
from typing import Any

from knotdice.core.board import STEPS
from knotdice.engine.game import Refusal
from knotdice.engine.match import IllegalMoveError, Match
from knotdice.games.races.mat import Mat
from knotdice.games.races.rules import Call


class Press(StrEnum):
    """A racer's key, by its name in the Expert controls. Those for a tray need only six or seven."""

    UP = "up"
    RIGHT = "right"
    DOWN = "down"
    LEFT = "left"
    GRAB = "grab"
    TURN = "turn"
    REROLL = "reroll"
    REROLL_LOOSE = "reroll-loose"
    CALL = "call"
    TURN_BACK = "turn-back"


PLACE, ROLL = Press.GRAB, Press.REROLL_LOOSE
DIRECTIONS = dict(zip((Press.UP, Press.RIGHT, Press.DOWN, Press.LEFT), STEPS, strict=True))


class Racer(ABC):
    """One seat's controls: a cursor, and the move that each press makes there."""

    cursor: tuple[Any, ...]  # What it means depends on the controls.

    def __init__(self, match: Match[Any], seat: int) -> None:
        self.match = match
        self.seat = seat

    @property
    def mat(self) -> Mat:
        mat: Mat = self.match.state.mats[self.seat]
        return mat

    def press(self, press: Press, time: int) -> Refusal | None:
        """Act on a press, or give the reason why not."""
        try:
            self._act(press, time)
        except IllegalMoveError as error:
            return error.refusal
        return None

    @abstractmethod
    def restart(self) -> None:
        """All the dice have been rolled afresh."""

    def let_go(self) -> None:  # noqa: B027
        """Of a die that is held, where one can be."""

    @abstractmethod
    def _act(self, press: Press, time: int) -> None: ...

    def _call(self, time: int) -> None:
        self.match.play(self.seat, Call(), time)
        if self.match.state.running:
            self.restart()
