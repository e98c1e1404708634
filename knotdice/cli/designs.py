"""The commands for designs and builds: `build`, `check` and `picture`."""

import argparse
import json
from pathlib import Path

from knotdice.cli.common import load_with_warnings, open_window
from knotdice.core.board import Board
from knotdice.core.build import Build
from knotdice.core.errors import KnotDiceError, SetupError
from knotdice.core.lenient_json import is_document
from knotdice.core.messages import Text, msg, msg_in, msg_n, one_of
from knotdice.core.notation import Warn, read_design
from knotdice.core.reports import DesignReport, SolidReport
from knotdice.core.solid import Solid
from knotdice.core.words import quoted
from knotdice.export.endings import PICTURE_ENDINGS, check_replaceable, picture_kind
from knotdice.store import files
from knotdice.store.builds import read_build

_LABELS = {  # By the reports' fields.
    "dice": msg_in("a line of a report", "dice"),
    "designs": msg_in("a line of a report", "designs"),
    "complete": msg_in("a line of a report", "complete"),
    "open_ends": msg_in("a line of a report", "open ends"),
    "clashes": msg_in("a line of a report", "clashes"),
    "loops": msg_in("a line of a report", "loops"),
    "score": msg_in("a line of a report", "score"),
    "faces": msg_in("a line of a report", "faces"),
    "wrapped": msg_in("a line of a report", "wrapped"),
}


def build(arguments: argparse.Namespace) -> None:
    found, doubts = (None, []) if arguments.file is None else load_with_warnings(arguments.file, read_build)
    open_window(lambda router: router.workbench(found, doubts))


def _design_or_build(text: str, warn: Warn) -> Board | Build:
    return read_build(text, warn) if is_document(text) else read_design(text, warn)


def check(arguments: argparse.Namespace) -> None:
    found, _ = load_with_warnings(arguments.file, _design_or_build)
    report = SolidReport.of(Solid.of(found)) if isinstance(found, Build) else DesignReport.of(found)
    if arguments.json:
        print(json.dumps(report._asdict()))
        return
    for name, value in report._asdict().items():
        print(msg_in("a line of a report", "{label}: {value}", label=_LABELS[name], value=_in_words(value)))


def _in_words(value: int | list[int]) -> Text:
    """A figure of a report. A list has the size of each loop."""
    if isinstance(value, bool):
        return msg("yes") if value else msg("no")
    if isinstance(value, int):
        return str(value)
    if not value:
        return msg_in("loops", "none")
    return msg_n(
        "{sizes} (the pieces in {count} loop)",
        "{sizes} (the pieces in {count} loops)",
        len(value),
        sizes=" ".join(map(str, value)),
    )


def picture(arguments: argparse.Namespace) -> None:
    _check_output(arguments)
    is_svg = picture_kind(arguments.output) == "SVG"
    found, _ = load_with_warnings(arguments.file, read_build if arguments.plan else _design_or_build)
    if isinstance(found, Build) and not found.dice and (is_svg or not found.tokens):
        raise KnotDiceError(msg("there are no dice in {file} to draw", file=arguments.file))
    files.save(arguments.output, _svg(found, arguments) if is_svg else _pixels(found, arguments))


def _check_output(arguments: argparse.Namespace) -> None:
    output, kind, endings = arguments.output, picture_kind(arguments.output), one_of(PICTURE_ENDINGS)
    if (arguments.plan or arguments.outline) and kind != "SVG":
        option = "--plan" if arguments.plan else "--outline"
        raise SetupError(msg("{option} needs an output that ends in .svg", option=option))
    if not kind and files.exists(output):
        raise KnotDiceError(
            msg(
                "{path} is not a picture that can be written, and is left as it is; "
                "choose a name that ends in {endings}",
                path=output,
                endings=endings,
            )
        )
    if not kind:
        raise SetupError(
            msg(
                "cannot write a picture as {file}; choose a name that ends in {endings}",
                file=quoted(output.name),
                endings=endings,
            )
        )
    if arguments.clear and kind == "JPEG":
        raise SetupError(msg("a JPEG cannot hold a clear background; leave out --clear, or write a .png"))
    check_replaceable(output)


def _svg(found: Board | Build, arguments: argparse.Namespace) -> str:
    from knotdice.export.plan import plan_svg
    from knotdice.export.svg import build_svg, design_svg

    title = (arguments.output if arguments.file == files.STANDARD_INPUT else Path(arguments.file)).stem
    if not isinstance(found, Build):
        return design_svg(found, title, arguments.outline)
    return plan_svg(found, title) if arguments.plan else build_svg(found, title, arguments.outline)


def _pixels(found: Board | Build, arguments: argparse.Namespace) -> bytes:
    from knotdice.export.visibility import check_visible
    from knotdice.render.gl import windowless_context
    from knotdice.render.picture import ENCODERS, take_picture
    from knotdice.render.renderer import Renderer
    from knotdice.table.surface import design_layout
    from knotdice.workbench.portrait import portrait

    check_visible(found)
    layout = portrait(found) if isinstance(found, Build) else design_layout(found)
    layout.is_cut_out = arguments.clear
    context = windowless_context()
    image = take_picture(context, Renderer(context), layout, arguments.size)
    return ENCODERS[picture_kind(arguments.output)](image)
