"""A language made from the English: every word has an accent, and every message is a third longer."""

import re

import messages
from babel.messages.mofile import write_mo

from knotdice.core.messages import DOMAIN

CODE = "zz"
_ACCENTED = str.maketrans("aeiouAEIOU", "áéíóúÁÉÍÓÚ")
_PLACEHOLDER = re.compile(r"(\{[^{}]*\})")


def translate(english):
    owed = 0.0

    def lengthen(found):
        nonlocal owed
        word, after = found[1].translate(_ACCENTED), found[2]
        owed += len(found[0]) / 3
        more = max(round(owed), word.isascii())
        owed -= more
        return word + ("éñ" * more)[:more] + after

    parts = _PLACEHOLDER.split(english)
    parts[::2] = [re.sub(r"([A-Za-z]+)([^A-Za-z]*)", lengthen, part) for part in parts[::2]]
    return "".join(parts)


def write_catalogue(folder):
    """As a translator would: from the messages that Babel extracts, to a compiled catalogue."""
    catalogue = messages.extract()
    catalogue.locale, catalogue.fuzzy = "en", False  # For its two plural forms.
    for message in catalogue:
        if message.id:
            message.string = (
                tuple(map(translate, message.id)) if message.pluralizable else translate(message.id)
            )
    (compiled := folder / CODE / "LC_MESSAGES").mkdir(parents=True)
    with (compiled / f"{DOMAIN}.mo").open("wb") as file:
        write_mo(file, catalogue)
