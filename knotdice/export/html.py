"""The frame of a web page that needs no other file, and runs no script."""

from base64 import b64encode
from collections.abc import Iterable
from html import escape

CREDIT = "An unofficial edition of Knot Dice, by Matthew O'Malley and Black Oak Games."


def embedded(media_type: str, content: bytes) -> str:
    """An address that holds the file itself."""
    return f"data:{media_type};base64,{b64encode(content).decode()}"


def web_page(title: str, style: str, body: Iterable[str], ending: str) -> str:
    """The title and the ending are plain text. The body is HTML."""
    lines = (
        "<!DOCTYPE html>",
        '<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">',
        f"<title>{escape(title)}</title><style>{style}</style></head><body>",
        *body,
        f"<footer>{escape(ending)}<br>{escape(CREDIT)}</footer></body></html>",
    )
    return "\n".join(lines) + "\n"
