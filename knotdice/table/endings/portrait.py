"""A picture of a finished game, to keep: the table as the player sees it, over a line that says who won."""

from PIL import Image

from knotdice.core.messages import Text, msg
from knotdice.jobs.steps import Steps
from knotdice.stage.colours import as_bytes
from knotdice.stage.layout import Colour, Layout
from knotdice.store import files
from knotdice.ui import theme
from knotdice.ui.file_dialogs import ask_to_save_picture
from knotdice.ui.shell import Shell
from knotdice.ui.text import lettering

SIZE = (1920, 1200)
_STRIP, _RULE, _SCALE = 150, 4, 2.0


def save_portrait(shell: Shell, layout: Layout, name: str, title: Text, caption: Text) -> None:
    def draw() -> Steps[Image.Image]:
        width, height = SIZE
        image, top = Image.new("RGB", SIZE, as_bytes(theme.VELLUM)), height - _STRIP
        image.paste((yield from shell.large_picture(layout, (width, top))))
        image.paste(as_bytes(theme.DEEP_GOLD), (0, top, width, top + _RULE))
        _write(image, title, theme.HEADING, theme.GREEN, top + 54)
        _write(image, caption, theme.BODY, theme.INK, top + 110)
        return image

    ask_to_save_picture(shell, msg("Save a picture"), files.home() / "pictures", name, draw)


def _write(image: Image.Image, text: Text, style: theme.Style, colour: Colour, middle: int) -> None:
    text = lettering.shortened(str(text), style, _SCALE, image.width / _SCALE - 40)
    lettering.write(image, text, style, _SCALE, as_bytes(colour), (image.width // 2, middle))
