"""Why a strand does not win, shown at the place where each condition fails."""

from knotdice.core.board import STEPS
from knotdice.core.messages import Message, msg
from knotdice.core.nouns import dice
from knotdice.core.strands import End, Strand
from knotdice.games.yarn.rules import SHORTEST_WIN, leaves_the_tangle
from knotdice.stage.layout import Layout, Tag
from knotdice.stage.space import Point
from knotdice.table.surface import FLAT
from knotdice.ui import theme


def mark_faults(layout: Layout, strand: Strand) -> None:
    both_leave = not strand.is_loop and all(map(leaves_the_tangle, strand.ends))
    share_a_side = both_leave and strand.ends[0].side == strand.ends[1].side
    share_an_edge = len({(end.cell, end.side) for end in strand.ends}) == 1
    for end in strand.ends:
        if share_an_edge and end.over:
            continue  # The label of the end underneath speaks for both.
        fault = _fault_at(end, share_a_side)
        edge = (end.cell, end.side)
        layout.marks.append(FLAT.cross(edge) if fault else FLAT.bead(edge, theme.GOLD))
        layout.tags.append(Tag(fault or msg("On top"), _beyond(end), strong=not fault))
    cells = list(dict.fromkeys(piece.cell for piece in strand.pieces))
    if strand.is_loop or len(cells) < SHORTEST_WIN:
        words = (
            msg("A loop has no ends")
            if strand.is_loop
            else msg("Only {dice} of {needed}", dice=dice(len(cells)), needed=SHORTEST_WIN)
        )
        layout.marks += [FLAT.outline(cell, theme.BRIGHT_RED)._replace(thickness=0.035) for cell in cells]
        layout.tags.append(Tag(words, FLAT.at(*cells[len(cells) // 2], 0.5)))


def _fault_at(end: End, share_a_side: bool) -> Message | None:
    if not leaves_the_tangle(end):
        return msg("Stops inside")
    if share_a_side:
        return msg("Same side") if end.over else msg("Same side, and underneath")
    return None if end.over else msg("Underneath")


def _beyond(end: End) -> Point:
    (x, y), (across, down) = end.cell, STEPS[end.side]
    return FLAT.at(x + across * 1.2, y + down * 0.9 - 0.15, 0.5)
