import pytest

from tests.app.desktop import Desktop, x_server


@pytest.fixture
def desktop(home):
    with x_server() as display:
        desktop = Desktop(display, home)
        yield desktop
        desktop.stop()


@pytest.fixture
def twin(launch, tmp_path):
    """The same app with no window. It works out which keys make a game, and notes them."""
    hand = launch(folder=tmp_path / "twin")
    hand.pressed, press = [], hand.key

    def noting(*keys):
        hand.pressed += keys
        press(*keys)

    hand.key = noting
    return hand
