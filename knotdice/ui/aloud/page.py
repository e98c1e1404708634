"""A painted screen as it is read: its rows of text, and each control with its name and its state."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

from knotdice.core.messages import Message, Text, in_a_row, msg, msg_in, sentences
from knotdice.core.words import with_semicolons
from knotdice.stage.space import Rect
from knotdice.ui.aloud.transcriber import PaintedText, Transcriber
from knotdice.ui.controls import Control

_LEVEL = 6  # Two texts whose middles are no further apart than this are in one row.
_PAIR = "{name}: {value}"
_TWO_SENTENCES = sentences("1", "2")


def one_by_one(text: Text) -> Iterator[Text]:
    """The messages that `sentences` has put in a row."""
    assert isinstance(_TWO_SENTENCES, Message)
    if isinstance(text, Message) and text.english == _TWO_SENTENCES.english:
        for _, part in text.values:
            yield from one_by_one(part if isinstance(part, Message) else str(part))
    elif text:
        yield text


def named(name: Text, value: Text) -> Text:
    # For translators: it is spoken, as in "Volume: 70%".
    return msg("{name}: {value}", name=name, value=value) if name and value else name or value


class ReadPage:
    """The words of one painting. Nothing is worked out until it is asked for."""

    def __init__(self, ui: Transcriber, notices: Collection[str]) -> None:
        self.prompt = [part for text in ui.prompt for part in one_by_one(text)]
        self._ui, self._controls, self._notices = ui, ui.controls.every, notices

    @property
    def announced(self) -> list[Text]:
        return _in_rows(each for each in self._ui.written if each.is_announced and self._is_loose(each))

    @property
    def rows(self) -> list[Text]:
        """All but the prompt, the notices, and the controls with their names."""
        names = {self._name_of(control) for control in self._controls}
        return _in_rows(each for each in (*self._loose, *self._ui.on_table) if each not in names)

    def control(self, control: Control) -> Text:
        inside = [each.text for each in self._ui.written if _is_in(each, control)]
        name = self._name_of(control)
        if control.buffer:
            typed = control.buffer.text or in_a_row([msg_in("a text field", "empty"), *inside])
            return named(name.text if name else "", msg("text field, {text}", text=typed))
        if control.is_on is not None:
            return named(
                control.label, msg_in("a switch", "on") if control.is_on else msg_in("a switch", "off")
            )
        label = control.spoken or control.label
        others = (each for each in inside if str(each) != str(control.label))
        words = in_a_row([*filter(None, [label]), *others])
        if control.adjust:
            words = msg("{value}, adjustable", value=words)
        return named(name.text if name else self._owner_of(control), words)

    @cached_property
    def _loose(self) -> list[PaintedText]:
        return list(filter(self._is_loose, self._ui.written))

    def _is_loose(self, painted: PaintedText) -> bool:
        return not (
            painted.text in self._notices or any(_is_in(painted, control) for control in self._controls)
        )

    def _owner_of(self, control: Control) -> Text:
        """Where every row of a list has the same buttons, what is written to the left of them."""
        labels = [each.label for each in self._controls if each.scroller == control.scroller]
        if control.spoken or not (control.label and control.scroller and labels.count(control.label) > 1):
            return ""
        rect = control.rect
        return in_a_row(
            each.text
            for each in self._loose
            if each.scroller == control.scroller
            and each.rect.x < rect.x
            and abs(each.rect.centre[1] - rect.centre[1]) < rect.height
        )

    def _name_of(self, control: Control) -> PaintedText | None:
        """A chooser or a field shows only its value. Its name is the nearest text to its left."""
        if control.label or not (control.adjust or control.buffer):
            return None
        rect = control.rect
        beside = (
            each
            for each in self._loose
            if _are_level(each.rect, rect)
            and each.rect.x < rect.x
            and rect.x - each.rect.right < rect.width / 2
        )
        return max(beside, key=lambda each: each.rect.x, default=None)


def _is_in(painted: PaintedText, control: Control) -> bool:
    """What has scrolled out of sight may lie under a button that has not."""
    x, y, width, height = painted.rect
    return painted.scroller == control.scroller and control.rect.holds(x + min(width / 2, 8), y + height / 2)


def _are_level(one: Rect, other: Rect) -> bool:
    return abs(one.centre[1] - other.centre[1]) <= _LEVEL


def _in_rows(painted: Iterable[PaintedText]) -> list[Text]:
    rows: list[list[PaintedText]] = []
    for each in painted:
        if rows and _are_level(rows[-1][0].rect, each.rect):
            rows[-1].append(each)
        else:
            rows.append([each])
    return list(map(_row, rows))


def _row(row: Sequence[PaintedText]) -> Text:
    """A value is often set to the right of the whole row, so the middles give the order."""
    first, *rest = (each.text for each in sorted(row, key=lambda each: each.rect.centre[0]))
    is_list = isinstance(first, Message) and first.english == _PAIR
    return with_semicolons([first, *rest]) if is_list else named(first, in_a_row(rest))
