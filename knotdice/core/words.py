"""Small pieces of English that messages share."""

from collections.abc import Iterable


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if abs(number) == 1 else many or one + 's'}"


def dice(number: int) -> str:
    return counted(number, "die", "dice")


def listed(items: Iterable[object], joiner: str = "and") -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} {joiner} {last}" if most else last


def quoted(text: object, limit: int = 40) -> str:
    """Foreign text, made short and safe for a one-line message."""
    shown = repr(text)
    return shown if len(shown) <= limit else shown[:limit] + "..."


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A remark to follow the mention of a mistyped word, or nothing if it is like no known one."""
    from difflib import get_close_matches  # Only a mistake pays for this import.

    nearest = get_close_matches(word[:100].strip().lower(), list(known), n=1)
    return f" (did you mean {quoted(nearest[0])}?)" if nearest else ""
