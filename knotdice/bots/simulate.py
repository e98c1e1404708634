"""Whole games between computer players, with no display."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from knotdice.bots.evaluator import Evaluator
from knotdice.bots.players import make_bot
from knotdice.engine.chance import bot_seed, seeded
from knotdice.engine.game import Game
from knotdice.engine.match import Match, Player, named_apart

MOVE_CAP = 2000  # Some games can go on for ever. One that gets this far is reported as unfinished.


@dataclass
class Summary:
    """The fields are those of `knotdice simulate --json`."""

    games: int
    finished: int
    wins: list[int]
    mean_scores: list[float]
    moves: int
    seconds: float
    slowest_move_seconds: float


def play_out(match: Match[Any], evaluator: type[Evaluator[Any]], cap: int = MOVE_CAP) -> float:
    """Let the bots play to the end or to the cap. Returns the seconds that the slowest choice took."""
    seed = bot_seed(match.seed)
    bots = [make_bot(player.kind, evaluator, seed, seat) for seat, player in enumerate(match.players)]
    slowest = 0.0
    while len(match.log) < cap and (active := match.game.active(match.state)):
        seat = min(active)
        started = time.perf_counter()
        move = bots[seat].choose(match.game, match.game.seen_by(match.state, seat), seat)
        slowest = max(slowest, time.perf_counter() - started)
        match.play(seat, move)
    return slowest


def simulate(
    game: Game[Any],
    play: Callable[[Match[Any]], float],
    kinds: Sequence[str],
    games: int,
    seed: int,
    each_game: Callable[[int, Match[Any]], None],
) -> Summary:
    """`play` plays one match out, as `play_out` does. Mean scores are over the finished games."""
    players = named_apart(Player.unnamed(kind, seat) for seat, kind in enumerate(kinds))
    summary = Summary(games, 0, [0] * len(kinds), [], 0, 0.0, 0.0)
    totals = [0] * len(kinds)
    match_seeds = seeded(f"games of {seed}")
    started = time.perf_counter()
    for number in range(games):
        match = Match(game, players, match_seeds(number, 2**48))
        slowest = play(match)
        summary.slowest_move_seconds = max(summary.slowest_move_seconds, slowest)
        summary.moves += len(match.log)
        if outcome := match.outcome:
            summary.finished += 1
            totals = [total + score for total, score in zip(totals, outcome.scores, strict=True)]
            for seat in outcome.winners:
                summary.wins[seat] += 1
        each_game(number + 1, match)
    summary.seconds = time.perf_counter() - started
    summary.mean_scores = [total / max(summary.finished, 1) for total in totals]
    return summary
