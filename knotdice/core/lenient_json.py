"""JSON as people edit and paste it: with comments, a last comma, a Markdown fence or odd spaces.

One scan blanks those out, and Python's parser reads the rest. The libraries for JSON5 and JSONC take neither
a `#` comment nor a fence.
"""

import json
import re
from contextlib import suppress

from knotdice.core.errors import UnreadableError
from knotdice.core.messages import Text, msg
from knotdice.core.words import quoted

_ODD_SPACES = r"\u00a0\u2000-\u200b\u3000\ufeff"
_COMMENT = r"(?://|\#)[^\r\n]*+ | /\*(?>.*?(?:\*/|\Z))"
_FENCE = r"(?:```|~~~)[^\r\n]*+"
_GAP = rf"(?:[\s{_ODD_SPACES}]++ | {_COMMENT} | {_FENCE})*+"
_STRING = r""" "[^"\\\r\n]*+ (?:\\.[^"\\\r\n]*+)*+ "? """
# Plain JSON is taken in long runs, for speed. Strings are taken whole, so that nothing in one is touched.
_TOKEN = re.compile(
    rf"""(?P<plain> (?:[^",/\#`~{_ODD_SPACES}]++ | {_STRING} | ,(?!{_GAP}[\]}}])){{1,1000}} )
    | (?P<comment> {_COMMENT}) | {_FENCE} | [,{_ODD_SPACES}]""",
    re.VERBOSE | re.DOTALL,
)
_OPENING = re.compile(rf"{_GAP}\{{", re.VERBOSE | re.DOTALL)
_NOT_A_BREAK = re.compile(r"[^\r\n]")
_WRONG_QUOTES = tuple("“”„‘’'")


def is_document(text: str) -> bool:
    """Whether this is meant as JSON, sound or not."""
    return text.lstrip().startswith("{") or ('"format"' in text and _OPENING.match(text) is not None)


def has_comments(text: str) -> bool:
    return any(token["comment"] for token in _TOKEN.finditer(text))


def parse_json(text: str) -> object:
    """Anything wrong is an `UnreadableError`, as is a name that an object has twice."""
    try:
        with suppress(json.JSONDecodeError):  # The game's own files need no scan, which halves their time.
            return json.loads(text, object_pairs_hook=_without_repeats)
        return json.loads(_TOKEN.sub(_kept_or_blanked, text), object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        cause: Text = re.sub(r"( starting)? at$", "", error.msg)  # Its own place would have followed.
        if text.startswith(_WRONG_QUOTES, error.pos):
            cause = msg('use straight double quotes, "')
        raise UnreadableError(
            msg(
                "it is cut short or is not JSON (line {line}, column {column}: {cause})",
                line=error.lineno,
                column=error.colno,
                cause=cause,
            )
        ) from None
    except RecursionError:
        raise UnreadableError(msg("it is nested too deeply")) from None
    except ValueError:
        raise UnreadableError(msg("it holds a number that is too long")) from None


def _kept_or_blanked(token: re.Match[str]) -> str:
    """Lines and columns stay as they were, for the sake of messages."""
    return token["plain"] or _NOT_A_BREAK.sub(" ", token[0])


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, value in pairs:
        if name in fields:
            raise UnreadableError(msg("{field} is given twice", field=quoted(name)))
        fields[name] = value
    return fields
