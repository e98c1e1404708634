"""Kells: The Book. A campaign of flat pages."""

from knotdice.engine.game import GameInfo
from knotdice.engine.placement import PAGE
from knotdice.games.book.words import WORDS
from knotdice.games.illumination.campaign import Campaign
from knotdice.games.illumination.rules import OPTIONS


class Book(Campaign):
    """The rules of the Book."""

    info = GameInfo("book", "Kells: The Book", (1, 2, 3, 4), OPTIONS, two_sets_from=4, cooperative=True)
    rule = PAGE
    words = WORDS
