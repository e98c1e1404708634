"""The sentences that explain a deduction."""

from knotdice.core.faces import Face
from knotdice.core.messages import Message, msg, msg_in, msg_n
from knotdice.solver.reasoning import Technique


def _sides(count: int) -> Message:
    return msg_n("{count} side", "{count} sides", count)


def _open_or_closed(is_open: bool) -> Message:
    return msg_in("a side of a die", "open") if is_open else msg_in("a side of a die", "closed")


def known_sides(by_rim: int, opened: int, closed: int, deduced: int) -> Message | None:
    """How many sides of a die are closed by the rim, opened or closed by neighbours, and just deduced."""
    rim, opens, closes, new = map(_sides, (by_rim, opened, closed, deduced))
    by_clues = {
        "rim": msg("Here, the rim closes {rim}.", rim=rim),
        "open": msg("Here, settled neighbours open {opens}.", opens=opens),
        "closed": msg("Here, settled neighbours close {closes}.", closes=closes),
        "deduced": msg("Here, you have just worked out {new}.", new=new),
        "rim open": msg("Here, the rim closes {rim}; settled neighbours open {opens}.", rim=rim, opens=opens),
        "rim closed": msg(
            "Here, the rim closes {rim}; settled neighbours close {closes}.", rim=rim, closes=closes
        ),
        "rim deduced": msg("Here, the rim closes {rim}; you have just worked out {new}.", rim=rim, new=new),
        "open closed": msg(
            "Here, settled neighbours open {opens} and close {closes}.", opens=opens, closes=closes
        ),
        "open deduced": msg(
            "Here, settled neighbours open {opens}; you have just worked out {new}.", opens=opens, new=new
        ),
        "closed deduced": msg(
            "Here, settled neighbours close {closes}; you have just worked out {new}.", closes=closes, new=new
        ),
        "rim open closed": msg(
            "Here, the rim closes {rim}; settled neighbours open {opens} and close {closes}.",
            rim=rim,
            opens=opens,
            closes=closes,
        ),
        "rim open deduced": msg(
            "Here, the rim closes {rim}; settled neighbours open {opens}; you have just worked out {new}.",
            rim=rim,
            opens=opens,
            new=new,
        ),
        "rim closed deduced": msg(
            "Here, the rim closes {rim}; settled neighbours close {closes}; you have just worked out {new}.",
            rim=rim,
            closes=closes,
            new=new,
        ),
        "open closed deduced": msg(
            "Here, settled neighbours open {opens} and close {closes}; you have just worked out {new}.",
            opens=opens,
            closes=closes,
            new=new,
        ),
        "rim open closed deduced": msg(
            "Here, the rim closes {rim}; settled neighbours open {opens} and close {closes}; "
            "you have just worked out {new}.",
            rim=rim,
            opens=opens,
            closes=closes,
            new=new,
        ),
    }
    counts = {"rim": by_rim, "open": opened, "closed": closed, "deduced": deduced}
    return by_clues.get(" ".join(clue for clue, count in counts.items() if count))


def sure_side(is_open: bool) -> Message:
    return msg(
        "The outlined die is not settled yet, but in each way left to it the marked side is {state}.",
        state=_open_or_closed(is_open),
    )


def so_the_side_is(is_open: bool) -> Message:
    return msg("So it is {state}.", state=_open_or_closed(is_open))


def if_the_side_were(is_open: bool, snag: Technique, loops: int) -> Message:
    """What would go wrong at once. The snag is a cut, or missing the number of loops that is asked for."""
    state = _open_or_closed(is_open)
    if snag is Technique.CONNECTED:
        return msg(
            "If the marked side were {state}, what is outlined in blue would be cut off from the rest.",
            state=state,
        )
    if loops == 1:
        return msg("If the marked side were {state}, a loop would close too soon.", state=state)
    return msg_n(
        "If the marked side were {state}, there would not be {count} loop.",
        "If the marked side were {state}, there would not be {count} loops.",
        loops,
        state=state,
    )


def suppose_the_side_is(is_open: bool, followed: int, snag: Technique, loops: int) -> Message:
    """What would go wrong after following it through so many places."""
    state, places = _open_or_closed(is_open), msg_n("this place", "these {count} places", followed)
    if snag is Technique.NEIGHBOURS:
        return msg(
            "Suppose that the marked side is {state}, and follow it through {places}: "
            "two dice would have to clash.",
            state=state,
            places=places,
        )
    if snag is Technique.COUNTING:
        return msg(
            "Suppose that the marked side is {state}, and follow it through {places}: "
            "the tray would have the wrong faces left.",
            state=state,
            places=places,
        )
    if snag is Technique.CONNECTED:
        return msg(
            "Suppose that the marked side is {state}, and follow it through {places}: "
            "part of the knot would be cut off from the rest.",
            state=state,
            places=places,
        )
    if loops == 1:
        return msg(
            "Suppose that the marked side is {state}, and follow it through {places}: "
            "a loop would close too soon.",
            state=state,
            places=places,
        )
    return msg_n(
        "Suppose that the marked side is {state}, and follow it through {places}: "
        "there would not be {count} loop.",
        "Suppose that the marked side is {state}, and follow it through {places}: "
        "there would not be {count} loops.",
        loops,
        state=state,
        places=places,
    )


def _none_to_place(face: Face) -> Message:
    if face is Face.END_CAP:
        return msg("There is no end-cap among the dice to place, so no gap takes one.")
    if face is Face.CHAIN:
        return msg("There is no chain among the dice to place, so no gap takes one.")
    if face is Face.BRANCH:
        return msg("There is no branch among the dice to place, so no gap takes one.")
    if face is Face.CROSSING:
        return msg("There is no crossing among the dice to place, so no gap takes one.")
    return msg("There is no corner among the dice to place, so no gap takes one.")


def _so_many(face: Face, count: int) -> Message:
    """The two corners count as one face."""
    return {
        Face.END_CAP: msg_n("{count} end-cap", "{count} end-caps", count),
        Face.CHAIN: msg_n("{count} chain", "{count} chains", count),
        Face.BRANCH: msg_n("{count} branch", "{count} branches", count),
        Face.CROSSING: msg_n("{count} crossing", "{count} crossings", count),
    }.get(face, msg_n("{count} corner", "{count} corners", count))


def counted_faces(face: Face, count: int, is_needed_here: bool) -> Message:
    """What follows from having so many of a face: the places in question must take it, or cannot."""
    if not count:
        return _none_to_place(face)
    if is_needed_here:
        return msg_n(
            "You have {faces} in all, and only {count} gap could take one.",
            "You have {faces} in all, and only {count} gaps could take one.",
            count,
            faces=_so_many(face, count),
        )
    return msg_n(
        "You have {faces} in all, and the blue place needs it. So no other gap has one.",
        "You have {faces} in all, and the blue places need them. So no other gap has one.",
        count,
        faces=_so_many(face, count),
    )
