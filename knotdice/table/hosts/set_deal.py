"""A set deal with a name, such as the week's, as the table needs to know it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from knotdice.core.messages import Text
from knotdice.engine.match import Match
from knotdice.table.panels import Heading


class SetDeal(NamedTuple):
    """A deal that has a heading of its own, and whose dice come again in a new game."""

    heading: Heading
    verdict: Callable[[Match[Any]], Text]  # It is said of the result, after any records.
