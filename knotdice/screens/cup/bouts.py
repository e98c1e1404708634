"""A cup's bouts at the table: dealing one, finding its saved game, and taking its result."""

from collections.abc import Callable
from functools import partial
from typing import Any

from knotdice.core.words import are_one_name
from knotdice.engine.match import Match, Player, colours_of, named_apart
from knotdice.games.registry import GAMES
from knotdice.screens.cup.scoring import entered, with_result
from knotdice.screens.seating import rivals_for, seats_for
from knotdice.store.cups.cup import Bout, Cup
from knotdice.store.cups.store import CupStore
from knotdice.store.history.ratings import Ratings
from knotdice.store.roster import Roster
from knotdice.store.saves import Saves
from knotdice.store.summary import SavedGame
from knotdice.table.endings.cup_strip import CupLink


def dealt_match(cup: Cup, bout: Bout, roster: Roster, ratings: Ratings) -> Match[Any]:
    """With each person's colour and help, and the rivals nearest to them in any other seats."""
    fixture = bout.fixture
    spec, people = GAMES[cup.games[fixture.round]], len(fixture.people)
    seats = seats_for(people, spec.info.players)
    players = [roster.find(name) or cup.person(name) for name in fixture.people]
    rivals = rivals_for(seats - people, ratings.offered(fixture.people, spec.info.id))
    players += [Player.unnamed(kind, seat) for seat, kind in enumerate(rivals, people)]
    players[:people] = (
        each._replace(colour=own) for each, own in zip(players[:people], colours_of(players), strict=False)
    )
    match = Match(spec.rules(seats, (), fixture.first), named_apart(players), bout.seed)
    for seat, name in enumerate(fixture.people):
        match.change_help(seat, roster.help_of(name, seat))
    return match


def is_of(cup: Cup, bout: Bout, game: SavedGame) -> bool:
    return (game.seed, game.game) == (bout.seed, cup.games[bout.fixture.round])


def saved_game(cup: Cup, saves: Saves) -> SavedGame | None:
    """That of the bout under way. There is none before its first move, or if it has been deleted."""
    games = (each for each in saves.newest_first(since=cup.began) if isinstance(each, SavedGame))
    return next((each for each in games if is_of(cup, bout, each)), None) if (bout := cup.dealt) else None


def link_for(
    match: Match[Any], cups: CupStore, roster: Roster, go_on: Callable[[str], None]
) -> CupLink | None:
    """If this is the bout under way. `go_on` takes the cup's id."""
    if not (cup := cups.under_way) or not (bout := cup.dealt):
        return None
    names = zip(bout.fixture.people, match.players, strict=False)
    is_theirs = all(
        are_one_name(roster.name_now(name), roster.name_now(player.name)) for name, player in names
    )
    if (match.seed, match.game.info.id) != (bout.seed, cup.games[bout.fixture.round]) or not is_theirs:
        return None
    return CupLink(partial(take_result, cups, cup.id), partial(go_on, cup.id))


def take_result(cups: CupStore, cup_id: str, match: Match[Any]) -> Cup:
    """The first result stands, whatever is undone after it."""
    cup = cups.get(cup_id)
    if match.outcome and (bout := cup.dealt) and bout.seed == match.seed:
        return cups.change(cup, partial(entered, with_result(cup, bout, match)))
    return cup
