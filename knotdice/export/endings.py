"""The kinds of picture and model that can be written, each known by the ending of a file's name."""

from pathlib import Path
from typing import BinaryIO

from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import msg
from knotdice.store import files

PICTURE_ENDINGS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".svg": "SVG", ".pdf": "PDF"}
MODEL_ENDINGS = {".stl": "STL", ".glb": "GLB"}
_SIGNATURES = {"PNG": b"\x89PNG\r\n\x1a\n", "JPEG": b"\xff\xd8\xff", "PDF": b"%PDF-", "GLB": b"glTF"}
_STL_HEAD, _STL_TRIANGLE = 84, 50  # Bytes.


def file_kind(path: Path) -> str:
    """Empty for a name that is neither a picture's nor a model's."""
    return (PICTURE_ENDINGS | MODEL_ENDINGS).get(path.suffix.lower(), "")


def check_replaceable(path: Path) -> None:
    """An export takes the place of nothing but an empty file, or one of the kind that its name says."""
    kind = file_kind(path)
    try:
        if not kind or not path.is_file() or not path.stat().st_size:
            return
        with path.open("rb") as file:
            is_that_kind = _is_of_the_kind(file, kind, path.stat().st_size)
    except OSError as error:
        raise KnotDiceError(
            msg(
                "cannot tell what {path} holds, so it is not replaced: {cause}",
                path=path,
                cause=files.cause_of(error),
            )
        ) from None
    if not is_that_kind and kind in MODEL_ENDINGS.values():
        raise KnotDiceError(
            msg(
                "{path} is not a model of the kind {kind}, and would be lost; choose another name",
                path=path,
                kind=kind,
            )
        )
    if not is_that_kind:
        raise KnotDiceError(
            msg(
                "{path} is not a picture of the kind {kind}, and would be lost; choose another name",
                path=path,
                kind=kind,
            )
        )


def _is_of_the_kind(file: BinaryIO, kind: str, size: int) -> bool:
    if kind == "SVG":
        return _is_svg(file)
    head = file.read(256)
    if kind != "STL":
        return head.startswith(_SIGNATURES[kind])
    triangles = int.from_bytes(head[_STL_HEAD - 4 : _STL_HEAD], "little")
    return size == _STL_HEAD + _STL_TRIANGLE * triangles or (head.startswith(b"solid") and b"facet" in head)


def _is_svg(file: BinaryIO) -> bool:
    from xml.etree.ElementTree import ParseError, iterparse  # Every launch loads this module.

    try:
        _, root = next(iterparse(file, ["start"]))
    except (ParseError, LookupError, ValueError):  # The last two are for an encoding that it does not know.
        return False
    return root.tag in ("svg", "{http://www.w3.org/2000/svg}svg")
