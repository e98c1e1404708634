"""A win or a loss is called sure only where it is."""

import pytest

from knotdice.bots import proofs
from knotdice.bots.luck import EVERY_FACE
from knotdice.bots.proofs import ForcedLoss, can_force_win
from tests.bots.trees import DRAWN, LOST, WON, End, PartnersTreeGame, Pick, Roll, TreeGame, mine, theirs


@pytest.mark.parametrize(
    ("tree", "plies", "expected"),
    [
        (WON, 0, True),
        (DRAWN, 0, False),
        (mine(WON), 0, None),
        (mine(LOST, WON), 1, True),
        (mine(LOST, DRAWN), 1, False),
        (theirs(WON, WON), 1, True),
        (theirs(WON, DRAWN), 1, False),
        (mine(theirs(WON, LOST), theirs(WON, WON)), 2, True),
        (mine(theirs(WON, LOST), LOST), 2, False),
        (mine(theirs(WON, WON)), 1, None),
        (mine(Roll(WON, LOST), LOST), 1, None),
        (mine(Roll(WON, LOST), LOST), 2, None),
        (mine(Roll(WON, LOST), WON), 1, True),
        (theirs(Roll(WON, LOST), WON), 2, None),
    ],
)
def test_a_forced_win(tree, plies, expected):
    assert can_force_win(TreeGame(), tree, 0, plies) is expected


def is_lost(tree, game=TreeGame):
    return ForcedLoss(game(), 0, EVERY_FACE).holds(tree, Pick(0))


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        (mine(LOST, LOST), True),
        (mine(LOST, WON), False),
        (mine(LOST, DRAWN), False),
        (mine(LOST, End((0, 1))), False),
        (mine(mine(LOST, LOST), mine(LOST, LOST)), True),
        (mine(Roll(LOST, LOST)), True),
        (mine(Roll(WON, LOST)), False),
        (mine(Roll(WON, LOST, dice=2)), False),
        (mine(theirs(WON, LOST)), True),
        (mine(theirs(WON, DRAWN)), False),
        (mine(theirs(End((0, 1)))), False),
        (mine(theirs(Roll(LOST, theirs(WON, LOST)))), True),
        (mine(theirs(Roll(WON, LOST))), False),
        (mine(theirs(Roll(WON, LOST, dice=2))), False),
    ],
)
def test_a_forced_loss(tree, expected):
    assert is_lost(tree) is expected


def test_partners_lose_where_nobody_wins_and_never_to_each_other():
    assert is_lost(mine(DRAWN), PartnersTreeGame)
    assert not is_lost(mine(DRAWN, End((0, 1))), PartnersTreeGame)
    assert not is_lost(mine(theirs(LOST)), PartnersTreeGame)


def test_a_proof_that_would_take_too_long_proves_nothing(monkeypatch):
    monkeypatch.setattr(proofs, "_MOST_POSITIONS", 3)
    assert not is_lost(mine(theirs(WON, WON, WON, LOST)))
