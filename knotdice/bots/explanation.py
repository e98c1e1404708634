"""A reason and the play that it speaks of. They are made together, so that words and drawing agree."""

from typing import NamedTuple

from knotdice.core.messages import Text, sentences
from knotdice.engine.sketch import Line


class Explanation(NamedTuple):
    """Why a move is worth making."""

    words: Text
    line: Line = ()  # From the move on. It is empty if the words speak of nothing that is still to be seen.

    def adding(self, sentence: Text) -> "Explanation":
        return self._replace(words=sentences(self.words, sentence))
