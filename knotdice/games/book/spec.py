"""The spec of Kells: The Book."""

from typing import TYPE_CHECKING

from knotdice.core.messages import msg
from knotdice.games.book import CARD
from knotdice.games.book.lesson import LESSON
from knotdice.games.book.rules import Book
from knotdice.games.illumination.bot import CampaignEvaluator
from knotdice.games.illumination.spec import campaign_strategy, pages_finished
from knotdice.games.spec import GameSpec, LibraryEntry

if TYPE_CHECKING:
    from knotdice.table.presenter import SceneParts


def _parts() -> "SceneParts":
    from knotdice.games.book.scene import PARTS

    return PARTS


def basics_parts() -> "SceneParts":
    from knotdice.games.book.basics import PARTS

    return PARTS


SPEC = GameSpec(
    rules=Book,
    card=CARD,
    lesson=LESSON,
    parts=_parts,
    strategy=campaign_strategy(CampaignEvaluator),
    stats=pages_finished,
    library_entry=LibraryEntry(msg("a Book"), msg("Leaf through"), Book.words.pages),
)
