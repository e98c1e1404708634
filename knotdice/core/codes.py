"""Bytes as a code to paste: a word and a version, then the bytes and their checksum, in base 32."""

import base64
import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar

from knotdice.core.errors import UnreadableError
from knotdice.core.messages import Message, msg, msg_n

T = TypeVar("T")
LONGEST_CODE = 8000
_USUAL = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Of any letters that look alike, it has only one.
_READING = str.maketrans(_CROCKFORD + "OILU", _USUAL + "ABB?")  # With those that may be taken for one.
_WRITING = str.maketrans(_USUAL, _CROCKFORD)
_MOST_PIECES = 200  # That it may have been broken into.
_CHECKSUM = 4  # Bytes.


class CodeKind(NamedTuple):
    """One kind of code, which its first word tells from the others."""

    word: str
    version: int
    not_one: Message  # The error for any other text.
    group: int = LONGEST_CODE  # The letters between hyphens, in one that is short enough to be read out.

    def write(self, data: bytes) -> str:
        letters = _letters(data + zlib.crc32(data).to_bytes(_CHECKSUM)).translate(_WRITING)
        groups = (letters[at : at + self.group].lower() for at in range(0, len(letters), self.group))
        return "-".join([f"{self.word}{self.version}", *groups])

    @property
    def pattern(self) -> re.Pattern[str]:
        word = self.word.replace("l", "[l1i]").replace("o", "[o0]")
        return re.compile(rf"{word}(\d{{1,3}})\s*-(.*)", re.IGNORECASE | re.DOTALL)

    def read(self, text: str, unpack: Callable[[bytes], T | None]) -> T:
        """It may be in any case, broken over lines, or in the midst of a message.

        `unpack` gives None for bytes that mean nothing.
        """
        if len(text) > LONGEST_CODE:
            raise UnreadableError(
                msg_n(
                    "a code has {count:,} character at most",
                    "a code has {count:,} characters at most",
                    LONGEST_CODE,
                )
            )
        if not (found := self.pattern.search(text)):
            raise UnreadableError(self.not_one)
        if (version := int(found[1])) > self.version:
            raise UnreadableError(msg("that code is from a newer Knot Dice; upgrade to open it"))
        letters, words = "", re.findall(r"[0-9A-Z]+", found[2].upper())[:_MOST_PIECES]
        for word in words if version == self.version else ():
            letters += word.translate(_READING)
            if (data := _checked(letters)) and (meant := unpack(data)) is not None:
                return meant
        raise UnreadableError(msg("that code has been mistyped or cut short"))


def _letters(data: bytes) -> str:
    return base64.b32encode(data).decode().rstrip("=")


def _checked(letters: str) -> bytes:
    """Empty unless the checksum holds."""
    with suppress(ValueError):
        whole = base64.b32decode(letters + "=" * (-len(letters) % 8))
        data, checksum = whole[:-_CHECKSUM], int.from_bytes(whole[-_CHECKSUM:])
        if zlib.crc32(data) == checksum and _letters(whole) == letters:
            return data
    return b""
