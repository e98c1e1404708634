"""The time trial: one person ties one knot against the clock, with the ghost of their best run."""

from pathlib import Path
from typing import TYPE_CHECKING

from knotdice.core.messages import msg
from knotdice.games.card import SideMode

if TYPE_CHECKING:
    from knotdice.stage.world import World
    from knotdice.store.keeper import Keeper
    from knotdice.ui.router import Router
    from knotdice.ui.screen import Scene
    from knotdice.ui.shell import Shell


def _ladder(shell: "Shell", router: "Router", world: "World", home: Path, keeper: "Keeper") -> "Scene":
    from knotdice.games.trial.ladder import Ladder

    return Ladder(shell, router, world, home, keeper)


TIME_TRIAL = SideMode("time trial", msg("Time trial"), _ladder)
