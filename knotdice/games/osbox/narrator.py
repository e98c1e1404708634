"""The moves of Osbox, in words."""

from knotdice.core.words import counted
from knotdice.engine.match import Event
from knotdice.games.duels.narrator import DuelNarrator
from knotdice.games.osbox.rules import OsboxState


class OsboxNarrator(DuelNarrator[OsboxState]):
    def effect(self, before: OsboxState, event: Event[OsboxState]) -> str:
        points = event.state.scores[event.seat] - before.scores[event.seat]
        return f", for {counted(points, 'point')}" if points else ""
