"""The computer players at set-up: each one's seat, and the ladder that they are chosen from."""

import statistics
from collections.abc import Callable, Sequence

from knotdice.core.messages import Message, Text, msg
from knotdice.engine.kinds import HUMAN, RIVALS, kind_name
from knotdice.engine.match import Player
from knotdice.stage.space import Rect
from knotdice.store.history.ladder import Rating, RivalLadder
from knotdice.table.ladder.emblems import paint_emblem, paint_rungs
from knotdice.ui import theme
from knotdice.ui.painter import Column, Painter, split


def describe_kind(kind: str) -> Message:
    if kind == HUMAN:
        return msg("Person")
    if kind not in RIVALS:
        return msg("Computer: {level}", level=kind_name(kind))
    return msg("Computer: {rung} of {rungs}", rung=RIVALS.index(kind) + 1, rungs=len(RIVALS))


def paint_computer(ui: Painter, row: Rect, player: Player, ladder: RivalLadder | None) -> None:
    if player.kind in RIVALS:
        paint_emblem(ui, player.kind, row.x, row.centre[1], row.height)
        row = row._replace(x=row.x + row.height, width=row.width - row.height)
        if ladder:
            used = ui.text(_rated(ladder, player.kind), row.inset(4, 0), theme.SMALL, theme.SOFT_INK, 1)
            row = row._replace(width=row.width - used)
    ui.text(player.name, row.inset(9, 0), theme.BOLD)


def paint_ladder(
    ui: Painter,
    row: Rect,
    ladder: RivalLadder,
    seated: Sequence[str],
    people: Sequence[Rating],
    choose: Callable[[str], object],
) -> None:
    """The rungs, beside the people's rating or that of the rival who is pointed at."""
    words, rungs = split(row, 1, 2.1)
    pointed = paint_rungs(
        ui, rungs, seated, frozenset.intersection(*(each.beaten for each in people)), choose
    )
    points = statistics.fmean(each.points for each in people)
    title: Text
    if pointed:
        title = kind_name(pointed)
    elif not any(each.games for each in people):
        title = msg("No rating yet")
    elif people[1:]:
        title = msg("Your average: {points}", points=round(points))
    else:
        title = msg("Your rating: {points}", points=round(points))
    nearest = msg("Next: {rival}", rival=kind_name(ladder.nearest(points)[0]))
    lines = Column(words)
    ui.text(title, lines.take(23), theme.BOLD)
    ui.text(_rated(ladder, pointed) if pointed else nearest, lines.take(19), theme.SMALL, theme.SOFT_INK)


def _rated(ladder: RivalLadder, kind: str) -> Message:
    return msg("rated {points}", points=ladder.ratings[kind])
