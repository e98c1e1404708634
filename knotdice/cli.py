"""The command line. Only the commands that draw import anything that needs OpenGL."""

import argparse
import errno
import gc
import io
import json
import os
import re
import stat
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

from knotdice import __version__
from knotdice.core.board import Board
from knotdice.core.build import Build
from knotdice.core.errors import KnotDiceError, SetupError
from knotdice.core.lenient_json import is_document
from knotdice.core.messages import use_catalogue
from knotdice.core.notation import Warn, read_design
from knotdice.core.solid import Solid
from knotdice.core.verdict import judge
from knotdice.core.words import counted, listed, quoted
from knotdice.engine.chance import new_seed
from knotdice.engine.match import HUMAN, Match
from knotdice.engine.record import write_record
from knotdice.export.endings import PICTURE_ENDINGS, check_replaceable, picture_kind
from knotdice.export.sizes import read_size
from knotdice.games.registry import GAMES, find_game, read_match
from knotdice.puzzles.puzzle import GRADES, Kind
from knotdice.store import files, paths
from knotdice.store.builds import read_build
from knotdice.store.crash import report_crash
from knotdice.store.locks import locked
from knotdice.store.resources import ASSETS

if TYPE_CHECKING:
    from knotdice.app.router import AppRouter

T = TypeVar("T")
_FAULT, _USAGE, _INTERRUPTED = 1, 2, 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(_USAGE, f"{self.prog}: {message}\nSee '{self.prog} --help'.\n")


def _positive(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text) or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number from 1 up")
    return int(text)


def _picture_size(text: str) -> tuple[int, int]:
    try:
        return read_size(text)
    except KnotDiceError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _file(text: str) -> str:
    try:
        return paths.from_link(text)
    except KnotDiceError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _path(text: str) -> Path:
    return Path(_file(text))


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="knotdice", description="The Knot Dice games, unofficially. With no command, it opens the menu."
    )
    parser.add_argument("--version", action="version", version=f"knotdice {__version__}")
    parser.set_defaults(run=_menu)
    commands = parser.add_subparsers(metavar="COMMAND")

    def command(
        name: str, run: Callable[[argparse.Namespace], None], summary: str, as_json: bool = False
    ) -> argparse.ArgumentParser:
        own = commands.add_parser(name, help=summary, description=summary)
        own.set_defaults(run=run)
        if as_json:
            own.add_argument("--json", action="store_true", help="print JSON")
        return own

    play = command("play", _play, "open a game, skipping the menu")
    command("build", _build, "open the workbench").add_argument(
        "file", type=_file, nargs="?", help="a build or a design"
    )
    command("list", _list, "list the games", True)
    batch = command("simulate", _simulate, "let computer players play, with no display", True)
    computers = dict.fromkeys(kind for spec in GAMES.values() for kind in spec.computers)
    for own, kinds in ((play, (HUMAN, *computers)), (batch, tuple(computers))):
        own.add_argument("game", help=", ".join(GAMES))
        own.add_argument(
            "--players", required=own is batch, help=f"seats, with commas between: {', '.join(kinds)}"
        )
        own.add_argument("--seed", type=int, help="one seed always gives the same dice")
        own.add_argument(
            "--option", action="append", default=[], metavar="NAME[=VALUE]", help="see 'knotdice list'"
        )
    batch.add_argument("--games", type=_positive, default=1, help="how many to play (default: 1)")
    batch.add_argument("--records", type=_path, metavar="DIR", help="write one record a game here")
    command("replay", _replay, "watch a record, or check it with --json", True).add_argument(
        "file", type=_file
    )
    command("review", _review, "list the costly moves of a finished record", True).add_argument(
        "file", type=_file, help="- is standard input"
    )
    command("check", _check, "judge a design, or a build as a solid", True).add_argument(
        "file", type=_file, help="- is standard input"
    )
    picture = command("picture", _picture, "draw a design or a build, with no window")
    picture.add_argument("file", type=_file, help="- is standard input")
    picture.add_argument(
        "-o",
        "--output",
        type=_path,
        required=True,
        metavar="OUT",
        help="a .png or a .jpg, or vector art if it ends in .svg",
    )
    picture.add_argument(
        "--size", type=_picture_size, default=(1280, 960), metavar="WxH", help="default: 1280x960"
    )
    picture.add_argument("--clear", action="store_true", help="leave the table out of a PNG")
    picture.add_argument("--outline", action="store_true", help="leave an SVG's strands white, to colour in")
    picture.add_argument(
        "--plan", action="store_true", help="make the SVG a plan for real dice, layer by layer"
    )
    command("puzzle", _puzzle, "open the puzzle book").add_argument(
        "file", type=_file, nargs="?", help="a puzzle to open instead"
    )
    solve = command("solve", _solve, "count a puzzle's answers, or find a shift's par", True)
    solve.add_argument("file", type=_file, help="- is standard input")
    solve.add_argument(
        "--most", type=_positive, default=100, metavar="N", help="stop at so many (default: 100)"
    )
    generate = command("generate", _generate, "print a new puzzle")
    generate.add_argument("kind", type=str.lower, choices=[kind.value for kind in Kind])
    generate.add_argument("--grade", type=int, choices=GRADES, default=2, help="default: 2")
    generate.add_argument("--seed", type=int, help="one seed always gives the same puzzle")
    return parser


def _open(first: Callable[["AppRouter"], None]) -> None:
    gc.disable()  # Starting makes little garbage. The driver turns this on again after the first frame.
    try:
        from knotdice.app.window import open_window

        open_window(first)
    finally:
        gc.enable()


def _load_warning(file: str, read: Callable[[str, Warn], T], also: Warn | None = None) -> T:
    def warn(doubt: str) -> None:
        if also:
            also(doubt)
        name = "standard input" if file == files.STANDARD_INPUT else file
        print(f"knotdice: warning: {name}: {doubt}", file=sys.stderr)

    return files.load(file, lambda text: read(text, warn))


def _menu(arguments: argparse.Namespace) -> None:
    _open(lambda router: router.to_menu())


def _seats(text: str, known: Sequence[str]) -> list[str]:
    kinds = [kind.strip() for kind in text.split(",")]
    if strange := [kind for kind in kinds if kind not in known]:
        raise SetupError(f"a seat here is {listed(known, 'or')}, not {quoted(strange[0])}")
    return kinds


def _play(arguments: argparse.Namespace) -> None:
    spec = find_game(arguments.game)
    known = (HUMAN, *spec.computers) if spec.has_computers else (HUMAN,)
    kinds = [HUMAN] * spec.info.players[0] if arguments.players is None else _seats(arguments.players, known)
    match = spec.new_match(kinds, new_seed() if arguments.seed is None else arguments.seed, arguments.option)
    _open(lambda router: router.play(match))


def _build(arguments: argparse.Namespace) -> None:
    doubts: list[str] = []
    build = None if arguments.file is None else _load_warning(arguments.file, read_build, doubts.append)
    _open(lambda router: router.workbench(build, doubts))


def _list(arguments: argparse.Namespace) -> None:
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
        players = f"{listed(game['players'], 'or')} players"
        print(f"{game['id']:<9} {game['name']:<21} {players:<25} {' '.join(game['options'])}".rstrip())


def _save_beside_others(folder: Path, names: Iterator[str], text: str) -> str:
    """Under the next name that is free, or that holds this very text from an earlier run."""
    with locked(folder):
        name = next(
            each for each in names if not files.exists(folder / each) or files.holds(folder / each, text)
        )
        files.save(folder / name, text)
    return name


def _simulate(arguments: argparse.Namespace) -> None:
    spec, games = find_game(arguments.game), arguments.games
    kinds = _seats(arguments.players, spec.computers)
    names = (f"{spec.info.id}-{number:04}.json" for number in count(1))
    written: list[str] = []

    def each_game(number: int, match: Match[Any]) -> None:
        if arguments.records:
            written.append(_save_beside_others(arguments.records, names, write_record(match)))
        if sys.stderr.isatty():
            bar = f"[{'#' * (30 * number // games):<30}] {number}/{games}"
            print(
                "\r" + (bar if number < games else " " * len(bar) + "\r"), end="", file=sys.stderr, flush=True
            )

    seed = new_seed() if arguments.seed is None else arguments.seed
    summary = spec.simulate(kinds, games, seed, arguments.option, each_game)
    if written and written[-1] != f"{spec.info.id}-{games:04}.json":
        where = written[0] if games == 1 else f"{written[0]} to {written[-1]}"
        doubt = f"{arguments.records} held other files, which are kept; this run is in {where}"
        print(f"knotdice: warning: {doubt}", file=sys.stderr)
    if arguments.json:
        print(json.dumps(asdict(summary)))
        return
    moves = counted(summary.moves, "move")
    print(f"{counted(games, 'game')}, {summary.finished} finished, {moves}, {summary.seconds:.1f} s")
    for seat, (kind, wins, score) in enumerate(
        zip(kinds, summary.wins, summary.mean_scores, strict=True), start=1
    ):
        print(f"seat {seat} ({kind}): {counted(wins, 'win')}, mean score {score:.2f}")


def _replay(arguments: argparse.Namespace) -> None:
    match = files.load(arguments.file, read_match)
    if not arguments.json:
        _open(lambda router: router.watch(match))
        return
    outcome = match.outcome
    scores, winners = (outcome.scores, outcome.winners) if outcome else ((0,) * len(match.players), ())
    print(
        json.dumps(
            {
                "game": match.game.info.id,
                "finished": outcome is not None,
                "scores": scores,
                "winners": winners,
            }
        )
    )


def _review(arguments: argparse.Namespace) -> None:
    from knotdice.table.review.report import mistakes, report_lines, reviewed

    match = files.load(arguments.file, read_match)
    account = reviewed(match, GAMES[match.game.info.id].strategy)
    if arguments.json:
        print(json.dumps({"game": match.game.info.id, "mistakes": mistakes(account)}))
    else:
        print(*report_lines(account), sep="\n")


def _design_or_build(text: str, warn: Warn) -> Board | Build:
    return read_build(text, warn) if is_document(text) else read_design(text, warn)


def _check(arguments: argparse.Namespace) -> None:
    found = _load_warning(arguments.file, _design_or_build)
    verdict = Solid.of(found).verdict if isinstance(found, Build) else judge(found)
    if arguments.json:
        print(json.dumps(verdict._asdict()))
        return
    for name, value in verdict._asdict().items():
        if isinstance(value, bool):
            value = "yes" if value else "no"
        elif isinstance(value, list):
            sizes = " ".join(map(str, value))
            value = f"{sizes} (the pieces in {counted(len(value), 'loop')})" if value else "none"
        print(f"{name.replace('_', ' ')}: {value}")


def _picture(arguments: argparse.Namespace) -> None:
    output, kind = arguments.output, picture_kind(arguments.output)
    is_svg, advice = kind == "SVG", f"choose a name that ends in {listed(PICTURE_ENDINGS, 'or')}"
    if (arguments.plan or arguments.outline) and not is_svg:
        raise SetupError(f"--{'plan' if arguments.plan else 'outline'} needs an output that ends in .svg")
    if not kind and files.exists(output):
        raise KnotDiceError(f"{output} is not a picture that can be written, and is left as it is; {advice}")
    if not kind:
        raise SetupError(f"cannot write a picture as {quoted(output.name)}; {advice}")
    if arguments.clear and kind == "JPEG":
        raise SetupError("a JPEG cannot hold a clear background; leave out --clear, or write a .png")
    check_replaceable(output)
    found = _load_warning(arguments.file, read_build if arguments.plan else _design_or_build)
    if isinstance(found, Build) and not found.dice and (is_svg or not found.tokens):
        raise KnotDiceError(f"there are no dice in {arguments.file} to draw")
    files.save(output, _svg(found, arguments) if is_svg else _pixels(found, arguments))


def _svg(found: Board | Build, arguments: argparse.Namespace) -> str:
    from knotdice.export.plan import plan_svg
    from knotdice.export.svg import build_svg, design_svg

    title = (arguments.output if arguments.file == files.STANDARD_INPUT else Path(arguments.file)).stem
    if not isinstance(found, Build):
        return design_svg(found, title, arguments.outline)
    return plan_svg(found, title) if arguments.plan else build_svg(found, title, arguments.outline)


def _pixels(found: Board | Build, arguments: argparse.Namespace) -> bytes:
    from knotdice.render.gl import windowless_context
    from knotdice.render.picture import ENCODERS, take_picture
    from knotdice.render.renderer import Renderer
    from knotdice.table.surface import design_layout
    from knotdice.workbench.portrait import check_visible, portrait

    check_visible(found)
    layout = portrait(found) if isinstance(found, Build) else design_layout(found)
    layout.is_cut_out = arguments.clear
    context = windowless_context()
    image = take_picture(context, Renderer(context), layout, arguments.size)
    return ENCODERS[picture_kind(arguments.output)](image)


def _puzzle(arguments: argparse.Namespace) -> None:
    from knotdice.puzzles.files import read_puzzle

    doubts: list[str] = []
    puzzle = None if arguments.file is None else _load_warning(arguments.file, read_puzzle, doubts.append)
    _open(lambda router: router.open_puzzle(puzzle, doubts) if puzzle else router.puzzle_book())


def _solve(arguments: argparse.Namespace) -> None:
    from knotdice.puzzles.files import read_puzzle
    from knotdice.puzzles.solving import report, report_lines, solve

    puzzle = _load_warning(arguments.file, read_puzzle)
    solution = solve(puzzle, arguments.most)
    if arguments.json:
        print(json.dumps(report(puzzle, solution)))
    else:
        print(*report_lines(puzzle, solution, arguments.most), sep="\n")


def _generate(arguments: argparse.Namespace) -> None:
    from knotdice.puzzles.files import puzzle_line
    from knotdice.puzzles.making.generator import generate

    seed = new_seed() if arguments.seed is None else arguments.seed
    # In any other encoding the glyphs would not be read back, so they are escaped.
    is_utf8 = (getattr(sys.stdout, "encoding", None) or "").lower() == "utf-8"
    print(puzzle_line(generate(Kind(arguments.kind), arguments.grade, seed), ascii_only=not is_utf8))


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    use_catalogue(ASSETS / "languages")
    try:
        try:
            arguments = _parser().parse_args(argv)
            arguments.run(arguments)
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except KnotDiceError as error:
        print(f"knotdice: {error}", file=sys.stderr)
        return _USAGE if isinstance(error, SetupError) else _FAULT
    except Exception as error:
        if _is_closed_pipe(error):
            _discard_output()
            return 0
        print(f"knotdice: {report_crash(error)}", file=sys.stderr)
        if isinstance(error, OSError):
            _discard_output()
        return _FAULT
    return 0


def _is_closed_pipe(error: Exception) -> bool:
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        # Windows calls writing to one an invalid argument, as it does much else.
        return (
            bool(sys.stdout) and not error.filename and stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
        )
    return isinstance(error, BrokenPipeError)


def _discard_output() -> None:
    """Python flushes once more as it exits, and would complain again."""
    if sys.stdout:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
