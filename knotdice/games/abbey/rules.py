"""Kells: The Abbey. The Book, built as upright walls from the dice's side faces."""

from collections.abc import Sequence

from knotdice.core.cube import Die, side_faces
from knotdice.core.faces import Glyph
from knotdice.engine.game import GameInfo
from knotdice.engine.placement import WALL
from knotdice.games.abbey.words import WORDS
from knotdice.games.illumination.campaign import Campaign
from knotdice.games.illumination.rules import OPTIONS


class Abbey(Campaign):
    """The rules of the Abbey."""

    info = GameInfo("abbey", "Kells: The Abbey", (1, 2, 3, 4), OPTIONS, two_sets_from=4, cooperative=True)
    rule = WALL
    words = WORDS

    def glyphs(self, die: Die) -> Sequence[Glyph]:
        return side_faces(die.orientation)

    def set_down(self, die: Die, glyph: Glyph) -> Die:
        return die.spun_to(glyph)
