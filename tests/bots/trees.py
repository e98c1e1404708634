"""A game for two that is written out as a tree, so that what is right can be read off it."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from knotdice.bots.evaluator import Evaluator
from knotdice.core.cube import Die
from knotdice.engine.game import Game, GameInfo, Outcome
from knotdice.engine.moves import Move

Reason = Enum("Reason", "OVER")


class End(NamedTuple):
    winners: tuple
    lead: int = 0  # Of the first seat.


class Turn(NamedTuple):
    seat: int
    choices: tuple


class Roll(NamedTuple):
    """A choice that leads to one place if the last of its dice shows a crossing, and else to another."""

    crossing: object
    other: object
    dice: int = 1


WON, LOST, DRAWN = End((0,)), End((1,)), End(())


def mine(*choices):
    return Turn(0, choices)


def theirs(*choices):
    return Turn(1, choices)


@dataclass(frozen=True, slots=True)
class Pick(Move):
    verb = "pick"
    choice: int


class TreeGame(Game):
    info = GameInfo("tree", "Tree", (2,))
    move_kinds = (Pick,)

    def __init__(self, root=WON):
        super().__init__(2)
        self.root = root

    def start(self, chance):
        return self.root

    def outcome(self, state):
        is_over = isinstance(state, End)
        return Outcome((state.lead, -state.lead), state.winners, Reason.OVER) if is_over else None

    def explain(self, state, outcome):
        return ""

    def apply(self, state, seat, move, chance):
        if not isinstance(choice := state.choices[move.choice], Roll):
            return choice
        rolled = [chance.roll(Die(number, 0)) for number in range(choice.dice)]
        return choice.crossing if rolled[-1].top == "┼" else choice.other

    def dice(self, state):
        return (Die(0, 0), Die(1, 0))

    def _to_act(self, state):
        return (state.seat,)

    def _moves(self, state, seat):
        return map(Pick, range(len(state.choices)))

    def _refusal(self, state, seat, move):
        return None


class PartnersTreeGame(TreeGame):
    info = GameInfo("tree", "Tree", (2,), cooperative=True)


class LeadEvaluator(Evaluator):
    """An evaluator that looks to the end, and cares only for the lead."""

    unit = 60

    def between_turns(self, state):
        return False

    def result(self, outcome):
        return self.unit * outcome.scores[self.seat]
