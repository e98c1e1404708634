"""What several commands need: the window, and files that may be read with warnings."""

import gc
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from knotdice.core.messages import Text, msg
from knotdice.core.notation import Warn
from knotdice.store import files

if TYPE_CHECKING:
    from knotdice.app.router import AppRouter

T = TypeVar("T")
USAGE_STATUS = 2


def open_window(first: Callable[["AppRouter"], None]) -> None:
    """Run the game, starting on the screen that `first` goes to."""
    gc.disable()  # Starting makes little garbage. The driver turns this on again after the first frame.
    try:
        from knotdice.app import window

        window.open_window(first)
    finally:
        gc.enable()


def print_warning(doubt: Text) -> None:
    print("knotdice:", msg("warning: {doubt}", doubt=doubt), file=sys.stderr)


def load_with_warnings(file: str, read: Callable[[str, Warn], T]) -> tuple[T, list[Text]]:
    """Each warning is also printed."""
    doubts: list[Text] = []

    def warn(doubt: Text) -> None:
        doubts.append(doubt)
        print_warning(msg("{place}: {cause}", place=files.input_name(file), cause=doubt))

    return files.load(file, lambda text: read(text, warn)), doubts
