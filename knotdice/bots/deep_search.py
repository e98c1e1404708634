"""Where the rules meet a model: the turn in hand is played out by the rules, and the model looks beyond."""

from collections.abc import Iterator, Sequence
from typing import Generic

import numpy as np

from knotdice.bots.deep.model import (
    GROUPS,
    UNROLLED,
    Model,
    Rows,
    Turns,
    best_by_group,
    by_choice,
    kind_of,
    rolled,
)
from knotdice.bots.deep.tree import Tree
from knotdice.bots.evaluator import Evaluator
from knotdice.bots.luck import CORNERS_ALIKE, futures, played
from knotdice.bots.values import WIN
from knotdice.core.cube import Die
from knotdice.engine.game import State
from knotdice.engine.moves import Move
from knotdice.jobs.stopping import stop_if_unwanted

_ROUNDS = 6  # Once the tree is under way, each round does this part of the work.
_FIRST_ROUND = 4
_CLEAR_DOUBTS = 3  # A move that is this far ahead of the next needs no more thought.
_SURE = WIN * 99 // 100


class DeepSearch(Generic[State]):
    """A best-first search of some legal moves, which gives each one's worth with the best end to the turn."""

    def __init__(
        self, evaluator: Evaluator[State], model: Model[State], state: State, moves: Sequence[Move]
    ) -> None:
        self.evaluator, self.model, self._moves = evaluator, model, moves
        # Moves that can end in just the same positions are one choice.
        choices: dict[frozenset[tuple[int, bytes]], int] = {}
        self._choice_of = [
            choices.setdefault(frozenset(self._ends(state, move)), len(choices)) for move in moves
        ]
        ends = [(choice, group, row) for each, choice in choices.items() for group, row in sorted(each)]
        self._choice, self._group = (np.array([end[at] for end in ends]) for at in (0, 1))
        rows: Rows = np.frombuffer(b"".join(row for _, _, row in ends), model.dtype).reshape(len(ends), -1)
        # Each roll that is on offer has groups of its own in the tree.
        rolls = np.searchsorted(np.unique(self._choice[self._group != UNROLLED]), self._choice)
        groups = np.where(self._group == UNROLLED, UNROLLED, rolled(self._group - rolled(0), rolls))
        assert groups.max() < GROUPS
        self._tree = Tree(model, Turns(rows, np.zeros(len(ends), np.intp), groups))

    @property
    def values(self) -> list[int]:
        by_choice = self._by_choice()
        return [by_choice[choice] for choice in self._choice_of]

    @property
    def best(self) -> list[int]:
        """The index of the best move, and then of each that is as good. Against a rival, any sure win is."""
        values = self.values
        enough = min(max(values), _SURE) if self.model.sign < 0 else max(values)
        best = (at for at, value in enumerate(values) if value >= enough)
        # A win in hand is taken, and not rolled for, even if every face would win too.
        return sorted(best, key=lambda at: (-values[at], values[at] >= _SURE and self._moves[at].is_roll))

    def value_of_roll(self, move: int, die: Die) -> int:
        """Of one of the moves, by its index, once its die has fallen this way."""
        ends = (self._choice == self._choice_of[move]) & (self._group == rolled(kind_of(die)))
        return int(self._tree.values[ends].max())

    def deepen(self, work: int, until_clear: bool = False) -> None:
        tree = self._tree
        while tree.work < work and not (until_clear and self._is_clear(work)):
            if not tree.grow(min(max(_FIRST_ROUND, tree.work), work // _ROUNDS + 1, work - tree.work)):
                return

    def _is_clear(self, work: int) -> bool:
        best, *others = sorted(self._by_choice(), reverse=True)
        if not others or (self.model.sign < 0 and best >= _SURE and self._tree.work):
            return True
        return self._tree.work >= work // _ROUNDS and best - others[0] > _CLEAR_DOUBTS * self.model.doubt

    def _by_choice(self) -> list[int]:
        groups = best_by_group(self._choice[-1] + 1, self._choice, self._group, self._tree.values)
        values: list[int] = by_choice(groups).max(axis=1).tolist()
        return values

    def _ends(self, state: State, move: Move) -> Iterator[tuple[int, bytes]]:
        """The group and the row of each position in which the turn can end."""
        evaluator = self.evaluator
        results = futures(evaluator.game, state, evaluator.seat, move, CORNERS_ALIKE, evaluator.luck)
        if len(results) == 1:
            yield from ((UNROLLED, row) for row in self._finished(results[0][0]))
        else:
            for kind, (after, _) in enumerate(results):
                stop_if_unwanted()
                yield from ((rolled(kind), row) for row in self._played_on(after))

    def _finished(self, state: State) -> Iterator[bytes]:
        if self.evaluator.between_turns(state) or self.evaluator.seat not in self.evaluator.game.active(
            state
        ):
            yield self.model.encode(state, self.evaluator.seat).tobytes()
        else:
            yield from self._played_on(state)

    def _played_on(self, state: State) -> Iterator[bytes]:
        game, seat = self.evaluator.game, self.evaluator.seat
        for move in game.moves(state, seat):
            yield from self._finished(played(game, state, seat, move))
