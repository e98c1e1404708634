"""The languages that there are catalogues for, and which of them to speak."""

import gettext
import locale
import os
import re
import sys
from functools import cache
from pathlib import Path

from knotdice.core.messages import DOMAIN, ENGLISH, Message, Text, msg_in, use_catalogue
from knotdice.store.resources import LANGUAGES

AUTO = "auto"  # The system's.
_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_OWN_NAME = msg_in("the name of this language, in itself", "English")


@cache
def codes() -> tuple[str, ...]:
    return (ENGLISH, *sorted(path.parts[-3] for path in LANGUAGES.glob(f"*/LC_MESSAGES/{DOMAIN}.mo")))


def own_name(code: str) -> str:
    """So that anyone can find theirs, whatever the game is speaking."""
    return _worded(_OWN_NAME, code)


def reworded(saved: str, text: Text) -> str:
    """If `saved` begins with that text in another language, as "The Bard II" may, it is put in this one."""
    now, words = str(text), f"{saved} "
    if words.startswith(f"{now} "):
        return saved
    then = max((each for each in _wordings(text) if words.startswith(f"{each} ")), key=len, default=None)
    return now + saved.removeprefix(then) if then else saved


@cache
def _wordings(text: Text) -> set[str]:
    return {_worded(text, code) for code in codes()} if isinstance(text, Message) else set()


def _worded(message: Message, code: str) -> str:
    catalogue = gettext.translation(DOMAIN, LANGUAGES, [code], fallback=True)
    english, context = message.english, message.context
    template = catalogue.pgettext(context, english) if context else catalogue.gettext(english)
    return template.format_map(dict(message.values))


def speak(choice: str) -> None:
    """`choice` is a code, or AUTO."""
    wanted = _of_the_system() if choice == AUTO else [choice]
    known = (code for each in wanted if (code := re.split(r"[-_.@]", each.lower())[0]) in codes())
    use_catalogue(LANGUAGES, next(known, ENGLISH))


def _of_the_system() -> list[str]:
    """In order of liking. An app that is opened from a Mac's or Windows' desktop has no variable for it."""
    if named := next(filter(None, map(os.environ.get, _VARIABLES)), ""):
        return named.split(":")
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    preferences = Path.home() / "Library" / "Preferences" / ".GlobalPreferences.plist"
    if not os.access(preferences, os.R_OK):
        return []
    import plistlib  # Only a Mac pays for this import.

    return list(plistlib.loads(preferences.read_bytes()).get("AppleLanguages", ()))
