"""Distance: add a die, send a child along a strand over it, and end with your two children far apart."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto

from knotdice.core.board import TOUCHING, Cell, around
from knotdice.core.cube import Die, unrolled
from knotdice.core.faces import GLYPHS, OPEN_BITS, Glyph, turns_of
from knotdice.core.messages import Message, Text, msg, sentences
from knotdice.engine.game import Chance, Game, GameInfo, Outcome, Refusal
from knotdice.engine.moves import Draw, Move, NextRound, Pass, Place
from knotdice.engine.options import TWO_SETS, Option
from knotdice.engine.pieces import Page, sole_leader, with_item
from knotdice.engine.placement import PAGE
from knotdice.games.distance.journeys import Route, chain_between, ends, is_shut_in, journeys, landings

PLEASING = Option(
    "pleasing", msg("Aesthetically pleasing"), msg("A new die may not clash with any neighbour.")
)
GAMES = 2
_CROSSINGS = {
    2: [(x, 0) for x in range(4)],
    4: [(x, 0) for x in range(-2, 3)] + [(0, y) for y in (-2, -1, 1, 2)],
}
_HOMES = {2: [(-1, 0), (4, 0)], 4: [(-3, 0), (0, -3), (3, 0), (0, 3)]}
_LEFT_OUT = {2: 0, 4: 3}


@dataclass(frozen=True, slots=True)
class Travel(Move):
    verb = "travel"
    child: int
    cell: Cell


class Reason(Enum):
    """A way for the game to end."""

    POOL_EMPTY = auto()
    SHUT_IN = auto()
    NO_MOVES = auto()


WHY_OVER: dict[Enum, Message] = {
    Reason.POOL_EMPTY: msg("The pool is empty."),
    Reason.SHUT_IN: msg("One player's children are shut in for good."),
    Reason.NO_MOVES: msg("No child can ever move again."),
}


@dataclass(frozen=True, slots=True)
class DistanceState:
    """A position in Distance."""

    page: Page
    children: tuple[tuple[Cell, ...], ...]
    pool: tuple[Die, ...]
    box: tuple[Die, ...]
    turn: int
    held: Die | None = None
    must_travel: bool = False
    earlier: tuple[tuple[int, ...], ...] = ()  # The scores of the games before this one.
    over: Reason | None = None  # Why this game has ended, if it has.

    def rivals(self, seat: int) -> set[Cell]:
        return {child for owner, pair in enumerate(self.children) if owner != seat for child in pair}

    def distance_after(self, travel: Travel) -> int:
        """The mover's score, were this journey made."""
        return len(chain_between(self.page.board, travel.cell, self.children[self.turn][1 - travel.child]))

    def chain(self, seat: int) -> tuple[Cell, ...]:
        return chain_between(self.page.board, *self.children[seat])

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(len(self.chain(seat)) for seat in range(len(self.children)))

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(map(sum, zip(self.scores, *self.earlier, strict=True)))


class Distance(Game[DistanceState]):
    """The rules of Distance."""

    info = GameInfo("distance", "Distance", (2, 4), (PLEASING, TWO_SETS), two_sets_from=4)
    move_kinds = (Draw, Place, Travel, Pass, NextRound)

    def travels(self, state: DistanceState) -> dict[Travel, Route]:
        """Where each of the mover's children can go over the die that was just placed."""
        board, placed, rivals = state.page.board, state.page.placed[-1][0], state.rivals(state.turn)
        return {
            Travel(index, end): route
            for index, child in enumerate(state.children[state.turn])
            for end, route in journeys(board, placed, child, rivals).items()
        }

    def start(self, chance: Chance) -> DistanceState:
        return self._laid_out(self.first, ())

    def _laid_out(self, first: int, earlier: tuple[tuple[int, ...], ...]) -> DistanceState:
        dice = list(unrolled(self.dice_count))
        page = Page()
        for cell in _CROSSINGS[self.players]:
            page = page.with_die(cell, dice.pop().showing("┼"), "┼")
        box = tuple(dice.pop() for _ in range(_LEFT_OUT[self.players]))
        children = tuple((home, home) for home in _HOMES[self.players])
        return DistanceState(page, children, tuple(dice), box, first, earlier=earlier)

    def dice(self, state: DistanceState) -> Iterable[Die]:
        return (*state.page.dice, *state.pool, *state.box, *filter(None, [state.held]))

    def outcome(self, state: DistanceState) -> Outcome | None:
        if not state.over or len(state.earlier) + 1 < GAMES:
            return None
        totals = state.totals
        return Outcome(totals, sole_leader(totals), state.over)

    def explain(self, state: DistanceState, outcome: Outcome) -> Text:
        if outcome.winners:
            result = msg("The best total over two games is {score}.", score=max(outcome.scores))
        else:
            result = msg("The totals tie: the best over two games is {score}.", score=max(outcome.scores))
        return sentences(WHY_OVER[outcome.reason], result)

    def is_between_rounds(self, state: DistanceState) -> bool:
        return state.over is not None

    def _to_act(self, state: DistanceState) -> Iterable[int]:
        return (state.turn,)

    def _fault(self, state: DistanceState, seat: int, cell: Cell, glyph: Glyph) -> Refusal | None:
        board = state.page.board
        if cell in board:
            return Refusal(msg("There is already a die there."), cell)
        if any(cell in pair for pair in state.children):
            return Refusal(msg("A child is standing there."), cell)
        if not board.gaps.get(cell, 0) & OPEN_BITS[glyph]:
            return Refusal(msg("It must join a path on a neighbouring die."), cell)
        if self.has(PLEASING) and (clash := PAGE.refusal(board, cell, glyph)):
            return clash
        if not _has_journey({**board.glyphs, cell: glyph}, cell, state.children[seat], state.rivals(seat)):
            return Refusal(msg("Neither of your children could travel over it to a new space."), cell)
        return None

    def _fits(
        self, state: DistanceState, seat: int, glyphs: tuple[Glyph, ...]
    ) -> Iterator[tuple[Cell, Glyph]]:
        """All that `_fault` allows, found more quickly."""
        board, children, rivals = state.page.board, state.children[seat], state.rivals(seat)
        # A journey reaches the new die from a space that it starts or bounces in, or along a strand from one.
        spaces = rivals.union(children)
        in_reach = {near for space in spaces for near in around(space)}
        in_reach.update(end for space in spaces for _, end, _ in landings(board.glyphs, space))
        gaps, may_clash = board.gaps, not self.has(PLEASING)
        for cell in sorted(cell for cell in in_reach - spaces if gaps.get(cell, 0) % TOUCHING):
            tried = dict(board.glyphs)
            for glyph in glyphs:
                if gaps[cell] & OPEN_BITS[glyph] and (may_clash or not PAGE.refusal(board, cell, glyph)):
                    tried[cell] = glyph
                    if _has_journey(tried, cell, children, rivals):
                        yield cell, glyph

    def _moves(self, state: DistanceState, seat: int) -> Iterable[Move]:
        if state.over:
            return [NextRound()]
        if state.must_travel:
            glyphs, placed, rivals = state.page.board.glyphs, state.page.placed[-1][0], state.rivals(seat)
            children = enumerate(state.children[seat])
            return [
                Travel(at, end) for at, child in children for end, _ in ends(glyphs, placed, child, rivals)
            ]
        if state.held is None:
            return [Draw()]
        fits = self._fits(state, seat, turns_of(state.held.top))
        return [Place(state.held.number, cell, glyph) for cell, glyph in fits] or [Pass()]

    def _refusal(self, state: DistanceState, seat: int, move: Move) -> Refusal | None:
        if state.held and isinstance(move, Place):
            if move.die != state.held.number or move.glyph not in turns_of(state.held.top):
                return Refusal(msg("Place the die that you rolled, with the face that it shows."))
            return self._fault(state, seat, move.cell, move.glyph)
        if move in self._moves(state, seat):
            return None
        if state.must_travel and isinstance(move, Travel):
            return Refusal(msg("No strand takes that child there over the new die."), move.cell)
        if state.must_travel or state.over:
            return Refusal(msg("This game is over.") if state.over else msg("Move one of your children."))
        if state.held and isinstance(move, Pass):
            return Refusal(msg("You may pass only when the die has no place."))
        return Refusal(
            msg("Play the die that you rolled.") if state.held else msg("Roll a die from the pool first.")
        )

    def apply(self, state: DistanceState, seat: int, move: Move, chance: Chance) -> DistanceState:
        if isinstance(move, NextRound):
            return self._laid_out(
                (self.first + self.players // 2) % self.players, (*state.earlier, state.scores)
            )
        if isinstance(move, Draw):
            return replace(state, held=chance.roll(state.pool[-1]), pool=state.pool[:-1])
        if isinstance(move, Travel):
            children = with_item(state.children, seat, with_item(state.children[seat], move.child, move.cell))
            return self._turn_ended(replace(state, children=children, must_travel=False))
        assert state.held is not None
        if isinstance(move, Place):
            page = state.page.with_die(move.cell, state.held.showing(move.glyph), move.glyph)
            return replace(state, page=page, held=None, must_travel=True)
        return self._turn_ended(replace(state, box=(*state.box, state.held), held=None))

    def _turn_ended(self, state: DistanceState) -> DistanceState:
        over = None
        if not state.pool:
            over = Reason.POOL_EMPTY
        elif any(is_shut_in(state.page.board, pair) for pair in state.children):
            over = Reason.SHUT_IN
        elif not any(any(self._fits(state, seat, GLYPHS[::-1])) for seat in range(self.players)):
            over = Reason.NO_MOVES
        return replace(state, turn=(state.turn + 1) % self.players, over=over)


def _has_journey(
    glyphs: Mapping[Cell, Glyph], placed: Cell, children: Iterable[Cell], rivals: set[Cell]
) -> bool:
    return any(any(ends(glyphs, placed, child, rivals)) for child in set(children))
