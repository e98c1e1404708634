"""The commands for designs and builds: `build`, `check`, `picture` and `model`."""

import argparse
import json
from pathlib import Path

from knotdice.cli.common import load_with_warnings, open_window
from knotdice.core.board import Board, Extent
from knotdice.core.build import Build, Position
from knotdice.core.cube import TOP, showing
from knotdice.core.errors import KnotDiceError, SetupError
from knotdice.core.knot_faces import Layer
from knotdice.core.lenient_json import is_document
from knotdice.core.messages import Text, msg, msg_in, msg_n, one_of
from knotdice.core.notation import Warn, read_design
from knotdice.core.reports import DesignReport, SolidReport
from knotdice.core.solid import Solid
from knotdice.core.words import quoted
from knotdice.export.endings import MODEL_ENDINGS, PICTURE_ENDINGS, check_replaceable, file_kind
from knotdice.store import files
from knotdice.store.builds import read_build

_LINE_ART = ("SVG", "PDF")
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
    is_line_art = file_kind(arguments.output) in _LINE_ART
    found, _ = load_with_warnings(arguments.file, read_build if arguments.plan else _design_or_build)
    if isinstance(found, Build) and not found.dice and (is_line_art or not found.tokens):
        raise KnotDiceError(msg("there are no dice in {file} to draw", file=arguments.file))
    files.save(arguments.output, _line_art(found, arguments) if is_line_art else _pixels(found, arguments))


def model(arguments: argparse.Namespace) -> None:
    from knotdice.export.sizes import check_modelable
    from knotdice.workbench.exporting.choices import ExportKind
    from knotdice.workbench.exporting.making import check_exportable, model_file
    from knotdice.workbench.exporting.subject import ExportSubject

    output, endings = arguments.output, one_of(MODEL_ENDINGS)
    if (kind := file_kind(output)) not in MODEL_ENDINGS.values():
        refusal = msg(
            "cannot write a model as {file}; choose a name that ends in {endings}",
            file=quoted(output.name),
            endings=endings,
        )
        raise KnotDiceError(refusal) if files.exists(output) else SetupError(refusal)
    check_replaceable(output)
    found, _ = load_with_warnings(arguments.file, _design_or_build)
    if isinstance(found, Build):
        subject, solid = ExportSubject.of(found), Solid.of(found)
        if isinstance(subject.faces, Layer) and not subject.faces.board.is_complete and solid.is_wrapped:
            subject = subject._replace(faces=solid)  # However few its dice, that is where its loops are.
    else:
        check_modelable(len(found))
        left, top, _, _ = Extent.of(found)
        flat = Build.of(
            ((Position(x - left, y - top), showing(glyph)) for (x, y), glyph in found.items()), len(found)
        )
        subject = ExportSubject(flat, Layer.through(flat, Position(0, 0), TOP))
    if not (subject.build.dice and subject.faces):
        raise KnotDiceError(msg("there are no dice in {file} to make a model of", file=arguments.file))
    check_exportable(subject, ExportKind.MODEL)
    files.save(output, model_file(subject.faces, kind, arguments.strands, subject.build.colours))


def _check_output(arguments: argparse.Namespace) -> None:
    output, endings = arguments.output, one_of(PICTURE_ENDINGS)
    kind = PICTURE_ENDINGS.get(output.suffix.lower())
    if (arguments.plan or arguments.outline) and kind not in _LINE_ART:
        option = "--plan" if arguments.plan else "--outline"
        raise SetupError(msg("{option} needs an output that ends in .svg or .pdf", option=option))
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


def _line_art(found: Board | Build, arguments: argparse.Namespace) -> str | bytes:
    from knotdice.export.line_art import design_art
    from knotdice.export.style import KnotStyle
    from knotdice.workbench.exporting.choices import ExportChoices, ExportKind
    from knotdice.workbench.exporting.making import art_file, art_of
    from knotdice.workbench.exporting.subject import ExportSubject

    title = (arguments.output if arguments.file == files.STANDARD_INPUT else Path(arguments.file)).stem
    style = KnotStyle(is_outline=arguments.outline)
    if isinstance(found, Build):
        kind = ExportKind.PLAN if arguments.plan else ExportKind.DRAWING
        art = art_of(
            ExportSubject.of(found, title), ExportChoices(kind, style._replace(colours=found.colours))
        )
    else:
        art = design_art(found, title, style)
    return art_file(art, file_kind(arguments.output))


def _pixels(found: Board | Build, arguments: argparse.Namespace) -> bytes:
    from knotdice.export.visibility import check_visible
    from knotdice.render.gl import windowless_context
    from knotdice.render.picture import take_picture
    from knotdice.render.renderer import Renderer
    from knotdice.table.surface import design_layout
    from knotdice.workbench.exporting.making import image_file
    from knotdice.workbench.portrait import portrait

    check_visible(found)
    layout = portrait(found) if isinstance(found, Build) else design_layout(found)
    layout.is_cut_out = arguments.clear
    context = windowless_context()
    image = take_picture(context, Renderer(context), layout, arguments.size)
    return image_file(image, file_kind(arguments.output), "")
