"""Everyone's wins, as their pages have them."""

from knotdice.games.registry import GAMES
from knotdice.store.history.careers import careers
from knotdice.store.history.index import in_brief


def wins(saves):
    """Each is a name, a game, a level of help, and the wins, games and wins with hints."""
    found = careers(filter(None, map(in_brief, saves)), GAMES, lambda name, when: name)
    return sorted((career.name, *each) for career in found.values() for each in career.win_counts)
