"""What the benchmarks share."""

from collections.abc import Sequence
from typing import Any

from knotdice.match.match import Match, Player
from knotdice.rules.registry import GAMES


def against(value: float, most: float) -> dict[str, object]:
    return {"measured": round(value, 2), "target": most, "met": value <= most}


def new_match(game_id: str, kinds: Sequence[str], seed: int, options: Sequence[str] = ()) -> Match[Any]:
    players = [Player.unnamed(kind, seat) for seat, kind in enumerate(kinds)]
    return Match(GAMES[game_id](len(kinds), options), players, seed)
