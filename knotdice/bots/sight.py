"""How far a rival of the ladder looks."""

from typing import NamedTuple


class Sight(NamedTuple):
    """One way of weighing moves. Whatever it overlooks, it misjudges nothing that it sees."""

    percent_noticed: int = 100  # Of its own moves.
    most_turns: int | None = None
    percent_work: int = 100  # Of `hard`'s.
    uses_model: bool = False
    haste: int = 0  # The greater it is, the more of what is to come the evaluator leaves out.


GLANCE = Sight(percent_noticed=0, most_turns=1, haste=1)  # At no more moves than anybody would notice.
SOME_MOVES = Sight(percent_noticed=30, most_turns=1, haste=1)
OWN_TURN = Sight(most_turns=1, haste=1)
REPLY = Sight(percent_work=0, uses_model=True)  # A model's first look takes in the best that can follow.
FEW_TURNS = Sight(percent_work=8, uses_model=True)
FULL = Sight(uses_model=True)  # As `hard`.
