"""Marking which dice of a hand to roll."""

from collections.abc import Callable, Sequence
from functools import partial

from knotdice.core.cube import Die
from knotdice.core.messages import Message, msg, msg_in, msg_n
from knotdice.core.spoken import Aiming
from knotdice.engine.pieces import find_die
from knotdice.games.story.picture import OLDER_COLOUR
from knotdice.games.story.rules import RollDice, StoryState
from knotdice.stage.layout import Layout, faded
from knotdice.stage.space import Ray
from knotdice.table.furniture import halo
from knotdice.table.panels import HeldFace
from knotdice.table.tool_table import ToolTable
from knotdice.table.tools.tool import Tool
from knotdice.ui.controls import Action

_INSIDE = 0.94


def roll_label(count: int) -> Message:
    return msg_n("Roll {count} die", "Roll {count} dice", count)


class Marking(Tool):
    """The tool with which a teller marks them."""

    def __init__(
        self, table: ToolTable[StoryState], hand: Sequence[Die], cursor: Die, give_up: Callable[[], None]
    ) -> None:
        super().__init__(table)
        self.marked: set[int] = set()
        self.cursor = cursor
        self._hand, self._give_up = hand, give_up

    @property
    def aiming(self) -> Aiming:
        number = self._hand.index(self.cursor) + 1
        if self.cursor.number in self.marked:
            return Aiming(msg("Die {number}, marked", number=number), self.cursor.top)
        return Aiming(msg("Die {number}", number=number), self.cursor.top)

    def actions(self) -> list[Action]:
        chosen = tuple(die.number for die in self._hand if die.number in self.marked)
        if chosen:
            roll = Action(
                "roll marked",
                ("space",),
                roll_label(len(chosen)),
                partial(self.table.attempt, RollDice(chosen)),
                primary=True,
            )
        else:
            roll = Action("roll none", ("space",), msg("Roll none"), self._give_up, primary=True)
        return [
            roll,
            Action("mark", ("enter",), msg_in("to do", "Mark"), partial(self._mark, self.cursor)),
            Action("next die", ("tab",), msg("Next die"), partial(self._step, 1), len(self._hand) > 1),
            Action(
                "previous die", ("shift+tab",), msg("Previous die"), partial(self._step, -1), in_bar=False
            ),
            *(
                Action(
                    f"mark die {at}",
                    (str(at),),
                    msg("Mark die {number}", number=at),
                    partial(self._mark, die),
                    False,
                )
                for at, die in enumerate(self._hand, 1)
            ),
            Action(
                "roll all", ("d", "r"), msg("Roll all"), partial(self.table.attempt, RollDice.of(self._hand))
            ),
        ]

    def decorate(self, layout: Layout) -> None:
        """A marked die's frame lies inside the cursor's, so that both show."""
        layout.change_dice(self.marked, tint=faded(OLDER_COLOUR, 0.4))
        for die in layout.dice:
            if die.number in self.marked:
                foot, frame = halo(die.at, die.yaw, OLDER_COLOUR)
                layout.marks += [foot, frame._replace(width=_INSIDE, height=_INSIDE, corner=0.06)]
        if view := layout.die(self.cursor.number):
            layout.marks.append(halo(view.at, view.yaw)[1])

    def held_face(self, die: Die, held: HeldFace) -> HeldFace:
        if held.glyph is None or die not in self._hand:
            return held
        return HeldFace(
            held.glyph, partial(self._mark, die), die.number in self.marked, id=f"die {die.number}"
        )

    def on_click(self, ray: Ray, button: str) -> bool:
        if (number := self.table.world.die_under(ray)) is not None and (die := find_die(self._hand, number)):
            self._mark(die)
        return True

    def _mark(self, die: Die) -> None:
        self.marked ^= {die.number}
        self.cursor = die

    def _step(self, by: int) -> None:
        self.cursor = self._hand[(self._hand.index(self.cursor) + by) % len(self._hand)]
