"""macOS. pyglet's events leave out much that Cocoa's own say, so each is read along with its source."""

import importlib
import math
from collections.abc import Callable
from functools import partial
from typing import Any

import pyglet
import pyglet.window  # pyglet's tables of keys cannot be imported before this.

from knotdice.app.exits import Exits
from knotdice.app.systems import macos_keys
from knotdice.app.systems.clipboard import SystemClipboard
from knotdice.app.systems.macos_full_screen import SLIDE_BEGINS, SLIDE_ENDS, FullScreenSpace
from knotdice.app.systems.system import Key, Listener, Size, System, position_of, unnamed_position
from knotdice.core.messages import msg

cocoa: Any = importlib.import_module("pyglet.libs.darwin.cocoapy")  # It has no type annotations.
_FIXED_KEYS: dict[int, int] = importlib.import_module("pyglet.libs.darwin.quartzkey").keymap
_POINTS_IN_A_NOTCH = 48  # A list moves this far for a notch, and so keeps pace with the fingers.
_COMMAND_KEYS = ("lcommand", "rcommand")
# How a Mac moves about in text, in the names that the other systems have for it.
_WITH_COMMAND = {"left": "home", "right": "end"}
_WITH_OPTION = ("left", "right", "backspace", "delete")


class MacOS(System):
    """The desktop of macOS, through Cocoa."""

    icon_pixels = 256  # For the Dock.
    has_command_key = True

    def __init__(self, screen: Any, size: Size, config: Any) -> None:
        super().__init__(screen, size, config)
        self.clipboard = SystemClipboard(self.window.get_clipboard_text, self.window.set_clipboard_text)
        self._application = cocoa.ObjCClass("NSApplication").sharedApplication()
        self._space, self._windowed = FullScreenSpace(self.window), super().size
        _keep_escape()
        self._held: set[int] = set()
        self._announced: tuple[int, float] | None = None
        if type(pyglet.app.event_loop).__name__ == "CocoaAlternateEventLoop":
            _let_timer_sleep(pyglet.app.event_loop, pyglet.app.platform_event_loop)

    def listen(self, listener: Listener, exits: Exits) -> None:
        self._listener = listener
        handlers: dict[str, Callable[..., object]] = {
            "on_key_press": self._on_key_press,
            "on_key_release": self._on_key_release,
            "on_text": self._on_text,
            "on_mouse_scroll": self._on_scroll,
        }
        self.window.push_handlers(**{name: exits.guarded(each) for name, each in handlers.items()})
        self._hear_cocoa(exits)

    def labels(self) -> dict[str, str]:
        return macos_keys.FIXED_LABELS | macos_keys.labels()

    @property
    def is_full_screen(self) -> bool:
        return self._space.is_wanted

    def set_full_screen(self, wanted: bool) -> None:
        """pyglet would capture the main display, which stops Cmd+Tab."""
        self._space.want(wanted)

    @property
    def size(self) -> Size:
        """As a window. It is still as large as the screen when it begins to slide back."""
        if self._space.is_windowed:
            self._windowed = super().size
        return self._windowed

    def pointer_button(self, button: str, control: bool) -> str:
        return "right" if button == "left" and control else button

    def _room(self) -> tuple[float, float]:
        size = self._screen.get_nsscreen().visibleFrame().size  # Already in points.
        return (size.width, size.height)

    def _on_key_press(self, *_: object) -> None:
        self._announce(self._application.currentEvent())

    def _on_key_release(self, *_: object) -> None:
        self._release({self._application.currentEvent().keyCode()})

    def _on_text(self, text: str) -> None:
        """Cocoa gives a key's text before the key."""
        event = self._application.currentEvent()
        if event is not None and event.type() == cocoa.NSKeyDown and not event.isARepeat():
            self._announce(event)
        self._listener.typed(text)

    def _announce(self, event: Any) -> None:
        code, flags = event.keyCode(), event.modifierFlags()
        if self._announced == (code, event.timestamp()):
            return
        self._announced = (code, event.timestamp())
        fixed = position_of(_FIXED_KEYS[code]) if code in _FIXED_KEYS else unnamed_position(code)
        position, command = macos_keys.POSITIONS.get(code, fixed), bool(flags & cocoa.NSCommandKeyMask)
        key = Key(code, position, shift=bool(flags & cocoa.NSShiftKeyMask))
        if command and position in _WITH_COMMAND:
            key = key._replace(name=_WITH_COMMAND[position])
        elif flags & cocoa.NSAlternateKeyMask:
            key = key._replace(control=position in _WITH_OPTION)
        else:
            key = key._replace(control=command or bool(flags & cocoa.NSControlKeyMask))
        self._held.add(code)
        self._listener.key_down(key)
        if command or position in _COMMAND_KEYS:
            self._release(set(self._held))  # No key's release is reported while Command is held.

    def _release(self, codes: set[int]) -> None:
        self._held -= codes
        for code in codes:
            self._listener.key_up(code)

    def _on_scroll(self, *_: object) -> None:
        """Cocoa's deltas say where the content should go, whichever way the player likes to scroll."""
        event = self._application.currentEvent()
        left, up = event.scrollingDeltaX(), event.scrollingDeltaY()
        if event.hasPreciseScrollingDeltas():
            left, up = left / _POINTS_IN_A_NOTCH, up / _POINTS_IN_A_NOTCH
        else:  # A wheel that is turned slowly gives only a tenth of a line for its notch.
            left, up = (each and math.copysign(max(1.0, abs(each)), each) for each in (left, up))
        if left or up:
            self._listener.scrolled(-left, up, bool(event.modifierFlags() & cocoa.NSShiftKeyMask))

    def _hear_cocoa(self, exits: Exits) -> None:
        """Cmd+Q only asks, as the close button does. The Dock and logging out end the process themselves."""
        self._hearer_class = cocoa.ObjCSubclass("NSObject", "KnotDiceHearer")
        hearers: dict[str, Callable[[], object]] = {
            "NSApplicationWillTerminateNotification": exits.leave_at_once,
            **dict.fromkeys(SLIDE_ENDS, exits.guarded(self._space.on_slid)),
            **{name: partial(exits.guarded(self._space.on_slide), way) for name, way in SLIDE_BEGINS.items()},
        }

        def ask_(hearer: Any, sender: Any) -> None:
            self.window.dispatch_event("on_close")

        def hear_(hearer: Any, notification: Any) -> None:
            hearers[cocoa.cfstring_to_string(notification.name())]()

        for method in (ask_, hear_):
            self._hearer_class.method("v@")(method)
        self._hearer = cocoa.ObjCClass("KnotDiceHearer").alloc().init()
        for name in hearers:
            cocoa.ObjCClass("NSNotificationCenter").defaultCenter().addObserver_selector_name_object_(
                self._hearer, cocoa.get_selector("hear:"), cocoa.CFSTR(name), None
            )
        menu = self._application.mainMenu().itemAtIndex_(0).submenu()
        hide, leave = menu.itemAtIndex_(0), menu.itemAtIndex_(menu.numberOfItems() - 1)
        hide.setTitle_(cocoa.CFSTR(str(msg("Hide Knot Dice"))))
        leave.setTitle_(cocoa.CFSTR(str(msg("Quit Knot Dice"))))
        leave.setTarget_(self._hearer)
        leave.setAction_(cocoa.get_selector("ask:"))


def _keep_escape() -> None:
    """Esc pauses the game. Left to the view that takes text, it would also end full screen."""

    def cancelOperation_(view: Any, sender: Any) -> None:  # noqa: N802
        pass

    text_view = importlib.import_module("pyglet.window.cocoa.pyglet_textview")
    text_view.PygletTextView_Implementation.PygletTextView.method("v@")(cancelOperation_)


def _let_timer_sleep(loop: Any, platform: Any) -> None:
    """On some Apple silicon, pyglet runs from a timer every 0.1 ms. This puts it off until it is needed."""
    idle, notify, dates = loop.idle, platform.notify, cocoa.ObjCClass("NSDate")

    def idle_then_sleep() -> Any:
        wait = idle()
        if platform._timer:
            date = dates.distantFuture() if wait is None else dates.dateWithTimeIntervalSinceNow_(wait)
            platform._timer.setFireDate_(date)
        return wait

    def notify_and_step() -> None:
        """Any thread may call this, and only the main one may touch the timer."""
        notify()
        if platform._timer:
            platform.appdelegate.performSelectorOnMainThread_withObject_waitUntilDone_(
                cocoa.get_selector("updatePyglet:"), None, False
            )

    loop.idle, platform.notify = idle_then_sleep, notify_and_step
