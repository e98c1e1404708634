"""Computer racers. They press the same nine keys as people, at a person's pace."""

from random import Random
from typing import NamedTuple

from knotdice.core.board import Cell
from knotdice.core.errors import SetupError
from knotdice.core.words import listed, quoted
from knotdice.games.races.racer import Press
from knotdice.games.races.rival_plans import Plan, Task, first_plan, improved, tasks
from knotdice.games.races.rules import Mat


class Skill(NamedTuple):
    presses_a_second: float
    thought: int  # Milliseconds before each new task.
    first_look: int  # Milliseconds to take in a fresh roll of all the dice.
    effort: int  # Changes of design that are tried before each task.


SKILLS = {
    "random": Skill(1.5, 700, 2500, 0),
    "easy": Skill(1.5, 600, 2000, 6),
    "medium": Skill(3.0, 300, 1300, 16),
    "hard": Skill(5.0, 120, 800, 36),
}


class Rival:
    """`random` goes for the first design that comes to mind. The others seek one that suits their faces.

    It is shown its mat and its cursor, as a person is, and never the match.
    """

    def __init__(self, kind: str, seed: int, seat: int) -> None:
        """The seed must come from `bot_seed`, and not be the match's own."""
        if kind not in SKILLS:
            raise SetupError(f"there is no computer player {quoted(kind)}; choose {listed(SKILLS, 'or')}")
        self.due = 0  # When it will next press.
        self._skill = SKILLS[kind]
        self._luck = Random(f"rival {seat} of {seed}")
        self._plan: Plan = {}
        self._presses: list[Press] = []
        self._began = -1

    def act(self, mat: Mat, cursor: Cell, now: int) -> Press | None:
        """Think, or give the next key to press."""
        skill = self._skill
        if self._notice_fresh_dice(mat):
            self._wait(now, skill.first_look)
            return None
        if not self._presses:
            self._presses = self.next_presses(mat, cursor, now)
            self._wait(now, skill.thought)
            return None
        self._wait(now, 1000 / skill.presses_a_second)
        return self._presses.pop(0)

    def stumble(self) -> None:
        """Its press was refused, so those that were to follow it mean nothing."""
        self._presses = []

    def advice(self, mat: Mat, cursor: Cell, now: int) -> Task | None:
        """What it would do next on this mat."""
        self._notice_fresh_dice(mat)
        self._plan = improved(self._plan, mat, now, self._skill.effort, self._luck)
        return min(
            tasks(self._plan, mat, now), key=lambda task: len(_presses_for(task, mat, cursor)), default=None
        )

    def next_presses(self, mat: Mat, cursor: Cell, now: int) -> list[Press]:
        if not mat.is_rolling(now) and mat.board(now).is_complete:
            return [Press.CALL]
        task = self.advice(mat, cursor, now)
        return _presses_for(task, mat, cursor) if task else []

    def _notice_fresh_dice(self, mat: Mat) -> bool:
        fresh = (mat.began, len(mat.spots)) != (self._began, len(self._plan))
        if fresh:
            self._began, self._plan, self._presses = mat.began, first_plan(mat, self._luck), []
        return fresh

    def _wait(self, now: int, milliseconds: float) -> None:
        self.due = now + max(1, int(milliseconds * (0.75 + self._luck.random() / 2)))


def _presses_for(task: Task, mat: Mat, cursor: Cell) -> list[Press]:
    there = walk(mat, cursor, task.cell)
    if task.to is not None:
        return [*there, Press.GRAB, *walk(mat, task.cell, task.to), Press.GRAB]
    return [*there, *([Press.TURN] * task.turns or [Press.REROLL])]


def walk(mat: Mat, start: Cell, end: Cell) -> list[Press]:
    """The shortest way for a cursor, which wraps round the mat."""
    presses = []
    ways = ((Press.RIGHT, Press.LEFT), (Press.DOWN, Press.UP))
    for here, there, size, (forwards, back) in zip(start, end, mat.size, ways, strict=True):
        steps = (there - here) % size
        presses += [forwards] * steps if steps <= size - steps else [back] * (size - steps)
    return presses
