"""What a game's presenter may ask of the table scene."""

from abc import abstractmethod
from functools import partial

from knotdice.core.messages import Text, msg
from knotdice.engine.clock import Clock
from knotdice.engine.game import Outcome, Refusal, State
from knotdice.engine.help import Help
from knotdice.engine.match import Match
from knotdice.engine.moves import Move
from knotdice.engine.sketch import Sketch
from knotdice.stage.layout import Layout
from knotdice.table.endings.ceremony import Ceremony
from knotdice.table.host import Host
from knotdice.table.menus import TableMenus
from knotdice.table.tool_table import ToolTable
from knotdice.ui.controls import Action, Controls
from knotdice.ui.router import Router
from knotdice.ui.shell import Shell
from knotdice.ui.theme import SeatLook, looks_of


class Table(ToolTable[State]):
    """The table scene, as a presenter sees it."""

    shell: Shell
    router: Router
    clock: Clock
    controls: Controls
    menus: TableMenus
    host: Host
    match: Match[State]  # A replay puts another in its place at each step.
    awaits_stage: bool  # The dice have not yet caught up with the match.
    moves_shown: int  # How many of the match's moves they have caught up with.

    @property
    def state(self) -> State:
        return self.match.state

    @property
    def shown_state(self) -> State:
        """Scores come from this, so that none is announced before the table shows it."""
        return self.match.log[self.moves_shown - 1].state if self.moves_shown else self.match.first_state

    @property
    def is_sketch(self) -> bool:
        """The moves on the table are only being tried."""
        return isinstance(self.match, Sketch)

    @property
    def is_rolling(self) -> bool:
        """The last move rolled dice, which have yet to land."""
        return self.moves_shown < len(self.match.log) and bool(self.match.log[-1].rolled)

    @property
    def help(self) -> Help:
        """A result is shown in full at every level."""
        return Help.LEARNER if self.result else self.host.help_for(self.seat)

    @property
    def advises_mover(self) -> bool:
        """A Learner is to choose a move. Nobody is advised on a computer's move."""
        return self.live and self.help.advises and not self.host.is_scripted

    @property
    @abstractmethod
    def suggested(self) -> Move | None:
        """The move that was last suggested, for as long as it is what the table shows."""

    @property
    @abstractmethod
    def result(self) -> Outcome | None:
        """The outcome, once the table has shown it."""

    @property
    @abstractmethod
    def ceremony(self) -> Ceremony | None:
        """The showing of the result, while there is one on show."""

    @abstractmethod
    def layout(self) -> Layout: ...

    @abstractmethod
    def play(self, seat: int, move: Move) -> None:
        """Make a move that is known to be legal."""

    @abstractmethod
    def key_for(self, move: Move | None) -> Action | None:
        """The action that makes this move, unless it takes aiming."""

    def name(self, seat: int) -> str:
        return self.match.players[seat].name

    def look(self, seat: int) -> SeatLook:
        return looks_of(self.match.players)[seat]

    def moves(self) -> list[Move]:
        return self.match.game.moves(self.state, self.seat)

    def why_not(self, move: Move) -> Refusal | None:
        return self.match.refusal(self.seat, move)

    def refuse(self, refusal: Refusal) -> None:
        self.refusal = refusal
        self.shell.sound("refuse")

    def report_computer_fault(self, seat: int, error: Exception) -> None:
        """A random player stands in for one that raised, and beating that proves nothing."""
        self.host.unrank()
        fault = msg(
            "{name} could not think, and plays at random, so this game is unranked.", name=self.name(seat)
        )
        self.shell.report_fault(error, fault)

    def action(self, action_id: str, key: str, label: Text, move: Move, primary: bool = False) -> Action:
        return Action(action_id, (key,), label, partial(self.attempt, move), primary=primary, move=move)

    def offer(self, action_id: str, key: str, label: Text, move: Move, primary: bool = False) -> Action:
        """In the bar only while the move is legal. At other times the key says why it is not."""
        return Action(
            action_id, (key,), label, partial(self.attempt, move), not self.why_not(move), primary, move=move
        )
