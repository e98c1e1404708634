"""What the Abbey says of itself and its walls."""

from knotdice.core.messages import msg, msg_n
from knotdice.games.illumination.campaign_words import CampaignWords
from knotdice.ui.bindings.in_force import key_of

WORDS = CampaignWords(
    untitled=msg("The Abbey of Knots"),
    pages=lambda count: msg_n("{count} wall", "{count} walls", count),
    page=lambda number: msg("Wall {number}", number=number),
    page_with_points=lambda number, points: msg_n(
        "Wall {number}: {count} point", "Wall {number}: {count} points", points, number=number
    ),
    page_with_knots=lambda number, knots: msg_n(
        "Wall {number}: {count} knot", "Wall {number}: {count} knots", knots, number=number
    ),
    page_so_far=msg("This wall so far"),
    page_not_done=msg("Play out this wall first."),
    page_done=msg("This wall is done."),
    page_scores=lambda score: msg("This wall scores {score}.", score=score),
    next_page=msg("Next wall"),
    next_page_hint=lambda kept: msg_n(
        "You keep {count} die for the next wall, and no points can be lost.",
        "You keep {count} dice for the next wall, and no points can be lost.",
        kept,
    ),
    began_page=lambda name: msg("{name} began a new wall.", name=name),
    earlier_page=lambda number, total, score: msg(
        "Finished wall {number} of {total} scored {score}.", number=number, total=total, score=score
    ),
    finish_question=msg("Finish the abbey?"),
    finished_by=lambda name: msg("{name} finished the abbey.", name=name),
    finished_with=lambda walls, points: msg(
        "You finished the abbey: {walls} and {points}.", walls=walls, points=points
    ),
    made=msg("The abbey is made"),
    nothing_made=msg("No wall was finished"),
    naming_notice=msg("Press {key} to name your abbey.", key=key_of("e")),
    naming_title=msg("Name your abbey"),
    export_title=msg("Export the abbey"),
    drawing_of_page=lambda number: msg("The knots of wall {number}", number=number),
)
