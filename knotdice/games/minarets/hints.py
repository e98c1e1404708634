"""Reasons in Minarets."""

from collections.abc import Iterator

from knotdice.bots.explanation import Explanation
from knotdice.bots.luck import played
from knotdice.bots.review import MoveFact
from knotdice.core.messages import Message, all_of, figures, msg, msg_in, msg_n
from knotdice.core.nouns import points
from knotdice.engine.moves import Move, Reroll
from knotdice.engine.sketch import Ply
from knotdice.games.minarets.forecast import signed
from knotdice.games.minarets.rules import (
    AddToBuilding,
    BuildingScore,
    Minarets,
    MinaretsState,
    score_buildings,
)


def minarets_reason(game: Minarets, state: MinaretsState, seat: int, move: Move) -> Explanation:
    if isinstance(move, Reroll):
        return Explanation(msg("No die that you may take fits either of your buildings."))
    if not isinstance(move, AddToBuilding):
        return Explanation(msg("The round is over, and nobody has won the game yet."))
    after = played(game, state, seat, move)
    was, now = (score_buildings(each.buildings)[move.building] for each in (state, after))
    told = Explanation(_what_it_adds(was, now))
    own_was, own = (game.standings(each)[seat][0] for each in (state, after))
    if own > own_was:
        return told.adding(
            msg("It is your weaker building, so your score rises to {score}.", score=figures(own))
        )
    if loss := _bonus_taken(game, state, after, seat):
        return told.adding(
            msg("It takes a bonus from a rival's building, which loses {points}.", points=points(loss))
        )
    if own == own_was and now.points > was.points:
        if now.points > own and was.points <= own:
            return told.adding(msg("You score your weaker building, so raise the other one next."))
        return told.adding(
            msg("Your score is your other building's {score}, and this one breaks ties.", score=figures(own))
        )
    if follow_up := _follow_up(game, after, move.building):
        gain, ply = follow_up
        if gain > max(0, was.points - now.points):
            later = msg("The next to play shares it, and can then add {points}.", points=points(gain))
            return Explanation(told.words, (Ply(seat, move), ply)).adding(later)
    best = max(game.standings(played(game, state, seat, each))[seat][0] for each in game.moves(state, seat))
    if own == best:
        return told.adding(msg("No move gives you a score above {score}.", score=figures(own)))
    return told.adding(
        msg(
            "Another move would score {best} now, but this one looks better a few turns on.",
            best=figures(best),
        )
    )


def _what_it_adds(was: BuildingScore, now: BuildingScore) -> Message:
    """With the part of the score that each point comes from."""
    foundations, minarets = (
        len(now.foundations) - len(was.foundations),
        now.minaret_points - was.minaret_points,
    )
    edges = len(was.unfinished) - len(now.unfinished)
    tallest, widest = now.tallest_bonus - was.tallest_bonus, now.widest_bonus - was.widest_bonus
    parts = (
        (tallest, msg("{number} as the tallest", number=signed(tallest))),
        (widest, msg("{number} as the widest", number=signed(widest))),
        (minarets, msg("{number} for a minaret", number=signed(minarets))),
        (foundations, msg("{number} for a foundation", number=signed(foundations))),
        (max(edges, 0), msg("{number} for finishing paths", number=signed(edges))),
        (min(edges, 0), msg("{number} for unfinished paths", number=signed(edges))),
    )
    if not (changes := [words for change, words in parts if change]):
        return msg("This building stays at {now}.", now=figures(now.points))
    # For translators: {changes} is a list, such as "+5 as the tallest and +1 for a foundation".
    return msg("This building gets {changes}.", changes=all_of(changes))


def _bonus_taken(game: Minarets, before: MinaretsState, after: MinaretsState, seat: int) -> int:
    """The most that a building loses which this seat has no share in."""
    pairs = enumerate(zip(score_buildings(before.buildings), score_buildings(after.buildings), strict=True))
    return max(was.points - now.points for at, (was, now) in pairs if at not in game.buildings_of(seat))


def _follow_up(game: Minarets, state: MinaretsState, building: int) -> tuple[int, Ply] | None:
    """The most that the mover can add to this building, if it is one of theirs."""
    seat = state.turn
    moves = () if state.round_over else game.moves(state, seat)
    gains = {
        move: now - was
        for move in moves
        if isinstance(move, AddToBuilding) and move.building == building
        for was, now in [_building_points(state, played(game, state, seat, move), move)]
    }
    best = max(gains, key=gains.__getitem__, default=None)
    return (gains[best], Ply(seat, best)) if best else None


def minarets_facts(game: Minarets, state: MinaretsState, seat: int, move: Move) -> Iterator[MoveFact]:
    if not isinstance(move, AddToBuilding):
        return
    after = played(game, state, seat, move)
    own, others = _own_and_others(game, after, seat)
    average = sum(others) / len(others)
    shown = round(average, 1)
    words = msg_in(
        "a move",
        "leaves a lead of {lead} ({score} to the others' average of {average})",
        lead=figures(own - shown),
        score=figures(own),
        average=figures(shown),
    )
    yield MoveFact("lead", own - average, words, is_score=True)
    was, now = _building_points(state, after, move)
    if now > was:
        # For translators: what a move does.
        words = msg_n("adds {count} point", "adds {count} points", now - was)
    elif now < was:
        # For translators: what a move does.
        words = msg_n("loses {count} point", "loses {count} points", was - now)
    else:
        words = msg_in("a move", "adds no points")
    yield MoveFact("building", now - was, words)


def _building_points(before: MinaretsState, after: MinaretsState, move: AddToBuilding) -> tuple[int, int]:
    was, now = (score_buildings(state.buildings)[move.building].points for state in (before, after))
    return was, now


def _own_and_others(game: Minarets, state: MinaretsState, seat: int) -> tuple[int, list[int]]:
    scores = [lower for lower, _ in game.standings(state)]
    return scores.pop(seat), scores
