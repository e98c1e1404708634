"""The kinds of picture that can be written, each known by the ending of a file's name."""

from pathlib import Path
from typing import BinaryIO

from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import msg

PIXEL_ENDINGS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG"}
PICTURE_ENDINGS = PIXEL_ENDINGS | {".svg": "SVG"}
_SIGNATURES = {"PNG": b"\x89PNG\r\n\x1a\n", "JPEG": b"\xff\xd8\xff"}


def picture_kind(path: Path) -> str:
    """Empty for a name that is no picture's."""
    return PICTURE_ENDINGS.get(path.suffix.lower(), "")


def check_replaceable(path: Path) -> None:
    """A picture takes the place of nothing but an empty file, or a picture of the kind that its name says."""
    kind = picture_kind(path)
    try:
        if not kind or not path.is_file() or not path.stat().st_size:
            return
        with path.open("rb") as file:
            is_that_kind = _is_svg(file) if kind == "SVG" else file.read(8).startswith(_SIGNATURES[kind])
    except OSError as error:
        raise KnotDiceError(
            msg(
                "cannot tell what {path} holds, so it is not replaced: {cause}",
                path=path,
                cause=error.strerror,
            )
        ) from None
    if not is_that_kind:
        raise KnotDiceError(
            msg(
                "{path} is not a picture of the kind {kind}, and would be lost; choose another name",
                path=path,
                kind=kind,
            )
        )


def _is_svg(file: BinaryIO) -> bool:
    from xml.etree.ElementTree import ParseError, iterparse  # Every launch loads this module.

    try:
        _, root = next(iterparse(file, ["start"]))
    except (ParseError, LookupError, ValueError):  # The last two are for an encoding that it does not know.
        return False
    return root.tag in ("svg", "{http://www.w3.org/2000/svg}svg")
