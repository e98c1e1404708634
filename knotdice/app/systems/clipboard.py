"""The system's clipboard, which holds whatever any program has put there."""

import codecs
from collections.abc import Callable

from knotdice.ui.text.editing import Clipboard

LONGEST_PASTE = 100_000  # Far more than any field holds, and still quick to sift.


class SystemClipboard(Clipboard):
    """A clipboard that reads and writes through the system's own functions."""

    def __init__(self, read: Callable[[], str], write: Callable[[str], object]) -> None:
        self._read, self._write = read, write

    def read(self) -> str:
        try:
            return self._read()[:LONGEST_PASTE]
        except Exception:  # pyglet fails in a different way for each odd clipboard, an empty one included.
            return ""

    def write(self, text: str) -> None:
        self._write(text)


def readable_text(data: bytes) -> str:
    """Bytes that claim to be UTF-8. Any that are not are taken for the older Western encoding."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "ignore")
    if b"\0" in data.rstrip(b"\0"):
        return ""  # A picture, or some other file.
    # A byte that is not UTF-8 becomes a lone surrogate, whose low byte it is.
    strays = {0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") for byte in range(128, 256)}
    return data.rstrip(b"\0").decode("utf-8-sig", "surrogateescape").translate(strays)
