"""The export dialog's picture of what it would write. A job makes it, and the last stays meanwhile."""

from dataclasses import replace
from functools import partial
from itertools import count

from PIL import Image

from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import Text, in_a_row, msg, msg_n
from knotdice.export.raster import on_white, rasterised
from knotdice.export.style import KnotStyle
from knotdice.jobs.job import Job
from knotdice.jobs.steps import Steps
from knotdice.stage.space import Rect
from knotdice.ui.painter import Painter
from knotdice.ui.shell import Shell
from knotdice.workbench.exporting.choices import ExportChoices, ExportKind
from knotdice.workbench.exporting.making import art_of
from knotdice.workbench.exporting.staging import model_layout, picture_layout
from knotdice.workbench.exporting.subject import ExportSubject
from knotdice.workbench.exporting.words import lettered, strip_height, titled

_MOST_PAGES = 2
_SERIALS = count()  # The painter keeps a picture by its key.
_Shown = tuple[Image.Image, Text]  # With a line about it.


def photograph(
    shell: Shell, subject: ExportSubject, choices: ExportChoices, size: tuple[int, int]
) -> Steps[Image.Image]:
    words = (choices.style.heading, subject.caption)
    above = (size[0], size[1] - strip_height(size, *words))
    return titled((yield from shell.large_picture(picture_layout(subject, choices), above)), size, *words)


class ExportPreview:
    """A picture that follows the choices."""

    def __init__(self, shell: Shell, subject: ExportSubject) -> None:
        self.note: Text = ""
        self._shell, self._subject, self._job = shell, subject, Job()
        self._asked: object = None
        self._image: Image.Image | None = None
        self._serial = 0

    @property
    def is_ready(self) -> bool:
        return self._asked is not None and not self._job.is_pending

    def stop(self) -> None:
        self._job.cancel()

    def paint(self, ui: Painter, room: Rect, choices: ExportChoices) -> None:
        pixels = (int(room.width * ui.scale), int(room.height * ui.scale))
        if self._asked != (choices, pixels):
            self._asked = (choices, pixels)
            self._start(choices, pixels)
        if image := self._image:
            (x, y), width, height = room.centre, image.width / ui.scale, image.height / ui.scale
            place = Rect(x - width / 2, y - height / 2, width, height)
            ui.picture(("preview", self._serial), place, lambda size: image.resize(size))

    def _start(self, choices: ExportChoices, pixels: tuple[int, int]) -> None:
        self.stop()
        jobs = self._shell.jobs
        if choices.kind in (ExportKind.PICTURE, ExportKind.MODEL):
            self._job = jobs.start_steps(
                self._photographed(choices, pixels), self._take, self._fail, is_modal=True
            )
        else:
            self._job = jobs.start_thread(
                partial(self._drawn, choices, pixels), self._take, self._fail, is_modal=True
            )

    def _photographed(self, choices: ExportChoices, pixels: tuple[int, int]) -> Steps[_Shown]:
        if choices.kind is ExportKind.MODEL:
            image = yield from self._shell.large_picture(model_layout(self._subject, choices), pixels)
            return image, msg("A die is 20 mm.")
        scale = min(room / wanted for room, wanted in zip(pixels, choices.size, strict=True))
        width, height = (max(2, int(each * scale)) for each in choices.size)
        image = yield from photograph(self._shell, self._subject, choices, (width, height))
        return image, msg("{width} × {height} pixels", width=choices.size[0], height=choices.size[1])

    def _drawn(self, choices: ExportChoices, pixels: tuple[int, int]) -> _Shown:
        """The first pages, side by side."""
        if choices.kind is ExportKind.TEXT:
            choices = replace(choices, style=KnotStyle(is_outline=True))
        art = art_of(self._subject, choices)
        (across, down), pages, gap = art.size, art.pages[:_MOST_PAGES], 6
        width = max(2, int(min((pixels[0] + gap) / len(pages) - gap, pixels[1] * across / down)))
        sheets = [rasterised(art._replace(pages=[page]), width, lettered) for page in pages]
        image = Image.new("RGBA", (len(sheets) * (width + gap) - gap, max(2, sheets[0].height)))
        for at, sheet in enumerate(sheets):
            image.paste(on_white(sheet) if choices.style.paper else sheet, (at * (width + gap), 0))
        if choices.kind is ExportKind.TEXT:
            return image, msg("One character for each die, to paste anywhere or to open again.")
        size = msg("{width} × {height} mm", width=round(across), height=round(down))
        return image, in_a_row([msg_n("{count} page", "{count} pages", len(art.pages)), size])

    def _take(self, shown: _Shown) -> None:
        self._image, self.note, self._serial = shown[0].convert("RGBA"), shown[1], next(_SERIALS)

    def _fail(self, error: Exception) -> None:
        self._image, self.note = None, ""
        if not isinstance(error, KnotDiceError):
            raise error
