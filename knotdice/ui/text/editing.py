"""Text being typed: its caret, its selection and the keys that edit it."""

import re
import unicodedata
from collections.abc import Callable


class Clipboard:
    """Stands in for the system's where there is no window."""

    def __init__(self) -> None:
        self._text = ""

    def read(self) -> str:
        return self._text

    def write(self, text: str) -> None:
        self._text = text


class TextBuffer:
    def __init__(self, text: str = "", limit: int = 40, multiline: bool = False) -> None:
        self.text = text
        self.limit = limit
        self.multiline = multiline
        self.caret = self.anchor = len(text)
        self.overflowed = False
        self.on_change: Callable[[str], object] = lambda text: None
        self.lines: tuple[tuple[int, int], ...] = ((0, len(text)),)  # As last wrapped on the screen.
        self.first_line = 0

    @property
    def selection(self) -> tuple[int, int]:
        return (min(self.caret, self.anchor), max(self.caret, self.anchor))

    @property
    def caret_line(self) -> int:
        return max((at for at, (start, _) in enumerate(self.lines) if start <= self.caret), default=0)

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    def move_to(self, index: int, selecting: bool = False) -> None:
        self.caret = max(0, min(index, len(self.text)))
        if not selecting:
            self.anchor = self.caret

    def replace_all(self, text: str) -> None:
        self.select_all()
        self.insert(text)

    def insert(self, typed: str) -> None:
        typed = re.sub(r"\r\n?", "\n", typed)
        typed = re.sub(r"\t" if self.multiline else r"[\t\n]", " ", typed)
        typed = "".join(
            each for each in typed if each == "\n" or unicodedata.category(each) not in ("Cc", "Cs")
        )
        start, end = self.selection
        room = max(0, self.limit - len(self.text) + end - start)
        self.overflowed = len(typed) > room
        before = unicodedata.normalize("NFC", self.text[:start] + typed[:room])
        self.text = before + self.text[end:]
        self.move_to(len(before))
        self.on_change(self.text)

    def press(self, key: str, clipboard: Clipboard) -> bool:
        """False for a key that is the screen's to handle, such as Tab or Escape."""
        selecting = "shift+" in key
        bare = key.replace("shift+", "")
        start, end = self.selection
        if bare in ("left", "right") and start != end and not selecting:
            self.move_to(start if bare == "left" else end)
        elif (target := self._target(bare)) is not None:
            self.move_to(target, selecting)
        elif bare.endswith(("backspace", "delete")):
            if start == end:
                self.move_to(
                    self._target(bare.replace("backspace", "left").replace("delete", "right")) or 0, True
                )
            self.insert("")
        elif bare == "ctrl+a":
            self.select_all()
        elif bare in ("ctrl+c", "ctrl+x") and start != end:
            clipboard.write(self.text[start:end])
            if bare == "ctrl+x":
                self.insert("")
        elif bare == "ctrl+v":
            self.insert(clipboard.read())
        elif key == "shift+enter" and self.multiline:
            self.insert("\n")
        else:
            return bare not in ("tab", "escape", "enter", "up", "down", "pageup", "pagedown", "f11")
        return True

    def _target(self, key: str) -> int | None:
        line = self.caret_line
        start, end = self.lines[line]
        if key in ("up", "down"):
            other = line + (1 if key == "down" else -1)
            if not self.multiline or not 0 <= other < len(self.lines):
                return None
            other_start, other_end = self.lines[other]
            return min(other_start + self.caret - start, other_end)
        word_starts = [word.start() for word in re.finditer(r"\S+", self.text)]
        wraps = line + 1 < len(self.lines) and self.lines[line + 1][0] == end
        return {
            "left": self.caret - 1,
            "right": self.caret + 1,
            "home": start if self.multiline else 0,
            "end": end - wraps if self.multiline else len(self.text),
            "ctrl+home": 0,
            "ctrl+end": len(self.text),
            "ctrl+left": max((at for at in word_starts if at < self.caret), default=0),
            "ctrl+right": min((at for at in word_starts if at > self.caret), default=len(self.text)),
        }.get(key)
