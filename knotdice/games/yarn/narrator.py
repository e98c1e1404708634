"""The moves of A Celtic Yarn, in words."""

from knotdice.engine.match import Event
from knotdice.games.duels.narrator import DuelNarrator
from knotdice.games.yarn.rules import StepUp, YarnState
from knotdice.table.history.narrator import MoveDescription, a_face


class YarnNarrator(DuelNarrator[YarnState]):
    def tell(self, before: YarnState, event: Event[YarnState]) -> MoveDescription:
        if isinstance(event.move, StepUp):
            return MoveDescription(f"stepped the end-cap up to {a_face(event.move.glyph)}")
        return super().tell(before, event)

    def effect(self, before: YarnState, event: Event[YarnState]) -> str:
        return ", and freed a strand" if event.state.ended else ""
