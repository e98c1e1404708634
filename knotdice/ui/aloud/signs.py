"""The signs and units beside a number, in words. A voice passes over some, and says others in English."""

import re
from collections.abc import Callable
from functools import partial

from knotdice.core.messages import Text, msg_in, msg_n

_NUMBER = r"(\d+(?:[.,]\d+)?)"
_SAYINGS: dict[str, Callable[..., Text]] = {
    # For translators: a range, as in "2 to 4 players".
    r"(\d+)–(\d+)": lambda low, high: msg_in("spoken", "{low} to {high}", low=low, high=high),
    # For translators: a size, as in "3 by 2".
    r"(\d+)\s×\s(\d+)": lambda one, other: msg_in("spoken", "{one} by {other}", one=one, other=other),
    rf"−{_NUMBER}": lambda size: msg_in("spoken", "minus {number}", number=size),
    rf"(?<!\w)\+{_NUMBER}": lambda size: msg_in("spoken", "plus {number}", number=size),
    r"\b(\d{1,4})\s(?:min\b|Min\.)": lambda count: msg_n("{count} minute", "{count} minutes", int(count)),
    rf"{_NUMBER}\ss(?![\w’'])": lambda time: msg_in("spoken", "{time} seconds", time=time),
}


def in_full(line: str) -> str:
    for pattern, saying in _SAYINGS.items():
        say = partial(_said, saying)
        line = re.sub(pattern, say, re.sub(pattern, say, line))  # Twice, for a size of three sides.
    return line


def _said(saying: Callable[..., Text], found: re.Match[str]) -> str:
    return str(saying(*found.groups()))
