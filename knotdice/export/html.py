"""The frame of a web page that needs no other file, and runs no script."""

from base64 import b64encode
from collections.abc import Iterable
from html import escape

from knotdice.core.messages import Text, msg, msg_in

CREDIT = msg("An unofficial edition of Knot Dice, by Matthew O'Malley and Black Oak Games.")
_LANGUAGE = msg_in("the code of this language, for a web page", "en")


def escaped(text: Text) -> str:
    """Worded, and safe in an element or an attribute."""
    return escape(str(text))


def embedded(media_type: str, content: bytes) -> str:
    """An address that holds the file itself."""
    return f"data:{media_type};base64,{b64encode(content).decode()}"


def web_page(title: Text, style: str, body: Iterable[str], ending: Text) -> str:
    """The title and the ending are plain text. The body is HTML."""
    lines = (
        "<!DOCTYPE html>",
        f'<html lang="{escaped(_LANGUAGE)}"><head>'
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width">',
        f"<title>{escaped(title)}</title><style>{style}</style></head><body>",
        *body,
        f"<footer>{escaped(ending)}<br>{escaped(CREDIT)}</footer></body></html>",
    )
    return "\n".join(lines) + "\n"
