"""What the Book and the Abbey each say in their own words."""

from collections.abc import Callable
from dataclasses import dataclass

from knotdice.core.messages import Message


@dataclass(frozen=True, kw_only=True)
class CampaignWords:
    """The messages that name the work or one round of it. A wall is a page here, as it is in the state."""

    untitled: Message
    pages: Callable[[int], Message]  # A count of them.
    page: Callable[[int | str], Message]  # Given its number or numeral.
    page_with_points: Callable[[int | str, int], Message]
    page_with_knots: Callable[[int, int], Message]

    # In play.
    page_so_far: Message
    page_not_done: Message
    page_done: Message
    page_scores: Callable[[int], Message]
    next_page: Message
    next_page_hint: Callable[[int], Message]  # Given the dice that are kept.
    began_page: Callable[[str], Message]  # Given the mover's name.
    earlier_page: Callable[[int, int, int], Message]  # Given its number, the count of pages, and its score.

    # At the end.
    finish_question: Message
    finished_by: Callable[[str], Message]
    finished_with: Callable[[Message, Message], Message]  # Given its pages and its points.
    made: Message
    nothing_made: Message
    naming_notice: Message
    naming_title: Message
    export_title: Message
    drawing_of_page: Callable[[int], Message]  # For a reader who cannot see the album's picture.
