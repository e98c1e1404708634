"""Agreeing on what the story is about."""

import random
from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any

from knotdice.engine.match import Match
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Writer
from knotdice.ui.dialogs import Dialog
from knotdice.ui.painter import Painter, split
from knotdice.ui.shell import Shell
from knotdice.ui.text.editing import TextBuffer

SUGGESTIONS = {
    "genre": (
        "Fairy tale",
        "Ghost story",
        "Heist",
        "Sea adventure",
        "Comedy of errors",
        "Detective story",
        "Space voyage",
        "Tall tale",
    ),
    "setting": (
        "A lighthouse in the third week of fog",
        "A market that opens only at low tide",
        "The last train before the snow closes the pass",
        "An island monastery where the bees have gone quiet",
        "A city built on the back of a sleeping whale",
        "A village fair, the morning after",
        "A library whose shelves move at night",
        "A greenhouse on the far side of the Moon",
    ),
    "characters": (
        "A ferryman who cannot swim, and a crow that owes him a favour",
        "Twin sisters who never agree",
        "A retired thief and the constable who never caught her",
        "A scribe whose mistakes come true",
        "A very small giant",
        "A queen in disguise, and her honest goat",
        "An apprentice weather-maker",
        "A cook, a ghost and a tax collector",
    ),
    "challenge": (
        "Something borrowed must go back before dawn",
        "Everyone's shadow has changed places",
        "A letter has arrived forty years late",
        "The river has begun to run uphill",
        "The guest of honour is missing, and nobody may know",
        "A promise was made to two people, and can be kept for one",
        "The only key is inside the locked room",
        "Winter refuses to leave",
    ),
}
_FIELDS = ("title", *SUGGESTIONS)


class PremiseDialog(Dialog):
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
            self.shell.notify(f"The {name} can be up to {buffer.limit} characters long.")

    def _suggest(self, name: str) -> None:
        buffer = self._buffers[name]
        buffer.replace_all(random.choice([each for each in SUGGESTIONS[name] if each != buffer.text]))

    def _fill_blanks(self) -> None:
        for name in SUGGESTIONS:
            if not self._buffers[name].text:
                self._suggest(name)

    def paint(self, ui: Painter) -> None:
        space = self.frame(ui, "What is the story about?", 780, 300)
        with ui.scrolling("premise", space._replace(height=space.height - 50)) as column:
            ui.paragraph(
                "Agree on these aloud. Writing them down is up to you.",
                column,
                colour=theme.SOFT_INK,
                gap=10,
                align=0.5,
            )
            for name, buffer in self._buffers.items():
                label, field, button = split(column.take(widgets.ROW, 8), 1, 5.2, 1)
                ui.text(name.capitalize(), label, theme.BOLD)
                widgets.text_field(ui, name, field, buffer, on_enter=partial(self.controls.navigate, "down"))
                if name in SUGGESTIONS:
                    widgets.button(ui, f"suggest {name}", "Suggest", button, partial(self._suggest, name))
        begin, fill = split(space._replace(y=space.bottom - 38, height=38), 1, 1)
        widgets.button(ui, "begin", "Begin", begin, self.close, primary=True)
        widgets.button(ui, "fill", "Fill the blanks for us", fill, self._fill_blanks)
