"""All the words of a story. The page on the screen and the export both show just this."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from knotdice.core.faces import FACE_OF, Glyph
from knotdice.engine.match import Match
from knotdice.games.story.premise import SUGGESTIONS
from knotdice.games.story.rules import StoryState

UNWRITTEN = "Told aloud."


def note_for(part: int) -> str:
    """The name under which a part's text is kept in the match's notes."""
    return f"part {part}"


class Part(NamedTuple):
    """One part of a tale. Words that were written early, or whose die was taken back, have no teller."""

    number: int
    text: str
    teller: int | None = None
    name: str = ""  # The teller's.
    glyph: Glyph = ""

    @property
    def heading(self) -> str:
        if self.teller is None:
            return f"Part {self.number}: written, but with no die"
        return f"Part {self.number}: {self.name}, {FACE_OF[self.glyph].label}"


class Tale(NamedTuple):
    title: str
    premise: Mapping[str, str]  # What was agreed, under its heading.
    parts: Sequence[Part]
    close: str
    ending: str

    @classmethod
    def of(cls, match: Match[StoryState]) -> "Tale":
        notes, state = match.notes, match.state
        parts = []
        for number, teller in enumerate(state.tellers, start=1):
            text = notes.get(note_for(number), "").strip()
            parts.append(Part(number, text, teller, match.players[teller].name, state.page.dice[number].top))
        written = (int(found[1]) for name in notes if (found := re.fullmatch(r"part ([1-9]\d?)", name)))
        for number in sorted(written):
            if number > len(state.tellers) and (text := notes[note_for(number)].strip()):
                parts.append(Part(number, text))
        so_far = "To be continued…" if parts else "Nothing has been told yet."
        return cls(
            notes.get("title") or "A knotted story",
            {name.capitalize(): notes[name] for name in SUGGESTIONS if notes.get(name)},
            parts,
            "The end" if match.outcome else so_far,
            match.ending,
        )
