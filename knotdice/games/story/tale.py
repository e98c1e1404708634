"""All the words of a story. The page on the screen and the export both show just this."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from knotdice.core.faces import FACE_OF, Glyph
from knotdice.core.messages import Message, Text, msg
from knotdice.core.nouns import face_name
from knotdice.engine.match import Match
from knotdice.games.story.premise import HEADINGS, SUGGESTIONS
from knotdice.games.story.rules import StoryState

UNWRITTEN = msg("Told aloud.")


class Part(NamedTuple):
    """One part of a tale. Words that were written early, or whose die was taken back, have no teller."""

    number: int
    text: str
    teller: int | None = None
    name: str = ""  # The teller's.
    glyph: Glyph = ""

    @property
    def heading(self) -> Message:
        if self.teller is None:
            return msg("Part {number}: written, but with no die", number=self.number)
        return msg(
            "Part {number}: {name}, {face}",
            number=self.number,
            name=self.name,
            face=face_name(FACE_OF[self.glyph]),
        )


class Tale(NamedTuple):
    """A story as it stands."""

    title: Text
    premise: Mapping[Message, str]  # What was agreed, under its heading.
    parts: Sequence[Part]
    close: Message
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
        so_far = msg("To be continued…") if parts else msg("Nothing has been told yet.")
        return cls(
            writing.title or msg("A knotted story"),
            {HEADINGS[name]: writing.premise[name] for name in SUGGESTIONS if writing.premise.get(name)},
            parts,
            msg("The end") if match.outcome else so_far,
            match.ending,
        )
