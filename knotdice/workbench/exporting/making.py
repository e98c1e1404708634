"""From a subject and the choices to a file's bytes. It needs no OpenGL, and the command line shares it."""

import math
from typing import TYPE_CHECKING

from knotdice.core.build import Build
from knotdice.core.errors import KnotDiceError
from knotdice.core.knot_faces import KnotOnDice, Layer
from knotdice.core.messages import Text, msg
from knotdice.core.notation import write_design
from knotdice.core.solid import Solid
from knotdice.export.line_art import design_art
from knotdice.export.paper_net import net_art
from knotdice.export.plan import check_plannable, plan_art
from knotdice.export.sizes import LARGEST, check_modelable
from knotdice.export.svg import svg_text
from knotdice.export.vector import VectorArt
from knotdice.export.visibility import check_visible
from knotdice.workbench.exporting.choices import ExportChoices, ExportKind
from knotdice.workbench.exporting.subject import ExportSubject

if TYPE_CHECKING:
    from PIL import Image

_UNTITLED = msg("Knot Dice build")
_PIXELS_A_MILLIMETRE, _LEAST_PIXELS, _MOST_PIXELS = 300 / 25.4, 1600, 36_000_000


def kinds_of(subject: ExportSubject) -> list[ExportKind]:
    offered = {
        ExportKind.PICTURE: True,
        ExportKind.DRAWING: subject.faces is not None,
        ExportKind.PLAN: bool(subject.build.dice),
        ExportKind.MODEL: subject.faces is not None,
        ExportKind.TEXT: isinstance(subject.faces, Layer),
    }
    return [kind for kind, is_offered in offered.items() if is_offered]


def check_exportable(subject: ExportSubject, kind: ExportKind) -> None:
    """Raises KnotDiceError, quickly, with the reason why it cannot be made."""
    faces = subject.faces
    if kind is ExportKind.PLAN:
        check_plannable(subject.build)
    elif kind is ExportKind.PICTURE:
        check_visible(subject.build)
    elif isinstance(faces, Layer) and not faces.board:
        raise KnotDiceError(msg("There are no dice in the cursor's layer"))
    elif kind is ExportKind.TEXT:
        text_of(subject)
    else:
        check_visible(faces.board if isinstance(faces, Layer) else Build(subject.build.places))
        if kind is ExportKind.MODEL:
            check_modelable(len(faces.board) if isinstance(faces, Layer) else subject.build.dice)


def text_of(subject: ExportSubject) -> str:
    assert isinstance(subject.faces, Layer)
    return write_design(subject.faces.board)


def art_of(subject: ExportSubject, choices: ExportChoices) -> VectorArt:
    """A plan, or else a drawing."""
    check_exportable(subject, ExportKind.PLAN if choices.kind is ExportKind.PLAN else ExportKind.DRAWING)
    title, faces = choices.style.heading or subject.title or _UNTITLED, subject.faces
    if choices.kind is ExportKind.PLAN:
        return plan_art(subject.build, title, choices.style.paper)
    assert faces is not None
    return (
        net_art(faces, title, choices.style)
        if isinstance(faces, Solid)
        else design_art(faces.board, title, choices.style)
    )


def art_file(art: VectorArt, kind: str) -> str | bytes:
    """As pixels, it is as sharp as a print needs, within reason."""
    if kind == "SVG":
        return svg_text(art)
    from knotdice.export.raster import rasterised
    from knotdice.workbench.exporting.words import lettered

    if kind == "PDF":
        from knotdice.export.pdf import pdf_bytes

        return pdf_bytes(art, lettered)
    tallness = art.size[1] * art.height_in_pages / art.size[0]
    wanted = max(art.size[0] * _PIXELS_A_MILLIMETRE, _LEAST_PIXELS / max(1, tallness))
    width = min(wanted, LARGEST / max(1, tallness), math.sqrt(_MOST_PIXELS / tallness))
    return image_file(rasterised(art, max(1, int(width)), lettered), kind, art.title)


def image_file(image: "Image.Image", kind: str, title: Text) -> bytes:
    from knotdice.export.raster import on_white
    from knotdice.render.picture import jpeg_bytes, png_bytes

    if kind == "PDF":
        from knotdice.export.pdf import picture_pdf

        return picture_pdf(jpeg_bytes(on_white(image)), title or _UNTITLED)
    return jpeg_bytes(on_white(image)) if kind == "JPEG" else png_bytes(image)


def model_file(faces: Layer | Solid, kind: str, is_cords: bool, colours: tuple[str, ...]) -> bytes:
    from knotdice.export.model import model_bytes

    return model_bytes(KnotOnDice.of(faces), kind, is_cords, colours)
