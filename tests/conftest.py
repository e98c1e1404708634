import gc
import os
import random
import sys
from types import SimpleNamespace

from tests import economy

# isort: split
import pytest
from stagehand import Stagehand

from knotdice.engine import chance
from knotdice.render.gl import unbind, windowless_context
from knotdice.render.no_opengl import NoOpenGLError
from knotdice.store import languages

# No test sounds through a user's speakers, in this process or in one that it starts.
os.environ["PYGLET_AUDIO"] = "silent"
os.environ |= {"SPEECHD_ADDRESS": f"unix_socket:{os.devnull}/none", "SPEECHD_CMD": "/bin/false"}
os.environ["LANGUAGE"] = "en"
economy.remember_sprites()


def pytest_addoption(parser):
    parser.addoption(
        "--slow", action="store_true", help="also run the long tests and those that install packages"
    )
    parser.addoption("--remake", action="store_true", help="make the references in tests/golden afresh")
    parser.addoption("--without-opengl", action="store_true", help="skip the tests that draw")
    parser.addoption("--windows-python", metavar="EXE", help="set by scripts/test_windows.sh")


def pytest_collection_modifyitems(config, items):
    for marker, option in (("slow", "--slow"), ("windows", "--windows-python")):
        if not config.getoption(option):
            config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker(marker)])
            items[:] = [item for item in items if not item.get_closest_marker(marker)]


def pytest_collection_finish():
    gc.freeze()  # All that is loaded by now stays, so no collection need look through it.


def unavailable(reason):
    """A user's machine may lack a display or a driver. The project's own checks, on Linux, may not."""
    if os.environ.get("CI") == "true" and sys.platform == "linux":
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(autouse=True)
def in_english_afterwards():
    yield
    languages.speak("en")


@pytest.fixture(autouse=True)
def the_same_luck(monkeypatch):
    """What the app deals or rolls unasked is the same in every run."""
    random.seed(0)
    monkeypatch.setattr(chance, "secrets", SimpleNamespace(randbits=random.Random(0).getrandbits))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches a player's files."""
    folder = tmp_path / "home"
    monkeypatch.setenv("KNOTDICE_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def context(pytestconfig):
    if pytestconfig.getoption("--without-opengl"):
        pytest.skip("it needs OpenGL")
    try:
        context = windowless_context()
    except NoOpenGLError as error:
        unavailable(str(error))
    context.gc_mode = "context_gc"
    return context


@pytest.fixture(autouse=True)
def no_gl_error(request):
    """OpenGL raises nothing: a call that fails only leaves a note."""
    context = request.getfixturevalue("context") if "context" in request.fixturenames else None
    yield
    assert context is None or context.error == "GL_NO_ERROR"


@pytest.fixture
def launch(context, home):
    """Starts the app, as often as a test likes."""
    started = []

    def launch(size=(1280, 720), density=1.0, folder=home, jobs=None):
        started.append(Stagehand(context, folder, size, density, jobs))
        return started[-1]

    yield launch
    for each in started:
        each.close()
    unbind(context)
    # Context.gc() trips over objects that were released by hand.
    while context.objects:
        getattr(context.objects.popleft(), "release", lambda: None)()


@pytest.fixture
def hand(launch):
    return launch()
