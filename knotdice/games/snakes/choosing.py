"""The secret choice among several people, who all make it at once, each on two keys of their own."""

from collections.abc import Callable, Iterable
from functools import partial

from knotdice.core.messages import msg, msg_in
from knotdice.engine.moves import Move, Pass
from knotdice.games.snakes.keys import CHOOSING_KEYS, own_buttons, own_keys
from knotdice.games.snakes.rules import CHOSEN, PLACING, RollAgain, SnakesState, Status
from knotdice.stage.space import Rect
from knotdice.table.tool_table import ToolTable
from knotdice.table.tools.tool import Tool
from knotdice.ui import theme, widgets
from knotdice.ui.painter import Painter, split
from knotdice.ui.shell import Shell

_CHOICES = ((msg("Pass"), Pass()), (msg("Roll again"), RollAgain()))


class Choosing(Tool):
    """The tool that gives each person two keys, to pass or to roll again."""

    table: ToolTable[SnakesState]

    def __init__(
        self,
        table: ToolTable[SnakesState],
        shell: Shell,
        takes_input: Callable[[int], bool],
        play: Callable[[int, Move], None],
    ) -> None:
        """`takes_input` and `play` are by seat, since here it is not one seat's turn."""
        super().__init__(table)
        self._shell, self._takes_input, self._play = shell, takes_input, play

    @property
    def people(self) -> list[int]:
        return list(filter(self._takes_input, range(len(self.table.state.snakes))))

    @property
    def involved(self) -> list[int]:
        """The people who have the choice just now, made or not. A person who plays alone needs no keys."""
        state, people = self.table.state, self.people
        if len(people) < 2 or state.seats(*PLACING):
            return []
        return [seat for seat in state.seats(Status.CHOOSING, *CHOSEN) if seat in people]

    @property
    def awaited(self) -> list[int]:
        return [seat for seat in self.involved if self.table.state.snakes[seat].status is Status.CHOOSING]

    def own_keys(self) -> Iterable[str]:
        return (key for seat in self.involved for key in self._pairs(seat)[0])

    def on_raw_key(self, position: str, down: bool) -> bool:
        """Only the first press counts, so a player may press both keys to hide which it was."""
        for seat in self.involved if down else ():
            for pair in self._pairs(seat):
                if position in pair:
                    self._choose(seat, _CHOICES[pair.index(position)][1])
                    return True
        return False

    def paint(self, ui: Painter, row: Rect, seat: int) -> None:
        """The keys, as buttons. Once one is pressed, both go, and nothing says which."""
        if seat not in self.awaited:
            ui.icon("tick", Rect(row.x + 6, row.centre[1] - 7, 14, 14), theme.GREEN)
            ui.text(
                msg_in("a snake's player ...", "has chosen"), row.inset(29, 0), theme.SMALL_BOLD, theme.GREEN
            )
            return
        places = split(row, 1, 1.35, gap=5)
        for (label, move), key, place in zip(_CHOICES, self._pairs(seat)[0], places, strict=True):
            run, shown = partial(self._choose, seat, move), self._shell.key_label(key)
            widgets.button(ui, f"{move.verb} {seat}", label, place, run, shown, focusable=False)

    def _pairs(self, seat: int) -> list[list[str]]:
        """A gamepad that is shared acts as the arrow keys do."""
        keys = own_keys(self._shell, self.people.index(seat), CHOOSING_KEYS)
        return [keys, own_buttons(self._shell, self.people, seat, CHOOSING_KEYS)]

    def _choose(self, seat: int, move: Move) -> None:
        if seat in self.awaited:
            self._shell.sound("tick", 0.5)
            self._play(seat, move)
