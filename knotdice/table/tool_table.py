"""The part of the table that a tool is given: the turn in hand, and a way to make a move."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic

from knotdice.core.faces import Glyph
from knotdice.engine.clock import Clock
from knotdice.engine.game import Refusal, State
from knotdice.engine.help import Help
from knotdice.engine.moves import Move
from knotdice.stage.world import World
from knotdice.ui.theme import SeatLook


class ToolTable(ABC, Generic[State]):
    """The table scene, as a tool sees it."""

    world: World
    clock: Clock
    refusal: Refusal | None  # On show until the selection changes.

    @property
    @abstractmethod
    def state(self) -> State: ...

    @property
    @abstractmethod
    def seat(self) -> int:
        """Who is to move."""

    @property
    @abstractmethod
    def live(self) -> bool:
        """A person at the table is to move."""

    @property
    @abstractmethod
    def shows_moves(self) -> bool:
        """It is time for cursors and ghosts, whether a person or the computer is to move."""

    @property
    @abstractmethod
    def help(self) -> Help:
        """How much may be shown just now."""

    @abstractmethod
    def ready_turn(self, turns: Mapping[Glyph, Move], usual: Glyph) -> Glyph:
        """Which of these legal turns a die comes in. It is the usual one, unless a Learner has a better."""

    @abstractmethod
    def attempt(self, move: Move) -> None:
        """Make a move for the person whose turn it is, or show why not."""

    @abstractmethod
    def moves(self) -> list[Move]:
        """The legal moves of the seat that is to move."""

    @abstractmethod
    def why_not(self, move: Move) -> Refusal | None: ...

    @abstractmethod
    def refuse(self, refusal: Refusal) -> None:
        """Show and sound it."""

    @abstractmethod
    def look(self, seat: int) -> SeatLook: ...
