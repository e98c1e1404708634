"""Tables of results. They are worked out from the saved games, so no result can be counted twice."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from knotdice.core.messages import Text
from knotdice.store.summary import SavedGame


class ScoreTable(NamedTuple):
    """One table of the scores screen: its words, and how its rows are worked out."""

    id: str
    title: Text
    when_empty: Text
    columns: tuple[tuple[Text, float], ...]  # Each one's heading, and its share of the width.
    rows: Callable[[Sequence[SavedGame]], Sequence[Sequence[object]]]  # From every saved game.


def results(games: Iterable[SavedGame]) -> list[SavedGame]:
    return [game for game in games if game.finished and game.ranked]
