"""Agreeing on what the story is about."""

import random
from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any

from knotdice.core.messages import msg, msg_in
from knotdice.engine.match import Match
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Writer
from knotdice.ui.dialogs import Dialog
from knotdice.ui.painter import Painter, split
from knotdice.ui.shell import Shell
from knotdice.ui.text.editing import TextBuffer

SUGGESTIONS = {
    "genre": (
        msg("Fairy tale"),
        msg("Ghost story"),
        msg("Heist"),
        msg("Sea adventure"),
        msg("Comedy of errors"),
        msg("Detective story"),
        msg("Space voyage"),
        msg("Tall tale"),
    ),
    "setting": (
        msg("A lighthouse in the third week of fog"),
        msg("A market that opens only at low tide"),
        msg("The last train before the snow closes the pass"),
        msg("An island monastery where the bees have gone quiet"),
        msg("A city built on the back of a sleeping whale"),
        msg("A village fair, the morning after"),
        msg("A library whose shelves move at night"),
        msg("A greenhouse on the far side of the Moon"),
    ),
    "characters": (
        msg("A ferryman who cannot swim, and a crow that owes him a favour"),
        msg("Twin sisters who never agree"),
        msg("A retired thief and the constable who never caught her"),
        msg("A scribe whose mistakes come true"),
        msg("A very small giant"),
        msg("A queen in disguise, and her honest goat"),
        msg("An apprentice weather-maker"),
        msg("A cook, a ghost and a tax collector"),
    ),
    "challenge": (
        msg("Something borrowed must go back before dawn"),
        msg("Everyone's shadow has changed places"),
        msg("A letter has arrived forty years late"),
        msg("The river has begun to run uphill"),
        msg("The guest of honour is missing, and nobody may know"),
        msg("A promise was made to two people, and can be kept for one"),
        msg("The only key is inside the locked room"),
        msg("Winter refuses to leave"),
    ),
}
HEADINGS = {
    "title": msg("Title"),
    "genre": msg("Genre"),
    "setting": msg_in("of a story", "Setting"),
    "characters": msg("Characters"),
    "challenge": msg("Challenge"),
}
_FIELDS = tuple(HEADINGS)


class PremiseDialog(Dialog):
    """The fields for a story's title and premise."""

    def __init__(self, shell: Shell, match: Match[Any], save: Callable[[], None]) -> None:
        super().__init__(shell)
        self._match, self._save = match, save
        written = {"title": match.writing.title, **match.writing.premise}
        self._buffers = {
            name: TextBuffer(written.get(name, ""), 60 if name == "title" else 200) for name in _FIELDS
        }
        for name, buffer in self._buffers.items():
            buffer.on_change = partial(self._typed, name)
        self.controls.focus = "begin"

    @property
    def writer(self) -> Writer:
        return self._write

    def _write(self, text: str) -> None:
        """From a button, words go to the field beside it, or else to the first that is empty."""
        beside = (name for name in SUGGESTIONS if self.controls.focus == f"suggest {name}")
        empty = (name for name in _FIELDS if not self._buffers[name].text)
        self.controls.focus = name = next(chain(beside, empty), _FIELDS[0])
        buffer = self._buffers[name]
        buffer.move_to(len(buffer.text))
        buffer.insert(f" {text}" if buffer.text[-1:].strip() else text)

    def _typed(self, name: str, text: str) -> None:
        writing = self._match.writing
        if name == "title":
            self._match.writing = writing._replace(title=text)
        else:
            self._match.writing = writing._replace(premise={**writing.premise, name: text})
        self._save()
        if (buffer := self._buffers[name]).overflowed:
            self.shell.notify(msg("That can be up to {most} characters long.", most=buffer.limit))

    def _suggest(self, name: str) -> None:
        buffer = self._buffers[name]
        buffer.replace_all(
            random.choice([each for each in map(str, SUGGESTIONS[name]) if each != buffer.text])
        )

    def _fill_blanks(self) -> None:
        for name in SUGGESTIONS:
            if not self._buffers[name].text:
                self._suggest(name)

    def paint(self, ui: Painter) -> None:
        space = self.frame(ui, msg("What is the story about?"), 780, 300)
        with ui.scrolling("premise", space._replace(height=space.height - 50)) as column:
            ui.paragraph(
                msg("Agree on these aloud. Writing them down is up to you."),
                column,
                colour=theme.SOFT_INK,
                gap=10,
                align=0.5,
            )
            for name, buffer in self._buffers.items():
                label, field, button = split(column.take(widgets.ROW, 8), 1, 5.2, 1)
                ui.text(HEADINGS[name], label, theme.BOLD)
                widgets.text_field(ui, name, field, buffer, on_enter=partial(self.controls.navigate, "down"))
                if name in SUGGESTIONS:
                    widgets.button(
                        ui, f"suggest {name}", msg("Suggest"), button, partial(self._suggest, name)
                    )
        begin, fill = split(space._replace(y=space.bottom - 38, height=38), 1, 1)
        widgets.button(ui, "begin", msg("Begin"), begin, self.close, primary=True)
        widgets.button(ui, "fill", msg("Fill the blanks for us"), fill, self._fill_blanks)
