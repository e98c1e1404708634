"""What a scene wants on the table. The stage animates from one layout to the next."""

import math
from collections.abc import Collection
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple, TypeAlias

from knotdice.core.cube import TOP, Orientation, View
from knotdice.core.faces import Side
from knotdice.core.messages import Text
from knotdice.stage.codex import Codex
from knotdice.stage.finishes import MAKES, Finish
from knotdice.stage.props import Prop
from knotdice.stage.space import Point

Colour: TypeAlias = tuple[float, float, float, float]
CLEAR: Colour = (0.0, 0.0, 0.0, 0.0)
TOKEN_HEIGHT = 0.24
TOKEN_RADIUS = 0.37


def faded(colour: Colour, alpha: float) -> Colour:
    return (colour[0], colour[1], colour[2], alpha)


class DieView(NamedTuple):
    """A die as a layout wants it: where it rests, and how it looks."""

    number: int
    at: Point
    orientation: Orientation
    yaw: float = 0.0
    tint: Colour = CLEAR  # Its alpha is how strongly the die takes the colour.
    opacity: float = 1.0
    rolls: int = 0  # When this count goes up, the die is thrown to its place.


class TokenView(NamedTuple):
    """A token as a layout wants it, with the way by which it comes there."""

    id: str
    at: Point  # The middle of its underside.
    colour: Colour
    face_up: bool = True
    route: tuple[Point, ...] = ()  # The points that it passes on its way here.
    hops: bool = False
    size: float = 1.0
    stretch: float = 1.0  # Of its height alone.

    @property
    def height(self) -> float:
        return TOKEN_HEIGHT * self.size * self.stretch


class Bag(NamedTuple):
    """The velvet bag. Its dice are not seen, but come out of its mouth and go back into it."""

    at: Point  # The middle of its underside.
    dice: tuple[DieView, ...]
    id: str = "bag"  # By which it glides.


class Shape(IntEnum):
    """The outline of a mark. The numbers are shared with `figure.frag`."""

    BOX = 0
    ARROW = 1
    CROSS = 2
    BLOT = 3
    DIGIT = 4
    CORNER = 5  # The triangle that fills its north-east corner.
    STAR = 6
    NICHE = 7  # An upright arch of stone, which is drawn behind the others.


class Mark(NamedTuple):
    """A flat figure, lying on or above the table, or standing upright."""

    at: Point
    width: float
    height: float
    fill: Colour = CLEAR
    line: Colour = CLEAR
    thickness: float = 0.05
    corner: float = 0.12
    shape: Shape = Shape.BOX
    yaw: float = 0.0
    upright: bool = False
    digit: int = 0
    id: str = ""  # A mark with an id can be found again, and glides to its next place and size.
    facing: View | None = None  # It lies as this view's faces do, whatever its yaw.


class Ground(NamedTuple):
    """A sheet, a board or a tray for dice to lie on. Its size is that of the field inside its border."""

    id: str  # By which it glides to its next place and size.
    finish: Finish
    at: Point
    width: float
    height: float  # From north to south, as a mark's is.
    yaw: float = 0.0
    tint: Colour = (1.0, 1.0, 1.0, 1.0)
    is_shallow: bool = False  # Its border is low, so as to hide nothing of the dice's front faces.

    @property
    def rim(self) -> float:
        """How high its border stands."""
        make = MAKES[self.finish]
        return min(make.rise, 2 * make.bevel) if self.is_shallow else make.rise


class LitPiece(NamedTuple):
    """One lit piece of strand. Pieces are counted along their strand, so that light can run down it."""

    die: int
    over_side: Side
    colour: Colour
    position: int = 0
    length: int = 0  # The pieces in the strand, if light is to run along it.
    clockwise: bool = True
    view: View = TOP
    is_on_ghost: bool = False


class Tag(NamedTuple):
    """A few words that stay upright and hang from a point on the table."""

    text: Text
    at: Point
    emblem: int | None = None  # A seat.
    strong: bool = False
    id: str = ""  # A tag with an id can be found again, and glides to its next place.
    partner: int | None = None  # A second seat, for what two share.

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple(seat for seat in (self.emblem, self.partner) if seat is not None)


class Shot(NamedTuple):
    """The points that the camera should keep in view, and from where unless the player has turned it."""

    subject: tuple[Point, ...] = ((-4, 0, -3), (4, 0, 3))
    yaw: float = 0.0
    pitch: float = math.radians(60)
    lens: float = math.radians(18)  # A long one, so that far dice are nearly as large as near ones.
    is_lit_all_round: bool = False  # Every face of a stack is to be read, and not only those that face us.
    focus: Point | None = None  # Where the lamp's light falls, if not in the middle of the subject.


@dataclass
class Layout:
    """Everything on the table at rest, and how the stage is to get there."""

    dice: list[DieView] = field(default_factory=list)
    tokens: list[TokenView] = field(default_factory=list)
    ghosts: list[DieView] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    lights: list[LitPiece] = field(default_factory=list)
    tags: list[Tag] = field(default_factory=list)
    grounds: list[Ground] = field(default_factory=list)
    shot: Shot = field(default_factory=Shot)
    # In a race, how long a roll takes by the rules. The layout is then shown at once, in true time.
    racing_roll: float = 0.0
    hold: float = 0.0  # Seconds to stay, once everything has arrived, before the next layout.
    sound: str = ""  # Played as the stage begins on this layout.
    by_hand: bool = False  # It is shown at once, and its dice move as `handling` has them.
    light_seconds: float = 0.0  # How long light takes to run along a strand, if not the usual time.
    is_cut_out: bool = False  # In a still picture, all but the dice and tokens is clear.
    props: list[Prop] = field(default_factory=list)
    codex: Codex | None = None
    bag: Bag | None = None

    def copy(self) -> "Layout":
        """With lists of its own."""
        lists: dict[str, Any] = {name: each[:] for name, each in vars(self).items() if type(each) is list}
        return Layout(**(vars(self) | lists))

    def die(self, number: int) -> DieView | None:
        return next((die for die in self.dice if die.number == number), None)

    @property
    def trays(self) -> tuple[Ground, ...]:
        """The grounds that dice are thrown in."""
        return tuple(ground for ground in self.grounds if ground.finish is Finish.TRAY)

    def change_dice(self, numbers: Collection[int], **changes: Any) -> None:
        self.dice = [die._replace(**changes) if die.number in numbers else die for die in self.dice]

    def change_token(self, token_id: str, **changes: Any) -> None:
        self.tokens = [each._replace(**changes) if each.id == token_id else each for each in self.tokens]

    def change_tag(self, tag_id: str, **changes: Any) -> None:
        self.tags = [tag._replace(**changes) if tag.id == tag_id else tag for tag in self.tags]

    def remove_marks(self, ids: Collection[str]) -> None:
        self.marks = [mark for mark in self.marks if mark.id not in ids]
