"""Paths as people type and paste them."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import msg, one_of
from knotdice.core.words import quoted

_QUOTES = ('""', "''", "“”", "‘’", "<>", "``")
_DEVICES = re.compile(
    r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]) *(\..*)?", re.IGNORECASE | re.DOTALL
)
# Whoever types one of these means that kind of file. Any other, as in "tower v1.2", is part of the name.
_KNOWN_ENDINGS = re.compile(
    r"\.(png|jpe?g|gif|bmp|webp|avif|heic|tiff?|svgz?|eps|pdf|stl|obj|gl[bt]f?|json|xml|txt|md|csv|html?|docx?|odt|rtf)"
)
_LONGEST_NAME = 120  # Bytes, which leaves room for a suffix on any file system.


def is_reserved(name: str) -> bool:
    """On Windows such a name is a device, which swallows what is written to it."""
    return _DEVICES.fullmatch(name) is not None


def safe_name(title: str) -> str:
    """A title as the name of a file, on any system."""
    name = re.sub(r'[\\/:*?"<>|~\x00-\x20]+', " ", title).encode(errors="ignore")[:_LONGEST_NAME]
    plain = name.decode(errors="ignore").strip(" .") or "untitled"
    return f"_{plain}" if is_reserved(plain) else plain


def from_link(text: str) -> str:
    """File managers copy a file as a `file:` link. Any other text is left as it is."""
    if not text.lower().startswith("file:/"):
        return text
    link = urlsplit(text.replace("#", "%23").replace("?", "%3F").replace("[", "%5B").replace("]", "%5D"))
    path = unquote(link.path, errors="surrogateescape")
    if sys.platform == "win32":
        path = re.sub(r"^/(?=[A-Za-z]:)", "", path)
    if link.netloc.lower() in ("", "localhost"):
        return path
    if sys.platform != "win32":
        raise KnotDiceError(
            msg("{text} is on another machine; a link to a file here begins file:///", text=quoted(text))
        )
    return f"{link.netloc}{path}" if link.netloc.endswith(":") else f"//{link.netloc}{path}"


def unpasted(typed: str) -> str:
    """Without what a file manager, a terminal or a word processor put round it."""
    text = re.sub(r"^& +(?=['\"])", "", typed.strip())  # PowerShell's, when a file is dropped on it.
    if len(text) > 1 and text[0] + text[-1] in _QUOTES:
        text = text[1:-1].strip()
    elif sys.platform != "win32" and text.startswith(("/", "~")):
        text = re.sub(r"\\(\W)", r"\1", text)  # A terminal's escapes.
    text = from_link(text)
    if re.match(r"[A-Za-z][\w+.-]+://", text):
        raise KnotDiceError(msg("{text} is an address, and not a file on this machine", text=quoted(text)))
    return os.path.expandvars(text) if text.startswith(("$", "%")) else text


def to_open(folder: Path, typed: str) -> Path:
    """A relative path starts from the folder."""
    path = Path(unpasted(typed))
    with suppress(RuntimeError):  # A name may begin with a tilde and be nobody's home.
        path = path.expanduser()
    return folder / path


def to_save(folder: Path, typed: str, name: str, suffix: str, others: Sequence[str] = ()) -> Path:
    """A folder gets the usual name inside it, and a file gets the suffix unless it has that or another."""
    path, text = to_open(folder, typed), unpasted(typed)
    if not text.strip(".") or not path.name.strip(".") or text.endswith(("/", os.sep)) or os.path.isdir(path):  # noqa: PTH112
        if not (inside := path / (name + suffix)).name:  # On Windows, a machine with none of its shares.
            raise KnotDiceError(msg("{text} is not a folder", text=quoted(text)))
        return inside
    endings, ending = (suffix, *others), path.suffix.lower()
    if path.name.lower() in endings:
        return path.with_name(name + path.name.lower())
    if ending in endings:
        return path
    if _KNOWN_ENDINGS.fullmatch(ending):
        raise KnotDiceError(
            msg(
                "this cannot be saved as {ending}; end the name in {endings}",
                ending=ending,
                endings=one_of(endings),
            )
        )
    return path.with_name(path.name.rstrip(".") + suffix)
