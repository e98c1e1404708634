"""A stand-in for Apple's frameworks, under pyglet's real Cocoa code.

pyglet's window, view, delegates and event loops all run as they are, so the order of events and their units
are its own. What AppKit does round them is modelled here: whom a key goes to, and when a timer fires.
"""

import ast
import ctypes
import math
import runpy
import threading
from collections import deque
from contextlib import nullcontext
from functools import wraps
from types import ModuleType, SimpleNamespace

KEY_DOWN, KEY_UP, FLAGS_CHANGED, APPLICATION_DEFINED = 10, 11, 12, 15
SHIFT, CONTROL, OPTION, COMMAND = (1 << bit for bit in (17, 18, 19, 20))
FULL_SCREEN = 1 << 14
SCREEN, MENU_BAR, DOCK = (1440, 900), 25, 70
SHORTEST_INTERVAL, SLIDE_SECONDS = 0.0001, 0.7
ESCAPE = 0x35


def rect(x, y, width, height):
    return SimpleNamespace(origin=SimpleNamespace(x=x, y=y), size=SimpleNamespace(width=width, height=height))


def nothing(*arguments, **options):
    return None


def send(target, selector, *arguments):
    return getattr(target, selector.replace(":", "_"))(*arguments)


class Functions:
    """A C library whose functions do nothing, but for those given."""

    def __init__(self, **functions):
        vars(self).update(functions)

    def __getattr__(self, name):
        return lambda *arguments: 0


class NSObject:
    alloc = classmethod(lambda kind: kind())
    release = nothing

    def init(self):
        return self

    def associate(self, name, value):
        setattr(self, name, value)

    def __getattr__(self, name):
        """`setThing_(value)` makes `thing()` give it."""
        if not (name.startswith("set") and name.endswith("_")):
            raise AttributeError(f"{type(self).__name__} does not answer to {name}")
        return lambda value, *more: setattr(self, name[3].lower() + name[4:-1], lambda: value)


class Event:
    def __init__(self, kind, **facts):
        facts = {"type": kind, "modifierFlags": 0, "isARepeat": False, "deltaX": 0, "deltaY": 0} | facts
        vars(self).update({name: lambda value=value: value for name, value in facts.items()})


class Machine:
    """One Mac. Its clock moves only while the program sleeps, and `on_sleep` is where the player acts."""

    def __init__(self, scale, chip):
        self.scale, self.chip = scale, chip
        self.now, self.wakes = 1000.0, 0
        self.events, self.for_main_thread, self.posted = deque(), deque(), threading.Event()
        self.observers, self.swallowed, self.timers = [], [], []
        self.window = self.pasteboard = None
        self.on_sleep = self.arrive = nothing
        self.slide_ends, self.refuses_full_screen = math.inf, False
        self.classes = {kind.__name__: kind for kind in _classes(self)}
        self.application = self.classes["NSApplication"]()

    def post(self, event):
        self.events.append(event)
        self.posted.set()

    def sleep(self, until):
        self.wakes += 1
        while not (self.events or self.for_main_thread) and self.now < until:
            if self.now >= self.slide_ends:
                self.arrive()
            else:
                self.on_sleep(min(until, self.slide_ends))

    def tell(self, news):
        for observer, selector, name in self.observers:
            if name == news:
                send(observer, selector, SimpleNamespace(name=lambda: news))

    def modules(self, pyglet_folder):
        """In place of pyglet's bridge to Objective-C. Its constants and types are pyglet's own."""
        bridge = pyglet_folder / "libs" / "darwin" / "cocoapy"
        names = runpy.run_path(str(bridge / "cocoatypes.py"))
        for line in ast.parse((bridge / "cocoalibs.py").read_text(encoding="utf-8")).body:
            if isinstance(line, ast.Assign) and isinstance(target := line.targets[0], ast.Name):
                source = ast.unparse(line.value)
                is_plain = not any(isinstance(each, ast.Call) for each in ast.walk(line))
                names[target.id] = eval(source, vars(ctypes) | names) if is_plain else target.id

        def list_displays(most, displays, count):
            displays[0] = count._obj.value = 1

        names |= {
            "ObjCClass": lambda name: self.classes.setdefault(name, type(name, (NSObject,), {})),
            "ObjCSubclass": self._subclass,
            "send_super": lambda own, selector, *given, **_: send(super(type(own), own), selector, *given),
            **dict.fromkeys(("ObjCInstance", "CFSTR", "get_NSString", "get_selector"), lambda same: same),
            "cfstring_to_string": lambda text: text if isinstance(text, str) else "",
            "cfarray_to_list": list,
            "AutoReleasePool": nullcontext,
            "appkit": None,
            "cf": Functions(),
            "foundation": Functions(),
            "quartz": Functions(
                CGGetActiveDisplayList=list_displays,
                CGDisplayBounds=lambda _: rect(0, 0, *SCREEN),
                CGDisplayCapture=lambda _: self.swallowed.append("the display was captured"),
            ),
            "get_chip_model": lambda: self.chip,
            "__path__": [],
        }
        made = {}
        for name in ("pyglet.libs.darwin.cocoapy", "pyglet.libs.darwin.cocoapy.runtime"):
            made[name] = ModuleType(name)
            vars(made[name]).update(
                {key: each for key, each in names.items() if key[:2] != "__" or key == "__path__"}
            )
        made["pyglet.gl.lib_agl"] = SimpleNamespace(link_GL=lambda *_, **__: nothing, link_AGL=None)
        return made

    def _subclass(self, base, name):
        kind = self.classes[name] = type(name, (self.classes.get(base, NSObject),), {})

        def add(function):
            @wraps(function)
            def called_from_c(*arguments):
                try:
                    return function(*arguments)
                except Exception as error:  # ctypes prints it, and goes on.
                    self.swallowed.append(error)

            setattr(kind, function.__name__, called_from_c)
            return called_from_c

        return SimpleNamespace(method=lambda encoding: add)


def _classes(mac):
    return [NSObject, *_views(mac), *_application(mac), *_services(mac)]


def _views(mac):
    class NSView(NSObject):
        updateTrackingAreas = addTrackingArea_ = removeTrackingArea_ = inLiveResize = nothing

        def initWithFrame_(self, frame):
            self.size = (frame.size.width, frame.size.height)
            return self

        def setFrameSize_(self, size):
            self.size = (size.width, size.height)

        def bounds(self):
            return rect(0, 0, *self.size)

        frame = bounds

        def addSubview_(self, view):
            view.nextResponder = lambda: self

        def convertPoint_fromView_(self, point, view):
            return point

        def convertRectToBacking_(self, points):
            sides = (points.origin.x, points.origin.y, points.size.width, points.size.height)
            return rect(*(each * mac.scale for each in sides))

    class NSTextView(NSView):
        performKeyEquivalent_ = nothing

        def interpretKeyEvents_(self, events):
            if events[0].keyCode() == ESCAPE:
                self.cancelOperation_(None)
            elif events[0].characters() and not events[0].modifierFlags() & (COMMAND | CONTROL):
                self.insertText_(events[0].characters())

        def cancelOperation_(self, sender):
            if mac.window.style & FULL_SCREEN:
                mac.window.toggleFullScreen_(None)

    class NSWindow(NSObject):
        orderOut_ = close = makeFirstResponder_ = useOptimizedDrawing_ = makeKeyAndOrderFront_ = nothing

        def initWithContentRect_styleMask_backing_defer_(self, content, style, backing, defer):
            mac.window, self.style = self, style
            return self

        def styleMask(self):
            return self.style

        def frame(self):
            return self.contentView().frame() if "contentView" in vars(self) else rect(0, 0, 0, 0)

        def contentRectForFrameRect_(self, frame):
            return frame

        def screen(self):
            return NSScreen()

        def backingScaleFactor(self):
            return mac.scale

        def deviceDescription(self):
            dots = SimpleNamespace(sizeValue=lambda: rect(0, 0, 72 * mac.scale, 72 * mac.scale).size)
            return SimpleNamespace(objectForKey_=lambda key: dots)

        def toggleFullScreen_(self, sender):
            """As the green button does. The window takes a while to slide, and heeds no order meanwhile."""
            if mac.slide_ends < math.inf or mac.refuses_full_screen:
                return
            is_entering = not self.style & FULL_SCREEN
            way = "Enter" if is_entering else "Exit"
            mac.tell(f"NSWindowWill{way}FullScreenNotification")
            self.style ^= FULL_SCREEN
            if is_entering:
                self.windowed = self.frame().size

            def arrive():
                self.contentView().setFrameSize_(rect(0, 0, *SCREEN).size if is_entering else self.windowed)
                mac.tell(f"NSWindowDid{way}FullScreenNotification")
                mac.slide_ends = math.inf

            mac.slide_ends, mac.arrive = mac.now + SLIDE_SECONDS, arrive

    class NSScreen(NSObject):
        localizedName = nothing
        convertRectToBacking_ = NSView.convertRectToBacking_
        screens = staticmethod(lambda: SimpleNamespace(count=lambda: 1, objectAtIndex_=lambda at: NSScreen()))

        def deviceDescription(self):
            return SimpleNamespace(objectForKey_=lambda key: SimpleNamespace(intValue=lambda: 1))

        def frame(self):
            return rect(0, 0, *SCREEN)

        def visibleFrame(self):
            return rect(0, DOCK, SCREEN[0], SCREEN[1] - MENU_BAR - DOCK)

    class NSOpenGLPixelFormat(NSObject):
        getValues_forAttribute_forVirtualScreen_ = nothing

        def initWithAttributes_(self, attributes):
            return self

    class NSOpenGLContext(NSObject):
        makeCurrentContext = clearDrawable = update = setFullScreen = flushBuffer = nothing

        def initWithFormat_shareContext_(self, pixels, share):
            return self

    class NSTrackingArea(NSObject):
        def initWithRect_options_owner_userInfo_(self, *details):
            return self

    return [NSView, NSTextView, NSWindow, NSScreen, NSOpenGLPixelFormat, NSOpenGLContext, NSTrackingArea]


def _application(mac):
    class NSApplication(NSObject):
        sharedApplication = staticmethod(lambda: mac.application)
        isRunning = mainMenu = finishLaunching = activateIgnoringOtherApps_ = nothing
        updateWindows = currentEvent = nothing
        stopping = False

        def postEvent_atStart_(self, event, at_start):
            mac.post(event)

        def nextEventMatchingMask_untilDate_inMode_dequeue_(self, mask, date, mode, dequeue):
            if date is not None:
                mac.sleep(date)
            if not mac.events:
                return None
            self.setCurrentEvent_(mac.events.popleft())
            return self.currentEvent()

        def sendEvent_(self, event):
            kind, command = event.type(), event.modifierFlags() & COMMAND
            view = mac.window.contentView()
            if view is None or kind == APPLICATION_DEFINED or (kind == KEY_UP and command):
                return
            if kind == KEY_DOWN and command and self.mainMenu().itemAtIndex_(0).submenu().press(event):
                return
            target = view._textview if kind in (KEY_DOWN, KEY_UP) else view
            selectors = {KEY_DOWN: "keyDown:", KEY_UP: "keyUp:", FLAGS_CHANGED: "flagsChanged:"}
            send(target, selectors.get(kind, kind), event)

        def run(self):
            """It stops only after an event, and no Python runs for one that the program posted itself."""
            while True:
                mac.sleep(min((timer.fireDate() for timer in mac.timers), default=math.inf))
                while mac.for_main_thread:
                    mac.for_main_thread.popleft()()
                for timer in list(mac.timers):
                    timer.fire()
                if event := self.nextEventMatchingMask_untilDate_inMode_dequeue_(None, None, None, True):
                    self.sendEvent_(event)
                    if self.stopping:
                        return

        def stop_(self, sender):
            self.stopping = True

        def terminate_(self, sender):
            """On a Mac, the process ends where this returns."""
            self.delegate().applicationWillTerminate_(None)
            mac.tell("NSApplicationWillTerminateNotification")

    class NSMenu(NSObject):
        def init(self):
            self.items = []
            self.addItem_, self.itemAtIndex_ = self.items.append, self.items.__getitem__
            self.numberOfItems = self.items.__len__
            return self

        def press(self, event):
            for item in self.items:
                if item.keyEquivalent() == event.charactersIgnoringModifiers():
                    send(item.target() or mac.application, item.action(), item)
                    return True
            return False

    class NSMenuItem(NSObject):
        target = keyEquivalent = nothing
        separatorItem = classmethod(lambda kind: kind())

        def initWithTitle_action_keyEquivalent_(self, title, action, key):
            self.setAction_(action)
            self.setKeyEquivalent_(key)
            return self

    class NSTimer(NSObject):
        @classmethod
        def scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_(
            cls, interval, target, selector, *_
        ):
            mac.timers.append(timer := cls())
            timer.interval, timer.call = max(interval, SHORTEST_INTERVAL), lambda: send(target, selector)
            timer.setFireDate_(mac.now + timer.interval)
            return timer

        def fire(self):
            if self.fireDate() <= mac.now:
                self.call()
                if self.fireDate() <= mac.now:
                    self.setFireDate_(mac.now + self.interval)

        def invalidate(self):
            mac.timers.remove(self)

    def on_main_thread(own, selector, argument, wait):
        mac.for_main_thread.append(lambda: send(own, selector))
        mac.posted.set()

    NSObject.performSelectorOnMainThread_withObject_waitUntilDone_ = on_main_thread
    return [NSApplication, NSMenu, NSMenuItem, NSTimer]


def _services(mac):
    class Pasteboard(NSObject):
        clearContents = declareTypes_owner_ = nothing

        def types(self):
            return mac.pasteboard and SimpleNamespace(
                containsObject_=lambda kind: isinstance(mac.pasteboard, str)
            )

        def stringForType_(self, kind):
            return SimpleNamespace(UTF8String=mac.pasteboard.encode)

        def setString_forType_(self, text, kind):
            mac.pasteboard = text

    centre = SimpleNamespace(
        addObserver_selector_name_object_=lambda *given: mac.observers.append(given[:3]),
        removeObserver_=nothing,
    )
    making = "otherEventWithType_location_modifierFlags_timestamp_windowNumber_context_subtype_data1_data2_"
    class_methods = {
        "NSPasteboard": {"generalPasteboard": Pasteboard},
        "NSNotificationCenter": {"defaultCenter": lambda: centre},
        "NSEvent": {making: lambda kind, *_: Event(kind), "mouseLocation": nothing},
        "NSDate": {
            "distantFuture": lambda: math.inf,
            "dateWithTimeIntervalSinceNow_": lambda wait: mac.now + wait,
        },
        "NSArray": {"arrayWithObject_": lambda thing: [thing]},
        "NSColor": {"clearColor": nothing, "blackColor": nothing},
        "NSCursor": {"arrowCursor": Functions, "hide": nothing, "unhide": nothing},
        "NSUserDefaults": {"standardUserDefaults": Functions},
    }
    return [type(name, (NSObject,), methods) for name, methods in class_methods.items()]


def carbon(layout):
    """The keyboard's frameworks. The layout gives what each key's number prints."""

    def translate(table, code, action, modifiers, keyboard, options, dead_keys, room, length, units):
        if code.value in layout:
            units[0], length.contents.value = ord(layout[code.value][0]), 1
        return 0

    library = Functions(
        TISCopyCurrentKeyboardLayoutInputSource=lambda: 1,
        TISGetInputSourceProperty=lambda source, name: 1,
        UCKeyTranslate=translate,
    )
    return library, Functions(), ctypes.c_void_p(1)
