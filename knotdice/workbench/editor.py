"""What can be done to a build at the workbench, with undo and redo."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import count

from knotdice.core.board import Cell, Extent
from knotdice.core.build import LARGEST_SUPPLY, MAX_DICE, REACH, TOKEN_COLOURS, Build, Position, Token
from knotdice.core.cube import BOTTOM, FRONT, ORIENTATIONS, ROUND, TOP, VIEWS, Die, View, showing, shown, spun
from knotdice.core.errors import KnotDiceError
from knotdice.core.faces import FACE_OF, TURNS, Face, Glyph, turned
from knotdice.core.knot_faces import KnotFaces, Layer, design_in
from knotdice.core.messages import Message, msg, msg_n
from knotdice.core.net import along
from knotdice.core.solid import OuterFace
from knotdice.table.solids import Stand
from knotdice.workbench.clump import Clump, without
from knotdice.workbench.mirrors import NO_MIRRORS, Reflection
from knotdice.workbench.shaping import Numbering, block_places, oriented, painted

_MOST_UNDOS = 1000
_TOPMOST = REACH
_BOTH_IN_USE = {
    "yellow": msg("Both yellow tokens are on the table."),
    "blue": msg("Both blue tokens are on the table."),
    "white": msg("Both white tokens are on the table."),
    "black": msg("Both black tokens are on the table."),
}


def is_stacked(build: Build) -> bool:
    return build.levels > 1


class Editor:
    """A build with its history, cursor and selection.

    Each method acts on the selection or at the cursor, or raises KnotDiceError to say why it cannot.
    """

    def __init__(self, build: Build) -> None:
        self.build = build
        self.cursor = Position(0, 0)
        self.view = TOP  # Which face of the cursor's die is set and turned.
        self.glyph: Glyph = "┼"  # The brush.
        self.corner = Face.ROUNDED  # The style of the corners that are made for the player.
        self.mirrors = NO_MIRRORS
        self.is_over = False
        self.ceiling: int | None = None  # In a cut-away, the highest level that shows.
        self.selection: frozenset[int] = frozenset()
        self.clipboard: Clump | None = None
        self.rolls: Counter[int] = Counter()
        self.past: list[Build] = []
        self.future: list[Build] = []
        self._chosen_way: KnotFaces | None = None
        self._wall = FRONT
        self._numbers = count(LARGEST_SUPPLY)

    @property
    def die(self) -> Die | None:
        return self.build.die_at(self.cursor)

    @property
    def face(self) -> OuterFace:
        return OuterFace(self.cursor, self.view)

    @property
    def stand(self) -> Stand:
        return Stand.turned_over(self.build.places) if self.is_over else Stand()

    def in_sight(self, build: Build | None = None) -> Mapping[Position, Die]:
        """The dice that are not cut away. Those that a draft adds always show."""
        places, ceiling = (build or self.build).places, self.ceiling
        if ceiling is None:
            return places
        return {at: die for at, die in places.items() if at.level <= ceiling or at not in self.build.places}

    def judged(self, build: Build | None = None) -> KnotFaces:
        """Until the player chooses, a stack is judged by its outside."""
        return self._chosen_way or (KnotFaces.OUTSIDE if is_stacked(build or self.build) else KnotFaces.TOP)

    @property
    def judged_view(self) -> View:
        """The way that a new die shows the brush."""
        return self._wall if self.judged() is KnotFaces.WALL else TOP

    def layer(self, build: Build | None = None) -> Layer:
        return Layer.through(build or self.build, self.cursor, self.judged_view)

    def show_faces(self, way: KnotFaces) -> None:
        if way is KnotFaces.WALL and self.view in ROUND:
            self._wall = self.view
        self._chosen_way = way
        self.is_over &= way is KnotFaces.OUTSIDE
        self.go(self.cursor.column, self.cursor.level)

    def go_to_best_wall(self) -> None:
        """For a building, whose walls face every way."""
        slices = {(view, along(at, view.normal)): at for view in ROUND for at, _ in self.build}
        layers = [Layer.through(self.build, at, view) for (view, _), at in slices.items()]
        if best := max(layers, key=lambda each: (not each.board.clashes, each.board.score), default=None):
            self.show_faces(KnotFaces.WALL)
            self.point(best.face(min(best.board)))

    def turn_over(self) -> None:
        if not self.build.dice:
            raise KnotDiceError(msg("There is nothing to turn over."))
        self.is_over, self.ceiling = not self.is_over, None
        self.show_faces(KnotFaces.OUTSIDE)
        self.view = BOTTOM if self.is_over else TOP
        self.go(self.cursor.column, 0 if self.is_over else _TOPMOST)

    def toggle_cut(self) -> None:
        if self.ceiling is None:
            self.cut(-1)
        else:
            self.ceiling = None

    def cut(self, by: int) -> None:
        """Show more levels, or fewer. With all of them on show, it is no longer cut."""
        if not is_stacked(self.build):
            raise KnotDiceError(msg("Only a build of two levels or more can be cut away."))
        if self.is_over:
            self.turn_over()
        levels = sorted({at.level for at in self.build.places})
        shown_now = sum(self.ceiling is None or level <= self.ceiling for level in levels)
        wanted = max(1, shown_now + by)
        self.ceiling = levels[wanted - 1] if wanted < len(levels) else None
        self.selection &= {die.number for die in self.in_sight().values()}
        self.go(self.cursor.column, self.cursor.level)

    def toggle_glue(self) -> None:
        if self.build.hanging:
            self.check_upright()
        self.change(self.build.glued(not self.build.is_glued))

    def go(self, column: Cell, level: int = _TOPMOST) -> None:
        """To the highest die in the column that is no higher than the level, or else to the table."""
        x, z = (max(-REACH, min(each, REACH)) for each in column)
        own = self._column_in_sight((x, z))
        floor = own[0] if own and self.is_over else Position(x, z)
        self.cursor = max((at for at in own if at.level <= level), default=floor)
        if self.judged() is not KnotFaces.OUTSIDE:
            self.view = self.judged_view
        elif self.view not in (showing_now := self._views_on_show()):
            self.view = showing_now[0]

    def step(self, across: int, down: int) -> None:
        """Along the top, the underside or a side, whichever the cursor is on."""
        level = {TOP: _TOPMOST, BOTTOM: 0}.get(self.view, self.cursor.level)
        self.go((self.cursor.x + across, self.cursor.z + (-down if self.is_over else down)), level)

    def climb(self, by: int) -> None:
        """To the next die up or down the column, over any gap."""
        here = self.cursor
        beyond = [at.level for at in self._column_in_sight(here.column) if (at.level - here.level) * by > 0]
        self.go(here.column, min(beyond, key=lambda level: level * by, default=here.level if by > 0 else 0))

    def point(self, face: OuterFace) -> None:
        self.cursor, self.view = face
        if self.judged() is KnotFaces.WALL and face.view in ROUND:
            self._wall = face.view

    def next_face(self) -> None:
        self._chosen()
        views = self._views_on_show()
        self.point(
            OuterFace(
                self.cursor,
                views[(views.index(self.view) + 1) % len(views)] if self.view in views else views[0],
            )
        )

    def numbering(self) -> Numbering:
        """It gives a place the same number each time, so that a die in a draft stays the same die."""
        return defaultdict[Position, int](self.new_number).__getitem__

    def new_number(self) -> int:
        return next(self._numbers)

    def change(self, build: Build) -> None:
        if build != self.build:
            self.past, self.future = [*self.past[-_MOST_UNDOS:], self.build], []
            self._take(build)

    def open(self, build: Build) -> None:
        """Its dice are new ones, so that they appear and do not fly from the old build's places."""
        fresh = Clump(dict(build), build.locked).copied(self.new_number) if build.dice else Clump({})
        self.ceiling = None
        self.change(replace(build, places=fresh.dice, locked=fresh.locked))
        self.mirrors = NO_MIRRORS
        self.judge_as_it_is_meant()

    def judge_as_it_is_meant(self) -> None:
        """As the design that it is, lying or standing, or else by its outside."""
        build, design = self.build, design_in(self.build)
        self._chosen_way, self._wall, self.view, self.is_over = None, FRONT, TOP, False
        if design and design.view != TOP:
            self._chosen_way, self._wall = KnotFaces.WALL, design.view
        elif build.dice and not design and not is_stacked(build):
            self._chosen_way = KnotFaces.OUTSIDE
        self.go(min(build.columns, default=(0, 0)))

    def undo(self) -> None:
        self._travel(self.past, self.future, msg("There is nothing to undo."))

    def redo(self) -> None:
        self._travel(self.future, self.past, msg("There is nothing to redo."))

    def check_upright(self) -> None:
        if self.is_over:
            raise KnotDiceError(msg("It is turned over. Turn it back to add, move or remove anything."))

    def place_beyond(self, face: OuterFace) -> Position:
        """Where a die goes that is added at a face: on top of its column, or with glue, against that face."""
        at, build = face.position, self.build
        if not build.is_glued:
            return Position(*at.column, build.height(at.column))
        way = face.view.normal if at.moved(face.view.normal).level >= 0 else TOP.normal
        while at in build.places:
            at = at.moved(way)
        return at

    def add(self) -> None:
        """Where one layer or wall is judged, it goes on top, since that is where the design goes on."""
        self.check_upright()
        build, view = self.build, self.judged_view
        is_against = self.judged() is KnotFaces.OUTSIDE or self.view != view
        place = self.place_beyond(OuterFace(self.cursor, self.view if is_against else TOP))
        if build.dice >= build.supply:
            raise KnotDiceError(
                msg_n(
                    "The {count} die is on the table. Remove it, or change the supply.",
                    "All {count} dice are on the table. Remove one, or change the supply.",
                    build.supply,
                )
            )
        orientations = {
            at: showing(mirror.glyph(self.glyph, view), mirror.view(view))
            for mirror in self.mirrors.images
            for at in block_places(build, mirror.position(place), mirror.position(place), NO_MIRRORS)
        }
        facing = self.view
        self.change(oriented(build, orientations, self.numbering()))
        self.view = facing if build.is_glued else self.view  # So that another press goes on the same way.
        self.go(place.column, place.level)

    def remove(self) -> None:
        self.check_upright()
        if self.selection:
            self.change(without(self.build, self.selection))
        elif tokens := self.tokens_at_cursor():
            self.change(self.build.with_token(tokens[-1], None))
        else:
            self._chosen()
            images = (self.build.die_at(mirror.position(self.cursor)) for mirror in self.mirrors.images)
            self.change(without(self.build, {die.number for die in images if die}))

    def roll(self) -> None:
        self.check_upright()
        die = self._chosen()
        if self.build.die_at(self.cursor.moved(TOP.normal)) or self.tokens_at_cursor():
            raise KnotDiceError(msg("Only a die with nothing on it can be rolled."))
        self.rolls[die.number] += 1
        self.change(self.build.with_dice({self.cursor: Die(die.number, random.choice(ORIENTATIONS))}))

    def load(self, glyph: Glyph) -> None:
        """Put a face on the brush. No die is touched."""
        self.glyph = glyph
        if FACE_OF[glyph] in (Face.ROUNDED, Face.SHARP):
            self.corner = FACE_OF[glyph]

    def choose_face(self, face: Face, sets_die: bool) -> None:
        """The face that is there already is turned."""
        sets_die &= self.die is not None
        glyph = shown(self._chosen().orientation, self.view) if sets_die else self.glyph
        self.load(turned(glyph) if FACE_OF[glyph] is face else TURNS[face][0])
        if sets_die:
            self.paint()

    def paint(self) -> None:
        self.change(painted(self.build, self.face, self.glyph, self.mirrors))

    def turn(self, quarters: int = 1) -> None:
        self._spin(self.view, quarters)

    def tip(self) -> None:
        self._spin(TOP if self.view in ROUND else FRONT)

    def clump(self) -> Clump:
        return Clump.of(self.build, self.selection or {self._chosen().number})

    def turn_selection(self) -> None:
        self.check_upright()
        self.change(self.clump().turned().set_down(self.build))

    def mirror_selection(self, east_to_west: bool) -> None:
        self.check_upright()
        self.change(self.clump().mirrored(east_to_west, self.judged_view).set_down(self.build))

    def toggle_selected(self) -> None:
        self.selection ^= {self._chosen().number}

    def select_all(self) -> None:
        if not self.build.dice:
            raise KnotDiceError(msg("There are no dice to select."))
        self.selection = frozenset(die.number for die in self.in_sight().values())

    def toggle_lock(self) -> None:
        numbers, locked = self.clump().numbers, self.build.locked
        self.change(replace(self.build, locked=locked - numbers if numbers <= locked else locked | numbers))

    def next_mirrors(self) -> None:
        """None, left and right, both, and near and far. They start in the middle of what is there."""
        left, top, right, bottom = Extent.of(self.build.columns or [self.cursor.column])
        x, z = self.mirrors
        if x is None:
            self.mirrors = Reflection(left + right) if z is None else NO_MIRRORS
        else:
            self.mirrors = Reflection(x, top + bottom) if z is None else Reflection(None, z)

    def place_mirrors(self) -> None:
        """Through the cursor's cell or, if they are there already, along its edges."""
        if self.mirrors == NO_MIRRORS:
            raise KnotDiceError(msg("There is no mirror on the table."))
        through, beside = (
            Reflection(
                *(
                    None if old is None else 2 * at + past
                    for old, at in zip(self.mirrors, self.cursor.column, strict=True)
                )
            )
            for past in (0, 1)
        )
        self.mirrors = beside if self.mirrors == through else through

    def add_token(self, colour: str) -> None:
        self.check_upright()
        free = (at for at, own in enumerate(TOKEN_COLOURS) if own == colour and at not in self.build.tokens)
        if (number := next(free, None)) is None:
            raise KnotDiceError(_BOTH_IN_USE[colour])
        self.change(self.build.with_token(number, Token(self.cursor.column)))
        self.go(self.cursor.column)

    def flip_token(self) -> None:
        if self.is_over or not (tokens := self.build.tokens_on(self.cursor.column)):
            raise KnotDiceError(msg("There is no token here."))
        token = self.build.tokens[tokens[-1]]
        self.change(self.build.with_token(tokens[-1], token._replace(face_up=not token.face_up)))

    def tokens_at_cursor(self) -> list[int]:
        on_top = self.cursor.level >= self.build.height(self.cursor.column) - 1
        return self.build.tokens_on(self.cursor.column) if on_top else []

    def set_supply(self, typed: str) -> None:
        least = max(1, self.build.dice)
        if not (typed.isdecimal() and least <= int(typed) <= self.build.most_dice):
            raise KnotDiceError(
                msg(
                    "The supply must be a number from {least} to {most}.",
                    least=least,
                    most=self.build.most_dice,
                )
            )
        self.change(replace(self.build, supply=int(typed)))

    def clear(self) -> None:
        self.change(Build(supply=min(self.build.supply, MAX_DICE), is_glued=self.build.is_glued))
        self._chosen_way = None
        self.go((0, 0))

    def _chosen(self) -> Die:
        if self.die is None:
            raise KnotDiceError(msg("There is no die here."))
        return self.die

    def _column_in_sight(self, column: Cell) -> list[Position]:
        ceiling = _TOPMOST if self.ceiling is None else self.ceiling
        return [at for at in self.build.columns.get(column, ()) if at.level <= ceiling]

    def _views_on_show(self) -> list[View]:
        """Of the cursor's die, starting with the uppermost. One that is buried has that one alone."""
        views = (BOTTOM, *ROUND) if self.is_over else VIEWS if self.cursor.level else VIEWS[:-1]
        in_sight = self.in_sight()
        return [each for each in views if self.cursor.moved(each.normal) not in in_sight] or [views[0]]

    def _spin(self, axis: View, quarters: int = 1) -> None:
        die = self._chosen()
        die = Die(die.number, spun(die.orientation, quarters, axis))
        build = self.build.with_dice({self.cursor: die})
        self.change(painted(build, self.face, shown(die.orientation, self.view), self.mirrors))

    def _take(self, build: Build) -> None:
        face, before, self.build = self.face, self.build, build
        if self.ceiling is not None:  # Nothing is made out of sight.
            highest = max([self.ceiling, *(at.level for at in build.places.keys() - before.places.keys())])
            self.ceiling = highest if highest < build.levels - 1 else None
        self.selection &= {die.number for _, die in build}
        self.is_over &= bool(build.dice)
        self.go(self.cursor.column, self.cursor.level)
        if (
            self.die
            and self.cursor == face.position
            and not build.die_at(self.cursor.moved(face.view.normal))
        ):
            self.view = face.view

    def _travel(self, source: list[Build], sink: list[Build], refusal: Message) -> None:
        if not source:
            raise KnotDiceError(refusal)
        sink.append(self.build)
        self._take(source.pop())
