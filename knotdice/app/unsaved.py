"""What players are told of work that could not be saved."""

from collections.abc import Callable, Sequence

from knotdice.core.messages import Message, all_of, msg, sentences
from knotdice.core.words import as_sentence
from knotdice.store.keeper import Unsaved
from knotdice.ui.controls import Choice
from knotdice.ui.dialogs import Question
from knotdice.ui.shell import Shell


def warning_of(unsaved: Sequence[Unsaved]) -> Message:
    what = all_of(dict.fromkeys(each.what for each in unsaved))
    return msg("Not saved: {what}. {problem}", what=what, problem=as_sentence(unsaved[0].problem))


class QuitUnsaved(Question):
    """The question that is asked before quitting with work that could not be saved."""

    def __init__(
        self, shell: Shell, unsaved: Sequence[Unsaved], again: Callable[[], None], anyway: Callable[[], None]
    ) -> None:
        text = sentences(
            warning_of(unsaved), msg("Make room, or let the folder be written to, and try again.")
        )
        answers = (
            Choice("stay", msg("Stay")),
            Choice("again", msg("Try again"), again),
            Choice("anyway", msg("Quit and lose it"), anyway),
        )
        super().__init__(shell, msg("Quit without saving?"), text, *answers)

    def on_all_saved(self) -> None:
        self.close()
