"""The export dialog: what to make, how it is to look, and a preview."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from knotdice.core.errors import KnotDiceError
from knotdice.core.knot_faces import KnotOnDice
from knotdice.core.messages import Message, Text, msg, msg_in
from knotdice.core.solid import Solid
from knotdice.core.words import as_sentence, one_line
from knotdice.export.endings import file_kind
from knotdice.export.sizes import read_size
from knotdice.export.style import KnotStyle
from knotdice.stage.colours import as_hex, from_hex, loop_colour
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Control
from knotdice.ui.dialogs import CANCEL, Dialog
from knotdice.ui.file_dialogs import Content, ask_to_export, then_finished
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.progress_dialog import InProcess
from knotdice.ui.shell import Shell
from knotdice.ui.text.editing import TextBuffer
from knotdice.workbench.exporting import choices as named
from knotdice.workbench.exporting import making
from knotdice.workbench.exporting.choices import Backdrop, ExportChoices, ExportKind
from knotdice.workbench.exporting.preview import ExportPreview, photograph
from knotdice.workbench.exporting.subject import ExportSubject

T = TypeVar("T")
_TITLE = msg("Export")
_TABS = {
    ExportKind.PICTURE: msg_in("an export", "Picture"),
    ExportKind.DRAWING: msg_in("an export", "Drawing"),
    ExportKind.PLAN: msg_in("an export", "Plan"),
    ExportKind.MODEL: msg_in("an export", "3D model"),
    ExportKind.TEXT: msg_in("an export", "Text"),
}
_NET = msg_in("an export", "Net to fold")
_FILE_NAMES = {"picture": "picture", "drawing": "knot", "plan": "plan", "model": "model", "text": "design"}
_OPTIONS_WIDTH, _LABEL_WIDTH, _ROW = 340, 88, 30
_MOST_SWATCHES, _LONGEST_TITLE = 120, 80
_BARE: tuple[str, ...] = ("bare",)  # Among the palettes.


class ExportDialog(Dialog):
    """The one dialog for every export, which stays open for the next.

    `on_close` gets the choices, and whether the table is to match.
    """

    def __init__(
        self,
        shell: Shell,
        subject: ExportSubject,
        folder: Path,
        choices: ExportChoices | None = None,
        name: str = "",
        on_close: Callable[[ExportChoices, bool], object] | None = None,
    ) -> None:
        super().__init__(shell)
        self._subject, self._folder, self._name, self._on_close = subject, folder, name, on_close
        self._kinds, self.preview = making.kinds_of(subject), ExportPreview(shell, subject)
        self._choices = choices or ExportChoices()
        self._loops = (
            sum(each.is_loop for each in KnotOnDice.of(subject.faces).strands) if subject.faces else 0
        )
        self._loop, self._is_on_table = 0, bool(subject.build.colours)
        self._heading = TextBuffer(str(subject.title), _LONGEST_TITLE)
        self._size = TextBuffer("{}x{}".format(*self._choices.size), 20)
        self._size.select_all()
        self._show(self._choices.kind if self._choices.kind in self._kinds else self._kinds[0])
        self.controls.focus = "ok"

    def close(self) -> None:
        self.preview.stop()
        super().close()
        if self._on_close:
            self._on_close(self._choices, self._is_on_table)

    def paint(self, ui: Painter) -> None:
        problem, kind = self._read_fields(), self._choices.kind
        space = self.frame(ui, _TITLE, 980, 480)
        column = Column(space)
        is_net = isinstance(self._subject.faces, Solid)
        tabs: dict[str, Text] = {
            each: _NET if is_net and each is ExportKind.DRAWING else _TABS[each] for each in self._kinds
        }
        if len(tabs) > 1:
            widgets.tabs(ui, column.take(30, 10), tabs, kind, self._show)
        body = column.take(space.bottom - column.y)
        self._paint_preview(ui, body._replace(width=body.width - _OPTIONS_WIDTH - 18), problem)
        side = body._replace(x=body.right - _OPTIONS_WIDTH, width=_OPTIONS_WIDTH)
        with ui.scrolling(f"{kind} options", side._replace(height=side.height - 48)) as options:
            self._paint_options(ui, options)
        save, cancel = split(side._replace(y=side.bottom - 38, height=38), 1, 1)
        ui.controls.solid.append(save)  # The notice of one file keeps clear of the button for the next.
        widgets.button(ui, "ok", msg("Save"), save, None if problem else self._save, primary=True)
        widgets.button(ui, CANCEL.id, msg_in("a dialog", "Close"), cancel, self.close)

    def _show(self, kind: str) -> None:
        self._choose("kind", ExportKind(kind))
        self._refusal: Text = ""
        try:
            making.check_exportable(self._subject, self._choices.kind)
        except KnotDiceError as error:
            self._refusal = as_sentence(error.message)

    def _choose(self, name: str, value: Any) -> None:
        """By the name of a choice, or of a part of the style."""
        if name in KnotStyle._fields:
            name, value = "style", self._choices.style._replace(**{name: value})
        self._choices = replace(self._choices, **{name: value})

    def _choose_ending(self, ending: str) -> None:
        self._choose("endings", {**self._choices.endings, self._choices.kind: ending})

    def _read_fields(self) -> Text:
        """Gives whatever stops it from being saved."""
        self._choose("heading", one_line(self._heading.text))
        try:
            self._choose("size", read_size(self._size.text))
        except KnotDiceError as error:
            if self._choices.kind is ExportKind.PICTURE:
                return msg("{problem}.", problem=error.message)
        return self._refusal

    def _save(self) -> None:
        if self._read_fields():
            return
        kind, first = self._choices.kind, self._choices.ending
        endings = dict.fromkeys((first, *named.ENDINGS[kind], *[".jpeg"] * (".jpg" in named.ENDINGS[kind])))
        ask_to_export(self.shell, _TITLE, self._folder, self._file_name(), list(endings), self._content)

    def _file_name(self) -> str:
        """After its title. A net and a plan say so, since each is a PDF of the same thing."""
        kind, title = self._choices.kind, self._choices.style.heading
        is_net = kind is ExportKind.DRAWING and isinstance(self._subject.faces, Solid)
        usual = "net" if is_net else _FILE_NAMES[kind]
        name = title if title and title != one_line(str(self._subject.title)) else self._name or title
        return f"{name} {usual}" if name and (is_net or kind is ExportKind.PLAN) else name or usual

    def _content(self, path: Path) -> Content:
        subject, choices, kind = self._subject, self._choices, file_kind(path)
        if choices.kind is ExportKind.TEXT:
            return making.text_of(subject)
        if choices.kind is ExportKind.MODEL:
            assert subject.faces
            return InProcess(
                partial(making.model_file, subject.faces, kind, choices.is_cords, choices.style.colours)
            )
        if choices.kind is not ExportKind.PICTURE:
            return lambda: making.art_file(making.art_of(subject, choices), kind)
        if choices.backdrop is Backdrop.CLEAR and kind == "JPEG":
            raise KnotDiceError(msg("a JPEG cannot hold a clear background; end the name in .png"))
        encode = partial(making.image_file, kind=kind, title=choices.style.heading)
        return then_finished(photograph(self.shell, subject, choices, choices.size), encode)

    def _paint_preview(self, ui: Painter, room: Rect, problem: Text) -> None:
        plate, line = room._replace(height=room.height - 26), room._replace(y=room.bottom - 22, height=22)
        ui.box(plate, faded(theme.SOFT_INK, 0.14))
        if problem:
            ui.paragraph(
                problem, Column(plate.inset(24, plate.height * 0.4)), theme.BOLD, theme.RED, align=0.5
            )
        else:
            self.preview.paint(ui, plate.inset(8), self._choices)
            ui.text(self.preview.note, line, theme.SMALL, theme.SOFT_INK, 0.5)

    def _paint_options(self, ui: Painter, column: Column) -> None:
        kind, choices, style = self._choices.kind, self._choices, self._choices.style
        pick = partial(self._paint_choice, ui, column)
        formats = {ending: named.FORMATS[ending] for ending in named.ENDINGS[kind]}
        pick("format", msg("File"), formats, choices.ending, self._choose_ending)
        if kind is ExportKind.PICTURE:
            self._paint_picture_options(ui, column)
        elif kind is ExportKind.DRAWING:
            pick("is_outline", msg("Fill"), named.FILLS, style.is_outline)
            pick("band", msg("Band"), named.BANDS, style.band)
            pick("ground", msg("Ground"), named.GROUNDS, style.ground)
            pick("paper", msg("Paper"), named.PAPERS, style.paper)
        elif kind is ExportKind.PLAN:
            pick("paper", msg("Paper"), named.PLAN_PAPERS, style.paper)
        elif kind is ExportKind.MODEL:
            pick("is_cords", msg("Of"), named.BODIES, choices.is_cords)
        if kind not in (ExportKind.MODEL, ExportKind.TEXT):
            place = self._labelled(ui, column, msg("Title"), widgets.ROW)
            widgets.text_field(ui, "title", place, self._heading, msg_in("a title", "None"), self._save)
        has_colours = {
            ExportKind.PICTURE: not self._subject.table,
            ExportKind.DRAWING: not style.is_outline,
            ExportKind.MODEL: choices.is_cords and choices.ending == ".glb",
        }
        if self._loops and has_colours.get(kind):
            self._paint_colours(ui, column)

    def _paint_picture_options(self, ui: Painter, column: Column) -> None:
        choices, typed = self._choices, self._size.text
        sizes, field = split(self._labelled(ui, column, msg("Size"), widgets.ROW), 1.15, 1, gap=6)
        widgets.chooser(
            ui,
            "sizes",
            sizes,
            list(named.SIZES),
            typed,
            self._size.replace_all,
            lambda size: named.SIZES.get(size, named.OWN_SIZE),
        )
        widgets.text_field(ui, "size", field, self._size, on_enter=self._save)
        if self._subject.view:
            self._paint_choice(ui, column, "is_as_seen", msg("From"), named.VIEWPOINTS, choices.is_as_seen)
        if not self._subject.table:
            self._paint_choice(ui, column, "backdrop", msg("Ground"), named.BACKDROPS, choices.backdrop)

    def _labelled(self, ui: Painter, column: Column, label: Message, height: float = _ROW) -> Rect:
        row = column.take(height, 6)
        ui.text(label, row._replace(width=_LABEL_WIDTH - 6), theme.BOLD)
        return row._replace(x=row.x + _LABEL_WIDTH, width=row.width - _LABEL_WIDTH)

    def _paint_choice(
        self,
        ui: Painter,
        column: Column,
        name: str,
        label: Message,
        labels: Mapping[T, Message],
        current: T,
        choose: Callable[[T], object] | None = None,
    ) -> None:
        place = self._labelled(ui, column, label)
        widgets.chooser(
            ui, name, place, list(labels), current, choose or partial(self._choose, name), labels.__getitem__
        )

    def _paint_colours(self, ui: Painter, column: Column) -> None:
        choices, colours = self._choices, self._choices.style.colours
        may_be_bare = choices.kind is ExportKind.PICTURE
        current = _BARE if may_be_bare and choices.is_bare else colours
        palettes = named.PALETTES | dict.fromkeys([_BARE] * may_be_bare, named.BARE_DICE)
        palettes.setdefault(current, named.OWN_COLOURS)
        self._paint_choice(ui, column, "palette", msg("Colours"), palettes, current, self._take_palette)
        if current == _BARE:
            return
        own = [as_hex(loop_colour(at, colours)) for at in range(min(self._loops, _MOST_SWATCHES))]
        if own[1:]:
            self._paint_swatches(
                ui, column, "loop", msg("Loop"), own, self._loop, partial(setattr, self, "_loop")
            )
        chosen = named.INKS.index(own[self._loop]) if own[self._loop] in named.INKS else -1
        self._paint_swatches(
            ui, column, "ink", msg("Its colour"), named.INKS, chosen, partial(self._dye, own)
        )
        if self._on_close:
            flip = partial(setattr, self, "_is_on_table", not self._is_on_table)
            widgets.switch(
                ui,
                "on table",
                msg("Show these colours on the table"),
                column.take(_ROW),
                self._is_on_table,
                flip,
            )

    def _take_palette(self, colours: tuple[str, ...]) -> None:
        self._choose("is_bare", colours == _BARE)
        if colours != _BARE:
            self._choose("colours", colours)

    def _dye(self, own: list[str], ink: int) -> None:
        self._choose("colours", (*own[: self._loop], named.INKS[ink], *own[self._loop + 1 :]))

    def _paint_swatches(
        self,
        ui: Painter,
        column: Column,
        name: str,
        label: Message,
        colours: Sequence[str],
        chosen: int,
        choose: Callable[[int], object],
    ) -> None:
        """They take the focus as one, and the left and right keys go along them."""
        across = len(named.INKS)
        step = (column.width - _LABEL_WIDTH) / across
        room = self._labelled(ui, column, label, -(-len(colours) // across) * step + 2)
        if ui.control(
            Control(name, room, adjust=lambda by: choose((chosen + by) % len(colours)), label=label)
        )[1]:
            widgets.focus_ring(ui, room)
        for at, colour in enumerate(colours):
            place = Rect(room.x + at % across * step, room.y + 1 + at // across * step, step, step)
            hovered, _ = ui.control(Control(f"{name} {at + 1}", place, partial(choose, at), focusable=False))
            if at == chosen or hovered:
                ui.box(place.inset(-1), theme.INK if at == chosen else theme.DEEP_GOLD, 6, 2)
            ui.box(place.inset(2.5), from_hex(colour), 4)
            ui.box(place.inset(2.5), faded(theme.INK, 0.4), 4, 1)
