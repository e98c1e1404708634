"""Snakes: push your luck for six rounds to crawl the farthest. Snakes crawl east, side by side."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from knotdice.core.board import Board, Cell, beside
from knotdice.core.cube import SET_SIZE, Die, unrolled
from knotdice.core.faces import FACE_OF, OPEN_SIDES, TURNS, Face, Glyph, turns_of
from knotdice.core.messages import Message, msg
from knotdice.engine.game import Chance, Game, GameInfo, Outcome, Refusal
from knotdice.engine.moves import Move, Pass, Place, Roll
from knotdice.engine.pieces import find_die, sole_leader, with_item, without
from knotdice.engine.placement import DESIGN
from knotdice.games.snakes.nouns import rows

ROUNDS = 6
HAND = 5
FIRST_BODY = "╶───"
START_LINE = len(FIRST_BODY) - 1
BODY_FACES = (Face.CHAIN, Face.ROUNDED, Face.SHARP)
_DICE_EACH = HAND + len(FIRST_BODY)


@dataclass(frozen=True, slots=True)
class Done(Move):
    """The choice to place no more dice from this roll."""

    verb = "done"


@dataclass(frozen=True, slots=True)
class Bite(Move):
    verb = "bite"


@dataclass(frozen=True, slots=True)
class RollAgain(Move):
    verb = "roll-again"


class Reason(Enum):
    """A way for the game to end."""

    ROUNDS_PLAYED = auto()
    ALL_CAPPED = auto()


class Status(Enum):
    """The stage that a snake has come to in this round."""

    READY = auto()
    MUST_PLACE = auto()
    MAY_PLACE = auto()
    CHOOSING = auto()
    WILL_PASS = auto()  # These two are secret until everyone has chosen.
    WILL_ROLL = auto()
    PASSED = auto()
    BITTEN = auto()
    CAPPED = auto()


PLACING = (Status.MUST_PLACE, Status.MAY_PLACE)
CHOSEN = (Status.WILL_PASS, Status.WILL_ROLL)


@dataclass(frozen=True)
class Snake:
    """One player's snake, and the dice that they hold."""

    body: tuple[tuple[Cell, Die], ...]  # From the tail to the front.
    safe: int  # How many of those a bite would leave. The token straddles the last two of them.
    hand: tuple[Die, ...]
    spare: tuple[Die, ...] = ()
    trail: tuple[Cell, ...] = ()
    status: Status = Status.READY

    @cached_property
    def board(self) -> Board:
        return Board((cell, die.top) for cell, die in self.body)

    @property
    def distance(self) -> int:
        return self.body[-1][0][0] - START_LINE

    @property
    def at_risk(self) -> int:
        """The dice that a bite would take."""
        return len(self.body) - self.safe

    @cached_property
    def ahead(self) -> Cell | None:
        """Where the next die goes."""
        (behind, _), (front, die) = self.body[-2:]
        return next(
            (beside(front, side) for side in OPEN_SIDES[die.top] if beside(front, side) != behind), None
        )

    def refilled(self) -> "Snake":
        """With five dice in hand: spare dice are taken up first, and then the tail."""
        loose = self.hand + self.spare
        tail = self.body[: max(0, HAND - len(loose))]
        loose += tuple(die for _, die in tail)
        trail = self.trail + tuple(cell for cell, _ in tail)
        return Snake(
            self.body[len(tail) :], self.safe - len(tail), loose[:HAND], loose[HAND:], trail, self.status
        )

    def going_on(self) -> "Snake":
        """The snake as it is for another roll. After all five, its two front dice stay at risk."""
        return self if self.hand else replace(self, safe=len(self.body) - 2).refilled()


@dataclass(frozen=True, slots=True)
class SnakesState:
    """A position in Snakes."""

    snakes: tuple[Snake, ...]
    aside: tuple[Die, ...]
    round: int = 1

    def seats(self, *statuses: Status) -> list[int]:
        return [seat for seat, snake in enumerate(self.snakes) if snake.status in statuses]


class Snakes(Game[SnakesState]):
    """The rules of Snakes."""

    info = GameInfo("snakes", "Snakes", (2, 3, 4))
    move_kinds = (Roll, Place, Done, Bite, Pass, RollAgain)

    @property
    def dice_count(self) -> int:
        return SET_SIZE * (1 if self.players == 2 else 2)

    def home_row(self, seat: int) -> int:
        return seat if self.players == 2 else 3 * seat

    def in_lane(self, seat: int, cell: Cell) -> bool:
        if self.players == 2:
            return (cell[1] <= 0) == (seat == 0)
        return abs(cell[1] - self.home_row(seat)) <= 1

    def is_cap(self, move: Move) -> bool:
        return isinstance(move, Place) and FACE_OF[move.glyph] is Face.END_CAP

    def fault(self, snake: Snake, seat: int, glyph: Glyph) -> Refusal | None:
        """Why this turned face cannot go on the front of the snake."""
        cell = snake.ahead
        if cell is None:
            return Refusal(msg("The snake is capped."))
        if len(OPEN_SIDES[glyph]) > 2:
            return Refusal(msg("A snake has one front, so it takes no branch or crossing."), cell)
        if refusal := DESIGN.refusal(snake.board, cell, glyph):
            return refusal
        for side in OPEN_SIDES[glyph]:
            onwards = beside(cell, side)
            if onwards in snake.board and onwards != snake.body[-1][0]:
                return Refusal(msg("The snake may not turn into its own body."), cell, (side,))
            if not self.in_lane(seat, onwards):
                if self.players == 2:
                    return Refusal(msg("The snake may not turn into the other snake's half."), cell, (side,))
                return Refusal(msg("The snake may not turn out of its lane."), cell, (side,))
        return None

    def fits(self, snake: Snake, seat: int, face: Face) -> bool:
        return any(not self.fault(snake, seat, glyph) for glyph in TURNS[face])

    def traps(self, snake: Snake, seat: int, move: Move) -> bool:
        """This legal move leaves the snake open, with a space ahead that no face could fill."""
        after = self._after(snake, seat, move)
        is_open = isinstance(move, Place) and after.ahead is not None
        return is_open and not any(self.fits(after, seat, face) for face in Face)

    def bite_chance(self, snake: Snake, seat: int) -> float:
        """The chance that another roll brings no chain or corner that can be placed."""
        snake = snake.going_on()
        return (1 - sum(self.fits(snake, seat, face) for face in BODY_FACES) / len(Face)) ** len(snake.hand)

    def start(self, chance: Chance) -> SnakesState:
        box = unrolled(self.dice_count)
        snakes = []
        for seat in range(self.players):
            own = box[seat * _DICE_EACH : (seat + 1) * _DICE_EACH]
            body = tuple(
                ((x, self.home_row(seat)), own[x].showing(glyph)) for x, glyph in enumerate(FIRST_BODY)
            )
            snakes.append(Snake(body, len(body), own[len(body) :]))
        return SnakesState(tuple(snakes), box[self.players * _DICE_EACH :])

    def dice(self, state: SnakesState) -> Iterable[Die]:
        owned = ((*(die for _, die in each.body), *each.hand, *each.spare) for each in state.snakes)
        return [*state.aside, *(die for dice in owned for die in dice)]

    def outcome(self, state: SnakesState) -> Outcome | None:
        if state.round <= ROUNDS:
            return None
        scores = tuple(snake.distance for snake in state.snakes)
        reason = (
            Reason.ALL_CAPPED if len(state.seats(Status.CAPPED)) == self.players else Reason.ROUNDS_PLAYED
        )
        return Outcome(scores, sole_leader(scores), reason)

    def explain(self, state: SnakesState, outcome: Outcome) -> Message:
        farthest = rows(max(outcome.scores))
        if outcome.winners:
            return msg("The farthest snake crawled {rows}.", rows=farthest)
        return msg("The farthest snakes tie: each crawled {rows}.", rows=farthest)

    def is_secret(self, move: Move) -> bool:
        return isinstance(move, Pass | RollAgain)

    def seen_by(self, state: SnakesState, seat: int) -> SnakesState:
        hidden = set(state.seats(*CHOSEN)) - {seat}
        snakes = (
            replace(each, status=Status.CHOOSING) if at in hidden else each
            for at, each in enumerate(state.snakes)
        )
        return replace(state, snakes=tuple(snakes))

    def _to_act(self, state: SnakesState) -> Iterable[int]:
        if placing := state.seats(*PLACING) or state.seats(Status.CHOOSING):
            return placing
        return [seat for seat in range(self.players) if state.snakes[seat].status is not Status.CAPPED]

    def _can_grow(self, snake: Snake, seat: int) -> bool:
        return any(
            self.fits(snake, seat, face) for face in {FACE_OF[die.top] for die in snake.hand} & {*BODY_FACES}
        )

    def _placements(self, snake: Snake, seat: int) -> Iterator[Place]:
        may_cap = snake.status is Status.MAY_PLACE or not self._can_grow(snake, seat)
        faces = (*BODY_FACES, Face.END_CAP) if may_cap else BODY_FACES
        for die in snake.hand:
            if snake.ahead and FACE_OF[die.top] in faces:
                for glyph in turns_of(die.top):
                    if not self.fault(snake, seat, glyph):
                        yield Place(die.number, snake.ahead, glyph)

    def _moves(self, state: SnakesState, seat: int) -> Iterable[Move]:
        snake = state.snakes[seat]
        if snake.status is Status.MAY_PLACE:
            return [*self._placements(snake, seat), Done()]
        if snake.status is Status.MUST_PLACE:
            return [*self._placements(snake, seat), *(() if self._can_grow(snake, seat) else (Bite(),))]
        return [Pass(), RollAgain()] if snake.status is Status.CHOOSING else [Roll()]

    def _refusal(self, state: SnakesState, seat: int, move: Move) -> Refusal | None:
        snake = state.snakes[seat]
        is_placing = isinstance(move, Place) and snake.status in PLACING
        if move in (self._placements(snake, seat) if is_placing else self._moves(state, seat)):
            return None
        if snake.status not in PLACING:
            return Refusal(
                msg("Choose to pass or roll.") if snake.status is Status.CHOOSING else msg("Roll first.")
            )
        if isinstance(move, Place):
            die = find_die(snake.hand, move.die)
            if die is None or move.glyph not in turns_of(die.top):
                return Refusal(msg("Place one of your own dice, with the face that it shows."))
            if move.cell != snake.ahead:
                return Refusal(msg("A die goes on the front of your snake."), move.cell)
            return self.fault(snake, seat, move.glyph) or Refusal(
                msg("Place a chain or corner before an end-cap.")
            )
        if snake.status is Status.MAY_PLACE:
            return Refusal(msg("Place another die, or say that you are done."))
        return Refusal(
            msg("You must place a die.")
            if self._can_grow(snake, seat)
            else msg("Cap the snake or be bitten.")
        )

    def apply(self, state: SnakesState, seat: int, move: Move, chance: Chance) -> SnakesState:
        if isinstance(move, Roll):
            return replace(state, snakes=tuple(_rolled(snake, chance) for snake in state.snakes))
        state = replace(
            state, snakes=with_item(state.snakes, seat, self._after(state.snakes[seat], seat, move))
        )
        if state.seats(*PLACING, Status.CHOOSING):
            return state
        state = replace(state, snakes=tuple(_revealed(snake, chance) for snake in state.snakes))
        if state.seats(*PLACING):
            return state
        all_capped = len(state.seats(Status.CAPPED)) == self.players
        return replace(state, round=ROUNDS + 1 if all_capped else state.round + 1)

    def _after(self, snake: Snake, seat: int, move: Move) -> Snake:
        if isinstance(move, Bite):
            hand = snake.hand + tuple(die for _, die in snake.body[snake.safe :])
            return replace(snake, body=snake.body[: snake.safe], hand=hand, status=Status.BITTEN).refilled()
        if not isinstance(move, Place):
            statuses: dict[type[Move], Status] = {Done: Status.CHOOSING, Pass: Status.WILL_PASS}
            return replace(snake, status=statuses.get(type(move), Status.WILL_ROLL))
        die = find_die(snake.hand, move.die)
        assert die is not None
        body = (*snake.body, (move.cell, die.showing(move.glyph)))
        snake = replace(snake, body=body, hand=without(snake.hand, move.die), status=Status.MAY_PLACE)
        if snake.ahead is None:
            return replace(snake, safe=len(body), status=Status.CAPPED)
        return snake if any(self._placements(snake, seat)) else replace(snake, status=Status.CHOOSING)


def _rolled(snake: Snake, chance: Chance) -> Snake:
    if snake.status is Status.CAPPED:
        return snake
    return replace(snake, hand=tuple(map(chance.roll, snake.hand)), status=Status.MUST_PLACE)


def _revealed(snake: Snake, chance: Chance) -> Snake:
    if snake.status is Status.WILL_PASS:
        return replace(snake, safe=len(snake.body), status=Status.PASSED).refilled()
    return _rolled(snake.going_on(), chance) if snake.status is Status.WILL_ROLL else snake
