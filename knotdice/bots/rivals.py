"""Computer racers. They press the same nine keys as people, at a person's pace."""

from random import Random
from typing import NamedTuple

from knotdice.bots.rivals_plan import Plan, Task, first_plan, improved, tasks
from knotdice.core.board import Cell
from knotdice.core.errors import SetupError
from knotdice.core.words import listed, quoted
from knotdice.match.racer import Press, Racer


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
    """`random` goes for the first design that comes to mind. The others seek one that suits their faces."""

    def __init__(self, racer: Racer, kind: str) -> None:
        if kind not in SKILLS:
            raise SetupError(f"there is no computer player {quoted(kind)}; choose {listed(SKILLS, 'or')}")
        self.racer = racer
        self.due = 0  # When it will next press.
        self._skill = SKILLS[kind]
        self._luck = Random(f"rival {racer.seat} of {racer.match.seed}")
        self._plan: Plan = {}
        self._presses: list[Press] = []
        self._began = -1

    def act(self, now: int) -> Press | None:
        """Think or press once, and say which key it was."""
        mat, skill = self.racer.mat, self._skill
        if (mat.began, len(mat.spots)) != (self._began, len(self._plan)):
            self._start_afresh()
            self._wait(now, skill.first_look)
            return None
        if not self._presses:
            self._presses = self._next_presses(now)
            self._wait(now, skill.thought)
            return None
        press = self._presses.pop(0)
        if self.racer.press(press, now):
            self._presses, self.racer.held = [], None
        self._wait(now, 1000 / skill.presses_a_second)
        return press

    def advice(self, now: int) -> Task | None:
        """What it would do next on this mat."""
        mat = self.racer.mat
        if (mat.began, len(mat.spots)) != (self._began, len(self._plan)):
            self._start_afresh()
        self._plan = improved(self._plan, mat, now, self._skill.effort, self._luck)
        return min(tasks(self._plan, mat, now), key=lambda task: len(self._presses_for(task)), default=None)

    def _start_afresh(self) -> None:
        mat = self.racer.mat
        self._began, self._plan, self._presses = mat.began, first_plan(mat, self._luck), []

    def _wait(self, now: int, milliseconds: float) -> None:
        self.due = now + max(1, int(milliseconds * (0.75 + self._luck.random() / 2)))

    def _next_presses(self, now: int) -> list[Press]:
        mat = self.racer.mat
        if not mat.is_rolling(now) and mat.board(now).is_complete:
            return [Press.CALL]
        task = self.advice(now)
        return self._presses_for(task) if task else []

    def _presses_for(self, task: Task) -> list[Press]:
        there = self._walk(self.racer.cursor, task.cell)
        if task.to is not None:
            return [*there, Press.GRAB, *self._walk(task.cell, task.to), Press.GRAB]
        return [*there, *([Press.TURN] * task.turns or [Press.REROLL])]

    def _walk(self, start: Cell, end: Cell) -> list[Press]:
        presses = []
        ways = ((Press.RIGHT, Press.LEFT), (Press.DOWN, Press.UP))
        for here, there, size, (forwards, back) in zip(start, end, self.racer.mat.size, ways, strict=True):
            steps = (there - here) % size
            presses += [forwards] * steps if steps <= size - steps else [back] * (size - steps)
        return presses
