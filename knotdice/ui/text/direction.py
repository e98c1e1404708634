"""Which way text runs.

The interface is English, and players' words come into it unmarked. A text that is mostly Hebrew or Arabic
runs from the right. In any other, each such phrase is kept to itself, so that a name cannot draw a score or
another name to its wrong side. A line that was cut from a paragraph starts with a mark that says which it is.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, groupby

from knotdice.ui.text.segments import is_latin

# Invisible characters that Unicode has retired, so no pasted name starts with one.
SENTENCE, LEFT_TO_RIGHT, RIGHT_TO_LEFT = MARKS = ("\u206a", "\u206b", "\u206c")
_LIKE_A_LATIN_LETTER = "\u200e"
_EMBEDDINGS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_NO_MARKS = dict.fromkeys(map(ord, MARKS))
_FROM_THE_RIGHT = ("R", "AL")
_INSIDE_A_NAME = " \u00a0-.'\"’_"
# English words in Hebrew prose are few, and mostly names. A small letter suggests a sentence of ours.
_WEIGHT_OF_A_NAME, _WEIGHT_OF_A_WORD = 2, 6


def unmarked(text: str) -> str:
    return text if text.isascii() else text.translate(_NO_MARKS)


@lru_cache(maxsize=1024)
def has_right_to_left(text: str) -> bool:
    return not is_latin(text) and any(unicodedata.bidirectional(each) in _FROM_THE_RIGHT for each in text)


def _first_letter(text: str) -> str:
    return next((each for each in text if unicodedata.bidirectional(each) in ("L", *_FROM_THE_RIGHT)), "")


def starts_from_the_right(text: str) -> bool:
    """Unicode's rule, for text that is all one person's."""
    return has_right_to_left(_first_letter(text))


@lru_cache(maxsize=256)
def runs_from_the_right(text: str) -> bool:
    if text.startswith(MARKS):
        return text.startswith(RIGHT_TO_LEFT)
    if not starts_from_the_right(text):
        return False
    initials = [letter for word in text.split() if (letter := _first_letter(word))]
    others = [letter for letter in initials if not has_right_to_left(letter)]
    weight = sum(_WEIGHT_OF_A_WORD if letter.islower() else _WEIGHT_OF_A_NAME for letter in others)
    return len(initials) - len(others) > weight


def _paragraph_round(text: str, index: int) -> str:
    return text[text.rfind("\n", 0, index) + 1 :].partition("\n")[0]


def mark_for_shown(text: str, index: int) -> str:
    """What a line that starts at this index of a wrapped text must start with."""
    paragraph = _paragraph_round(text, index)
    if not has_right_to_left(paragraph):
        return ""
    return RIGHT_TO_LEFT if runs_from_the_right(paragraph) else SENTENCE


def mark_for_typed(text: str, index: int) -> str:
    """The same in a text field, where a paragraph with no letter yet goes the way of the one before."""
    if is_latin(text):
        return ""
    paragraph = _paragraph_round(text, index)
    candidates = (paragraph, *reversed(text[:index].split("\n")))
    if starts_from_the_right(next(filter(_first_letter, candidates), "")):
        return RIGHT_TO_LEFT
    return LEFT_TO_RIGHT if has_right_to_left(paragraph) else ""


def levels(clusters: Sequence[str]) -> list[int]:
    """Each cluster's level in Unicode's bidirectional algorithm. Odd ones run from the right."""
    text = "".join(clusters)
    base = int(runs_from_the_right(text))
    if not base and not has_right_to_left(text):
        return [0] * len(clusters)
    from bidi import get_display

    given = list(clusters)
    if not base and not text.startswith(LEFT_TO_RIGHT):
        # A control that came with a pasted name must not reach the rest of the sentence.
        given = [_EMBEDDINGS.sub(SENTENCE, each) for each in given]
        for at in _phrase_ends(clusters):
            given[at] += _LIKE_A_LATIN_LETTER
    # The library gives out its levels, one to each byte, only in this report.
    report = get_display("".join(given), base_dir="LR"[base], debug=True)
    by_byte = re.findall(r"Level\(\s*(\d+)", str(report).rpartition("levels: [")[2])
    starts = accumulate((len(each.encode()) for each in given[:-1]), initial=0)
    inked = len(text.rstrip())
    ends = accumulate(map(len, clusters))
    return [int(by_byte[start]) if end <= inked else base for start, end in zip(starts, ends, strict=True)]


def _phrase_ends(clusters: Sequence[str]) -> list[int]:
    """The last cluster of each run of right-to-left words."""
    ends: list[int] = []
    in_phrase = False
    for at, cluster in enumerate(clusters):
        if unicodedata.bidirectional(cluster[0]) in (*_FROM_THE_RIGHT, "AN"):
            ends[len(ends) - in_phrase :] = [at]
            in_phrase = True
        elif cluster not in _INSIDE_A_NAME:
            in_phrase = False
    return ends


def from_left_to_right(run_levels: Sequence[int]) -> list[int]:
    """The order in which runs of these levels stand on the screen."""
    order = list(range(len(run_levels)))
    for level in range(max(run_levels, default=0), 0, -1):
        groups = groupby(order, [each >= level for each in run_levels].__getitem__)
        order = [at for is_turned, group in groups for at in list(group)[:: -1 if is_turned else 1]]
    return order
