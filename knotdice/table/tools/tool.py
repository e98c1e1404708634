"""What the table scene tells a tool, and asks of it. A tool fills in only the hooks that it needs."""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from knotdice.core.cube import Die
from knotdice.core.messages import Text
from knotdice.core.spoken import Aiming
from knotdice.engine.moves import Move
from knotdice.stage.layout import Layout
from knotdice.stage.space import Ray
from knotdice.table.panels import HeldFace
from knotdice.table.tool_table import ToolTable

# Given the ray and the die under it, if any, it says whether the click meant something.
ClickHandler: TypeAlias = Callable[[Ray, int | None], bool]


class Tool:
    """One way to turn the pointer and the keys into moves."""

    def __init__(self, table: ToolTable[Any]) -> None:
        self.table = table

    @property
    def selection(self) -> object:
        """What is picked and where it is aimed. Whatever is said of a move lasts only while this does."""
        return None

    @property
    def aiming(self) -> Aiming | None:
        """The same, for the voice."""
        return None

    def number_in_words(self, die: int) -> Text:
        """For the voice, where there are several dice to pick from."""
        return ""

    def reset(self) -> None:
        """The match has changed: forget the selection, and find what can be done now."""

    def decorate(self, layout: Layout) -> None:
        """Add its cursor or ghost. It is asked at all times, so most tools check `table.shows_moves`."""

    def held_face(self, die: Die, held: HeldFace) -> HeldFace:
        """How a die appears in the side panel, and what a click on it does."""
        return held

    def pick_die(self, number: int) -> None:
        """Take up a die of the mover's, if it is one that this tool picks."""

    def show_move(self, move: Move) -> None:
        """Select a move without making it, for a hint or a computer player. It may be another tool's."""

    def guide(self, layout: Layout, move: Move) -> None:
        """Put a star where the move of a hint or a lesson goes. It may be another tool's."""

    def own_keys(self) -> Iterable[str]:
        """The positions that `on_raw_key` takes just now."""
        return ()

    def on_raw_key(self, position: str, down: bool) -> bool:
        return False

    def on_hover(self, control_id: str) -> None:
        """The pointer has moved over this control, or over none."""

    def on_point(self, ray: Ray) -> None:
        pass

    def on_point_away(self) -> None:
        """The pointer is over a panel."""

    def on_aim(self, ray: Ray) -> bool:
        """A press, where a move takes two. True if it has put a move on show, and should do no more."""
        before = self.selection
        self.on_point(ray)
        return self.selection not in (before, None)

    def on_press(self, ray: Ray) -> bool:
        """True if it takes hold of something. It is then given the drag and the drop."""
        return False

    def on_tap(self, ray: Ray) -> None:
        """What it took hold of has been let go with no drag."""

    def on_drag(self, ray: Ray) -> None:
        pass

    def on_drop(self, ray: Ray | None) -> None:
        """There is no ray if the drag ended off the table."""

    def on_click(self, ray: Ray, button: str) -> bool:
        """True keeps the click from the tools after it."""
        return False

    def on_wheel(self, ray: Ray, steps: float) -> bool:
        """True keeps the wheel from the camera."""
        return False
