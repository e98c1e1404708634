"""Plays layouts one after another: dice keep their identity, so any change can be animated."""

import math
from collections import deque
from collections.abc import Callable, Mapping
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np

from knotdice.stage import bag, codex
from knotdice.stage import frame as rows
from knotdice.stage.frame import Frame, LightRows, die_pose, token_pose
from knotdice.stage.handling import plan_by_hand
from knotdice.stage.layout import Bag, DieView, Ground, Layout, Mark, Tag
from knotdice.stage.planner import plan_race
from knotdice.stage.planning import Planning, PlanningAside
from knotdice.stage.props import PROP_COLUMNS, Prop
from knotdice.stage.space import Array, Point, Ray, eased
from knotdice.stage.throwing.pens import pens_for
from knotdice.stage.throwing.roll import plan_roll
from knotdice.stage.tracks import SLIDE_SECONDS, Pose, Track, journey, slide
from knotdice.stage.traffic import Work

HURRIED_SPEED = 6.0
LIGHT_SECONDS = 2.6
_GROW_SECONDS = 0.16
_MOST_WAITING = 8
_NO_LIGHTS = rows.from_bytes(b"", rows.LIGHT_COLUMNS)
Gliding = TypeVar("Gliding", Mark, Tag, Ground, Bag)
PieceId = int | str  # A die's number or a token's id.


class Hit(NamedTuple):
    """The die that a ray meets, and where."""

    die: DieView
    at: Array


class Stage:
    """The animator of the table. It is given layouts, and gives the frame for each moment between them."""

    def __init__(self, plans_aside: bool = False) -> None:
        """Without `plans_aside` no other thread is used, and each animation is the same on any machine."""
        self._plan = PlanningAside if plans_aside else Planning
        self._planning: Planning | None = None
        self._unplanned: dict[PieceId, Pose] = {}  # Where the dice wait while their tracks are being planned.
        self._batches: dict[str, tuple[bytes, Array]] = {}
        self.placings = 0  # How many layouts have put something in a new place.
        self.speed = 1.0
        self.calm = False  # For reduced motion: nothing is thrown, and no light runs.
        self.on_sound: Callable[[str, float], None] = lambda name, volume: None
        self._rng = Random(0)
        self.cut(Layout())

    def cut(self, layout: Layout) -> None:
        """Show a layout at once."""
        self.layout = self._before = layout
        self._running = _running(layout)
        self._waiting: deque[Layout] = deque()
        self._poses = _poses(layout)
        self._tracks: dict[PieceId, tuple[float, Track]] = {}
        self._stop_planning()
        self._carried: dict[PieceId, Point] = {}
        self._arriving: set[int] = set()
        self._leaving: list[DieView] = []
        self._bagged: dict[int, Track] = {}  # Of those that are leaving, the ones on their way into the bag.
        self._clock = self._arrives = self._light_clock = 0.0
        self._began = -SLIDE_SECONDS
        self._hurried = self._dropped = False
        self._frame: Frame | None = None
        self._props: list[Prop] = []  # Those of the frame, which has only their numbers.
        self._lights: LightRows | None = None
        self.landings = 0  # Of dice that were thrown.
        self._thrown: set[int] = set()

    def show(self, layout: Layout) -> None:
        """Move on to a layout, once those before it have been seen."""
        last = self.final
        has_moved = not _are_placed_alike(last, layout)
        self.placings += has_moved
        if (layout.racing_roll or layout.by_hand) and has_moved:
            self._waiting.clear()
            self._begin(layout)
        elif self._dropped or last.hold or has_moved:
            self._dropped = False
            self._waiting.append(layout)
            while len(self._waiting) > _MOST_WAITING:
                self._waiting.popleft()
            self.advance(0)
        elif self._waiting:
            self._waiting[-1] = layout
        elif layout != self.layout:
            self._adopt(layout)

    def hurry(self) -> None:
        self._hurried = self.busy and not self.layout.racing_roll

    def carry(self, number: int, at: Point) -> None:
        """Hold a die away from its place, as under a dragging pointer."""
        self._carried[number] = at
        self._frame = None

    def let_go(self) -> None:
        """The next layout takes a carried die from where it is."""
        if self._carried:
            self._poses.update({key: self.pose(key) for key in self._carried if key in self._poses})
            self._carried.clear()
            self._dropped = True

    @property
    def final(self) -> Layout:
        return self._waiting[-1] if self._waiting else self.layout

    @property
    def busy(self) -> bool:
        """Something has yet to arrive."""
        return bool(self._waiting) or self._clock < self._arrives

    @property
    def animating(self) -> bool:
        running = bool(self._running) and self._light_progress < 1
        return self.busy or (running and not self.calm)

    @property
    def is_planning(self) -> bool:
        return self._planning is not None

    @property
    def _light_progress(self) -> float:
        return self._light_clock / (self.layout.light_seconds or LIGHT_SECONDS)

    @property
    def phase(self) -> float:
        """Changes whenever a layout begins."""
        return self._began

    @property
    def is_gliding(self) -> bool:
        return (
            self.busy and self._clock - self._began < SLIDE_SECONDS and self._before.tags != self.layout.tags
        )

    def is_rolling(self, number: int) -> bool:
        """The die's last roll has not landed yet, so its face must not be given away."""

        def rolls(layout: Layout) -> int:
            return next((die.rolls for die in layout.dice if die.number == number), 0)

        return self.busy and rolls(self._before if self._is_away(number) else self.layout) < rolls(self.final)

    def pose(self, key: PieceId) -> Pose:
        if key in self._carried:
            return Pose(np.array(self._carried[key]), self._poses[key].rotation)
        if key in self._tracks:
            began, track = self._tracks[key]
            return track.pose(self._clock - began)
        return self._unplanned.get(key) or self._poses[key]

    def advance(self, seconds: float, is_costly: bool = False) -> None:
        """Less is planned in a frame that is costly to draw."""
        if not self.animating:
            return
        self._frame = None
        self._plan_on(0)  # What was planned since the last frame sets off from there.
        if self._clock >= self._arrives:
            self._light_clock += seconds * self.speed
        before = self._clock
        self._clock += (
            seconds * self.speed * (HURRIED_SPEED * (1 + len(self._waiting)) if self._hurried else 1)
        )
        for key, (began, track) in list(self._tracks.items()):
            ended = self._clock >= began + track.seconds
            for knock in track.knocks_between(before - began, math.inf if ended else self._clock - began):
                self.on_sound(knock.sound, knock.volume)
            if ended:
                del self._tracks[key]
                self.landings += key in self._thrown
        self._plan_on(seconds, is_costly)
        while self._waiting and self._clock >= self._arrives + self.layout.hold:
            self._begin(self._waiting.popleft())
        self._hurried &= self.busy

    def pick(self, ray: Ray, wanted: Callable[[DieView], bool] = lambda die: True) -> Hit | None:
        """The nearest wanted die under a ray, where it is going to rest."""
        dice = [die for die in self.final.dice if die.opacity and wanted(die)]
        poses = [die_pose(die) for die in dice]
        hit = ray.first_cube(
            np.array([pose.at for pose in poses]), np.array([pose.rotation for pose in poses])
        )
        return Hit(dice[hit[0]], hit[1]) if hit else None

    def tags(self) -> list[Tag]:
        return self._glided(self.layout.tags, self._before.tags)

    def frame(self) -> Frame:
        if self._frame is None:
            layout = self.layout
            away = {
                key: self.pose(key)
                for key in (*self._tracks, *self._unplanned, *self._carried)
                if key in self._poses
            }
            solids = self._die_rows(away)
            tokens = [
                rows.token_rows(each, away[each.id]) if each.id in away else rows.resting_token_rows(each)
                for each in layout.tokens
            ]
            bags = self._glided(*([each.bag] if each.bag else [] for each in (layout, self._before)))
            marks = [
                *map(rows.mark_row, self._glided(layout.marks, self._before.marks)),
                *(shadow for _, shadow in tokens),
                *(rows.mark_row(bag.shadow_of_bag(each)) for each in bags),
            ]
            self._props = [*layout.props, *self._leaves(), *map(bag.prop_of, bags)]
            self._frame = Frame(
                self._batch("dice", [row for die, row in solids if die.opacity >= 1], rows.SOLID_COLUMNS),
                self._batch("glass", [row for die, row in solids if 0 < die.opacity < 1], rows.SOLID_COLUMNS),
                self._batch("tokens", [row for row, _ in tokens], rows.SOLID_COLUMNS),
                self._batch("marks", marks, rows.MARK_COLUMNS),
                self._light_rows(away),
                rows.ground_rows(tuple(self._glided(layout.grounds, self._before.grounds))),
                self._batch("props", [prop.row for prop in self._props], PROP_COLUMNS),
            )
        return self._frame

    def _batch(self, name: str, parts: list[bytes], columns: int) -> Array:
        """The very same array as in the last frame, if it has not changed."""
        data = b"".join(parts)
        if name not in self._batches or self._batches[name][0] != data:
            self._batches[name] = (data, rows.from_bytes(data, columns))
        return self._batches[name][1]

    @property
    def _turns_from(self) -> int | None:
        """How many leaves lay to the left before this layout, if it turns any."""
        before, now = self._before.codex, self.layout.codex
        if self.calm or not before or not now or before.leaves != now.leaves:
            return None
        return before.turned if before.turned != now.turned else None

    def _leaves(self) -> list[Prop]:
        book, start = self.layout.codex, self._turns_from
        progress = eased(self._clock - self._began, 0, codex.TURN_SECONDS)
        if book and start is not None and progress < 1 and self.busy:
            return codex.turning(book, start, progress)
        return codex.at_rest(book) if book else []

    def _is_away(self, number: int) -> bool:
        return number in self._tracks or number in self._unplanned

    def _die_rows(self, away: Mapping[PieceId, Pose]) -> list[tuple[DieView, bytes]]:
        seconds, layout = self._clock - self._began, self.layout
        grown = eased(seconds, 0, _GROW_SECONDS)
        growing = self._arriving if grown < 1 else ()
        found = [
            (
                die,
                rows.die_row(
                    die, away.get(die.number) or die_pose(die), grown if die.number in growing else 1
                ),
            )
            if die.number in away or die.number in growing
            else (die, rows.resting_row(die))
            for die in layout.dice
        ]
        # One that is leaving shrinks away where it lay, or else as it reaches the bag.
        for die in self._leaving:
            track = self._bagged.get(die.number)
            if seconds < (gone_at := track.seconds if track else _GROW_SECONDS):
                size = 1 - eased(seconds, gone_at - _GROW_SECONDS, gone_at)
                found.append((die, rows.die_row(die, track.pose(seconds) if track else die_pose(die), size)))
        return found + [(die, rows.resting_row(die)) for die in layout.ghosts]

    def _light_rows(self, away: Mapping[PieceId, Pose]) -> Array:
        layout = self.layout
        if not layout.lights:
            return _NO_LIGHTS
        self._lights = self._lights or LightRows(layout.lights, layout.dice, layout.ghosts)
        progress = min(self._light_progress, 1.0) if self._running and not self.calm else 1.0
        return self._lights.at(progress, {key: pose for key, pose in away.items() if isinstance(key, int)})

    def _glided(self, things: list[Gliding], earlier: list[Gliding]) -> list[Gliding]:
        if not self.busy or self._clock - self._began >= SLIDE_SECONDS or things == earlier:
            return things
        left = 1 - eased(self._clock - self._began, 0, SLIDE_SECONDS)
        starts = {thing.id: thing for thing in earlier if thing.id}

        def between(thing: Gliding, start: Gliding) -> Gliding:
            (x, y, z), (x0, y0, z0) = thing.at, start.at
            at = (x + (x0 - x) * left, y + (y0 - y) * left, z + (z0 - z) * left)
            if not isinstance(thing, Tag | Bag):
                width, height = start.width - thing.width, start.height - thing.height
                return thing._replace(
                    at=at, width=thing.width + width * left, height=thing.height + height * left
                )
            return thing._replace(at=at)

        return [
            thing if (start := starts.get(thing.id, thing)) == thing else between(thing, start)
            for thing in things
        ]

    def _adopt(self, layout: Layout) -> None:
        if (running := _running(layout)) != self._running:
            self._running = running
            self._light_clock = 0.0
        last, self.layout, self._frame = self.layout, layout, None
        if (last.lights, last.dice, last.ghosts) != (layout.lights, layout.dice, layout.ghosts):
            self._lights = None

    def _begin(self, layout: Layout) -> None:
        """Start to animate from the layout on show to this one."""
        if layout.sound:
            self.on_sound(layout.sound, 1.0)
        self._before, starts, ends = self.layout, self._poses, _poses(layout)
        self._adopt(layout)
        self._poses, self._began = ends, self._clock
        self._note_comings_and_goings(starts)
        if self._turns_from is not None:
            self.on_sound("leaf", 1.0)
        self._set_off(self._plan_dice(starts, ends) | _token_tracks(layout, starts, ends))
        self._plan_on(0)

    def _note_comings_and_goings(self, starts: Mapping[PieceId, Pose]) -> None:
        """New dice grow into place, and those that have gone shrink away."""
        present, earlier = self._poses, {die.number for die in self._before.dice}
        self._arriving = {die.number for die in self.layout.dice if die.number not in earlier}
        self._leaving = [die for die in self._before.dice if die.number not in present]
        leaving = {die.number: starts[die.number] for die in self._leaving}
        self._bagged = bag.ways_into(self.layout.bag, leaving) if self.layout.bag and not self.calm else {}
        self._carried = {key: at for key, at in self._carried.items() if key in present}
        self._tracks = {key: each for key, each in self._tracks.items() if key in present}

    def _plan_dice(
        self, starts: Mapping[PieceId, Pose], ends: Mapping[PieceId, Pose]
    ) -> dict[PieceId, Track]:
        """The tracks of a race. Any others take frames to plan, so that is only begun."""
        layout = self.layout
        drawn = bag.drawn_from(self._before.bag, sorted(self._arriving)) if self._before.bag else {}
        rolls_before = {die.number: die.rolls for die in (*self._before.dice, *drawn.values())}
        staying = [die for die in layout.dice if die.number in rolls_before]
        thrown = {die.number for die in staying if die.rolls > rolls_before[die.number]}
        self._thrown = thrown | (self._thrown & self._tracks.keys())
        froms = {die.number: starts.get(die.number) or die_pose(drawn[die.number]) for die in staying}
        tos = {die.number: ends[die.number] for die in staying}
        if self.calm:
            # A rolled die shows its new face at once, and slides.
            froms |= {number: Pose(froms[number].at, tos[number].rotation) for number in thrown}
            thrown = set()
        self._stop_planning()
        if layout.racing_roll:
            return dict(plan_race(froms, tos, thrown, layout.racing_roll, self._rng).items())
        self._unplanned = {
            number: pose
            for number, pose in froms.items()
            if number in thrown or not pose.matches(tos[number])
        }
        if self._unplanned:
            by_hand = layout.by_hand and not thrown
            work = (
                plan_by_hand(froms, tos) if by_hand else _plan_throws(layout, froms, tos, thrown, self._rng)
            )
            self._planning = self._plan(work)
        return {}

    def _plan_on(self, seconds: float, is_costly: bool = False) -> None:
        if self._planning and (tracks := self._planning.after(seconds, is_costly)) is not None:
            self._stop_planning()
            self._set_off(dict(tracks.items()))

    def _stop_planning(self) -> None:
        if self._planning:
            self._planning.stop()
        self._planning = None
        self._unplanned = {}

    def _set_off(self, tracks: dict[PieceId, Track]) -> None:
        self._tracks |= {key: (self._clock, track) for key, track in tracks.items()}
        ends = [self._clock, *(began + track.seconds for began, track in self._tracks.values())]
        if self._arriving or self._leaving:
            ends.append(self._began + _GROW_SECONDS)
        ends += (self._began + track.seconds for track in self._bagged.values())
        if self._turns_from is not None:
            ends.append(self._began + codex.TURN_SECONDS)
        self._arrives = math.inf if self._planning else max(ends)


def _plan_throws(
    layout: Layout, starts: Mapping[int, Pose], ends: Mapping[int, Pose], thrown: set[int], rng: Random
) -> Work:
    return (yield from plan_roll(starts, ends, thrown, pens_for(layout, thrown), rng))


def _poses(layout: Layout) -> dict[PieceId, Pose]:
    poses: dict[PieceId, Pose] = {die.number: die_pose(die) for die in layout.dice}
    return poses | {token.id: token_pose(token) for token in layout.tokens}


def _token_tracks(
    layout: Layout, starts: Mapping[PieceId, Pose], ends: Mapping[PieceId, Pose]
) -> dict[PieceId, Track]:
    tracks: dict[PieceId, Track] = {}
    for token in layout.tokens:
        start, end = starts.get(token.id), ends[token.id]
        if start is not None and not start.matches(end):
            travels = token.route or token.hops
            tracks[token.id] = journey(start, end, token.route, token.hops) if travels else slide(start, end)
    return tracks


def _are_placed_alike(one: Layout, other: Layout) -> bool:
    is_same = (one.dice, one.tokens, one.codex) == (other.dice, other.tokens, other.codex)
    return is_same or _placement(one) == _placement(other)


def _placement(layout: Layout) -> set[object]:
    dice: set[object] = {(die.number, die.at, die.orientation, die.yaw, die.rolls) for die in layout.dice}
    dice |= {("leaves turned", layout.codex.turned)} if layout.codex else set()
    return dice | {(token.id, token.at, token.face_up) for token in layout.tokens}


def _running(layout: Layout) -> list[object]:
    return [light for light in layout.lights if light.length]
