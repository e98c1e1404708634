"""The games that are proposed for a cup, for so many people and so much time."""

from collections.abc import Collection
from itertools import combinations

from knotdice.games.registry import GAMES
from knotdice.games.spec import Genre
from knotdice.screens.cup.schedule import has_long_waits, is_for_two, minutes_left, schedule
from knotdice.store.cups.cup import Cup

TIMES = (30, 45, 60, 75, 90, 120, 150, 180)  # Minutes.
_ROUNDS = (3, 4, 5)
_MIX = frozenset({Genre.TEAM, Genre.RACE, Genre.DUEL})
_RUNNING_ORDER = (Genre.TEAM, Genre.RACE, Genre.LUCK, Genre.STORY, Genre.TACTICS, Genre.DUEL)


def cup_games() -> list[str]:
    """Those that can be won, and in a known time."""
    return [game_id for game_id, spec in GAMES.items() if spec.card.minutes and not spec.unwon_unit]


def alone_with(cup: Cup, game_id: str) -> Cup:
    """The same people's cup of just that game."""
    return cup._replace(games=(game_id,), closed=frozenset(), bouts=())


def needs_a_computer(cup: Cup, game_id: str) -> bool:
    return any(
        len(each.people) not in GAMES[game_id].info.players for each in schedule(alone_with(cup, game_id))
    )


def proposal(cup: Cup, minutes: int, stale: Collection[str] = ()) -> tuple[str, ...]:
    """The best mix that fits the time, or else the shortest. `stale` games were in the last cup."""
    people = len(cup.present)
    lengths = {
        game_id: minutes_left(alone_with(cup, game_id))
        for game_id in cup_games()
        if not needs_a_computer(cup, game_id) and not (is_for_two(game_id) and people > 4)
    }

    def rank(games: tuple[str, ...]) -> tuple[int, ...]:
        cards, length = [GAMES[each].card for each in games], sum(map(lengths.__getitem__, games))
        genres = {card.genre for card in cards}
        mix = (-len(genres & _MIX), -len(genres), (minutes - length) // 20)
        return (
            max(0, length - minutes),
            *mix,
            len({*games} & {*stale}),
            sum(card.complexity for card in cards),
        )

    def turn(game_id: str) -> int:
        return -1 if people == 4 and is_for_two(game_id) else _RUNNING_ORDER.index(GAMES[game_id].card.genre)

    in_order = sorted(lengths, key=turn)
    plans = sorted((games for count in _ROUNDS for games in combinations(in_order, count)), key=rank)
    return next((games for games in plans if not has_long_waits(cup._replace(games=games))), plans[0])
