"""One line of a text field: where its caret and its selection are drawn, and what a click on it means."""

from knotdice.stage.space import Rect
from knotdice.ui.text import direction, lettering, plain
from knotdice.ui.text.editing import TextBuffer
from knotdice.ui.theme import Style


class FieldLine:
    """One line of a text field, as it lies on the screen."""

    def __init__(self, buffer: TextBuffer, number: int, row: Rect, style: Style, scale: float) -> None:
        start, end = buffer.lines[number]
        mark = direction.mark_for_typed(buffer.text, start)
        self.from_the_right = mark == direction.RIGHT_TO_LEFT
        self.shown = mark + buffer.text[start:end]
        self._row, self._style, self._scale = row, style, scale
        self._start, self._last = start, buffer.end_of_line(number)
        self._shift = start - len(mark)

    def caret_x(self, index: int) -> float:
        if plain.can_draw(self.shown, self._style.font):  # One measurement will do, at each key press.
            before = self.shown[: index - self._start]
            return min(self._row.x + lettering.width(before, self._style, self._scale), self._row.right)
        return self._carets().get(index, self._row.x)

    def index_at(self, x: float) -> int:
        carets = self._carets()
        return min((at for at in carets if at <= self._last), key=lambda at: abs(carets[at] - x))

    def selected(self, low: int, high: int) -> list[Rect]:
        """Where two directions meet, one selection is in several pieces."""
        pieces: list[Rect] = []
        chosen = (sorted(span[2:]) for span in self._spans() if low <= span.start < high)
        for left, right in sorted(chosen):
            if pieces and left - pieces[-1].right < 0.5:
                left = pieces.pop().x
            pieces.append(self._row._replace(x=left, width=right - left))
        return [piece for piece in pieces if piece.width > 0]

    def _carets(self) -> dict[int, float]:
        """The caret follows the cluster before it, which is where typing goes on."""
        spans, row = self._spans(), self._row
        first = spans[0].from_x if spans else row.right if self.from_the_right else row.x
        return {self._start: first} | {span.end: span.to_x for span in spans}

    def _spans(self) -> list[lettering.Span]:
        """By the buffer's indices and the screen's x. Spaces that hang beyond the field stop at its edge."""
        row, shift = self._row, self._shift
        left = (
            row.right - lettering.width(self.shown, self._style, self._scale)
            if self.from_the_right
            else row.x
        )

        def placed(x: float) -> float:
            return max(row.x, min(left + x, row.right))

        return [
            lettering.Span(start + shift, end + shift, placed(from_x), placed(to_x))
            for start, end, from_x, to_x in lettering.spans(self.shown, self._style, self._scale)
            if start + shift >= self._start
        ]
