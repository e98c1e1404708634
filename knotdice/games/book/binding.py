"""The finished pages as a bound book."""

import math
from collections.abc import Sequence
from itertools import accumulate

from knotdice.core.messages import Text
from knotdice.engine.pieces import Page
from knotdice.games.book.folios import DEPTH, WIDTH, BlankArt, CoverArt, KnotArt, ScoresArt
from knotdice.games.illumination.inscriptions import closed_knots
from knotdice.stage.codex import BLOCK, OVERHANG, Codex, Leaf
from knotdice.stage.finishes import MAKES, Finish
from knotdice.stage.layout import Ground, Layout, Shot

_PITCH, _LENS = math.radians(68), math.radians(16)
_SHUT_VIEW = (math.radians(12), math.radians(54))  # It shows the edges of the pages.
_ABOVE_THE_TABLE = 0.02


def bound(pages: Sequence[Page], title: Text, makers: Text, open_at: int | None) -> Layout:
    """Each page of knots faces its scores. With no page to be open at, the book is shut."""
    knots = [closed_knots(page.board) for page in pages]
    totals = accumulate(each.score for each in knots)
    scores = [ScoresArt(number, *each) for number, each in enumerate(zip(knots, totals, strict=True), 1)]
    pictures = [KnotArt(number, each) for number, each in enumerate(knots, 1)]
    blank = BlankArt(Finish.LEAF)
    leaves = tuple(map(Leaf, [blank, *pictures], [*scores, blank]))
    cover = Leaf(CoverArt(title, makers, max(knots, key=lambda each: each.score)), BlankArt(Finish.COVER))
    turned = 0 if open_at is None else open_at + 1
    codex = Codex((0, _ABOVE_THE_TABLE, 0), WIDTH, DEPTH, leaves, turned, cover)
    right, front, hem = WIDTH + OVERHANG, DEPTH / 2 + OVERHANG, 2 * MAKES[Finish.COVER].border
    back_board = Ground(
        "back board", Finish.COVER, (right / 2, _ABOVE_THE_TABLE - BLOCK, 0), right - hem, 2 * front - hem
    )
    subject = tuple(
        (x, y, z) for x in (-right if turned else 0, right) for y in (-0.3, 0.5) for z in (-front, front)
    )
    return Layout(
        grounds=[back_board],
        codex=codex,
        shot=Shot(subject, *((0.0, _PITCH) if turned else _SHUT_VIEW), _LENS),
    )
