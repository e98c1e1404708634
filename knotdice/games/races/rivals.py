"""Computer racers. They press the same keys as people, at a person's pace, with any of the controls."""

import math
from concurrent.futures import Future
from functools import partial
from random import Random
from typing import Any, NamedTuple

from knotdice.core.board import Board, Cell
from knotdice.core.errors import SetupError
from knotdice.core.messages import msg, one_of
from knotdice.core.words import quoted
from knotdice.engine.kinds import RIVALS
from knotdice.games.races.mat import Mat
from knotdice.games.races.planning.expert_plans import Plan, Task, first_plan, improved, pictured, tasks
from knotdice.games.races.planning.routes import PlannedDie, Reach, TrayCursor
from knotdice.games.races.planning.tray_plans import best_steps, finished, step_towards
from knotdice.games.races.racer import ROLL, Press
from knotdice.games.races.simple import doom_of
from knotdice.games.races.standard import Grip
from knotdice.jobs.threads import set_aside

_PATIENCE = 8  # Rolls that bring nothing worth placing, after which less and less will do.
_ROLLING = 0.05  # The share of `easy`'s time that goes in waiting for dice.
_UNEVENNESS = 0.3  # As a handicap supposes of a person, who sees one knot at once and puzzles over the next.
_SLOWEST_RIVAL, _RUNG = 1.9, 1.15  # A pace, and how many times quicker each rival is than the last.


class Skill(NamedTuple):
    """How fast one kind of rival presses and thinks, and how hard it searches."""

    presses_a_second: float
    thought: int  # Milliseconds before each new task.
    first_look: int  # Milliseconds to take in a fresh roll of all the dice.
    effort: int  # With the Expert controls: changes of design that are tried before each task.
    breadth: int  # With a tray: lines of play that are followed at once.
    pace: float  # Its usual time for a knot, as a multiple of easy's. A handicap goes by it.
    unevenness: float = 0  # The spread, from knot to knot, of the logarithm of its time.


def _at_pace(pace: float) -> Skill:
    """`easy`, slower or quicker in all but the roll of the dice."""
    slowness = (pace - _ROLLING) / (1 - _ROLLING)
    return Skill(1.5 / slowness, round(600 * slowness), round(2000 * slowness), 6, 1, pace, _UNEVENNESS)


SKILLS = {
    **{kind: _at_pace(_SLOWEST_RIVAL / _RUNG**at) for at, kind in enumerate(RIVALS)},
    "random": Skill(1.5, 700, 2500, 0, 0, 1.1),
    "gentle": Skill(0.5, 1800, 6000, 6, 1, 2.8),
    "easy": Skill(1.5, 600, 2000, 6, 1, 1.0),
    "medium": Skill(3.0, 300, 1300, 16, 2, 0.57),
    "hard": Skill(5.0, 120, 800, 36, 3, 0.335),
}
LINE_UP = ("gentle", *RIVALS, "medium", "hard")  # People's paces differ by more than close rivals can span.


class Advice(NamedTuple):
    """What a rival would do next, for a hint."""

    presses: list[Press]  # For the next task.
    knot: Board  # The one that it has in mind.
    task: Task | PlannedDie | None = None


class Rival:
    """A computer racer. It is shown its mat and its cursor, as a person is, and never the match.

    `random` goes for the first design that comes to mind. The others seek one that suits their faces.
    """

    def __init__(
        self, kind: str, seed: int, seat: int, slowness: float = 1, thinks_aside: bool = False
    ) -> None:
        """The seed must come from `bot_seed`. Thinking on another thread changes nothing that it does."""
        if kind not in SKILLS:
            raise SetupError(
                msg(
                    "there is no computer player {name}; choose {choices}",
                    name=quoted(kind),
                    choices=one_of(SKILLS),
                )
            )
        self.due = 0  # When it will next press.
        self._skill, self._slowness = SKILLS[kind], slowness
        self._luck = Random(f"rival {seat} of {seed}")
        self._plan: Plan = {}
        self._steps: list[PlannedDie] = []
        self._planned_for: Board | None = None  # The knot that its steps go on from.
        self._presses: list[Press] = []
        self._round = (-1, 0)
        self._idle_rolls = 0
        self._thinks_aside = thinks_aside
        self._thought: Future[list[Press]] | None = None
        self._form = 1.0  # How many times longer than usual it takes over this knot.

    def act(self, mat: Mat, cursor: Any, now: int) -> Press | None:
        """Think, or give the next key to press."""
        skill = self._skill
        if thought := self._thought:
            self._thought, self._presses = None, thought.result()
        if self._notice_fresh_dice(mat):
            self._wait(now, skill.first_look)
            return None
        if not self._presses:
            if self._thinks_aside and mat.has_tray:  # With a tray it draws on no luck, so the order is kept.
                self._thought = set_aside(partial(self.next_presses, mat, cursor, now))
            else:
                self._presses = self.next_presses(mat, cursor, now)
            self._wait(now, skill.thought)
            return None
        self._wait(now, 1000 / skill.presses_a_second)
        return self._presses.pop(0)

    def stumble(self) -> None:
        """Its press was refused, so those that were to follow it mean nothing."""
        self._presses = []

    def next_presses(self, mat: Mat, cursor: Any, now: int) -> list[Press]:
        self._notice_fresh_dice(mat)
        if mat.is_tied and not mat.is_rolling(now):
            return [Press.CALL]
        if mat.has_tray:
            return self._from_the_tray(mat, cursor, now)
        task = self._next_task(mat, cursor, now)
        return _presses_for(task, mat, cursor) if task else []

    def advice(self, mat: Mat, cursor: Any, now: int) -> Advice:
        """What it would do next on this mat."""
        self._notice_fresh_dice(mat)
        if not mat.has_tray:
            task = self._next_task(mat, cursor, now)
            return Advice(_presses_for(task, mat, cursor) if task else [], pictured(self._plan), task)
        presses = self._from_the_tray(mat, cursor, now)
        knot = Board() if doom_of(mat) else finished(mat, self._steps)
        reach = Reach(mat.knot, mat.tray, mat.goal, cursor)
        # To roll a die that the pictured knot has a place for would look like a mistake.
        if presses == [ROLL] and (step := step_towards(knot, reach)):
            return Advice(reach.presses_for(step, reach.stops()), knot, step)
        return Advice(presses, knot, *self._steps[:1])

    def _next_task(self, mat: Mat, cursor: Cell, now: int) -> Task | None:
        self._plan = improved(self._plan, mat, now, self._skill.effort, self._luck)
        return min(
            tasks(self._plan, mat, now), key=lambda task: len(_presses_for(task, mat, cursor)), default=None
        )

    def _from_the_tray(self, mat: Mat, cursor: TrayCursor, now: int) -> list[Press]:
        reach = Reach(mat.knot, mat.tray, mat.goal, cursor)
        if doom_of(mat) or mat.is_rolling(now) or not mat.tray:
            self._steps = []
            return [*reach.putting_back(), Press.DOWN] if doom_of(mat) else []
        if not self._keeps_to_its_steps(mat):
            # It plans from an empty hand, so that picking a die up does not change its mind.
            resting = Grip(cursor.slot) if isinstance(cursor, Grip) else cursor
            impatience = max(0, self._idle_rolls - _PATIENCE)
            self._steps = best_steps(reach._replace(cursor=resting), self._skill.breadth, impatience)
        self._planned_for = mat.knot
        self._idle_rolls = 0 if self._steps else self._idle_rolls + 1
        return reach.presses_for(self._steps[0], reach.stops()) if self._steps else [ROLL]

    def _keeps_to_its_steps(self, mat: Mat) -> bool:
        """It strikes off one that has been taken. Someone who is only given hints may do anything."""
        before, steps = self._planned_for, self._steps
        if (
            steps
            and before is not None
            and mat.knot == before.with_die(steps[0].way.cell, steps[0].way.glyph)
        ):
            del steps[0]
        elif mat.knot != before:
            return False
        return bool(steps) and all(step.waiting in mat.tray for step in steps)

    def _notice_fresh_dice(self, mat: Mat) -> bool:
        fresh = (mat.began, mat.count) != self._round
        if fresh:
            self._round, self._presses, self._steps = (mat.began, mat.count), [], []
            self._plan = {} if mat.has_tray else first_plan(mat, self._luck)
            if spread := self._skill.unevenness:
                self._form = math.exp(spread * math.sqrt(12) * (self._luck.random() - 0.5))
        return fresh

    def _wait(self, now: int, milliseconds: float) -> None:
        slowness = self._slowness * self._form
        self.due = now + max(1, int(milliseconds * slowness * (0.75 + self._luck.random() / 2)))


def _presses_for(task: Task, mat: Mat, cursor: Cell) -> list[Press]:
    there = walk(mat, cursor, task.cell)
    if task.to is not None:
        return [*there, Press.GRAB, *walk(mat, task.cell, task.to), Press.GRAB]
    turns = [Press.TURN_BACK] if task.turns == 3 else [Press.TURN] * task.turns
    return [*there, *(turns or [Press.REROLL])]


def walk(mat: Mat, start: Cell, end: Cell) -> list[Press]:
    """The shortest way for a cursor, which wraps round the mat."""
    presses, sizes = [], (mat.area.width, mat.area.height)
    ways = ((Press.RIGHT, Press.LEFT), (Press.DOWN, Press.UP))
    for here, there, size, (forwards, back) in zip(start, end, sizes, ways, strict=True):
        steps = (there - here) % size
        presses += [forwards] * steps if steps <= size - steps else [back] * (size - steps)
    return presses
