"""What the two hosts of a lesson share: its heading, and the ways on from it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from knotdice.core.messages import Text, msg
from knotdice.table import panels, slots
from knotdice.table.help_choice import FirstPlayer, KeepHelpDialog
from knotdice.table.host import Host
from knotdice.table.host_table import HostTable
from knotdice.table.lesson import STRANDS, Lesson
from knotdice.table.panels import Foot, Heading
from knotdice.ui.controls import Action, Choice
from knotdice.ui.key_bar import Bar, KeySlot
from knotdice.ui.painter import Painter


class Course(NamedTuple):
    """A lesson, and where it leads."""

    id: str
    lesson: Lesson
    open_exercise: Callable[[int], None]
    then: str = ""  # The game that it is a step towards.
    next_name: Text = ""  # Of the next lesson on the way there.
    back: Choice | None = None  # Where the last lesson leads, if not to the game's set-up.


class TeachingHost(Host):
    """The base of a lesson's two hosts."""

    banner_height = 86
    lists_moves = False
    is_scripted = True

    def __init__(self, table: HostTable[Any], course: Course) -> None:
        self.lesson = course.lesson
        self._table, self._match, self._course = table, table.match, course

    def heading(self, usual: Heading) -> Heading:
        subtitle = (
            msg("Next: {lesson}", lesson=self._course.next_name) if self._course.then else msg("A lesson")
        )
        return (
            Heading(self.lesson.title, subtitle) if self.lesson.title else usual._replace(subtitle=subtitle)
        )

    def bar(self, usual: Bar) -> Bar:
        return usual._replace(extras=(slots.SHOW_ME, KeySlot.of(self._skip())))

    def foot(self, ui: Painter) -> Foot | None:
        return panels.buttons(ui, self._revision(), panels.SMALL_ROW)

    def _revision(self) -> list[Action]:
        """A way back to the lesson on strands, for a game that turns on them."""
        again = Action(
            "strands",
            ("b",),
            msg("Strands"),
            lambda: self._table.router.learn(STRANDS, self._course.id, self._course.back),
        )
        return [again] if STRANDS in self.lesson.needs else []

    def _skip(self) -> Action:
        name = self._course.next_name
        return Action(
            "skip", ("f3",), msg("Skip to {lesson}", lesson=name) if name else msg("Skip"), self._leave
        )

    def _way_out(self) -> Action:
        label = msg("Choose a game") if self.lesson.title else msg("Set up a game")
        back = self._course.back
        return Action(
            "leave lesson",
            ("space", "f3"),
            msg("Next lesson") if self._course.then else back.label if back else label,
            self._leave if self._course.then or back else self._finish,
            primary=True,
        )

    def _mark_done(self) -> None:
        shell = self._table.shell
        if self._course.id not in shell.settings.lessons_done:
            shell.change_settings(lessons_done=[*shell.settings.lessons_done, self._course.id])

    def _finish(self) -> None:
        if self.lesson.title:
            self._mark_done()
            self._table.router.suggest_a_game(self._ask_which_help)
        else:
            self._ask_which_help(self._leave)

    def _ask_which_help(self, go_on: Callable[[], None]) -> None:
        shell = self._table.shell
        shell.open(KeepHelpDialog(shell, FirstPlayer(shell, self._table.router.roster), go_on))

    def _leave(self) -> None:
        self._mark_done()
        if self._course.then:
            self._table.router.teach(self._course.then, self._course.back)
        elif self._course.back and self._course.back.run:
            self._course.back.run()
        elif self.lesson.title:
            self._table.router.to_menu()
        else:
            self._table.router.set_up(self._course.id)
