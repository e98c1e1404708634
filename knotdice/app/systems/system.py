"""What the game needs of a desktop, and pyglet's own way of doing it where that is right."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol

import pyglet

from knotdice.app.exits import Exits
from knotdice.render.no_opengl import NoOpenGLError
from knotdice.ui.text.editing import Clipboard

Size = tuple[int, int]
_SMALLEST_WINDOW = (320, 200)
_FRAME = (16, 40)  # Enough for any of the three systems' borders and title bar.
_NAMES = {"return": "enter"}


class Key(NamedTuple):
    """A key as it was pressed: its position, and the modifiers that were held."""

    code: int  # The system's own number for it, which its release will have too.
    position: str
    shift: bool = False
    control: bool = False
    name: str = ""  # Given only where the system has a custom of its own for this chord.


class Listener(Protocol):
    """The receiver of a system's input. A key's text always comes after its press."""

    def key_down(self, key: Key) -> None: ...

    def key_up(self, code: int) -> None: ...

    def typed(self, text: str) -> None: ...

    def scrolled(self, across: float, up: float, shift: bool) -> None:
        """In notches of a wheel, to the right and away from the player."""


class System(ABC):
    """A window on one kind of desktop.

    Sizes are in the system's units, of which a dense screen gives each several pixels.
    """

    clipboard: Clipboard
    icon_pixels = 64
    has_command_key = False

    def __init__(self, screen: Any, size: Size, config: Any) -> None:
        """Make the window, as near to that size as fits, but do not show it yet."""
        self._screen = screen
        width, height = (
            int(max(least, min(wanted, room - frame)))
            for wanted, least, room, frame in zip(size, _SMALLEST_WINDOW, self._room(), _FRAME, strict=True)
        )
        with needing_opengl():
            self.window: Any = pyglet.window.Window(
                width, height, "Knot Dice", resizable=True, visible=False, config=config
            )
        # While a window is dragged, pyglet would call this, and show a buffer that nobody has drawn.
        self.window.draw = lambda seconds: None

    @abstractmethod
    def listen(self, listener: Listener, exits: Exits) -> None:
        """Pass on keys, text and the wheel, and the ways of leaving that only this system has."""

    @abstractmethod
    def labels(self) -> dict[str, str]:
        """What the present layout prints at each position, and what to call keys that have only a number."""

    @property
    @abstractmethod
    def is_full_screen(self) -> bool: ...

    @abstractmethod
    def set_full_screen(self, wanted: bool) -> None:
        """The window comes back to the size and place that it had."""

    @property
    def size(self) -> Size:
        width, height = self.window.get_framebuffer_size()
        return (round(width / self.window.scale), round(height / self.window.scale))

    def pointer_button(self, button: str, control: bool) -> str:
        return button

    def wake(self) -> None:
        """Make the event loop look at the clock again before it sleeps."""
        pyglet.app.platform_event_loop.notify()

    @abstractmethod
    def _room(self) -> tuple[float, float]:
        """The part of the screen that panels, docks and taskbars leave."""


@contextmanager
def needing_opengl() -> Iterator[None]:
    """For the libraries' public calls alone, so that no fault of ours is blamed on the player's driver."""
    try:
        yield
    except Exception as error:  # The libraries have no common class, and a missing one is an ImportError.
        raise NoOpenGLError(error) from None


def position_of(symbol: int) -> str:
    """For the keys that no layout moves."""
    if ord(" ") < symbol <= ord("~"):
        return chr(symbol).lower()
    name = pyglet.window.key.symbol_string(symbol).lower()
    return _NAMES.get(name, name)


def unnamed_position(code: int) -> str:
    return f"user_key({code:x})"


def media_labels(**codes: int) -> dict[str, str]:
    """For the keys that work the sound, which pyglet has no names for."""
    return {unnamed_position(code): label for label, code in codes.items()}
