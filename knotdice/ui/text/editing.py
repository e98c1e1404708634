"""Text being typed: its caret, its selection and the keys that edit it.

Indices count characters, and never fall inside a cluster such as a letter with its marks, or an emoji.
"""

import re
import unicodedata
from bisect import bisect_left
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from knotdice.ui.text import direction, segments

_SCREENS_KEYS = ("tab", "escape", "enter", "up", "down", "pageup", "pagedown")
_OTHER_WAY = {"left": "right", "right": "left", "ctrl+left": "ctrl+right", "ctrl+right": "ctrl+left"}
_MOST_UNDOS = 200


class _Draft(NamedTuple):
    """A state of a field that undo can bring back."""

    text: str
    caret: int
    anchor: int


class Clipboard:
    """A stand-in for the system's clipboard, where there is no window."""

    def __init__(self) -> None:
        self._text = ""

    def read(self) -> str:
        return self._text

    def write(self, text: str) -> None:
        self._text = text


class TextBuffer:
    """The text in a field, with its caret, its selection and its undo."""

    def __init__(self, text: str = "", limit: int = 40, multiline: bool = False) -> None:
        self.text = text
        self.limit = limit
        self.multiline = multiline
        self.caret = self.anchor = len(text)
        self.overflowed = False
        self.on_change: Callable[[str], object] = lambda text: None
        self.lines: tuple[tuple[int, int], ...] = ((0, len(text)),)  # As last wrapped on the screen.
        self.first_line = 0
        self._past: deque[_Draft] = deque(maxlen=_MOST_UNDOS)
        self._undone: deque[_Draft] = deque()
        self._mid_word: _Draft | None = None  # A word that is typed straight through is undone as one.

    @property
    def selection(self) -> tuple[int, int]:
        return (min(self.caret, self.anchor), max(self.caret, self.anchor))

    @property
    def caret_line(self) -> int:
        return max((at for at, (start, _) in enumerate(self.lines) if start <= self.caret), default=0)

    def end_of_line(self, line: int) -> int:
        """The caret's last place on it. Where a line wraps, its very end is the start of the next."""
        end = self.lines[line][1]
        wraps = line + 1 < len(self.lines) and self.lines[line + 1][0] == end
        return segments.boundary_before(self.text, end - wraps)

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    def move_to(self, index: int, selecting: bool = False) -> None:
        self.caret = segments.boundary_after(self.text, index)
        if not selecting:
            self.anchor = self.caret

    def replace_all(self, text: str) -> None:
        self.select_all()
        self.insert(text)

    def insert(self, typed: str) -> None:
        typed = re.sub(r"\r\n?|[\u2028\u2029]", "\n", typed)
        typed = re.sub(r"\t" if self.multiline else r"[\t\n]", " ", typed)
        typed = "".join(
            each for each in typed if each == "\n" or unicodedata.category(each) not in ("Cc", "Cs")
        )
        start, end = self.selection
        longest = max(start, self.limit - len(self.text) + end)
        # Composing may make the text a few times shorter, and a huge paste need not all be looked at.
        before = unicodedata.normalize("NFC", self.text[:start] + typed[: 4 * longest + 4])
        self.overflowed = bool(typed) and len(before) > longest
        if self.overflowed:
            cut = segments.boundary_before(before, longest)
            before = before[:cut] if cut > start else self.text[:start]
        draft, self.text = self._draft, before + self.text[end:]
        self.move_to(len(before))
        if self.text != draft.text:
            if draft != self._mid_word or len(typed) != 1:
                self._past.append(draft)
            self._undone.clear()
            self._mid_word = self._draft if len(typed) == 1 and not typed.isspace() else None
        self.on_change(self.text)

    def press(self, key: str, clipboard: Clipboard) -> bool:
        """False for a key that is the screen's to handle, such as Tab or Escape."""
        selecting = "shift+" in key
        bare = key.replace("shift+", "")
        if bare in _OTHER_WAY and direction.mark_for_typed(self.text, self.caret) == direction.RIGHT_TO_LEFT:
            bare = _OTHER_WAY[bare]  # From here on, left is back and right is forward.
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
            if pasted := clipboard.read():  # A picture on the clipboard must not wipe the selection.
                self.insert(pasted)
        elif key == "ctrl+z":
            self._go_back(self._past, self._undone)
        elif key in ("ctrl+y", "ctrl+shift+z"):
            self._go_back(self._undone, self._past)
        elif key == "shift+enter" and self.multiline:
            self.insert("\n")
        else:
            return bare not in _SCREENS_KEYS and not re.fullmatch(r"ctrl\+.+|f[0-9]+", bare)
        return True

    @property
    def _draft(self) -> _Draft:
        return _Draft(self.text, self.caret, self.anchor)

    def _go_back(self, drafts: deque[_Draft], others: deque[_Draft]) -> None:
        if drafts:
            others.append(self._draft)
            self.text, self.caret, self.anchor = drafts.pop()
            self._mid_word, self.overflowed = None, False
            self.on_change(self.text)

    def _target(self, key: str) -> int | None:
        text, line = self.text, self.caret_line
        match key:
            case "left":
                return segments.boundary_before(text, self.caret - 1)
            case "right":
                return segments.boundary_after(text, self.caret + 1)
            case "up" | "down":
                return self._in_line(line + (1 if key == "down" else -1))
            case "home" if self.multiline:
                return self.lines[line][0]
            case "end" if self.multiline:
                return self.end_of_line(line)
            case "home" | "ctrl+home":
                return 0
            case "end" | "ctrl+end":
                return len(text)
            case "ctrl+left":
                return max((at for at in self._word_starts() if at < self.caret), default=0)
            case "ctrl+right":
                return min((at for at in self._word_starts() if at > self.caret), default=len(text))
        return None

    def _in_line(self, other: int) -> int | None:
        """As many clusters into another line as the caret is into its own."""
        if not self.multiline or not 0 <= other < len(self.lines):
            return None
        cuts = segments.boundaries(self.text)
        here, start, other_start = (
            bisect_left(cuts, at) for at in (self.caret, self.lines[self.caret_line][0], self.lines[other][0])
        )
        return min(cuts[min(other_start + here - start, len(cuts) - 1)], self.end_of_line(other))

    def _word_starts(self) -> list[int]:
        """Chinese and Thai have no spaces, so a word starts wherever a line could."""
        spaced = self.text.replace("\n", " ")
        return [at for at in (0, *segments.word_ends(spaced)) if spaced[at : at + 1] != " "]
