"""A puzzle at the table: the host that keeps its progress, and the scene that it is played in."""

from dataclasses import replace
from datetime import date
from functools import partial

from knotdice.core.messages import Message, in_a_row, msg, msg_in, msg_n, sentences
from knotdice.engine.chance import new_seed
from knotdice.jobs.job import Job
from knotdice.puzzles import book
from knotdice.puzzles.attempt import PuzzleAttempt
from knotdice.puzzles.calendar_file import Day
from knotdice.puzzles.from_build import build_of
from knotdice.puzzles.grades import GRADE_NAMES
from knotdice.puzzles.hint import HintStep, PuzzleHint
from knotdice.puzzles.play.presenter import CONTENTS, RESTART, SOLVED
from knotdice.puzzles.progress import Star
from knotdice.puzzles.progress_store import ProgressStore, file_name
from knotdice.puzzles.puzzle import Puzzle
from knotdice.puzzles.registry import spec_of
from knotdice.puzzles.rules import PuzzleState
from knotdice.puzzles.screens.giving import ask_to_give, copy_code
from knotdice.puzzles.screens.routes import PuzzleRouter
from knotdice.puzzles.screens.solver_jobs import start_solver
from knotdice.puzzles.solution import Solution
from knotdice.puzzles.words import CALENDAR, RULES_PAGE
from knotdice.stage.world import World
from knotdice.store import dates
from knotdice.table import slots
from knotdice.table.host import Host
from knotdice.table.host_table import HostTable
from knotdice.table.panels import Heading, Prompt
from knotdice.table.scene import TableScene
from knotdice.ui import theme
from knotdice.ui.controls import Action, Choice
from knotdice.ui.key_bar import Bar, KeySlot
from knotdice.ui.shell import Shell

_STAR_SECONDS = 0.3
_USUAL_GRADE = 2
_HINT, _MORE = msg("Hint"), msg_in("of a hint", "More")
_NEXT, _AGAIN = msg("Next puzzle"), msg("Solve it again")
_EXPORT = msg("Export")
_CONTENTS = KeySlot("contents", "m", CONTENTS)
_WHEN_SOLVED = (
    KeySlot("next puzzle", "enter", _NEXT),
    KeySlot("solve again", "n", _AGAIN),
    KeySlot("export", "x", _EXPORT),
    slots.WORKBENCH,
    _CONTENTS,
)


def puzzle_table(
    shell: Shell, router: PuzzleRouter, world: World, store: ProgressStore, puzzle: Puzzle
) -> TableScene[PuzzleState]:
    """The table, with the puzzle as the player left it."""
    spec = spec_of(puzzle)
    store.calendar.catch_up()
    attempt = PuzzleAttempt(spec.rules(puzzle), store.of(puzzle), store.keep)
    presenter = partial(spec.presenter(), attempt=attempt, words=spec.words)
    host = partial(PuzzleHost, attempt=attempt, store=store, router=router)
    return TableScene(shell, router, world, attempt.match, presenter, host)


class PuzzleHost(Host):
    """The host of a puzzle: its progress and stars, undo, hints, and the way on to the next."""

    def __init__(
        self,
        table: HostTable[PuzzleState],
        attempt: PuzzleAttempt,
        store: ProgressStore,
        router: PuzzleRouter,
    ) -> None:
        self.attempt = attempt
        self._table, self._shell, self._store, self._router = table, table.shell, store, router
        self._puzzle, self._spec = attempt.puzzle, spec_of(attempt.puzzle)
        self._hint: PuzzleHint | None = None
        self._steps_shown = 0
        self._hint_job, self._next_job = Job(), Job()
        self._next_star, self._next_second = table.clock.timer(), table.clock.timer()
        self._timed_to: float | None = None  # By the scene's clock, while the puzzle is being solved.
        self._day, self._opened_on = store.calendar.state.day_of(file_name(self._puzzle)), dates.now().date()
        attempt.shows_time = store.calendar.state.timed

    def takes_input(self, seat: int) -> bool:
        return True

    def on_enter(self) -> None:
        while self._store.problems:
            self._shell.notify(self._store.problems.pop())
        self._store.keep(self.attempt.progress)  # It is now the latest, and among the loose leaves.
        start_solver(self._shell, partial(self._spec.solution_of, self._puzzle), self._take_solution)
        self._count_time()
        self._note_the_day()

    def on_leave(self) -> None:
        self._count_time()
        progress, seconds = self.attempt.progress, self.attempt.seconds
        if seconds is not None and int(seconds) != progress.seconds:
            self._store.keep_time(replace(progress, seconds=int(seconds)))

    def _take_solution(self, solution: Solution | Message | None) -> None:
        if isinstance(solution, Solution):
            self.attempt.take_solution(solution)
        elif solution:
            self._shell.notify(solution)

    def _count_time(self) -> None:
        attempt, now = self.attempt, self._table.clock.now
        if attempt.seconds is not None and self._timed_to is not None:
            attempt.seconds += now - self._timed_to
        self._timed_to = None if attempt.state.is_solved else now
        if attempt.shows_time and attempt.seconds is not None and self._timed_to is not None:
            self._next_second.start(1.001 - attempt.seconds % 1, self._count_time)

    def _note_the_day(self) -> None:
        """A sitting that runs past midnight still counts for the day on which it began."""
        if self._day and self.attempt.progress.stars:
            seconds = self.attempt.progress.seconds if self.attempt.state.is_solved else None
            self._store.calendar.note(
                self._day, Day(file_name(self._puzzle), True, self._opened_on == self._day, seconds)
            )

    def on_change(self) -> None:
        self._count_time()
        self.attempt.save()
        self._note_the_day()
        self._hint = self.attempt.hint_step = None
        self._hint_job.cancel()
        if self._table.match.outcome:
            self.attempt.stars_shown = 0
            self._shell.sound("chime")
            self._next_star.start(_STAR_SECONDS, self._show_a_star)

    def _undo(self) -> None:
        if self._table.match.log:
            self._table.match.undo()
        self._table.changed()

    def _redo(self) -> None:
        if self._table.match.redoable:
            self._table.match.redo()
        self._table.changed()

    # Once it is solved.

    def _show_a_star(self) -> None:
        self.attempt.stars_shown += 1
        if self.attempt.stars_shown <= len(self.attempt.stars):
            self._shell.sound("tick", 0.5)
        if self.attempt.stars_shown < len(Star):
            self._next_star.start(_STAR_SECONDS, self._show_a_star)

    def _solve_again(self) -> None:
        self._next_job.cancel()
        self.attempt.begin_afresh()
        self._table.start_over(self.attempt.match)

    def _export(self) -> None:
        title = self._spec.words.shown(self._puzzle.title)
        self._table.router.export(self._table.world.stage.final, self._puzzle.title or "puzzle", title)

    def _go_on(self) -> None:
        """To the next in the book that is not solved, or else to a new one like this."""
        if self._day:
            self._router.puzzle_book()
            return
        later = book.whole_book()[number:] if (number := book.number_of(self._puzzle)) else []
        if following := next((each for each in later if not self._store.of(each).stars), None):
            self._router.open_puzzle(following)
        elif not self._next_job.is_pending:
            grade, size = self._puzzle.grade or _USUAL_GRADE, self._store.calendar.state.size
            make = partial(self._spec.generate, grade, new_seed(), size)
            self._next_job = start_solver(self._shell, make, self._router.open_puzzle)

    def _explore(self) -> None:
        with self._shell.reporting():
            state = self.attempt.state
            self._router.explore(build_of(state), False, msg("Back to the puzzle"), state.puzzle.is_solid)

    # Hints.

    @property
    def _hint_has_more(self) -> bool:
        return self._hint is not None and self._steps_shown < len(self._hint.steps)

    def _ask_for_hint(self) -> None:
        self._table.refusal = None
        if self._hint and self._hint_has_more:
            self._show_hint(self._hint, self._steps_shown + 1)
        elif not self._hint_job.is_pending:
            advise = partial(self._spec.advise, self.attempt.state, self.attempt.par)
            self._hint_job = start_solver(self._shell, advise, self._take_hint)

    def _take_hint(self, hint: PuzzleHint) -> None:
        if hint.goal and not self.attempt.aims_at(hint.goal):
            if self.attempt.goal:
                text = msg(
                    "From here the shortest way leads to another knot, which the side panel now shows."
                )
            else:
                text = msg("The side panel now shows the knot to aim for. Which lines are out of place?")
            self.attempt.aim_at(hint.goal)
            hint = hint._replace(steps=(HintStep(text), *hint.steps))
        self._show_hint(hint, 1)

    def _show_hint(self, hint: PuzzleHint, steps: int) -> None:
        if hint.moves:
            self.attempt.note_hint(steps == len(hint.steps) or hint.steps[steps - 1].move is not None)
            self._table.show_move(hint.moves[0])
        if steps == len(hint.steps):
            for move in hint.moves:
                self._table.attempt(move)
        if self._table.live:
            self._hint, self._steps_shown, self.attempt.hint_step = hint, steps, hint.steps[steps - 1]

    # What is shown.

    def heading(self, usual: Heading) -> Heading:
        puzzle, words = self._puzzle, self._spec.words
        facts = [words.title, *([GRADE_NAMES[puzzle.grade]] if puzzle.grade else [])]
        if number := book.number_of(puzzle):
            facts.insert(0, msg("No. {number}", number=number))
        title = words.shown(puzzle.title) or msg("A {kind} puzzle", kind=words.name)
        return Heading(title, in_a_row(facts), RULES_PAGE)

    def prompt(self, usual: Prompt) -> Prompt:
        if self._next_job.is_pending:
            return Prompt(SOLVED, msg("Making a new puzzle…"))
        if self._day and not self._table.live:
            return Prompt(SOLVED, sentences(self._table.match.ending, self._about_the_day(self._day)))
        if self._table.refusal:
            return usual
        if self._hint_job.is_pending:
            return Prompt(_HINT, msg("Thinking…"))
        if self._hint and (step := self.attempt.hint_step):
            title = msg("Hint {step}/{steps}", step=self._steps_shown, steps=len(self._hint.steps))
            return Prompt(title, step.text, colour=theme.GREEN)
        return usual

    def _about_the_day(self, day: date) -> Message:
        state = self._store.calendar.state
        if day == self._opened_on and (streak := state.streak(day)) > 1:
            return msg_n("That is {count} day in a row.", "That is {count} days in a row.", streak)
        return msg("It has its place in the calendar.")

    def bar(self, usual: Bar) -> Bar:
        if not self._table.live:
            return Bar(extras=_WHEN_SOLVED)
        return usual._replace(extras=(_CONTENTS, slots.UNDO, slots.HINT._replace(longest=_MORE)))

    def actions(self) -> list[Action]:
        if not self._table.live:
            if self.attempt.stars_shown < len(Star):  # Each of these keys may just have moved a die.
                return []
            return [
                Action(
                    "next puzzle", ("enter",), CALENDAR if self._day else _NEXT, self._go_on, primary=True
                ),
                Action("solve again", ("n",), _AGAIN, self._solve_again),
                Action("export", ("x",), _EXPORT, self._export),
                Action("workbench", ("w",), slots.WORKBENCH.label, self._explore),
            ]
        match, has_more = self._table.match, self._hint_has_more
        can_undo, can_redo = bool(match.log), bool(match.redoable)
        return [
            Action("undo", ("u", "ctrl+z"), msg("Undo"), self._undo, can_undo, repeats=True, listed=can_undo),
            Action("redo", ("y", "ctrl+y", "ctrl+shift+z"), msg("Redo"), self._redo, False, listed=can_redo),
            Action(
                "hint",
                ("q", "/", "shift+/"),
                _MORE if has_more else _HINT,
                self._ask_for_hint,
                primary=has_more,
            ),
        ]

    def pause_choices(self) -> list[Choice]:
        save = partial(ask_to_give, self._shell, self._store.folder, self._puzzle)
        return [
            *([] if self._table.live else [Choice("restart", RESTART, self._solve_again)]),
            Choice("contents", CONTENTS, self._table.router.puzzle_book),
            Choice("save", msg("Save it as a file to give away"), save),
            Choice("code", msg("Copy it as a code to paste"), partial(copy_code, self._shell, self._puzzle)),
        ]

    def pause_note(self) -> Message:
        return msg("Every move is saved as you make it.")
