"""Telling the die that the pointer stopped on from those that it only crossed, on its way to a panel."""

from typing import Generic, TypeVar

from knotdice.engine.clock import Clock

T = TypeVar("T")
_REST_SECONDS = 0.25


class Journey(Generic[T]):
    """The pointer's travel since it last rested on a die. A cursor follows it, and goes back at a panel."""

    def __init__(self, clock: Clock) -> None:
        self._rest = clock.timer()
        self._origin: T | None = None
        self._latest: T | None = None  # None while there is no journey.

    def cross(self, cursor: T | None, place: T | None) -> T | None:
        """The pointer is over this place, or over none. Gives the cursor."""
        if place is None:
            self._rest.cancel()
            return cursor
        if cursor != self._latest:  # It has rested there, or the keys have moved it.
            self._origin = cursor
        self._latest = place
        self._rest.start(_REST_SECONDS, self.end)
        return place

    def arrive(self, cursor: T | None) -> T | None:
        """The pointer is over a panel. Gives the cursor."""
        origin = self._origin if cursor == self._latest else None
        self.end()
        return origin or cursor

    def end(self) -> None:
        self._rest.cancel()
        self._origin = self._latest = None
