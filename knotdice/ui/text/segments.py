"""Where text may be cut: between clusters, which a reader sees as single letters, and between lines."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

# In Latin letters and their punctuation, each character is a cluster and lines break at spaces.
_BEYOND_LATIN = re.compile("[^\x00-\u02ff\u2010-\u2027\u20ac\u2122\u2212]")
_LATIN_WORD = re.compile(r"(?:[A-Z][a-z]+ (?=\d\b))?[^ ]+ *| +")  # "Player 3" is kept on one line.
_HALF_A_PAIR = re.compile("[\ud800-\udfff]")  # JSON and file names can hold one, and no library takes it.


def is_latin(text: str) -> bool:
    return text.isascii() or not _BEYOND_LATIN.search(text)


@lru_cache(maxsize=256)
def boundaries(text: str) -> Sequence[int]:
    """Where each cluster starts, and where the last one ends."""
    if is_latin(text):
        return range(len(text) + 1)
    from icu4py.breakers import CharacterBreaker

    return (0, *accumulate(map(len, CharacterBreaker(_HALF_A_PAIR.sub("\ufffd", text), "en"))))


def boundary_before(text: str, index: int) -> int:
    """The index itself, if it is one."""
    every = boundaries(text)
    return every[max(0, bisect_right(every, index) - 1)]


def boundary_after(text: str, index: int) -> int:
    """The index itself, if it is one."""
    every = boundaries(text)
    return every[min(bisect_left(every, index), len(every) - 1)]


@lru_cache(maxsize=256)
def word_ends(paragraph: str) -> tuple[int, ...]:
    """Where a line may break. A word takes the spaces after it along."""
    if is_latin(paragraph):
        return tuple(word.end() for word in _LATIN_WORD.finditer(paragraph))
    from icu4py.breakers import LineBreaker

    ends = accumulate(map(len, LineBreaker(_HALF_A_PAIR.sub("\ufffd", paragraph), "en")))
    whole = set(boundaries(paragraph))
    return tuple(end for end in ends if end in whole)
