"""Minarets: raise the two buildings beside you from other players' dice, and score the worse of them.

Building n stands between seat n and the next seat clockwise, so it is on seat n's left.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from knotdice.core.board import Board, Cell, Edge, Extent
from knotdice.core.cube import FRONT, Die, unrolled
from knotdice.core.faces import Glyph, Side, turns_of
from knotdice.core.messages import Message, figures, msg, msg_n
from knotdice.engine.game import Chance, Game, GameInfo, Outcome, Refusal
from knotdice.engine.moves import Move, NextRound, Reroll
from knotdice.engine.options import TWO_SETS, Option
from knotdice.engine.pieces import Page, find_die, holder_of, rerolled, sole_leader, with_item, without
from knotdice.engine.placement import BUILDING, GROUND

ROUNDS = Option("rounds", msg("Several rounds"), msg("The first player to win two rounds wins the game."))
MINARET = "╷"
TALLEST_BONUS, WIDEST_BONUS = 5, 2
ROUNDS_TO_WIN = 2


@dataclass(frozen=True, slots=True)
class AddToBuilding(Move):
    verb = "build"
    die: int
    building: int
    cell: Cell
    glyph: Glyph


class _BuildsByDie(dict[Die, list[AddToBuilding]]):
    """The ways to add each die to one building, worked out when first asked for."""

    def __init__(self, building: int, board: Board) -> None:
        self.building, self.spaces = building, BUILDING.spaces(board)
        self.fits: dict[tuple[Glyph, ...], list[tuple[Cell, Glyph]]] = {}

    def __missing__(self, die: Die) -> list[AddToBuilding]:
        if (fits := self.fits.get(turns := turns_of(die.top))) is None:
            fits = self.fits[turns] = BUILDING.fitting(self.spaces, turns)
        number, building = die.number, self.building
        builds = self[die] = [_build(number, building, cell, glyph) for cell, glyph in fits]
        return builds


# A turn lists dozens of moves. It changes one building, so most of them were listed before.
_builds_on = lru_cache(maxsize=64)(_BuildsByDie)
_build = lru_cache(maxsize=1 << 13)(AddToBuilding)


class Reason(Enum):
    """A way for the game to end."""

    LOWER_BUILDING = auto()
    OTHER_BUILDING = auto()
    TIED_ON_BOTH = auto()
    ROUNDS_WON = auto()


class BuildingScore(NamedTuple):
    """The parts of one building's score."""

    foundations: tuple[Cell, ...] = ()
    minarets: tuple[Cell, ...] = ()
    unfinished: tuple[Edge, ...] = ()
    width: int = 0
    height: int = 0
    tallest_bonus: int = 0
    widest_bonus: int = 0

    @property
    def minaret_points(self) -> int:
        return sum(GROUND - y for _, y in self.minarets)

    @property
    def points(self) -> int:
        bonuses = self.tallest_bonus + self.widest_bonus
        return len(self.foundations) + self.minaret_points - len(self.unfinished) + bonuses


@lru_cache(maxsize=256)
def score_building(board: Board) -> BuildingScore:
    if not board:
        return BuildingScore()
    into_table = {(cell, side) for cell, side in board.open_ends if cell[1] == GROUND and side is Side.S}
    extent = Extent.of(board)
    return BuildingScore(
        foundations=tuple(sorted(cell for cell, _ in into_table)),
        minarets=tuple(cell for cell in board if board[cell] == MINARET),
        unfinished=tuple(edge for edge in board.open_ends + board.clashes if edge not in into_table),
        width=extent.width,
        height=extent.height,
    )


def score_buildings(buildings: Sequence[Page]) -> list[BuildingScore]:
    """Each building's score, with the bonuses that come from comparing them."""
    scores = [score_building(building.board) for building in buildings]
    tallest, widest = max(each.height for each in scores), max(each.width for each in scores)
    return [
        each._replace(
            tallest_bonus=TALLEST_BONUS if 0 < each.height == tallest else 0,
            widest_bonus=WIDEST_BONUS if 0 < each.width == widest else 0,
        )
        for each in scores
    ]


@dataclass(frozen=True, slots=True)
class MinaretsState:
    """The state of a game of Minarets."""

    pools: tuple[tuple[Die, ...], ...]
    buildings: tuple[Page, ...]
    aside: tuple[Die, ...]
    turn: int
    rounds_won: tuple[int, ...]
    round: int = 1
    taken: int | None = None  # A die that was rerolled must be the one that is built with.

    @property
    def round_over(self) -> bool:
        return not any(self.pools)

    def owner(self, number: int) -> int | None:
        return holder_of(self.pools, number)


class Minarets(Game[MinaretsState]):
    """The rules of Minarets."""

    info = GameInfo("minarets", "Minarets", (3, 4), (ROUNDS, TWO_SETS), has_tiebreaks=True)
    move_kinds = (AddToBuilding, Reroll, NextRound)

    @property
    def pool_size(self) -> int:
        return self.dice_count // self.players

    def buildings_of(self, seat: int) -> tuple[int, int]:
        """The building on this seat's left, and the one on its right."""
        return (seat, (seat - 1) % self.players)

    def available(self, state: MinaretsState) -> list[Die]:
        """The dice that the mover may take."""
        others = [die for seat in self.seats_from(state.turn)[1:] for die in state.pools[seat]]
        dice = others or list(state.pools[state.turn])
        return dice if state.taken is None else [die for die in dice if die.number == state.taken]

    def standings(self, state: MinaretsState) -> list[tuple[int, int]]:
        """For each seat, its score and then its better building's, which breaks a tie."""
        points = [each.points for each in score_buildings(state.buildings)]
        pairs = ([points[building] for building in self.buildings_of(seat)] for seat in range(self.players))
        return [(min(pair), max(pair)) for pair in pairs]

    def round_outcome(self, state: MinaretsState) -> Outcome:
        standings = self.standings(state)
        best = max(standings)
        winners = tuple(seat for seat, standing in enumerate(standings) if standing == best)
        scores, others = zip(*standings, strict=True)
        reason = Reason.OTHER_BUILDING if scores.count(max(scores)) > 1 else Reason.LOWER_BUILDING
        return Outcome(scores, winners, Reason.TIED_ON_BOTH if len(winners) > 1 else reason, others)

    def explain(self, state: MinaretsState, outcome: Outcome) -> Message:
        """It explains the outcome of a round too."""
        if outcome.reason is Reason.ROUNDS_WON:
            return msg_n(
                "The first to lead with {count} round won takes the game.",
                "The first to lead with {count} rounds won takes the game.",
                max(outcome.scores),
            )
        lower, other = max(self.standings(state))
        if outcome.reason is Reason.TIED_ON_BOTH:
            return msg(
                "They tie on both buildings, {lower} and {other}, and share the win.",
                lower=figures(lower),
                other=figures(other),
            )
        if outcome.reason is Reason.OTHER_BUILDING:
            return msg(
                "The lower buildings tie on {lower}, so the other building decides, with {other}.",
                lower=figures(lower),
                other=figures(other),
            )
        return msg(
            "Each player scores the lower of their two buildings, and {lower} is the best score.",
            lower=figures(lower),
        )

    def is_between_rounds(self, state: MinaretsState) -> bool:
        return state.round_over

    def start(self, chance: Chance) -> MinaretsState:
        return self._deal(self.first, (0,) * self.players, chance)

    def _deal(self, first: int, rounds_won: tuple[int, ...], chance: Chance) -> MinaretsState:
        dice, size = unrolled(self.dice_count), self.pool_size
        shares = (dice[seat * size : (seat + 1) * size] for seat in range(self.players))
        pools = tuple((share[0].showing(MINARET), *map(chance.roll, share[1:])) for share in shares)
        return MinaretsState(pools, (Page(),) * self.players, dice[size * self.players :], first, rounds_won)

    def dice(self, state: MinaretsState) -> Iterable[Die]:
        groups = (*state.pools, *(building.dice for building in state.buildings), state.aside)
        return [die for group in groups for die in group]

    def outcome(self, state: MinaretsState) -> Outcome | None:
        if not state.round_over:
            return None
        if not self.has(ROUNDS):
            return self.round_outcome(state)
        most = max(state.rounds_won)
        if most < ROUNDS_TO_WIN or not sole_leader(state.rounds_won):
            return None
        return Outcome(state.rounds_won, sole_leader(state.rounds_won), Reason.ROUNDS_WON)

    def _to_act(self, state: MinaretsState) -> Iterable[int]:
        return (state.turn,)

    def _builds(self, state: MinaretsState) -> list[Move]:
        sites = [_builds_on(each, state.buildings[each].board) for each in self.buildings_of(state.turn)]
        builds: list[Move] = []
        for die in self.available(state):
            for site in sites:
                builds += site[die]
        return builds

    def _moves(self, state: MinaretsState, seat: int) -> Iterable[Move]:
        if state.round_over:
            return [NextRound()]
        return self._builds(state) or [Reroll(die.number) for die in self.available(state)]

    def _refusal(self, state: MinaretsState, seat: int, move: Move) -> Refusal | None:
        if isinstance(move, NextRound):
            return None if state.round_over else Refusal(msg("Play out this round first."))
        assert isinstance(move, AddToBuilding | Reroll)
        die = find_die(self.available(state), move.die)
        if die is None:
            if state.owner(move.die) is None:
                return Refusal(msg("That die is in nobody's pool."))
            if state.taken is not None:
                return Refusal(msg("You must go on with the die that you rerolled."))
            return Refusal(
                msg("Take from another player's pool. Your own comes last, when theirs are empty.")
            )
        if isinstance(move, Reroll):
            return (
                Refusal(msg("You may reroll only when no die can be placed."))
                if self._builds(state)
                else None
            )
        if move.building not in self.buildings_of(seat):
            return Refusal(msg("You may add only to the two buildings beside you."))
        if move.glyph not in turns_of(die.top):
            return Refusal(msg("The die's top face must be the one that faces the centre."))
        return BUILDING.refusal(state.buildings[move.building].board, move.cell, move.glyph)

    def apply(self, state: MinaretsState, seat: int, move: Move, chance: Chance) -> MinaretsState:
        if isinstance(move, NextRound):
            return replace(self._deal(state.turn, state.rounds_won, chance), round=state.round + 1)
        if isinstance(move, Reroll):
            pools = tuple(rerolled(pool, (move.die,), chance) for pool in state.pools)
            return replace(state, pools=pools, taken=move.die)
        assert isinstance(move, AddToBuilding)
        owner = state.owner(move.die)
        assert owner is not None
        die = find_die(state.pools[owner], move.die)
        assert die is not None
        raised = state.buildings[move.building].with_die(
            move.cell, die.showing(move.glyph, FRONT), move.glyph
        )
        pools = with_item(state.pools, owner, without(state.pools[owner], move.die))
        buildings = with_item(state.buildings, move.building, raised)
        state = MinaretsState(pools, buildings, state.aside, owner, state.rounds_won, state.round)
        if not state.round_over:
            return state
        winners = self.round_outcome(state).winners
        rounds_won = tuple(won + (each in winners) for each, won in enumerate(state.rounds_won))
        return replace(state, rounds_won=rounds_won, turn=winners[0])
