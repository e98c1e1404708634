"""Knot the Whole Story: each die that is added to the knot asks its teller for the next part of a tale."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from itertools import combinations

from knotdice.core.board import TOUCHING, Cell, beside
from knotdice.core.cube import Die, unrolled
from knotdice.core.faces import OPEN_BITS, turns_of
from knotdice.core.messages import Message, msg, msg_n
from knotdice.engine.game import Chance, Game, GameInfo, Outcome, Refusal
from knotdice.engine.moves import Move, Place
from knotdice.engine.pieces import Page, find_die, holder_of, rerolled, with_item, without
from knotdice.engine.placement import DESIGN, ORIGIN

END_CAP = "╶"


@dataclass(frozen=True, slots=True)
class RollDice(Move):
    verb = "roll-dice"
    is_roll = True
    dice: tuple[int, ...]  # In the order of the hand.

    @classmethod
    def of(cls, hand: Iterable[Die]) -> "RollDice":
        return cls(tuple(die.number for die in hand))


@dataclass(frozen=True, slots=True)
class Conclude(Place):
    """Close the last path, as the whole table has agreed."""

    verb = "conclude"


@lru_cache(maxsize=512)
def _rolls(hand: tuple[int, ...]) -> tuple[RollDice, ...]:
    return tuple(RollDice(dice) for size in range(len(hand)) for dice in combinations(hand, size + 1))


class Reason(Enum):
    """A way for the game to end."""

    EVERY_THREAD_TIED = auto()
    THREADS_LEFT_OPEN = auto()


@dataclass(frozen=True, slots=True)
class StoryState:
    """The knot, the hands, and who told each part."""

    page: Page
    hands: tuple[tuple[Die, ...], ...]
    closing: Die | None  # The end-cap that is kept for the end.
    aside: tuple[Die, ...]
    turn: int
    has_rolled: bool = False
    tellers: tuple[int, ...] = ()  # Who placed each die after the first.

    @property
    def in_epilogue(self) -> bool:
        return not any(self.hands)

    @property
    def thread(self) -> list[Cell]:
        """The spaces that the latest die opens on to. The next die must take one, if there are any."""
        latest = self.page.placed[-1][0]
        return (
            []
            if self.in_epilogue
            else [beside(*end) for end in self.page.board.open_ends if end[0] == latest]
        )


def recalled(state: StoryState, part: int) -> list[int]:
    """The older parts that this one's die joins, besides the one that it follows. Part 0 is the first die."""
    cells = [cell for cell, _ in state.page.placed]
    joined = sorted(cells.index(near) for near in state.page.board.joined_to(cells[part]))
    return [each for each in joined if each < part][:-1]


class Story(Game[StoryState]):
    """The rules of Knot the Whole Story."""

    info = GameInfo("story", "Knot the Whole Story", (2, 3, 4), cooperative=True)
    move_kinds = (RollDice, Place, Conclude)

    def playable(self, state: StoryState) -> tuple[Die, ...]:
        if state.in_epilogue:
            return (state.closing,) if state.closing else ()
        return state.hands[state.turn]

    def start(self, chance: Chance) -> StoryState:
        opening, closing, *rest = unrolled(self.dice_count)
        size = len(rest) // self.players
        hands = tuple(tuple(map(chance.roll, rest[seat * size :][:size])) for seat in range(self.players))
        page = Page().with_die(ORIGIN, opening.showing(END_CAP), END_CAP)
        return StoryState(
            page, hands, closing.showing(END_CAP), tuple(rest[size * self.players :]), self.first
        )

    def dice(self, state: StoryState) -> Iterable[Die]:
        held = (die for hand in state.hands for die in hand)
        return (*state.page.dice, *held, *filter(None, [state.closing]), *state.aside)

    def handed_to(self, state: StoryState, seat: int) -> StoryState | None:
        if seat == state.turn and self.playable(state):
            return state
        return replace(state, turn=seat, has_rolled=False) if state.hands[seat] else None

    def holder(self, state: StoryState, die: int) -> int | None:
        return holder_of(state.hands, die)

    def outcome(self, state: StoryState) -> Outcome | None:
        left_open = len(state.page.board.open_ends)
        if left_open and (not state.in_epilogue or any(self._placements(state))):
            return None
        reason = Reason.THREADS_LEFT_OPEN if left_open else Reason.EVERY_THREAD_TIED
        return Outcome((len(state.tellers),) * self.players, tuple(range(self.players)), reason)

    def explain(self, state: StoryState, outcome: Outcome) -> Message:
        parts, left = len(state.tellers), len(state.page.board.open_ends)
        if outcome.reason is Reason.EVERY_THREAD_TIED:
            return msg_n(
                "The story is told in {count} part, with every thread tied.",
                "The story is told in {count} parts, with every thread tied.",
                parts,
            )
        return msg_n(
            "The story is told in {parts}, with {count} thread left open.",
            "The story is told in {parts}, with {count} threads left open.",
            left,
            parts=msg_n("{count} part", "{count} parts", parts),
        )

    def _to_act(self, state: StoryState) -> Iterable[int]:
        return (state.turn,)

    def _placements(self, state: StoryState) -> Iterator[Place]:
        board = state.page.board
        spaces = DESIGN.spaces(board, sorted(state.thread))
        # Closing the last path needs agreement, unless no face could do otherwise.
        gaps = [gap for gap in board.gaps.values() if gap % TOUCHING]
        avoidable = len(gaps) == 1 and not state.in_epilogue and gaps[0] // TOUCHING != TOUCHING - 1
        closing = gaps[0] % TOUCHING if avoidable else None
        for die in self.playable(state):
            for cell, glyph in DESIGN.fitting(spaces, turns_of(die.top)):
                yield (Conclude if OPEN_BITS[glyph] == closing else Place)(die.number, cell, glyph)

    def is_stuck(self, state: StoryState) -> bool:
        """The teller has no play but those that need the table's agreement."""
        return all(isinstance(move, Conclude) for move in self._placements(state))

    def _moves(self, state: StoryState, seat: int) -> Iterator[Move]:
        yield from self._placements(state)
        hand = tuple(die.number for die in state.hands[seat])
        if not state.has_rolled:
            yield from _rolls(hand)
        elif self.is_stuck(state):
            yield RollDice(hand)

    def _refusal(self, state: StoryState, seat: int, move: Move) -> Refusal | None:
        if isinstance(move, RollDice):
            hand = tuple(die.number for die in state.hands[seat])
            if not move.dice or move.dice != tuple(number for number in hand if number in move.dice):
                return Refusal(msg("Roll some of your own dice."))
            if not state.has_rolled:
                return None
            if not self.is_stuck(state):
                return Refusal(msg("You have rolled this turn, and you have a die to play."))
            return None if move.dice == hand else Refusal(msg("With no die to play, you roll them all."))
        assert isinstance(move, Place)
        if move in self._placements(state):
            return None
        die = find_die(self.playable(state), move.die)
        if die is None or move.glyph not in turns_of(die.top):
            return Refusal(msg("Place one of your own dice, with the face that it shows."))
        if refusal := DESIGN.refusal(state.page.board, move.cell, move.glyph):
            return refusal
        if state.thread and move.cell not in state.thread:
            return Refusal(
                msg("The story goes on from the latest die while that has an open path."), move.cell
            )
        if isinstance(move, Conclude):
            return Refusal(msg("That placement needs no agreement."))
        return Refusal(msg("That closes the last path, so everyone must agree to it."), move.cell)

    def apply(self, state: StoryState, seat: int, move: Move, chance: Chance) -> StoryState:
        if isinstance(move, RollDice):
            hands = with_item(state.hands, seat, rerolled(state.hands[seat], move.dice, chance))
            return replace(state, hands=hands, has_rolled=True)
        assert isinstance(move, Place)
        die = find_die(self.playable(state), move.die)
        assert die is not None
        hands = with_item(state.hands, seat, without(state.hands[seat], move.die))
        return StoryState(
            state.page.with_die(move.cell, die.showing(move.glyph), move.glyph),
            hands,
            None if state.in_epilogue else state.closing,
            state.aside,
            (seat + 1) % self.players if any(hands) else seat,
            tellers=(*state.tellers, seat),
        )
