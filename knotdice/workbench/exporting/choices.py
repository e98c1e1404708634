"""What can be chosen for an export, with the name of each choice."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from knotdice.core.messages import Message, msg_in
from knotdice.export.style import PLAIN, Band, KnotStyle, Paper


class ExportKind(StrEnum):
    """What is made. A solid's drawing is its net."""

    PICTURE = "picture"
    DRAWING = "drawing"
    PLAN = "plan"
    MODEL = "model"
    TEXT = "text"


class Backdrop(StrEnum):
    """What the dice stand on in a picture."""

    MAT = "mat"
    VELLUM = "vellum"
    WOOD = "wood"
    CLEAR = "clear"


# The first of each is the usual one.
ENDINGS = {
    ExportKind.PICTURE: (".png", ".jpg", ".pdf"),
    ExportKind.DRAWING: (".svg", ".pdf", ".png", ".jpg"),
    ExportKind.PLAN: (".pdf", ".svg"),
    ExportKind.MODEL: (".stl", ".glb"),
    ExportKind.TEXT: (".txt",),
}
FORMATS = {
    ".png": msg_in("a kind of file", "PNG"),
    ".jpg": msg_in("a kind of file", "JPEG"),
    ".svg": msg_in("a kind of file", "SVG"),
    ".pdf": msg_in("a kind of file", "PDF"),
    ".stl": msg_in("a kind of file", "STL, to print"),
    ".glb": msg_in("a kind of file", "GLB, to view"),
    ".txt": msg_in("a kind of file", "Text"),
}
PALETTES: dict[tuple[str, ...], Message] = {
    (): msg_in("a palette", "Bright"),
    ("#e9b23c", "#b5362a", "#2f5ea8", "#3c8a5b", "#7a4a8f", "#e8d9b0"): msg_in("a palette", "Manuscript"),
    ("#e6bd4f", "#c9ced4", "#c47545", "#7f9c8c"): msg_in("a palette", "Metals"),
    ("#35a7a0", "#2b63a8", "#a9dfe0", "#e8d9b0"): msg_in("a palette", "Sea"),
    ("#d9822b", "#a63a24", "#e6bd4f", "#6f7f35"): msg_in("a palette", "Autumn"),
    ("#e6bd4f",): msg_in("a palette", "All gold"),
}
OWN_COLOURS, BARE_DICE = msg_in("a palette", "Your own"), msg_in("a palette", "Bare dice")
INKS = (
    *("#ffc945", "#d9822b", "#b5362a", "#ff8fa3", "#7a4a8f", "#2f5ea8"),
    *("#66b2ff", "#35a7a0", "#3c8a5b", "#c9ced4", "#fffaf0", "#4a4038"),
)
BACKDROPS = {
    Backdrop.MAT: msg_in("a ground", "Mat"),
    Backdrop.VELLUM: msg_in("a ground", "Vellum"),
    Backdrop.WOOD: msg_in("a ground", "Wood"),
    Backdrop.CLEAR: msg_in("a ground", "Clear"),
}
GROUNDS = {
    "": msg_in("a ground", "Clear"),
    "#ffffff": msg_in("a ground", "White"),
    "#f2e6c7": msg_in("a ground", "Vellum"),
    "#0d3f28": msg_in("a ground", "Green"),
    "#16223f": msg_in("a ground", "Midnight"),
}
BANDS = {
    Band.FINE: msg_in("a band's width", "Fine"),
    Band.NARROW: msg_in("a band's width", "Narrow"),
    Band.AS_THE_DICE: msg_in("a band's width", "As the dice"),
    Band.BROAD: msg_in("a band's width", "Broad"),
}
FILLS = {False: msg_in("a band's fill", "Solid"), True: msg_in("a band's fill", "Outline, to colour in")}
PAPERS = {
    None: msg_in("a paper", "To fit"),
    Paper.A4: msg_in("a paper", "A4"),
    Paper.LETTER: msg_in("a paper", "US Letter"),
    Paper.A3: msg_in("a paper", "A3"),
}
PLAN_PAPERS = PAPERS | {None: msg_in("a paper", "A4 or Letter")}
SIZES = {
    "1920x1200": msg_in("a picture's size", "Screen"),
    "2048x2048": msg_in("a picture's size", "Square"),
    "3840x2160": msg_in("a picture's size", "4K"),
    "3508x2480": msg_in("a picture's size", "A4 print"),
}
OWN_SIZE = msg_in("a picture's size", "As typed")
VIEWPOINTS = {False: msg_in("a viewpoint", "Its best side"), True: msg_in("a viewpoint", "As you see it")}
BODIES = {False: msg_in("a model", "Dice, with the knot cut in"), True: msg_in("a model", "The cords alone")}


@dataclass(frozen=True)
class ExportChoices:
    """All that has been chosen. Each kind heeds only its own."""

    kind: ExportKind = ExportKind.PICTURE
    style: KnotStyle = PLAIN
    is_bare: bool = False  # In a picture, the loops have no colour.
    backdrop: Backdrop = Backdrop.MAT
    is_as_seen: bool = False
    size: tuple[int, int] = (1920, 1200)
    is_cords: bool = False
    endings: Mapping[ExportKind, str] = field(default_factory=dict)  # Where it is not the usual one.

    @property
    def ending(self) -> str:
        return self.endings.get(self.kind, ENDINGS[self.kind][0])
