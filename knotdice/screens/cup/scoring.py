"""What a game gives towards a cup, what is at stake in the next, and which was the closest."""

from typing import Any

from knotdice.core.messages import Text, all_of, msg, msg_n, sentences
from knotdice.engine.match import Match
from knotdice.games.registry import GAMES
from knotdice.screens.cup.plan import made_fair
from knotdice.screens.cup.schedule import is_for_two, schedule, settled
from knotdice.screens.knots import best_knot
from knotdice.store.cups.cup import Bout, BoutScore, Cup, Fixture

_CLOSE = 1 / 3  # The widest gap: about twice the second's score.


def _rate(cup: Cup, fixture: Fixture) -> int:
    """The points for each person beaten. A table of two after one of three pays double, to be fair."""
    game_id = cup.games[fixture.round]
    beside = (each.fixture for each in cup.played if each.fixture.round == fixture.round)
    is_the_smaller = len(fixture.people) == 2 and any(len(each.people) == 3 for each in beside)
    return 2 if is_the_smaller and not is_for_two(game_id) else 1


def with_result(cup: Cup, bout: Bout, match: Match[Any]) -> Bout:
    """Games score on scales of their own, so only the order of finishing is compared."""
    outcome, seats, rate = match.outcome, range(len(bout.fixture.people)), _rate(cup, bout.fixture)
    assert outcome is not None

    def points(seat: int) -> int:
        if match.game.info.cooperative:
            return int(seat in outcome.winners)
        return rate * sum(outcome.places[seat] < outcome.places[other] for other in seats)

    finishes = tuple(BoutScore(outcome.scores[seat], points(seat), seat in outcome.winners) for seat in seats)
    last = match.log[-1]
    was_conceded = last.move in match.game.concessions(match.previous_state, last.seat)
    return bout._replace(finishes=finishes, knot=best_knot(match), was_conceded=was_conceded)


def entered(bout: Bout, cup: Cup) -> Cup:
    return made_fair(settled(cup.with_bout(bout)))


def stakes(cup: Cup) -> Text:
    """Of the next fixture."""
    fixture, *later = schedule(cup)
    if GAMES[cup.games[fixture.round]].info.cooperative:
        return msg("You play as a team, and a win is a point each.")
    most = _rate(cup, fixture) * (len(fixture.people) - 1)
    prize = msg_n("The winner gets {count} point.", "The winner gets {count} points.", most)
    points = {row.person.name: row.points for row in cup.standings()}
    lead = max(points.values())
    if not later:
        alive = [name for name, own in points.items() if own + most * (name in fixture.people) >= lead]
        if alive[1:]:
            return sentences(
                prize, msg("It is the last game, and the cup is between {names}.", names=all_of(alive))
            )
        return sentences(prize, msg("It is the last game, and nobody can catch {name}.", name=alive[0]))
    if lead == min(points.values()):
        return sentences(prize, msg("All are level, so a win takes the lead."))
    if ahead := [name for name in fixture.people if points[name] < lead < points[name] + most]:
        said = msg_n(
            "{names} could take the lead.", "{names} could take the lead.", len(ahead), names=all_of(ahead)
        )
        return sentences(prize, said)
    if level := [name for name in fixture.people if points[name] + most == lead]:
        said = msg_n(
            "{names} could draw level.", "{names} could draw level.", len(level), names=all_of(level)
        )
        return sentences(prize, said)
    return prize


def has_scores(bout: Bout) -> bool:
    """Otherwise there was only a winner."""
    return any(each.score not in (0, 1) for each in bout.finishes)


def closest(cup: Cup) -> Bout | None:
    """By the gap between the first two, as a share of their scores. Of two as close, the later.

    A rout or a game that was given up was not close, and one that had only a winner has no gap.
    """

    def gap(bout: Bout) -> float:
        first, second, *_ = sorted(bout.finishes, key=lambda each: -each.points)
        if not has_scores(bout):
            return float(first.points != second.points)
        return abs(first.score - second.score) / (abs(first.score) + abs(second.score) + 1)

    contests = (
        each for each in cup.played[::-1] if not GAMES[cup.games[each.fixture.round]].info.cooperative
    )
    return min(
        (each for each in contests if not each.was_conceded and gap(each) < _CLOSE), key=gap, default=None
    )
