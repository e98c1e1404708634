"""The commands for games: `play`, `list`, `simulate`, `replay` and `review`, and the menu."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from knotdice.cli.common import open_window, print_warning
from knotdice.core.errors import SetupError
from knotdice.core.messages import Message, figures, msg, msg_n, one_of
from knotdice.core.words import quoted
from knotdice.engine.chance import new_seed
from knotdice.engine.match import HUMAN, Match
from knotdice.engine.record import write_record
from knotdice.games.registry import GAMES, find_game, read_match
from knotdice.store import files
from knotdice.store.locks import locked

if TYPE_CHECKING:
    from knotdice.ui.router import Router


def menu(arguments: argparse.Namespace) -> None:
    open_window(lambda router: router.to_menu())


def _seats(text: str, known: Sequence[str]) -> list[str]:
    kinds = [kind.strip() for kind in text.split(",")]
    if strange := [kind for kind in kinds if kind not in known]:
        raise SetupError(
            msg("a seat here is {kinds}, not {kind}", kinds=one_of(known), kind=quoted(strange[0]))
        )
    return kinds


def play(arguments: argparse.Namespace) -> None:
    spec = find_game(arguments.game)
    known = (HUMAN, *spec.computers) if spec.card.has_computers else (HUMAN,)
    kinds = [HUMAN] * spec.info.players[0] if arguments.players is None else _seats(arguments.players, known)
    match = spec.new_match(kinds, new_seed() if arguments.seed is None else arguments.seed, arguments.option)

    def begin(router: "Router") -> None:
        for seat, player in enumerate(match.players):
            if player.kind == HUMAN:
                match.change_help(seat, router.roster.help_of(player.name, seat))
        router.play(match)

    open_window(begin)


def list_games(arguments: argparse.Namespace) -> None:
    games: list[dict[str, Any]] = [
        {
            "id": info.id,
            "name": info.name,
            "players": info.players,
            "options": [option.usage for option in info.options],
        }
        for info in (game.info for game in GAMES.values())
    ]
    if arguments.json:
        print(json.dumps(games))
        return
    for game in games:
        players = str(
            msg_n("{counts} player", "{counts} players", game["players"][-1], counts=one_of(game["players"]))
        )
        print(f"{game['id']:<9} {game['name']:<21} {players:<25} {' '.join(game['options'])}".rstrip())


def _save_beside_others(folder: Path, names: Iterator[str], text: str) -> str:
    """Under the next name that is free, or that holds this very text from an earlier run."""
    with locked(folder):
        name = next(
            each for each in names if not files.exists(folder / each) or files.holds(folder / each, text)
        )
        files.save(folder / name, text)
    return name


def simulate(arguments: argparse.Namespace) -> None:
    spec, games = find_game(arguments.game), arguments.games
    kinds = _seats(arguments.players, spec.computers)
    names = (f"{spec.info.id}-{number:04}.json" for number in count(1))
    written: list[str] = []

    def each_game(number: int, match: Match[Any]) -> None:
        if arguments.records:
            written.append(_save_beside_others(arguments.records, names, write_record(match)))
        if sys.stderr.isatty():
            _print_progress(number, games)

    seed = new_seed() if arguments.seed is None else arguments.seed
    summary = spec.simulate(kinds, games, seed, arguments.option, each_game)
    if written and written[-1] != f"{spec.info.id}-{games:04}.json":
        print_warning(_where_records_went(arguments.records, written))
    if arguments.json:
        print(json.dumps(asdict(summary)))
        return
    moves = msg_n("{count} move", "{count} moves", summary.moves)
    print(
        msg_n(
            "{count} game, {finished} finished, {moves}, {seconds} s",
            "{count} games, {finished} finished, {moves}, {seconds} s",
            games,
            finished=summary.finished,
            moves=moves,
            seconds=figures(summary.seconds, ".1f"),
        )
    )
    for seat, kind in enumerate(kinds):
        print(
            msg_n(
                "seat {seat} ({kind}): {count} win, mean score {score}",
                "seat {seat} ({kind}): {count} wins, mean score {score}",
                summary.wins[seat],
                seat=seat + 1,
                kind=kind,
                score=figures(summary.mean_scores[seat], ".2f"),
            )
        )


def _print_progress(done: int, games: int) -> None:
    """The last call wipes the bar."""
    bar = f"[{'#' * (30 * done // games):<30}] {done}/{games}"
    print("\r" + (bar if done < games else " " * len(bar) + "\r"), end="", file=sys.stderr, flush=True)


def _where_records_went(folder: Path, names: Sequence[str]) -> Message:
    if len(names) == 1:
        return msg(
            "{folder} held other files, which are kept; this run is in {file}", folder=folder, file=names[0]
        )
    return msg(
        "{folder} held other files, which are kept; this run is in {first} to {last}",
        folder=folder,
        first=names[0],
        last=names[-1],
    )


def replay(arguments: argparse.Namespace) -> None:
    match = files.load(arguments.file, read_match)
    if not arguments.json:
        open_window(lambda router: router.watch(match))
        return
    outcome = match.outcome
    scores, winners = (outcome.scores, outcome.winners) if outcome else ((0,) * len(match.players), ())
    result = {
        "game": match.game.info.id,
        "finished": outcome is not None,
        "scores": scores,
        "winners": winners,
    }
    print(json.dumps(result))


def review(arguments: argparse.Namespace) -> None:
    from knotdice.table.review.report import mistakes, report_lines, reviewed

    match = files.load(arguments.file, read_match)
    game_review = reviewed(match, GAMES[match.game.info.id].strategy)
    if arguments.json:
        print(json.dumps({"game": match.game.info.id, "mistakes": mistakes(game_review)}))
    else:
        print(*report_lines(game_review), sep="\n")
