"""What a host may ask of the table scene, beyond what a presenter may."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence

from knotdice.core.messages import Text
from knotdice.engine.game import State
from knotdice.engine.help import Help
from knotdice.engine.match import Match, Player
from knotdice.engine.moves import Move
from knotdice.stage.layout import Layout
from knotdice.table.host import Host
from knotdice.table.picture import Picture
from knotdice.table.table import Table
from knotdice.ui.controls import Action


class HostTable(Table[State]):
    """The table scene, as a host sees it. Only a host may take moves back, give advice or leave the game."""

    @property
    @abstractmethod
    def movers(self) -> Sequence[int]:
        """The seat to move, with any that need not wait for it."""

    @property
    @abstractmethod
    def picture(self) -> Picture[State]: ...

    @property
    @abstractmethod
    def aimed(self) -> Move | None: ...

    @property
    @abstractmethod
    def picked(self) -> int | None:
        """The number of the die that is in the mover's fingers."""

    @abstractmethod
    def hand_over(self, host: Host, match: Match[State]) -> None:
        """Put another host in charge, with a match of its own."""

    @abstractmethod
    def keyed(self, actions: Sequence[Action]) -> list[Action]:
        """With the keys that they have in this game."""

    @abstractmethod
    def pick_die(self, die: int) -> None:
        """As a click on it would."""

    @abstractmethod
    def is_forced(self, state: State, seat: int) -> bool:
        """The table would make this seat's move for it."""

    @abstractmethod
    def start_over(self, match: Match[State]) -> None:
        """Go on with another match of the same game. The dice travel to their places in it."""

    @abstractmethod
    def changed(self, onwards: bool = False) -> None:
        """Show the match as it now stands. `onwards` says that it went on by just one move."""

    @abstractmethod
    def change_help(self, levels: Mapping[int, Help]) -> None:
        """Give these seats new levels of help, and save the match."""

    @abstractmethod
    def show_move(self, move: Move) -> None:
        """Point at a move without making it."""

    @abstractmethod
    def suggest(self, move: Move) -> None:
        """Show a move on the table, and light the key that makes it."""

    @abstractmethod
    def guide(self, layout: Layout, move: Move) -> None:
        """Mark where a lesson's move goes."""

    @abstractmethod
    def caption(self) -> Text:
        """What a replay says of the latest move."""

    @abstractmethod
    def sentence_for(self, finished: Match[State], index: int) -> Text:
        """One move of a match of this game, as a sentence."""

    @abstractmethod
    def play_again(self, players: Sequence[Player] = ()) -> None:
        """A new game for the same players, unless others are given."""

    @abstractmethod
    def watch_replay(self) -> None:
        """Replay the match, with a way back to this table."""

    @abstractmethod
    def review(self) -> None:
        """Show where the match turned, with a way back to this table."""

    @abstractmethod
    def save_picture(self) -> None:
        """Ask where to keep a picture of the finished game."""
