"""How long is spent inside OpenGL, so that the game's own share of a frame can be told from it."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest.mock import patch

import moderngl

# The calls in which a driver works or waits. Setting its state is left in the game's share.
_CALLS = {
    moderngl.Context: ("copy_framebuffer", "finish"),
    moderngl.Framebuffer: ("clear", "use"),
    moderngl.VertexArray: ("render",),
    moderngl.Buffer: ("orphan", "write"),
    moderngl.Texture: ("write",),
}


class DriverTime:
    def __init__(self, now: Callable[[], float]) -> None:
        self.seconds, self._now = 0.0, now

    @contextmanager
    def counting(self) -> Iterator[None]:
        with ExitStack() as patches:
            for kind, names in _CALLS.items():
                for name in names:
                    patches.enter_context(patch.object(kind, name, self._counted(getattr(kind, name))))
            yield

    def _counted(self, call: Callable[..., Any]) -> Callable[..., Any]:
        def counted(*arguments: Any, **named: Any) -> Any:
            started = self._now()
            try:
                return call(*arguments, **named)
            finally:
                self.seconds += self._now() - started

        return counted
