"""What to say next: whatever a new painting has that the one before it had not."""

from collections.abc import Callable, Iterable, Sequence

from knotdice.core.messages import Text, catalogue_in_use, msg
from knotdice.ui.aloud.page import ReadPage
from knotdice.ui.aloud.signs import in_full
from knotdice.ui.aloud.transcriber import Transcriber
from knotdice.ui.controls import Control
from knotdice.ui.director import Director
from knotdice.ui.overlay import Overlay
from knotdice.ui.painter import Painter
from knotdice.ui.screen import Scene, Screen
from knotdice.ui.text.key_words import key_and_use

_LETTERS_A_SECOND = 15
_MOST_BEHIND = 15.0  # In seconds. Computers may play faster than their moves can be told.


class ScreenReader:
    """The follower of the screen on top. `say` is given some lines, and whether they cut the voice short."""

    def __init__(self, director: Director, say: Callable[[Sequence[str], bool], None]) -> None:
        self._director, self._say = director, say
        self._ui: Transcriber | None = None
        self._is_unread = False
        self._scene: Scene | None = None
        self._screen: Screen | None = None
        self._language = catalogue_in_use()
        self._has_arrived = self._is_reworded = False  # Since the screen's rows were last read.
        self._said: dict[str, list[str]] = {}  # By topic, as it last stood.
        self._rows_said: dict[Screen, list[str]] = {}  # A page is not read again when its dialog closes.
        self._notices: tuple[str, ...] = ()
        self._latest_news: list[Text] = []
        self._typed: tuple[object, str] = (None, "")
        self._inputs, self._pointer_at = director.inputs, director.pointer_at
        self._behind = 0.0
        self._wish: Callable[[ReadPage], list[Text]] | None = None

    def new_painter(
        self, overlay: Overlay, size: tuple[float, float], scale: float, contrast: bool
    ) -> Painter:
        self._ui, self._is_unread = Transcriber(overlay, size, scale, contrast), True
        return self._ui

    @property
    def is_due(self) -> bool:
        return self._is_unread and self._director.is_painted

    def repeat(self) -> None:
        self._wish = self._again

    def describe(self) -> None:
        self._wish = self._description

    def advance(self, seconds: float) -> None:
        self._behind = max(0.0, self._behind - seconds)
        if not (self._ui and self.is_due):
            return
        director, self._is_unread = self._director, False
        page = ReadPage(self._ui, director.shell.notices.on_show)
        has_pointed, self._pointer_at = director.pointer_at != self._pointer_at, director.pointer_at
        self._follow_screen()
        news, standing = self._news(), self._changes(page)
        pointed = self._new("pointed", self._pointed(page))
        texts = [*news, *standing, *(pointed if has_pointed and not (news or standing) else ())]
        if self._wish:
            texts, self._wish = self._wish(page), None
        if lines := [in_full(line) for line in map(str, texts) if line.strip()]:
            is_answer = director.inputs != self._inputs or (has_pointed and not news)
            cuts_in, self._inputs = is_answer or self._behind > _MOST_BEHIND, director.inputs
            self._behind = 0.0 if cuts_in else self._behind + sum(map(len, lines)) / _LETTERS_A_SECOND
            self._say(lines, cuts_in)

    def _follow_screen(self) -> None:
        director = self._director
        if director.scene is not self._scene:
            self._scene, self._latest_news, self._rows_said = director.scene, [], {}
            director.scene.news()  # What happened before anyone was listening.
        if catalogue_in_use() != self._language:
            self._language, self._is_reworded = catalogue_in_use(), True
        if director.screen is not self._screen:
            self._screen, self._said, self._has_arrived, self._is_reworded = director.screen, {}, True, False
            on_show = (director.scene, *director.shell.dialogs)
            self._rows_said = {each: rows for each, rows in self._rows_said.items() if each in on_show}

    def _news(self) -> list[Text]:
        before, self._notices = self._notices, self._director.shell.notices.on_show
        news = [*self._director.scene.news(), *(each for each in self._notices if each not in before)]
        self._latest_news = news or self._latest_news
        return news

    def _changes(self, page: ReadPage) -> list[Text]:
        screen = self._director.screen
        if not screen.is_settled:
            return []
        return [
            *(() if page.prompt or page.announced else self._new_rows(page)),
            *self._new("announced", page.announced, is_one=False),
            *self._new("prompt", page.prompt),
            *(text for topic, texts in screen.aims_in_words().items() for text in self._new(topic, texts)),
            *self._new_focus(page),
            *self._new("key", self._keys(only_primary=True) if page.prompt and screen.awaits_player else []),
        ]

    def _new(self, topic: str, texts: Sequence[Text], is_one: bool = True) -> list[Text]:
        """If they are of one thing, which the first names, they are all said again when that changes."""
        before, now = self._said.get(topic, []), list(map(str, texts))
        self._said[topic] = now
        if is_one and before[:1] != now[:1]:
            return list(texts)
        return [text for text, words in zip(texts, now, strict=True) if words not in before]

    def _new_rows(self, page: ReadPage) -> list[Text]:
        screen, rows = self._director.screen, page.rows
        before, self._rows_said[screen] = self._rows_said.get(screen, []), list(map(str, rows))
        is_back, self._has_arrived = bool(before) and self._has_arrived, False
        if self._is_reworded:  # Only the focus is said again, and not the whole page.
            self._is_reworded = False
            return []
        return [each for at, each in enumerate(rows) if str(each) not in before or (is_back and not at)]

    @property
    def _focused(self) -> Control | None:
        screen = self._director.screen
        return screen.controls.focused if screen.has_menu_keys else None

    def _new_focus(self, page: ReadPage) -> list[Text]:
        if not (control := self._focused):
            return self._new("focus", [])
        has_moved = bool(self._new("focus", [control.id]))
        if control.buffer:
            (buffer, before), self._typed = self._typed, (control.buffer, control.buffer.text)
            if buffer is control.buffer and not has_moved:
                return _edit(before, control.buffer.text)
            return [page.control(control)]
        words = [page.control(control)]
        return words if self._new("control", words) or has_moved else []

    def _pointed(self, page: ReadPage) -> list[Text]:
        at = self._director.pointer_at
        control = at and self._director.screen.controls.at(*at)
        return [page.control(control)] if control else []

    def _keys(self, only_primary: bool = False) -> list[Text]:
        """Those that the bar has."""
        actions = (
            each for each in self._director.screen.actions() if each.in_bar and each.label and each.shown_key
        )
        by_key = {each.shown_key: each for each in reversed(list(actions))}  # The first to ask has it.
        return [
            key_and_use(key, action.label)
            for key, action in reversed(by_key.items())
            if action.primary or not only_primary
        ]

    def _standing(self, page: ReadPage) -> list[Text]:
        aims = self._director.screen.aims_in_words().values()
        focus: Iterable[Text] = [page.control(control)] if (control := self._focused) else ()
        return [*page.prompt, *(text for texts in aims for text in texts), *focus]

    def _again(self, page: ReadPage) -> list[Text]:
        if page.prompt or page.announced:
            keys = self._keys(only_primary=True)
            return [*self._latest_news, *page.announced, *self._standing(page), *keys]
        rows = page.rows if self._director.shell.dialogs else page.rows[:1]
        return [*self._notices, *rows, *self._standing(page)]

    def _description(self, page: ReadPage) -> list[Text]:
        """A question about a move may be answered only by one who knows the table under it."""
        table = self._director.scene.table_in_words()
        if page.prompt:
            return [*table, *page.rows, *self._keys()]
        return [*table, *page.rows, *map(page.control, self._director.screen.controls.focusable)]


def _edit(before: str, after: str) -> list[Text]:
    """What was typed or rubbed out. A space says the word that it ends."""
    start = _shared_start(before, after)
    end = _shared_start(before[start:][::-1], after[start:][::-1])
    gone, come = before[start : len(before) - end], after[start : len(after) - end]
    if come.isspace():
        return [*after[:start].split()[-1:]]
    return [come] if come else [msg("Deleted {text}", text=gone)] if gone.strip() else []


def _shared_start(one: str, other: str) -> int:
    pairs = list(zip(one, other, strict=False))
    return next((at for at, (mine, its) in enumerate(pairs) if mine != its), len(pairs))
