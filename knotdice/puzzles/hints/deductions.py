"""Hints for a turn, a fill or a wrap: the first thing that reasoning settles and the player has not."""

from collections.abc import Sequence

from knotdice.core.build import Position
from knotdice.core.cube import TOP, Die, shown
from knotdice.core.faces import FACE_OF, GLYPHS, OPEN_BITS, SIDES, turns_of
from knotdice.core.solid import OuterFace, Rim, Solid
from knotdice.core.words import counted, listed
from knotdice.puzzles.hints.hint import Hint, Pointing
from knotdice.puzzles.moves import Move, Pin, Put
from knotdice.puzzles.puzzle import Dice, Kind
from knotdice.puzzles.rules import PuzzleState
from knotdice.puzzles.solving import answers_to, problem_of
from knotdice.solver.flat import kind_of
from knotdice.solver.problem import RIM, Problem, is_settled
from knotdice.solver.reasoning import Deduction, Reasoner, Technique

_MOST_REASONS = 3
_ONE_WAY = {
    Kind.TURN: "Only one way of turning it is left.",
    Kind.FILL: "That leaves one face, in one turn.",
    Kind.WRAP: "Only one way for the die to lie is left.",
}
_SNAGS = {
    Technique.NEIGHBOURS: "two dice would have to clash",
    Technique.COUNTING: "the tray would have the wrong faces left",
    Technique.CONNECTED: "part of the knot would be cut off from the rest",
}


def next_deduction(state: PuzzleState) -> Hint | None:
    problem = problem_of(state.puzzle)
    answer = next(answers_to(state.puzzle, like=state.orientations), None)
    return _Teacher(state, problem, answer).hint() if problem and answer else None


class _Teacher:
    def __init__(self, state: PuzzleState, problem: Problem, answer: Dice) -> None:
        self._state, self._puzzle, self._problem, self._answer = state, state.puzzle, problem, answer
        self._places = state.puzzle.places
        reasoner = Reasoner(problem)
        self._is_the_only_answer, self._steps = reasoner.run(), reasoner.steps
        is_flat = state.puzzle.kind is not Kind.WRAP
        self._faces = [OuterFace(at, TOP) for at in self._places] if is_flat else Solid(answer).hull.faces

    def hint(self) -> Hint:
        if misled := next((at for at in self._places if at in self._state.pins and self._is_wrong(at)), None):
            which = "the answer" if self._is_the_only_answer else "the nearest answer that can be found"
            texts = (
                "Look again at this die, which you have pinned.",
                f"It does not lie like that in {which}, so what you worked out from it is in doubt too.",
                "It is unpinned now.",
            )
            return Hint(tuple(Pointing(text, (misled,)) for text in texts), (Pin(misled),))
        for count, step in enumerate(self._steps, 1):
            for die in (die for die, options in step.left.items() if is_settled(options)):
                at, reasons = self._places[die], self._reasons(die, self._steps[:count])
                # A hard step is worth teaching even where the die happens to lie right.
                is_hard = any(each.reason > Technique.COUNTING for each in reasons)
                if self._is_wrong(at) or (is_hard and at not in self._state.pins):
                    whys = [*map(self._why, reasons[-_MOST_REASONS:])]
                    return self._leading_to(at, [*whys, self._sides_of(die, self._steps[:count])])
        at = next(filter(self._is_wrong, self._places))
        text = "Nothing more is forced, so this takes a guess. Here is one that leads to an answer."
        return self._leading_to(at, [Pointing(text, (at,))])

    def _is_wrong(self, at: Position) -> bool:
        die = self._state.dice.get(at)
        return die is None or not self._puzzle.is_like(at, die.orientation, self._answer[at])

    def _leading_to(self, at: Position, whys: Sequence[Pointing]) -> Hint:
        thing = "die" if at in self._state.dice else "gap"
        look = Pointing(f"Look at this {thing}. Can you see what settles it?", (at,))
        moves: list[Move] = [Put(at, self._die_for(at))] if self._is_wrong(at) else []
        done = "So it lies like this, and is pinned." if moves else "It lies that way already, and is pinned."
        return Hint((look, *whys, Pointing(done, (at,))), (*moves, Pin(at)))

    def _die_for(self, at: Position) -> Die:
        state, wanted = self._state, self._answer[at]
        here = [state.dice[at]] if at in state.dice else []
        if self._puzzle.takes_any_face:
            return Die([*here, *state.loose][0].number, wanted)
        misplaced = [die for place, die in state.dice.items() if self._is_wrong(place)]
        glyph = shown(wanted)
        die = next(die for die in (*here, *state.loose, *misplaced) if kind_of(die.top) == kind_of(glyph))
        return die.showing(next(each for each in turns_of(die.top) if OPEN_BITS[each] == OPEN_BITS[glyph]))

    def _reasons(self, die: int, steps: Sequence[Deduction]) -> list[Deduction]:
        """What it rests on, beyond the rim and the dice that are settled."""
        concerned, reasons = {die}, []
        for step in reversed(steps):
            if step.reason > Technique.NEIGHBOURS and not concerned.isdisjoint(step.left):
                reasons.append(step)
                concerned.update(step.because if step.reason is Technique.SIDES else ())
        return reasons[::-1]

    def _rim(self, port: int) -> Rim:
        return (self._faces[port // 4], SIDES[port % 4])

    def _at(self, numbers: Sequence[int]) -> tuple[Position, ...]:
        return tuple(self._places[die] for die in numbers)

    def _sides_of(self, die: int, steps: Sequence[Deduction]) -> Pointing:
        problem, ports = self._problem, self._problem.places[die].ports
        rim = [port for port in ports if problem.meets[port] == RIM]
        clues = [step for step in steps if step.port >= 0 and die in step.left]
        sure = [step for step in clues if step.reason is Technique.NEIGHBOURS]
        facts = [f"the rim closes {counted(len(rim), 'side')}"] if rim else []
        opened = sum(step.is_open for step in sure)
        counts = {"open": opened, "close": len(sure) - opened}
        if told := [f"{verb} {counted(count, 'side')}" for verb, count in counts.items() if count]:
            facts.append(f"settled neighbours {listed(told)}")
        if others := len(clues) - len(sure):
            facts.append(f"you have just worked out {counted(others, 'side')}")
        known = f"Here, {'; '.join(facts)}. A bar is closed, and a dot is open. " if facts else ""
        sides = [(port, False) for port in rim] + [(step.port, step.is_open) for step in clues]
        return Pointing(
            known + _ONE_WAY[self._puzzle.kind],
            self._at([die]),
            self._at([step.because[0] for step in sure]),
            tuple((self._rim(port), is_open) for port, is_open in sides),
        )

    def _why(self, step: Deduction) -> Pointing:
        because = self._at(step.because)
        if step.reason is Technique.COUNTING:
            return Pointing(self._counting(step), self._at(list(step.left)), because)
        sides = ((self._rim(step.port), step.is_open),)
        truth, otherwise = ("open", "closed") if step.is_open else ("closed", "open")
        if step.reason is Technique.SIDES:
            text = (
                f"The outlined die is not settled yet, but in each way left to it the marked side is {truth}."
            )
            return Pointing(text, (), because, sides)
        assert step.snag
        wanted = self._puzzle.loops or 0
        snag = _SNAGS.get(step.snag) or (
            "a loop would close too soon" if wanted == 1 else f"there would not be {counted(wanted, 'loop')}"
        )
        if step.reason is Technique.CONNECTED:
            because, snag = self._at(step.cut_off), "what is outlined in blue would be cut off from the rest"
        if step.reason < Technique.LOOKING_AHEAD:
            return Pointing(
                f"If the marked side were {otherwise}, {snag}. So it is {truth}.", (), because, sides
            )
        supposing = (
            f"Suppose that the marked side is {otherwise}, and follow it through these {len(because)} places"
        )
        return Pointing(f"{supposing}: {snag}. So it is {truth}.", (), because, sides, is_numbered=True)

    @staticmethod
    def _counting(step: Deduction) -> str:
        face = next(FACE_OF[glyph] for glyph in GLYPHS if step.kind >> OPEN_BITS[glyph] & 1)
        name, count = face.label.split()[-1], len(step.because)
        many = f"{name}es" if name.endswith("ch") else f"{name}s"
        if not count:
            return f"There is no {name} among the dice to place, so no gap takes one."
        have = f"You have {counted(count, name, many)} in all"
        if any(options & step.kind for options in step.left.values()):
            return f"{have}, and only {counted(count, 'gap')} could take one."
        takers = "places need them" if count > 1 else "place needs it"
        return f"{have}, and the blue {takers}. So no other gap has one."
