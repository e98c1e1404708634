"""The commands' arguments and help. argparse's own words stay in English."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn, TypeAlias

from knotdice import __version__
from knotdice.cli import designs, doctor, games, puzzles
from knotdice.cli.common import USAGE_STATUS
from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import Message, Text, in_a_row, msg
from knotdice.core.words import quoted
from knotdice.engine.match import HUMAN
from knotdice.export.sizes import read_size
from knotdice.games.registry import GAMES
from knotdice.puzzles.grades import GRADES, PuzzleSize
from knotdice.store import paths

_STANDARD_INPUT = msg("- is standard input")
_Commands: TypeAlias = "argparse._SubParsersAction[_Parser]"


class _Parser(argparse.ArgumentParser):
    """An argument parser whose errors are two lines, without the usage."""

    def error(self, message: str) -> NoReturn:
        advice = msg("See '{command} --help'.", command=self.prog)
        self.exit(USAGE_STATUS, f"{self.prog}: {message}\n{advice}\n")


def _positive(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text) or int(text) < 1:
        raise argparse.ArgumentTypeError(msg("{text} is not a whole number from 1 up", text=quoted(text)))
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


def make_parser() -> argparse.ArgumentParser:
    """What it parses has `run`, the function of the command that was named."""
    description = msg("The Knot Dice games, unofficially. With no command, it opens the menu.")
    parser = _Parser(prog="knotdice", description=str(description))
    parser.add_argument("--version", action="version", version=f"knotdice {__version__}")
    parser.set_defaults(run=games.menu)
    commands = parser.add_subparsers(metavar="COMMAND")
    # In the order of the help.
    for add in (_play, _build, _list, _simulate, _records, _check, _picture, _model, _puzzles, _doctor):
        add(commands)
    return parser


def _command(
    commands: _Commands,
    name: str,
    run: Callable[[argparse.Namespace], None],
    summary: Message,
    has_json: bool = False,
) -> _Parser:
    command = commands.add_parser(name, help=_help(summary), description=str(summary))
    command.set_defaults(run=run)
    if has_json:
        _argument(command, "--json", msg("print JSON"), action="store_true")
    return command


def _argument(command: _Parser, name: str, about: Text, **settings: Any) -> None:
    """The name may be a short and a long one, with a space between."""
    command.add_argument(*name.split(), help=_help(about), **settings)


def _help(text: Text) -> str:
    """argparse takes a per cent sign for a placeholder."""
    return str(text).replace("%", "%%")


def _default(value: object) -> Message:
    return msg("default: {value}", value=value)


def _match_arguments(command: _Parser, has_people: bool) -> None:
    computers = dict.fromkeys(kind for spec in GAMES.values() for kind in spec.computers)
    kinds = in_a_row([HUMAN, *computers] if has_people else computers)
    _argument(command, "game", in_a_row(GAMES))
    _argument(
        command, "--players", msg("seats, with commas between: {kinds}", kinds=kinds), required=not has_people
    )
    _argument(command, "--seed", msg("one seed always gives the same dice"), type=int)
    _argument(
        command, "--option", msg("see 'knotdice list'"), action="append", default=[], metavar="NAME[=VALUE]"
    )


def _play(commands: _Commands) -> None:
    command = _command(commands, "play", games.play, msg("open a game, skipping the menu"))
    _match_arguments(command, has_people=True)


def _build(commands: _Commands) -> None:
    command = _command(commands, "build", designs.build, msg("open the workbench"))
    _argument(command, "file", msg("a build or a design"), type=_file, nargs="?")


def _list(commands: _Commands) -> None:
    _command(commands, "list", games.list_games, msg("list the games"), has_json=True)


def _simulate(commands: _Commands) -> None:
    summary = msg("let computer players play, with no display")
    command = _command(commands, "simulate", games.simulate, summary, has_json=True)
    _match_arguments(command, has_people=False)
    _argument(command, "--games", msg("how many to play (default: 1)"), type=_positive, default=1)
    _argument(command, "--records", msg("write one record a game here"), type=_path, metavar="DIR")


def _records(commands: _Commands) -> None:
    summary = msg("watch a record, or check it with --json")
    _command(commands, "replay", games.replay, summary, has_json=True).add_argument("file", type=_file)
    summary = msg("list the costly moves of a finished record")
    command = _command(commands, "review", games.review, summary, has_json=True)
    _argument(command, "file", _STANDARD_INPUT, type=_file)


def _check(commands: _Commands) -> None:
    summary = msg("judge a design, or a build as a solid")
    command = _command(commands, "check", designs.check, summary, has_json=True)
    _argument(command, "file", _STANDARD_INPUT, type=_file)


def _picture(commands: _Commands) -> None:
    command = _command(commands, "picture", designs.picture, msg("draw a design or a build, with no window"))
    _argument(command, "file", _STANDARD_INPUT, type=_file)
    kinds = msg("a .png or a .jpg, or vector art if it ends in .svg or .pdf")
    _argument(command, "-o --output", kinds, type=_path, required=True, metavar="OUT")
    _argument(command, "--size", _default("1280x960"), type=_picture_size, default=(1280, 960), metavar="WxH")
    _argument(command, "--clear", msg("leave the table out of a PNG"), action="store_true")
    _argument(
        command, "--outline", msg("leave vector art's strands white, to colour in"), action="store_true"
    )
    _argument(
        command,
        "--plan",
        msg("make the vector art a plan for real dice, layer by layer"),
        action="store_true",
    )


def _model(commands: _Commands) -> None:
    command = _command(commands, "model", designs.model, msg("write a design or a build as a 3D model"))
    _argument(command, "file", _STANDARD_INPUT, type=_file)
    kinds = msg("an .stl in millimetres to print, or a .glb to view")
    _argument(command, "-o --output", kinds, type=_path, required=True, metavar="OUT")
    _argument(command, "--strands", msg("the woven cords alone, with no dice"), action="store_true")


def _puzzles(commands: _Commands) -> None:
    command = _command(commands, "puzzle", puzzles.open_puzzle, msg("open the puzzle book"))
    _argument(command, "file", msg("a puzzle's file or code, to open instead"), type=_file, nargs="?")

    summary = msg("count a puzzle's answers, or find its par")
    command = _command(commands, "solve", puzzles.solve_puzzle, summary, has_json=True)
    _argument(command, "file", msg("a puzzle's file or code, or - for standard input"), type=_file)
    _argument(
        command, "--most", msg("stop at so many (default: 100)"), type=_positive, default=100, metavar="N"
    )

    command = _command(commands, "generate", puzzles.generate_puzzle, msg("print a new puzzle"))
    # Given to `add_argument`, the choices would be listed at once.
    command.add_argument("kind", type=str.lower).choices = puzzles.KindIds()
    _argument(command, "--grade", _default(2), type=int, choices=GRADES, default=2)
    sizes = [size.value for size in PuzzleSize]
    _argument(command, "--size", _default(sizes[0]), type=str.lower, choices=sizes, default=sizes[0])
    _argument(command, "--seed", msg("one seed always gives the same puzzle"), type=int)
    _argument(command, "--code", msg("print it as a code to paste"), action="store_true")


def _doctor(commands: _Commands) -> None:
    _command(commands, "doctor", doctor.doctor, msg("print what a bug report needs"), has_json=True)
