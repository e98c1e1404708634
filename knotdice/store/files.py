"""Reading and writing players' files, so that every failure names the file and the cause."""

import codecs
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from platformdirs import user_data_path

from knotdice.core.errors import KnotDiceError, UnreadableError

T = TypeVar("T")
MAX_BYTES = 20_000_000
STANDARD_INPUT = "-"
# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def home() -> Path:
    chosen = os.environ.get("KNOTDICE_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("knotdice", appauthor=False)


def load(path: Path | str, parse: Callable[[str], T]) -> T:
    name = "standard input" if path == STANDARD_INPUT else path
    try:
        if path == STANDARD_INPUT:
            data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
        else:
            with Path(path).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise UnreadableError(f"it is larger than the limit of {MAX_BYTES // 10**6} MB")
        return parse(decode(data))
    except OSError as error:
        raise UnreadableError(f"cannot read {name}: {error.strerror}") from None
    except UnreadableError as error:
        raise UnreadableError(f"cannot read {name}: {error}") from None


def decode(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8-sig")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise UnreadableError(f"byte {error.start + 1} is not valid text; save the file as UTF-8") from None
    if "\0" in text:
        raise UnreadableError("it is not text, or is UTF-16 with no byte-order mark; save it as UTF-8")
    return text


def save(path: Path, content: str | bytes) -> None:
    """Write the whole file or leave the old one as it was."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    target = Path(os.path.realpath(path))  # A link stays a link.
    temporary = target.parent / f".knotdice-{os.getpid()}-{threading.get_ident()}.tmp"
    try:
        if path.exists() and not path.is_file():
            # Replacing a pipe or a device would destroy it, and a folder refuses with the right cause.
            path.write_bytes(data)
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    except OSError as error:
        with suppress(OSError):
            temporary.unlink()
        raise KnotDiceError(f"cannot write {path}: {error.strerror}") from None


def exists(path: Path) -> bool:
    """False also where the folder cannot be looked into."""
    return os.path.exists(path)  # noqa: PTH110


def previous_copy(path: Path) -> Path:
    return path.with_name(path.name + ".bak")


def save_keeping(path: Path, text: str, previous: str) -> None:
    """Save, with the last text that was known to be good kept beside the file."""
    if previous:
        save(previous_copy(path), previous)
    save(path, text)
