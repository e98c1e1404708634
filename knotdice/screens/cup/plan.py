"""The games that are proposed for a cup, for so many people and so much time."""

from collections.abc import Collection
from itertools import combinations

from knotdice.games.card import Genre
from knotdice.games.registry import GAMES
from knotdice.screens.cup.schedule import has_long_waits, is_for_two, minutes_left, schedule
from knotdice.store.cups.cup import Cup

TIMES = (30, 45, 60, 75, 90, 120, 150, 180)  # Minutes.
MOST_TO_DUEL = 4  # People. Two duels running seat no more.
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


def keeps_some_waiting(cup: Cup, number: int, game_id: str) -> bool:
    """Whether somebody would sit out twice running, with this game in place of a round's."""
    if is_for_two(game_id) and len(cup.present) > MOST_TO_DUEL:
        return True
    return has_long_waits(cup.with_game(number, game_id)) and not has_long_waits(cup)


def made_fair(cup: Cup) -> Cup:
    """After a change of company, duels give way until nobody is to sit out twice running.

    A round of them that has no result is replaced, and failing that one that has is closed. A game that is
    under way is finished first.
    """
    if not cup.present[1:]:
        return cup
    kept = cup.closed | ({cup.dealt.fixture.round} if cup.dealt else set())
    duels = [at for at, each in enumerate(cup.games) if is_for_two(each) and at not in kept]
    for number in sorted(duels, key=lambda at: (bool(cup.results_in(at)), -at)):
        if len(cup.present) > MOST_TO_DUEL or has_long_waits(cup):
            spare = None if cup.results_in(number) else _spare(cup)
            cup = cup.with_game(number, spare) if spare else cup.closing([number])
    return cup


def _spare(cup: Cup) -> str | None:
    """The shortest game that is not in the cup and is no duel, and of a new kind if there is one."""
    genres = {GAMES[each].card.genre for each in cup.games}

    def rank(game_id: str) -> tuple[int, ...]:
        is_stale = GAMES[game_id].card.genre in genres
        return (needs_a_computer(cup, game_id), is_stale, minutes_left(alone_with(cup, game_id)))

    spares = (each for each in cup_games() if each not in cup.games and not is_for_two(each))
    return min(spares, key=rank, default=None)


def proposal(cup: Cup, minutes: int, stale: Collection[str] = ()) -> tuple[str, ...]:
    """The best mix that fits the time, or else the shortest. `stale` games were in the last cup."""
    people = len(cup.present)
    lengths = {
        game_id: minutes_left(alone_with(cup, game_id))
        for game_id in cup_games()
        if not needs_a_computer(cup, game_id) and not (is_for_two(game_id) and people > MOST_TO_DUEL)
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
