"""The turn that Kells, the Book and the Abbey share: draw or reroll, then place or discard."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple

from knotdice.core.board import Board, Cell, Extent
from knotdice.core.cube import Die, unrolled
from knotdice.core.faces import Glyph, turns_of
from knotdice.core.messages import Message, msg, msg_in
from knotdice.engine.game import Chance, Game, Refusal
from knotdice.engine.moves import Draw, Move, Place, Reroll
from knotdice.engine.options import TWO_SETS, Option
from knotdice.engine.pieces import Page, find_die, holder_of, rerolled, with_item, without
from knotdice.engine.placement import PlacementRule

ADVANCED = Option("advanced", msg("Advanced game"), msg("Hold one die between turns instead of two."))
OPTIONS = (ADVANCED, TWO_SETS)


class PageRating(NamedTuple):
    """The rulebook's name for a page's score. It is Irish in every language."""

    irish: str
    meaning: Message


_RATINGS = {  # By the least score that earns each.
    13: PageRating("Ar feabhas", msg_in("a rating", "excellent")),
    12: PageRating("Go maith", msg_in("a rating", "good")),
    11: PageRating("Cothram", msg_in("a rating", "fair")),
    0: PageRating("Níos mó obair ag teastáil", msg_in("a rating", "needs work")),
}


def longest_side(board: Board, cell: Cell) -> int:
    """Of the knot that the die on this cell belongs to."""
    return next(Extent.of(design).longest for design in board.designs if cell in design)


@dataclass(frozen=True, slots=True)
class Discard(Move):
    verb = "discard"
    die: int


@dataclass(frozen=True, slots=True)
class IlluminationState:
    """The state of all three games. Only the Book and the Abbey have earlier pages, or are closed."""

    pool: tuple[Die, ...]
    hands: tuple[tuple[Die, ...], ...]
    turn: int
    box: tuple[Die, ...] = ()
    page: Page = field(default_factory=Page)
    has_rolled: bool = False
    earlier_pages: tuple[Page, ...] = ()
    closed: bool = False
    is_sketch: bool = False  # A turn may then go without its roll.

    @property
    def must_draw(self) -> bool:
        return bool(self.pool) and not (self.has_rolled or self.is_sketch)

    @property
    def unplayed(self) -> int:
        return len(self.pool) + sum(map(len, self.hands))


class Illumination(Game[IlluminationState]):
    """The rules that all three games share."""

    rule: ClassVar[PlacementRule]
    move_kinds: ClassVar[tuple[type[Move], ...]] = (Draw, Reroll, Place, Discard)

    @property
    def hand_size(self) -> int:
        """The dice held between turns."""
        return 1 if self.has(ADVANCED) else 2

    def rating(self, score: int) -> PageRating | None:
        """There is none for two sets."""
        if self.has(TWO_SETS):
            return None
        return next(rating for least, rating in _RATINGS.items() if score >= least)

    def glyphs(self, die: Die) -> Sequence[Glyph]:
        """The turned faces that this die can show once it is placed."""
        return turns_of(die.top)

    def set_down(self, die: Die, glyph: Glyph) -> Die:
        return die.showing(glyph)

    def start(self, chance: Chance) -> IlluminationState:
        return self._deal(unrolled(self.dice_count), self.first, chance)

    def dice(self, state: IlluminationState) -> Iterable[Die]:
        return (*state.pool, *(die for hand in state.hands for die in hand), *state.box, *state.page.dice)

    def handed_to(self, state: IlluminationState, seat: int) -> IlluminationState | None:
        hand = state.hands[seat]
        if not hand and not state.pool:
            return state if seat == state.turn else None
        has_rolled = len(hand) > self.hand_size or (state.has_rolled and seat == state.turn)
        return replace(state, turn=seat, has_rolled=has_rolled, is_sketch=True)

    def holder(self, state: IlluminationState, die: int) -> int | None:
        return holder_of(state.hands, die)

    def _deal(self, dice: Sequence[Die], first: int, chance: Chance) -> IlluminationState:
        pool = list(dice)
        hands: list[list[Die]] = [[] for _ in range(self.players)]
        for seat in (self.seats_from(first) * self.hand_size)[: len(pool)]:
            hands[seat].append(chance.roll(pool.pop()))
        return IlluminationState(tuple(pool), tuple(map(tuple, hands)), first)

    def _to_act(self, state: IlluminationState) -> Iterable[int]:
        return (state.turn,)

    def _moves(self, state: IlluminationState, seat: int) -> Iterator[Move]:
        if state.pool and not state.has_rolled:
            yield Draw()
        for die in () if state.must_draw else state.hands[seat]:
            for cell, glyph in self.rule.legal(state.page.board, self.glyphs(die)):
                yield Place(die.number, cell, glyph)
            yield Discard(die.number)
            if not (state.has_rolled or state.pool):
                yield Reroll(die.number)

    def _refusal(self, state: IlluminationState, seat: int, move: Move) -> Refusal | None:
        if isinstance(move, Draw | Reroll) and state.has_rolled:
            return Refusal(msg("You have rolled this turn. Now place a die or discard one."))
        if isinstance(move, Draw):
            return None if state.pool else Refusal(msg("The pool is empty. You may reroll one of your dice."))
        if state.must_draw or (isinstance(move, Reroll) and state.pool):
            return Refusal(msg("Roll a die from the pool first."))
        assert isinstance(move, Reroll | Place | Discard)
        die = find_die(state.hands[seat], move.die)
        if die is None:
            return Refusal(msg("That die is not in your hand."))
        if not isinstance(move, Place):
            return None
        if move.glyph not in self.glyphs(die):
            return Refusal(msg("That die cannot show that face without being rolled."))
        return self.rule.refusal(state.page.board, move.cell, move.glyph)

    def apply(self, state: IlluminationState, seat: int, move: Move, chance: Chance) -> IlluminationState:
        hand = state.hands[seat]
        if isinstance(move, Draw):
            hands = with_item(state.hands, seat, (*hand, chance.roll(state.pool[-1])))
            return replace(state, pool=state.pool[:-1], hands=hands, has_rolled=True)
        assert isinstance(move, Reroll | Place | Discard)
        die = find_die(hand, move.die)
        assert die is not None
        if isinstance(move, Reroll):
            hands = with_item(state.hands, seat, rerolled(hand, (move.die,), chance))
            return replace(state, hands=hands, has_rolled=True)
        hands = with_item(state.hands, seat, without(hand, move.die))
        following = self.seats_from(seat + 1)
        turn = next((each for each in following if state.pool or hands[each]), following[0])
        if isinstance(move, Place):
            page = state.page.with_die(move.cell, self.set_down(die, move.glyph), move.glyph)
            return replace(state, hands=hands, turn=turn, has_rolled=False, page=page)
        return replace(state, hands=hands, turn=turn, has_rolled=False, box=(*state.box, die))
