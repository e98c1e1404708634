"""One spec says all about a game. Importing one loads its rules, and nothing that draws."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from knotdice.bots.players import BOTS
from knotdice.bots.questions import Strategy
from knotdice.bots.simulate import MOVE_CAP, Summary, play_out, simulate
from knotdice.core.messages import Message
from knotdice.engine.game import Game, GameInfo
from knotdice.engine.kinds import RIVALS
from knotdice.engine.match import Match, Player, named_apart
from knotdice.games.card import MenuCard
from knotdice.store.scores import ScoreTable
from knotdice.store.summary import GameStats
from knotdice.table.lesson import Lesson

if TYPE_CHECKING:
    from knotdice.table.presenter import SceneParts
    from knotdice.ui.bindings.group import KeyGroup


class LibraryEntry(NamedTuple):
    """The library's words for a finished game that it keeps."""

    name: Message  # As in "Finish a Book".
    visit: Message  # The button that opens it.
    parts: Callable[[int], Message]  # As in "3 pages".


@dataclass(frozen=True, kw_only=True)
class GameSpec:
    """All that the program knows of one game."""

    rules: type[Game[Any]]
    card: MenuCard
    lesson: Lesson
    parts: Callable[[], "SceneParts"]  # It imports the scene, which the command line has no use for.
    strategy: Strategy = field(default_factory=Strategy)
    runner: Callable[..., float] | None = None  # In place of `play_out`, for a game that is not one of turns.
    computers: tuple[str, ...] = (*RIVALS, *BOTS)  # The kinds of computer player.
    line_up: tuple[str, ...] = RIVALS  # Those that set-up offers, from the weakest.
    unwon_unit: Callable[[int], Message] | None = None  # Where nobody wins, a score as in "3 parts".
    stats: Callable[[Match[Any]], GameStats] = lambda match: GameStats()
    library_entry: LibraryEntry | None = None
    score_tables: tuple[ScoreTable, ...] = ()
    own_keys: Callable[[], "KeyGroup"] | None = None  # It imports a page for the dialog of keys.

    @property
    def info(self) -> GameInfo:
        return self.rules.info

    def new_match(self, kinds: Sequence[str], seed: int, options: Sequence[str] = ()) -> Match[Any]:
        players = named_apart(Player.unnamed(kind, seat) for seat, kind in enumerate(kinds))
        return Match(self.rules.read(len(kinds), options), players, seed)

    def play_out(self, match: Match[Any], cap: int | None = None) -> float:
        """Let computer players play to the end or to a cap. Returns the seconds of the slowest choice."""
        if self.runner:
            return self.runner(match) if cap is None else self.runner(match, cap)
        return play_out(match, self.strategy.evaluator, MOVE_CAP if cap is None else cap)

    def simulate(
        self,
        kinds: Sequence[str],
        games: int,
        seed: int,
        options: Sequence[str] = (),
        each_game: Callable[[int, Match[Any]], None] = lambda number, match: None,
    ) -> Summary:
        return simulate(self.rules.read(len(kinds), options), self.play_out, kinds, games, seed, each_game)
