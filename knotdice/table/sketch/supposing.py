"""The question that takes the place of a roll in a sketch."""

from collections.abc import Callable
from functools import partial

from knotdice.core.cube import Orientation, showing
from knotdice.core.faces import TURNS, Face
from knotdice.core.messages import msg
from knotdice.core.nouns import face_title
from knotdice.stage.space import Rect
from knotdice.table import panels
from knotdice.ui import theme, widgets
from knotdice.ui.bindings.in_force import shown_key
from knotdice.ui.controls import Action, Control
from knotdice.ui.dialogs import CANCEL, Dialog
from knotdice.ui.painter import Painter
from knotdice.ui.shell import Shell

_FACE, _STEP, _CANCEL = 44, 54, 34


class SupposeDialog(Dialog):
    """A strip of the six faces in the banner's place, which leaves the table and its panel in sight."""

    def __init__(self, shell: Shell, name: str, suppose: Callable[[Orientation], None]) -> None:
        super().__init__(shell)
        self._name, self._suppose = name, suppose

    def _choose(self, face: Face) -> None:
        self.close()
        self._suppose(showing(TURNS[face][0]))

    def actions(self) -> list[Action]:
        return [*super().actions(), *panels.face_keys(self._choose)]

    def paint(self, ui: Painter) -> None:
        width = ui.width - panels.PANEL_WIDTH - 3 * panels.GAP
        ui.panel(strip := Rect(panels.GAP, panels.GAP, width, panels.BANNER_HEIGHT))
        cancel = Rect(strip.right - _CANCEL - 12, strip.centre[1] - _CANCEL / 2, _CANCEL, _CANCEL)
        left = cancel.x - len(Face) * _STEP - 8
        question = msg("What if the die that {name} rolls shows…", name=self._name)
        ui.text(question, strip.inset(16, 4)._replace(width=left - strip.x - 26), theme.BOLD, theme.GREEN)
        for at, (face, turns) in enumerate(TURNS.items()):
            rect = Rect(left + at * _STEP, strip.centre[1] - _FACE / 2, _FACE, _FACE)
            with_key = Rect(rect.x, strip.y, _STEP, strip.height)
            control = Control(f"face {at + 1}", with_key, partial(self._choose, face), label=face_title(face))
            if any(ui.control(control)):
                widgets.focus_ring(ui, rect)
            ui.face(turns[0], rect)
            widgets.key_cap(ui, shown_key(str(at + 1)), rect.right - 12, rect.bottom - 6)
        widgets.button(ui, CANCEL.id, "", cancel, self.close, spoken=CANCEL.label)
        ui.icon("cross", cancel.inset(10), theme.SOFT_INK)
