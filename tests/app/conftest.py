import pytest

from tests.app.desktop import Desktop, WineDesktop, x_server


@pytest.fixture
def desktop(home):
    with x_server() as display:
        desktop = Desktop(display, home)
        yield desktop
        desktop.stop()


@pytest.fixture
def wine(home, request):
    with x_server(size=getattr(request, "param", "1400x900")) as display:
        desktop = WineDesktop(display, home, request.config.getoption("--windows-python"))
        yield desktop
        desktop.stop()


@pytest.fixture(params=["desktop", pytest.param("wine", marks=pytest.mark.windows)], ids=["x11", "windows"])
def either(request):
    """A test that asks for this runs on each system."""
    return request.getfixturevalue(request.param)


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
