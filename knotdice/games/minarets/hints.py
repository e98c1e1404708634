"""Reasons in Minarets."""

from collections.abc import Iterator

from knotdice.bots.luck import played
from knotdice.bots.review import MoveFact
from knotdice.core.words import counted, listed, minus
from knotdice.engine.moves import Move, Reroll
from knotdice.games.minarets.rules import AddToBuilding, Minarets, MinaretsState, score_buildings


def minarets_reason(game: Minarets, state: MinaretsState, seat: int, move: Move) -> str:
    if isinstance(move, Reroll):
        return "No die that you may take fits either of your buildings."
    if not isinstance(move, AddToBuilding):
        return "The round is over, and nobody has won the game yet."
    after = played(game, state, seat, move)
    was, now = (score_buildings(city.buildings)[move.building].points for city in (state, after))
    change = f"Keeps this building at {now}" if now == was else f"Takes this building from {was} to {now}"
    scores = [lower for lower, _ in game.standings(after)]
    own = scores.pop(seat)
    return f"{change}, so you have {counted(own, 'point')} to the best rival's {max(scores)}.".replace(
        "-", "−"
    )


def minarets_facts(game: Minarets, state: MinaretsState, seat: int, move: Move) -> Iterator[MoveFact]:
    if not isinstance(move, AddToBuilding):
        return
    after = played(game, state, seat, move)
    scores = [lower for lower, _ in game.standings(after)]
    own = scores.pop(seat)
    words = f"leaves a score of {minus(own)} against {listed(map(minus, sorted(scores)))}"
    yield MoveFact("lead", own - sum(scores) / len(scores), words, is_score=True)
    was, now = (score_buildings(city.buildings)[move.building].points for city in (state, after))
    change = f"{'adds' if now > was else 'loses'} {counted(abs(now - was), 'point')}"
    yield MoveFact("building", now - was, change if now != was else "adds no points")
