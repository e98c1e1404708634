"""The end of the first lesson: a game for the people who are there."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from knotdice.core.messages import Message, msg, msg_n
from knotdice.games.registry import GAMES
from knotdice.screens.game_cards import facts_of, paint_picture
from knotdice.store.roster import MOST_HERE
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action, Choice
from knotdice.ui.dialogs import Dialog
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.router import Router
from knotdice.ui.shell import Shell

_PICTURE = 132
_PEOPLE = range(1, MOST_HERE + 1)


def _describe_people(people: int) -> Message:
    return msg("Just me") if people == 1 else msg_n("{count} person", "{count} people", people)


class FirstGameDialog(Dialog):
    """A dialog that asks how many are playing, and suggests a game for so many."""

    def __init__(
        self, shell: Shell, router: Router, ask_which_help: Callable[[Callable[[], None]], None]
    ) -> None:
        super().__init__(shell)
        self._router, self._ask_which_help = router, ask_which_help
        self._people = len(router.roster.here) or 2
        self.controls.focus = "people"

    def actions(self) -> list[Action]:
        return [replace(action, run=self.then(self._router.to_menu)) for action in super().actions()]

    def paint(self, ui: Painter) -> None:
        spec = next(each for each in GAMES.values() if self._people in each.card.first_for)
        game_id, router = spec.info.id, self._router
        choices = [
            Choice("teach", msg("Teach me"), partial(router.teach, game_id)),
            Choice(
                "set up",
                msg("Set it up"),
                partial(self._ask_which_help, partial(router.set_up, game_id, self._people)),
            ),
            Choice("menu", msg("All the games"), partial(self._ask_which_help, router.to_menu)),
        ]
        space = self.frame(ui, msg("A game to begin with"), 600, widgets.ROW + _PICTURE + 82)
        column = Column(space)
        words, control = split(column.take(widgets.ROW, 14), 1, 1.2, gap=16)
        ui.text(msg("How many are playing?"), words, theme.BOLD)
        widgets.chooser(ui, "people", control, _PEOPLE, self._people, self._choose, _describe_people)
        picture, words = split(column.take(_PICTURE), 1, 1.2, gap=16)
        paint_picture(ui, self.shell, spec.card, picture)
        about = Column(words)
        ui.text(spec.info.name, about.take(32), theme.HEADING, theme.GREEN)
        ui.text(facts_of(spec.card), about.take(22, 4), theme.SMALL, theme.SOFT_INK)
        ui.paragraph(spec.card.pitch, about)
        self.buttons(ui, space, choices)

    def _choose(self, people: int) -> None:
        self._people = people
