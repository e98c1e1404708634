"""A puzzle as a code to paste: its fields as JSON, deflated, with a checksum, in base 32."""

import base64
import json
import re
import zlib
from contextlib import suppress

from knotdice.core.errors import UnreadableError
from knotdice.core.lenient_json import parse_json
from knotdice.core.messages import msg, msg_n
from knotdice.core.notation import Warn
from knotdice.puzzles.files import fields_of, from_fields
from knotdice.puzzles.puzzle import Puzzle

VERSION = 1
LONGEST_CODE, _MOST_BYTES = 8000, 100_000
_CODE = re.compile(r"knot(\d{1,3})\s*-(.*)", re.IGNORECASE | re.DOTALL)
_LOOKALIKES = str.maketrans("018", "OIB")
_MOST_PIECES = 200  # That it may have been broken into.
_CHECKSUM = 4  # Bytes.
# What deflate may refer back to. Codes that have been passed on depend on it, so it is fixed for good.
_COMMON_TEXT = (
    '"note":"Puzzle of 20{"kind":"turn","title":"Letter {"kind":"fill","title":"'
    '{"kind":"shift","title":"Panel, '
    '{"kind":"wrap","title":"Block, 3 × 2{"kind":"mend","title":"","grade":3,"par":5,"loops":1,"hand":"'
    '"spare":"","board":["..╵╶╷╴│─╰╭╮╯└┌┐┘├┬┤┴┼??..","'
    '"dice":[{"x":0,"z":0,"level":0,"orientation":1,"fixed":true},{"x":1,"z":1,"level":1,"orientation":2},'
).encode()


def write_code(puzzle: Puzzle) -> str:
    text = json.dumps(fields_of(puzzle), ensure_ascii=False, separators=(",", ":"))
    deflater = zlib.compressobj(9, wbits=-zlib.MAX_WBITS, zdict=_COMMON_TEXT)
    data = deflater.compress(text.encode()) + deflater.flush()
    return f"knot{VERSION}-{_letters(data + zlib.crc32(data).to_bytes(_CHECKSUM)).lower()}"


def _letters(data: bytes) -> str:
    return base64.b32encode(data).decode().rstrip("=")


def is_code(text: str) -> bool:
    return _CODE.match(text.strip()) is not None


def read_code(text: str, warn: Warn = lambda doubt: None) -> Puzzle:
    """It may be in any case, broken over lines, or in the midst of a message."""
    if len(text) > LONGEST_CODE:
        raise UnreadableError(
            msg_n(
                "a code has {count:,} character at most",
                "a code has {count:,} characters at most",
                LONGEST_CODE,
            )
        )
    if not (found := _CODE.search(text)):
        raise UnreadableError(msg("that is not a puzzle's code, or its start is missing"))
    if int(found[1]) > VERSION:
        raise UnreadableError(msg("that code is from a newer Knot Dice; upgrade to open it"))
    letters = ""
    for word in re.findall(r"[0-9A-Z]+", found[2].upper())[:_MOST_PIECES] if int(found[1]) == VERSION else ():
        letters += word.translate(_LOOKALIKES)
        if (fields := _fields_in(letters)) is not None:
            return from_fields(fields, warn)
    raise UnreadableError(msg("that code has been mistyped or cut short"))


def _fields_in(letters: str) -> dict[str, object] | None:
    with suppress(ValueError, zlib.error):
        whole = base64.b32decode(letters + "=" * (-len(letters) % 8))
        data, checksum = whole[:-_CHECKSUM], int.from_bytes(whole[-_CHECKSUM:])
        if data and zlib.crc32(data) == checksum and _letters(whole) == letters:
            inflated = zlib.decompressobj(-zlib.MAX_WBITS, _COMMON_TEXT).decompress(data, _MOST_BYTES)
            return fields if isinstance(fields := parse_json(inflated.decode()), dict) else None
    return None
