import pytest


@pytest.fixture
def editor(hand):
    hand.router.workbench()
    return hand.scene.editor
