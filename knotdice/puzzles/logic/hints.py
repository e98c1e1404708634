"""Hints by deduction: the first thing that reasoning settles and the player has not."""

from collections.abc import Sequence

from knotdice.core.build import Position
from knotdice.core.cube import TOP, Die, shown
from knotdice.core.faces import FACE_OF, GLYPHS, OPEN_BITS, OPEN_SIDES, SIDES, turns_of
from knotdice.core.messages import Message, msg, sentences
from knotdice.core.solid import OuterFace, Rim, Solid
from knotdice.puzzles.hint import HintStep, PuzzleHint
from knotdice.puzzles.logic import hint_words
from knotdice.puzzles.logic.puzzle import LogicPuzzle
from knotdice.puzzles.moves import PinDie, SetDie
from knotdice.puzzles.pencil import MarkSide
from knotdice.puzzles.puzzle import Dice
from knotdice.puzzles.rules import PuzzleState
from knotdice.solver.flat import kind_of
from knotdice.solver.problem import RIM, Problem, is_settled
from knotdice.solver.reasoning import Deduction, Reasoner, Technique

_MOST_REASONS = 3


def next_deduction(conclusion: Message, state: PuzzleState, par: int | None) -> PuzzleHint | None:
    """The conclusion is the kind's way to say that a die has one option left."""
    assert isinstance(state.puzzle, LogicPuzzle)
    problem = state.puzzle.problem()
    answer = next(state.puzzle.answers(like=state.orientations), None)
    return _DeductionExplainer(state, problem, answer, conclusion).hint() if problem and answer else None


class _DeductionExplainer:
    """The reasoner's steps towards an answer, set beside the dice as the player has them."""

    def __init__(self, state: PuzzleState, problem: Problem, answer: Dice, conclusion: Message) -> None:
        self._state, self._puzzle, self._problem, self._answer = state, state.puzzle, problem, answer
        self._places, self._conclusion = state.puzzle.places, conclusion
        reasoner = Reasoner(problem)
        self._is_the_only_answer, self._steps = reasoner.run(), reasoner.steps
        is_flat = not state.puzzle.is_solid
        self._faces = [OuterFace(at, TOP) for at in self._places] if is_flat else Solid(answer).hull.faces

    def hint(self) -> PuzzleHint:
        if misled := next((at for at in self._places if at in self._state.pins and self._is_wrong(at)), None):
            return self._unpinning(misled)
        for rim, is_open in self._state.marks.items():
            if is_open != (rim[1] in OPEN_SIDES[shown(self._answer[rim[0].position], rim[0].view)]):
                return self._rubbing_out(rim, is_open)
        for count, step in enumerate(self._steps, 1):
            for die in (die for die, options in step.left.items() if is_settled(options)):
                at, reasons = self._places[die], self._reasons(die, self._steps[:count])
                # A hard step is worth teaching even where the die happens to lie right.
                is_hard = any(each.reason > Technique.COUNTING for each in reasons)
                if self._is_wrong(at) or (is_hard and at not in self._state.pins):
                    whys = [*map(self._why, reasons[-_MOST_REASONS:])]
                    return self._leading_to(at, [*whys, self._sides_of(die, self._steps[:count])])
        at = next(filter(self._is_wrong, self._places))
        text = msg("Nothing more is forced, so this takes a guess. Here is one that leads to an answer.")
        return self._leading_to(at, [HintStep(text, (at,))])

    def _is_wrong(self, at: Position) -> bool:
        die = self._state.dice.get(at)
        return die is None or not self._puzzle.is_like(at, die.orientation, self._answer[at])

    def _unpinning(self, at: Position) -> PuzzleHint:
        if self._is_the_only_answer:
            why = msg(
                "It does not lie like that in the answer, so what you worked out from it is in doubt too."
            )
        else:
            why = msg(
                "It does not lie like that in the nearest answer that can be found, "
                "so what you worked out from it is in doubt too."
            )
        texts = (msg("Look again at this die, which you have pinned."), why, msg("It is unpinned now."))
        return PuzzleHint(tuple(HintStep(text, (at,)) for text in texts), (PinDie(at),))

    def _rubbing_out(self, rim: Rim, is_open: bool) -> PuzzleHint:
        if self._is_the_only_answer:
            why = msg(
                "The answer has that side the other way, so what you worked out from it is in doubt too."
            )
        else:
            why = msg(
                "The nearest answer that can be found has that side the other way, "
                "so what you worked out from it is in doubt too."
            )
        at, sides = (rim[0].position,), ((rim, is_open),)
        steps = (
            HintStep(msg("Look again at this side, which you have marked."), at, sides=sides),
            HintStep(why, at, sides=sides),
            HintStep(msg("It is rubbed out now."), at),
        )
        return PuzzleHint(steps, (MarkSide.of(rim, None),))

    def _leading_to(self, at: Position, whys: Sequence[HintStep]) -> PuzzleHint:
        if at in self._state.dice:
            look = msg("Look at this die. Can you see what settles it?")
        else:
            look = msg("Look at this gap. Can you see what settles it?")
        if self._is_wrong(at):
            moves, done = [SetDie.of(at, self._die_for(at))], msg("So it lies like this, and is pinned.")
        else:
            moves, done = [], msg("It lies that way already, and is pinned.")
        return PuzzleHint((HintStep(look, (at,)), *whys, HintStep(done, (at,))), (*moves, PinDie(at)))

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

    def _sides_of(self, die: int, steps: Sequence[Deduction]) -> HintStep:
        problem, ports = self._problem, self._problem.places[die].ports
        rim = [port for port in ports if problem.meets[port] == RIM]
        clues = [step for step in steps if step.port >= 0 and die in step.left]
        sure = [step for step in clues if step.reason is Technique.NEIGHBOURS]
        opened = sum(step.is_open for step in sure)
        known = hint_words.known_sides(len(rim), opened, len(sure) - opened, len(clues) - len(sure))
        key = msg("A bar is closed, and a dot is open.") if known else None
        sides = [(port, False) for port in rim] + [(step.port, step.is_open) for step in clues]
        return HintStep(
            sentences(known, key, self._conclusion),
            self._at([die]),
            self._at([step.because[0] for step in sure]),
            tuple((self._rim(port), is_open) for port, is_open in sides),
        )

    def _why(self, step: Deduction) -> HintStep:
        because = self._at(step.because)
        if step.reason is Technique.COUNTING:
            face = next(FACE_OF[glyph] for glyph in GLYPHS if step.kind >> OPEN_BITS[glyph] & 1)
            is_needed_here = any(options & step.kind for options in step.left.values())
            text = hint_words.counted_faces(face, len(because), is_needed_here)
            return HintStep(text, self._at(list(step.left)), because)
        sides = ((self._rim(step.port), step.is_open),)
        if step.reason is Technique.SIDES:
            return HintStep(hint_words.sure_side(step.is_open), (), because, sides)
        assert step.snag
        loops, is_followed = self._puzzle.loops or 0, step.reason >= Technique.LOOKING_AHEAD
        if is_followed:
            snag = hint_words.suppose_the_side_is(not step.is_open, len(because), step.snag, loops)
        else:
            snag = hint_words.if_the_side_were(not step.is_open, step.reason, loops)
        if step.reason is Technique.CONNECTED:
            because = self._at(step.cut_off)
        return HintStep(
            sentences(snag, hint_words.so_the_side_is(step.is_open)), (), because, sides, is_followed
        )
