"""Reading and writing players' files, so that every failure names the file and the cause."""

import codecs
import os
import re
import stat
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import TypeVar

from platformdirs import user_data_path

from knotdice.core.errors import KnotDiceError, UnreadableError
from knotdice.core.messages import Message, Text, msg
from knotdice.store import dates
from knotdice.store.paths import is_reserved

# The system gives these in English, whatever the language.
_USUAL_CAUSES = (
    msg("No such file or directory"),
    msg("Not a directory"),
    msg("Is a directory"),
    msg("Permission denied"),
    msg("No space left on device"),
    msg("Read-only file system"),
)
T = TypeVar("T")
MAX_BYTES = 20_000_000
STANDARD_INPUT = "-"
_BUSY_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8)
_LONGEST_WRITE = 60  # Seconds.
# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class UnreadableFileError(UnreadableError):
    """A file that cannot be read. Its message names the file, and `cause` does not."""

    def __init__(self, path: Path | str, cause: Text) -> None:
        super().__init__(cannot_read(path, cause))
        self.cause = cause


def cannot_read(path: Path | str, cause: Text) -> Message:
    return msg("cannot read {file}: {cause}", file=input_name(path), cause=cause)


def input_name(path: Path | str) -> Text:
    return msg("standard input") if path == STANDARD_INPUT else str(path)


def cause_of(error: Exception) -> Text:
    """In the system's own words, less its number and the file's name."""
    if isinstance(error, FileExistsError) and error.filename:  # From making a folder.
        return msg("{path} is a file, and not a folder", path=error.filename)
    words = getattr(error, "strerror", None) or str(error)
    return next((each for each in _USUAL_CAUSES if each.english == words), words)


def home() -> Path:
    chosen = os.environ.get("KNOTDICE_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("knotdice", appauthor=False)


def load(path: Path | str, parse: Callable[[str], T]) -> T:
    try:
        if path == STANDARD_INPUT:
            data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
        else:
            with Path(path).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise UnreadableError(
                msg("it is larger than the limit of {megabytes} MB", megabytes=MAX_BYTES // 10**6)
            )
        return parse(decode(data))
    except OSError as error:
        raise UnreadableFileError(path, cause_of(error)) from None
    except UnreadableError as error:
        raise UnreadableFileError(path, error.message) from None


def decode(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8-sig")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise UnreadableError(
            msg("byte {number} is not valid text; save the file as UTF-8", number=error.start + 1)
        ) from None
    if "\0" in text:
        raise UnreadableError(msg("it is not text, or is UTF-16 with no byte-order mark; save it as UTF-8"))
    return text


def save(path: Path, content: str | bytes) -> None:
    """Write the whole file or leave the old one as it was. One that is replaced keeps its permissions."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    if sys.platform == "win32" and is_reserved(path.name):
        raise KnotDiceError(msg("cannot write {path}: Windows keeps that name for a device", path=path))
    temporary = None
    try:
        if path.exists() and not path.is_file():
            # Replacing a pipe or a device would destroy it, and a folder refuses with the right cause.
            path.write_bytes(data)
            return
        target = Path(os.path.realpath(path))  # A link stays a link.
        target.parent.mkdir(parents=True, exist_ok=True)
        temporary = target.parent / f".knotdice-{os.getpid()}-{threading.get_ident()}.tmp"
        with temporary.open("wb") as file:
            _copy_permissions(target, temporary)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(temporary, target)
    except (OSError, ValueError) as error:
        if temporary:
            with suppress(OSError):
                temporary.unlink()
        raise KnotDiceError(msg("cannot write {path}: {cause}", path=path, cause=cause_of(error))) from None


def _copy_permissions(old: Path, new: Path) -> None:
    """As far as the file system has them, and this user may give them."""
    if sys.platform != "win32":
        with suppress(OSError):
            status = old.stat()
            with suppress(OSError):
                os.chown(new, status.st_uid, status.st_gid)
            new.chmod(stat.S_IMODE(status.st_mode))


def _replace(new: Path, old: Path) -> None:
    """Windows refuses while another program has either file open, as a virus scanner does for a moment."""
    for pause in _BUSY_PAUSES if sys.platform == "win32" else ():
        try:
            new.replace(old)
            return
        except PermissionError:
            time.sleep(pause)
    new.replace(old)


def sweep(folder: Path) -> None:
    """Remove the temporary files that a kill in the middle of a write has left."""
    with suppress(OSError):
        for path in folder.glob(".knotdice-*.tmp"):
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > _LONGEST_WRITE or _writer_is_gone(path):
                    path.unlink()


def _writer_is_gone(temporary: Path) -> bool:
    found = re.match(r"\.knotdice-(\d{1,9})-", temporary.name)
    if found is None or sys.platform == "win32":  # There, asking after a process would end it.
        return False
    try:
        os.kill(int(found[1]), 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False


def stamp(path: Path) -> tuple[int, int, int] | None:
    """It changes whenever the file is written, and its first number is when."""
    try:
        status = path.stat()
    except OSError:
        return None
    return (status.st_mtime_ns, status.st_size, status.st_ino)


def stamps_in(folder: Path, ending: str) -> dict[str, tuple[int, int, int]]:
    """By name, and in a fraction of the time that a path for each file would take."""
    stamps = {}
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.lower().endswith(ending):
                try:
                    status = entry.stat()
                    stamps[entry.name] = (status.st_mtime_ns, status.st_size, status.st_ino)
                except OSError:
                    stamps[entry.name] = (0, 0, 0)  # Reading it will say why.
    return stamps


def recency(written: tuple[int, int, int] | None) -> tuple[object, ...]:
    """A key that sorts stamps from the oldest."""
    return (*dates.recency(written[0] / 1e9), *written) if written else ()


def unused(path: Path) -> Path:
    """This path, or the first with a number after its name that no file has."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in chain([path], numbered) if not exists(each))


def exists(path: Path) -> bool:
    """False also where the folder cannot be looked into."""
    return os.path.exists(path)  # noqa: PTH110


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112


def holds(path: Path, text: str) -> bool:
    """Whether this is a file with just that in it."""
    data = text.encode(errors="backslashreplace")
    with suppress(OSError):
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
    return False


def previous_copy(path: Path) -> Path:
    return path.with_name(path.name + ".bak")


def save_keeping(path: Path, text: str, previous: str) -> None:
    """Save, with the last text that was known to be good kept beside the file."""
    if previous:
        with suppress(KnotDiceError):  # With room for only one of the two, the new one matters more.
            save(previous_copy(path), previous)
    save(path, text)
