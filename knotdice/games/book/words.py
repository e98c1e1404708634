"""What the Book says of itself and its pages."""

from knotdice.core.messages import msg, msg_n
from knotdice.games.illumination.campaign_words import CampaignWords
from knotdice.ui.bindings.in_force import key_of

WORDS = CampaignWords(
    untitled=msg("The Book of Knots"),
    pages=lambda count: msg_n("{count} page", "{count} pages", count),
    page=lambda number: msg("Page {number}", number=number),
    page_with_points=lambda number, points: msg_n(
        "Page {number}: {count} point", "Page {number}: {count} points", points, number=number
    ),
    page_with_knots=lambda number, knots: msg_n(
        "Page {number}: {count} knot", "Page {number}: {count} knots", knots, number=number
    ),
    page_so_far=msg("This page so far"),
    page_not_done=msg("Play out this page first."),
    page_done=msg("This page is done."),
    page_scores=lambda score: msg("This page scores {score}.", score=score),
    next_page=msg("Next page"),
    next_page_hint=lambda kept: msg_n(
        "You keep {count} die for the next page, and no points can be lost.",
        "You keep {count} dice for the next page, and no points can be lost.",
        kept,
    ),
    began_page=lambda name: msg("{name} began a new page.", name=name),
    earlier_page=lambda number, total, score: msg(
        "Finished page {number} of {total} scored {score}.", number=number, total=total, score=score
    ),
    finish_question=msg("Finish the book?"),
    finished_by=lambda name: msg("{name} finished the book.", name=name),
    finished_with=lambda pages, points: msg(
        "You finished the book: {pages} and {points}.", pages=pages, points=points
    ),
    made=msg("The book is made"),
    nothing_made=msg("No page was finished"),
    naming_notice=msg("Press {key} to name your book.", key=key_of("e")),
    naming_title=msg("Name your book"),
    export_title=msg("Export the book"),
    drawing_of_page=lambda number: msg("The knots of page {number}", number=number),
)
