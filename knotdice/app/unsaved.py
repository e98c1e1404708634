"""What players are told of work that could not be saved."""

from collections.abc import Callable, Sequence

from knotdice.core.words import listed
from knotdice.store.keeper import Unsaved
from knotdice.ui.controls import Choice
from knotdice.ui.dialogs import Question
from knotdice.ui.shell import Shell


def warning_of(unsaved: Sequence[Unsaved]) -> str:
    problem = str(unsaved[0].problem)
    what = listed(dict.fromkeys(each.what for each in unsaved))
    return f"Not saved: {what}. {problem[:1].upper()}{problem[1:]}."


class QuitUnsaved(Question):
    def __init__(
        self, shell: Shell, unsaved: Sequence[Unsaved], again: Callable[[], None], anyway: Callable[[], None]
    ) -> None:
        text = f"{warning_of(unsaved)} Make room, or let the folder be written to, and try again."
        answers = (
            Choice("stay", "Stay"),
            Choice("again", "Try again", again),
            Choice("anyway", "Quit and lose it", anyway),
        )
        super().__init__(shell, "Quit without saving?", text, *answers)
