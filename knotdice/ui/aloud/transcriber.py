"""A painter that also keeps what it paints as whole messages, for the voice."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from knotdice.core.messages import Text
from knotdice.stage.layout import Colour
from knotdice.stage.space import Rect
from knotdice.ui import theme
from knotdice.ui.controls import Controls
from knotdice.ui.painter import Painter
from knotdice.ui.theme import Style


class PaintedText(NamedTuple):
    """A label or a whole paragraph, and the place of its first line."""

    text: Text
    rect: Rect
    scroller: str
    is_announced: bool


class Transcriber(Painter):
    """The painter while the voice is on. It keeps the words of the screen on top."""

    def begin(self, controls: Controls, pointer: tuple[float, float] | None, shows_focus: bool) -> None:
        super().begin(controls, pointer, shows_focus)
        self._laid = {}  # What is remembered from another painting would not be read.
        self.written: list[PaintedText] = []
        self.on_table: list[PaintedText] = []
        self.prompt: Sequence[Text] = ()
        self._prompt_to_come: list[str] = []  # Its title may also be a name in the panel.
        self._wrapped: dict[str, tuple[Text, list[str]]] = {}  # By the first line, with the rest.
        self._lines_to_come: list[str] = []
        self._is_muted = self._is_announcing = False

    def redo_first(self, paint: Callable[[Painter], None]) -> None:
        panels, self.written = self.written, []
        super().redo_first(paint)
        self.on_table = [
            each for each in self.written if not any(tag.holds(each.rect.x, each.rect.y) for tag in self.tags)
        ]
        self.written = panels

    def set_prompt(self, *texts: Text) -> None:
        self.prompt, self._prompt_to_come = texts, list(map(str, texts))

    @contextmanager
    def announcing(self, is_ready: bool = True) -> Iterator[None]:
        self._is_announcing = is_ready
        yield
        self._is_announcing = False

    @contextmanager
    def read_as(self, text: Text, rect: Rect) -> Iterator[None]:
        self._note(text, rect)
        self._is_muted = True
        yield
        self._is_muted = False

    def lines(self, text: Text, style: Style, width: float, most: int = 0) -> list[str]:
        return self._noting_lines(text, super().lines(text, style, width, most))

    def fitted(self, text: Text, style: Style, width: float, height: float) -> tuple[Style, list[str]]:
        style, lines = super().fitted(text, style, width, height)
        return style, self._noting_lines(text, lines)

    def text(
        self, text: Text, rect: Rect, style: Style = theme.BODY, colour: Colour = theme.INK, align: float = 0
    ) -> float:
        if self._lines_to_come[:1] == [text]:
            del self._lines_to_come[0]
        else:
            whole, rest = self._wrapped.get(text, (text, [])) if isinstance(text, str) else (text, [])
            self._lines_to_come = rest.copy()
            self._note(whole, rect)
        return super().text(text, rect, style, colour, align)

    def _noting_lines(self, text: Text, lines: list[str]) -> list[str]:
        if lines:
            self._wrapped[lines[0]] = (text, lines[1:])
        return lines

    def _note(self, text: Text, rect: Rect) -> None:
        is_shadow = any(last.text == text and last.rect.holds(*rect.centre) for last in self.written[-1:])
        if self._prompt_to_come and str(text) in self._prompt_to_come:
            self._prompt_to_come.remove(str(text))
        elif text and not (self._is_muted or is_shadow):
            self.written.append(PaintedText(text, rect, self._scroller, self._is_announcing))
