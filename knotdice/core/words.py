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
