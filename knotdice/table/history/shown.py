"""The part of the table that its history is given."""

from typing import Any, Protocol

from knotdice.engine.match import Match


class ShownMatch(Protocol):
    """A match, and how far the table has got in showing it."""

    @property
    def match(self) -> Match[Any]: ...

    @property
    def moves_shown(self) -> int: ...

    @property
    def awaits_stage(self) -> bool: ...
