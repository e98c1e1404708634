"""The screen of a drill that has nothing to ask: it is looking through a game, or is over."""

from collections.abc import Callable

from knotdice.core.messages import Text, msg, msg_n, sentences
from knotdice.stage.space import Rect
from knotdice.store.reviews.deck import CardState
from knotdice.table.review.drill import Drill
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action
from knotdice.ui.painter import Column, Painter
from knotdice.ui.router import Router
from knotdice.ui.screen import Scene

_WIDTH = 520


class DrillPause(Scene):
    """The scene before a drill's first question and after its last, and between any that it must wait for."""

    def __init__(self, router: Router, drill: Drill, ask: Callable[[], object]) -> None:
        """`ask` goes on to the next question, if there is one."""
        super().__init__()
        self.drill, self._router, self._ask = drill, router, ask

    @property
    def has_menu_keys(self) -> bool:
        """While it works nothing has the focus, so that one Space too many ends no drill."""
        return self.drill.weighing is None

    def on_enter(self) -> None:
        self.drill.review_more(self._ask)
        self.clock.after(0, self._ask)

    def on_leave(self) -> None:
        self.drill.stop()

    def actions(self) -> list[Action]:
        return [Action("menu", ("escape", "m"), msg("Main menu"), self._router.to_menu)]

    def paint(self, ui: Painter) -> None:
        drill, mark = self.drill, len(ui.quads)
        sheet = Rect(round((ui.width - _WIDTH) / 2), round(ui.height / 2 - 120), _WIDTH, 0)
        column = Column(Rect(sheet.x + 28, sheet.y + 20, _WIDTH - 56, ui.height))
        title = msg("Looking for mistakes") if drill.weighing else msg("Nothing more to drill")
        ui.text(title, column.take(36), theme.HEADING, theme.GREEN, 0.5)
        widgets.divider(ui, column)
        if drill.weighing:
            review = drill.weighing.review
            reviewing = msg("The computer is reviewing a game of {game}.", game=review.match.game.info.name)
            ui.paragraph(reviewing, column, gap=10, align=0.5)
            widgets.progress(ui, column.take(12, 14), len(review.findings) / (len(review.match.log) + 1))
        else:
            ui.paragraph(self._summary(), column, gap=14, align=0.5)
        place = column.take(38).inset((column.width - 180) / 2, 0)
        widgets.button(ui, "menu", msg("Main menu"), place, self._router.to_menu, primary=not drill.weighing)
        with ui.beneath(mark):
            ui.panel(sheet._replace(height=round(column.y + 20 - sheet.y)))

    def _summary(self) -> Text:
        answers = self.drill.answers
        resting = sum(card.state is CardState.RESTING for card in self.drill.deck.cards.values())
        if answers:
            score = msg(
                "You found {found} of {total} at the first try.", found=sum(answers), total=len(answers)
            )
        else:
            score = msg("No other mistake is due in the games of {name}.", name=self.drill.deck.name)
        later = msg_n("{count} comes back on another day.", "{count} come back on another day.", resting)
        return sentences(score, later if resting else "")
