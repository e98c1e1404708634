"""All the words of a story. The page on the screen and the export both show just this."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from knotdice.core.faces import FACE_OF, Glyph
from knotdice.core.messages import Text
from knotdice.engine.match import Match
from knotdice.games.story.premise import SUGGESTIONS
from knotdice.games.story.rules import StoryState

UNWRITTEN = "Told aloud."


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
    ending: Text

    @classmethod
    def of(cls, match: Match[StoryState]) -> "Tale":
        writing, state = match.writing, match.state
        parts = []
        for number, teller in enumerate(state.tellers, start=1):
            text = writing.parts.get(number, "").strip()
            parts.append(Part(number, text, teller, match.players[teller].name, state.page.dice[number].top))
        for number in sorted(writing.parts):
            if number > len(state.tellers) and (text := writing.parts[number].strip()):
                parts.append(Part(number, text))
        so_far = "To be continued…" if parts else "Nothing has been told yet."
        return cls(
            writing.title or "A knotted story",
            {name.capitalize(): writing.premise[name] for name in SUGGESTIONS if writing.premise.get(name)},
            parts,
            "The end" if match.outcome else so_far,
            match.ending,
        )
