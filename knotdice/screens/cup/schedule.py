"""Who plays whom in a cup, and in what order. It is worked out from who is here and what was played."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from knotdice.games.registry import GAMES
from knotdice.store.cups.cup import Cup, Fixture


def is_for_two(game_id: str) -> bool:
    return GAMES[game_id].info.players[-1] == 2


def schedule(cup: Cup) -> list[Fixture]:
    """Those still to be played, from any that is under way."""
    past, to_come = [bout.fixture for bout in cup.played], [cup.dealt.fixture] if cup.dealt else []
    while fixture := _next(cup, [*past, *to_come]):
        to_come.append(fixture)
    return to_come


def settled(cup: Cup) -> Cup:
    """A round closes once those who are here have played it, so that a latecomer does not reopen it."""
    begun = {bout.fixture.round for bout in cup.played}
    return cup.closing(begun - {each.round for each in schedule(cup)}) if cup.present[1:] else cup


def has_long_waits(cup: Cup) -> bool:
    """Whether somebody is to sit out twice running."""
    to_come, waits = schedule(cup), _waits(cup, [bout.fixture for bout in cup.played])
    absences = [{name for name, wait in waits.items() if wait == 1}]
    absences += [set(cup.present) - set(each.people) for each in to_come]
    return any(one & other for one, other in pairwise(absences))


def _waits(cup: Cup, past: Sequence[Fixture]) -> dict[str, int]:
    """How many tables each person has just missed. Someone who has missed two was not here for them."""
    return {
        name: [*(name in each.people for each in reversed(past)), True].index(True) for name in cup.present
    }


def minutes_left(cup: Cup) -> int:
    return sum(GAMES[cup.games[each.round]].card.minutes or 0 for each in schedule(cup))


def _next(cup: Cup, past: Sequence[Fixture]) -> Fixture | None:
    """The earliest round that can seat all who have just sat out.

    Four can play only two duels running, so those come first, and the other games go between them.
    """
    present = cup.present
    rounds = [number for number in range(len(cup.games)) if number not in cup.closed]
    if len(present) == 4:
        rounds.sort(key=lambda number: not is_for_two(cup.games[number]))
    waits = _waits(cup, past)

    def neglect(table: tuple[int, tuple[str, ...]]) -> tuple[int, int]:
        """Of those who sat out, and then of those who have just come."""
        left_out = [waits[name] for name in present if name not in table[1]]
        return (left_out.count(1), sum(wait > 1 for wait in left_out))

    tables = [(number, people) for number in rounds for people in _tables(cup, number, past)]
    if not tables:
        return None
    number, people = min(tables, key=neglect)
    return Fixture(number, people, _starter(cup, number, people, past))


def _tables(cup: Cup, number: int, past: Sequence[Fixture]) -> Iterator[tuple[str, ...]]:
    """Each group that could play next in a round."""
    game_id, earlier = cup.games[number], [set(each.people) for each in past if each.round == number]
    if is_for_two(game_id):
        yield from (pair for pair in combinations(cup.present, 2) if set(pair) not in earlier)
        return
    left = [name for name in cup.present if not any(name in table for table in earlier)]
    size = len(left) if len(left) <= GAMES[game_id].info.players[-1] else (len(left) + 1) // 2
    if size > 1:  # Of two tables, the first is of those who have met least.
        groups = combinations(left, size)
        yield from sorted(groups, key=lambda group: sum(len({*group} & {*each.people}) ** 2 for each in past))


def _starter(cup: Cup, number: int, people: Sequence[str], past: Sequence[Fixture]) -> int:
    """In a round robin each starts half of their duels, as near as can be. Otherwise it goes round."""
    game_id = cup.games[number]
    if GAMES[game_id].card.starter is None:
        return 0
    if is_for_two(game_id) and cup.present[2:]:
        earlier_duels = sum(map(is_for_two, cup.games[:number]))
        return (sum(map(cup.present.index, people)) + earlier_duels + 1) % 2
    starters = [
        each.people[each.first] for each in past if GAMES[cup.games[each.round]].card.starter is not None
    ]
    return min(range(len(people)), key=lambda seat: starters.count(people[seat]))
