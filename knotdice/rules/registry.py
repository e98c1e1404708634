"""Every game, in the rulebook's order."""

from typing import Any

from knotdice.core.errors import SetupError
from knotdice.core.words import listed, quoted
from knotdice.rules.abbey import Abbey
from knotdice.rules.book import Book
from knotdice.rules.coillte import Coillte
from knotdice.rules.distance import Distance
from knotdice.rules.fast import Fast
from knotdice.rules.fast_too import FastToo
from knotdice.rules.game import Game
from knotdice.rules.kells import Kells
from knotdice.rules.minarets import Minarets
from knotdice.rules.osbox import Osbox
from knotdice.rules.snakes import Snakes
from knotdice.rules.story import Story
from knotdice.rules.yarn import Yarn

_ALL: tuple[type[Game[Any]], ...] = (
    Kells,
    Book,
    Abbey,
    Fast,
    FastToo,
    Yarn,
    Osbox,
    Coillte,
    Snakes,
    Story,
    Distance,
    Minarets,
)
GAMES = {game.info.id: game for game in _ALL}


def find_game(game_id: str) -> type[Game[Any]]:
    if game_id not in GAMES:
        raise SetupError(f"there is no game {quoted(game_id)}; choose {listed(GAMES, 'or')}")
    return GAMES[game_id]
