"""A puzzle as a code to paste: its fields as JSON, deflated, with a checksum, in base 32."""

import json
import zlib
from contextlib import suppress

from knotdice.core.codes import CodeKind
from knotdice.core.lenient_json import parse_json
from knotdice.core.messages import msg
from knotdice.core.notation import Warn
from knotdice.puzzles.files import fields_of, from_fields
from knotdice.puzzles.puzzle import Puzzle

VERSION = 1
_MOST_BYTES = 100_000
_PUZZLE = CodeKind("knot", VERSION, msg("that is not a puzzle's code, or its start is missing"))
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
    return _PUZZLE.write(deflater.compress(text.encode()) + deflater.flush())


def is_code(text: str) -> bool:
    return _PUZZLE.pattern.match(text.strip()) is not None


def read_code(text: str, warn: Warn = lambda doubt: None) -> Puzzle:
    return from_fields(_PUZZLE.read(text, _fields_in), warn)


def _fields_in(data: bytes) -> dict[str, object] | None:
    with suppress(ValueError, zlib.error):
        inflated = zlib.decompressobj(-zlib.MAX_WBITS, _COMMON_TEXT).decompress(data, _MOST_BYTES)
        return fields if isinstance(fields := parse_json(inflated.decode()), dict) else None
    return None
