"""The dialog that changes keys and a gamepad's buttons."""

from collections.abc import Iterable, Sequence
from functools import partial

from knotdice.core.messages import Text, in_a_row, msg, sentences
from knotdice.stage.space import Rect
from knotdice.ui import theme, widgets
from knotdice.ui.bindings.group import Binding, KeyGroup, KeyKind
from knotdice.ui.bindings.in_force import Keys
from knotdice.ui.bindings.rebinding import MODIFIERS, Rebinding, objection
from knotdice.ui.controls import Choice, Writer
from knotdice.ui.dialogs import CANCEL, Dialog, Question
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.shell import Shell
from knotdice.ui.text.key_words import key_and_use, key_name

_DEFAULTS = msg("Back to the defaults")
_PAGES_WIDTH, _ROW, _FOOT = 184, 35, 88


class KeysDialog(Dialog):
    """A page of keys for each group, in which a click and then a key changes one."""

    def __init__(self, shell: Shell, groups: Sequence[KeyGroup], first: str = "") -> None:
        super().__init__(shell)
        self._groups = groups
        self._group = next((group for group in groups if group.id == first), groups[0])
        self._waiting: Binding | None = None
        self._clash: Text = ""
        self._to_swap = ""  # The key that has clashed, and may be pressed again.
        self.controls.focus = f"page {self._group.id}"

    @property
    def writer(self) -> Writer | None:
        return self._offer if self._waiting and self._waiting.kind is KeyKind.TEXT else None

    def on_hands_elsewhere(self) -> None:
        self._stop_waiting()

    def catch_key(self, key: str, position: str) -> bool:
        if (binding := self._waiting) is None:
            return False
        is_a_button = position.startswith("pad")
        if (position == "escape" and binding.usual != key) or (
            is_a_button and binding.kind is not KeyKind.BUTTON
        ):
            self._stop_waiting()
        elif binding.kind is KeyKind.PLACE:
            self._offer(position)
        elif is_a_button:
            self._offer(position.partition(":")[2])
        elif binding.kind is not KeyKind.BUTTON and not position.endswith(MODIFIERS):
            self._offer(key)
        return True

    def _offer(self, key: str) -> None:
        binding, rebinding = self._waiting, Rebinding(self._groups, self.shell.settings)
        assert binding is not None
        label, is_again, self._to_swap = self._label(binding, key), key == self._to_swap, ""
        clash, changes = rebinding.clash(binding, key, label), rebinding.swapped(binding, key)
        if refusal := objection(binding, key, label):
            self._clash = refusal
        elif changes is None:
            self._clash = sentences(clash, msg("Press another key."))
        elif clash and not is_again:
            self._clash = sentences(clash, msg("Press it again to swap the two, or press another."))
            self._to_swap = key
        else:
            rebinding.keys |= changes
            self.shell.change_settings(**rebinding.settings())
            self._stop_waiting()

    def _label(self, binding: Binding, key: str) -> str:
        return self.shell.key_label(key) if binding.kind is KeyKind.PLACE else key

    def paint(self, ui: Painter) -> None:
        space = self.frame(ui, msg("Keys and gamepads"), 920, 470)
        body = space._replace(height=space.height - _FOOT)
        self._paint_pages(ui, body._replace(width=_PAGES_WIDTH))
        self._paint_grid(
            ui, body._replace(x=body.x + _PAGES_WIDTH + 20, width=body.width - _PAGES_WIDTH - 20)
        )
        foot = Column(space._replace(y=body.bottom + 4))
        colour = theme.RED if self._clash else theme.SOFT_INK
        ui.text(self._clash or self._advice, foot.take(42, 4), theme.SMALL_BOLD, colour, 0.5)
        done, defaults = split(foot.take(38), 1, 1)
        widgets.button(ui, "done", msg("Done"), done, self.close, primary=True)
        widgets.button(ui, "defaults", _DEFAULTS, defaults, self._ask_to_restore)

    @property
    def _advice(self) -> Text:
        if self._waiting is None:
            return self._group.note or msg("Choose a key to change it.")
        if self._waiting.kind is KeyKind.BUTTON:
            return msg("Press the new button. To keep the old one, press that or click elsewhere.")
        return msg("Press the new key. To keep the old one, press that or click elsewhere.")

    def _paint_pages(self, ui: Painter, rect: Rect) -> None:
        column, step = Column(rect), min(40, rect.height / len(self._groups))
        for group in self._groups:
            show, place = partial(setattr, self, "_group", group), column.take(step - 5, 5)
            widgets.button(ui, f"page {group.id}", group.title, place, show, primary=group is self._group)

    def _paint_grid(self, ui: Painter, rect: Rect) -> None:
        group, rebinding = self._group, Rebinding(self._groups, self.shell.settings)
        count = max(map(len, group.rows))
        shares = (1.7, *[1] * count) if count > 3 else (2.5, 1, 1, 1)
        for heading, place in zip(
            group.headings[:count], split(rect._replace(height=24), *shares)[1:], strict=False
        ):
            with ui.read_as("", place):  # Each key is read with its row and its column.
                ui.text(heading, place, theme.SMALL_BOLD, theme.SOFT_INK, 0.5)
        with ui.scrolling(group.id, rect._replace(y=rect.y + 28, height=rect.height - 28)) as column:
            for row in group.rows:
                words, *places = split(column.take(_ROW - 6, 6), *shares)
                with ui.read_as("", words):
                    ui.text(row[0].use, words, theme.BODY)
                for at, (binding, place) in enumerate(zip(row, places, strict=False)):
                    self._paint_key(ui, place, binding, rebinding, group.headings[at : at + 1])

    def _paint_key(
        self, ui: Painter, rect: Rect, binding: Binding, rebinding: Rebinding, heading: Sequence[Text]
    ) -> None:
        """One that has been changed has a dot."""
        key, is_waiting = rebinding.keys[binding], binding == self._waiting
        label = self._label(binding, key) if binding.kind is KeyKind.PLACE else Keys.writing(key)
        name = msg("Press…") if is_waiting else key_name(label)
        spoken = name if is_waiting else key_and_use(label, in_a_row([binding.use, *heading]))
        wait = partial(setattr, self, "_waiting", binding)
        widgets.button(ui, binding.id, name, rect, wait, primary=is_waiting, spoken=spoken)
        if rebinding.is_wrong(binding):
            ui.icon("cross", Rect(rect.right - 12, rect.y + 3, 9, 9), theme.RED)
        elif key != binding.usual:
            ui.icon("disc", Rect(rect.right - 11, rect.y + 3, 8, 8), theme.GREEN)

    def _ask_to_restore(self) -> None:
        every = [binding for group in self._groups for binding in group.bindings]
        answers = (
            CANCEL,
            Choice("this page", self._group.title, partial(self._restore, self._group.bindings)),
            Choice("every page", msg("Every page"), partial(self._restore, every)),
        )
        self.shell.open(Question(self.shell, _DEFAULTS, msg("Which keys are to be as they were?"), *answers))

    def _restore(self, bindings: Iterable[Binding]) -> None:
        rebinding = Rebinding(self._groups, self.shell.settings)
        rebinding.restore(bindings)
        self.shell.change_settings(**rebinding.settings())

    def _stop_waiting(self) -> None:
        self._waiting, self._clash, self._to_swap = None, "", ""
