"""Crowns: roll a die and add it to one knot. Whoever has made the most joins after six dice wins."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from knotdice.core.cube import Die, unrolled
from knotdice.core.faces import turns_of
from knotdice.engine.game import Game, GameInfo, Outcome, Refusal
from knotdice.engine.moves import Draw, Move, Place
from knotdice.engine.pieces import Page, sole_leader, with_item
from knotdice.engine.placement import PAGE

TURNS = 6


@dataclass(frozen=True, slots=True)
class Abdicate(Move):
    verb = "abdicate"


class Reason(Enum):
    TURNS_PLAYED = auto()


@dataclass(frozen=True)
class CrownsState:
    pool: tuple[Die, ...]
    turn: int
    page: Page = field(default_factory=Page)
    held: Die | None = None
    box: tuple[Die, ...] = ()
    joins: tuple[int, ...] = (0, 0)


class Crowns(Game):
    info = GameInfo("crowns", "Crowns", (2,))
    move_kinds = (Draw, Place, Abdicate)

    def start(self, chance):
        return CrownsState(unrolled(self.dice_count), self.first)

    def outcome(self, state):
        if len(state.page.placed) + len(state.box) < TURNS:
            return None
        return Outcome(state.joins, sole_leader(state.joins), Reason.TURNS_PLAYED)

    def explain(self, state, outcome):
        return f"The most joins were {max(outcome.scores)}."

    def dice(self, state):
        return (*state.pool, *state.page.dice, *state.box, *filter(None, [state.held]))

    def apply(self, state, seat, move, chance):
        if isinstance(move, Draw):
            return replace(state, held=chance.roll(state.pool[-1]), pool=state.pool[:-1])
        if isinstance(move, Abdicate):
            return replace(state, held=None, box=(*state.box, state.held), turn=1 - seat)
        page = state.page.with_die(move.cell, state.held.showing(move.glyph), move.glyph)
        joins = with_item(state.joins, seat, state.joins[seat] + len(page.board.joined_to(move.cell)))
        return replace(state, held=None, page=page, joins=joins, turn=1 - seat)

    def _to_act(self, state):
        return (state.turn,)

    def _moves(self, state, seat):
        if state.held is None:
            return [Draw()]
        fits = PAGE.legal(state.page.board, turns_of(state.held.top))
        return [*(Place(state.held.number, *fit) for fit in fits), Abdicate()]

    def _refusal(self, state, seat, move):
        return None if move in self._moves(state, seat) else Refusal("Roll, and then place or abdicate.")
