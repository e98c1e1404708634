"""A Mac's own full screen, in which the window has a space to itself and Cmd+Tab still works."""

from typing import Any

import pyglet

_MAY_FILL_A_SPACE = 1 << 7  # In a window's collection behaviour.
_FILLS_ITS_SPACE = 1 << 14  # In its style.
_LONGEST_SLIDE = 3.0
# Cocoa's notifications, each with whether the window is going into full screen.
SLIDE_BEGINS = {
    "NSWindowWillEnterFullScreenNotification": True,
    "NSWindowWillExitFullScreenNotification": False,
}
SLIDE_ENDS = ("NSWindowDidEnterFullScreenNotification", "NSWindowDidExitFullScreenNotification")


class FullScreenSpace:
    """The way in and out. The window slides there for most of a second, and is deaf to orders meanwhile."""

    def __init__(self, window: Any) -> None:
        self._window, self._native = window, window._nswindow
        self._native.setCollectionBehavior_(_MAY_FILL_A_SPACE)
        self.is_wanted = self._is_sliding = False

    @property
    def is_windowed(self) -> bool:
        return not (self._is_sliding or self._is_filled)

    def want(self, wanted: bool) -> None:
        self.is_wanted = wanted
        if not self._is_sliding and wanted != self._is_filled:
            self._begin()
            self._native.toggleFullScreen_(None)

    def on_slide(self, is_entering: bool) -> None:
        if not self._is_sliding:  # The player has pressed the green button.
            self.is_wanted = is_entering
            self._begin()
            self._window.dispatch_event("on_expose")  # The setting follows at the next frame.

    def on_slid(self) -> None:
        """Cocoa has not quite finished when it says so."""
        self._end_in(0.0, has_arrived=True)

    @property
    def _is_filled(self) -> bool:
        return bool(self._native.styleMask() & _FILLS_ITS_SPACE)

    def _begin(self) -> None:
        self._is_sliding = True
        self._end_in(_LONGEST_SLIDE, has_arrived=False)  # No notification says that Cocoa has refused.

    def _end_in(self, seconds: float, has_arrived: bool) -> None:
        pyglet.clock.unschedule(self._end)
        pyglet.clock.schedule_once(self._end, seconds, has_arrived)
        pyglet.app.platform_event_loop.notify()

    def _end(self, _: float, has_arrived: bool) -> None:
        self._is_sliding = False
        self.want(self.is_wanted if has_arrived else self._is_filled)
        self._window.dispatch_event("on_expose")
