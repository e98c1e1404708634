"""Plays layouts one after another: dice keep their identity, so any change can be animated."""

import math
from collections import deque
from collections.abc import Callable, Mapping
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np

from knotdice.stage import bag, codex
from knotdice.stage import frame as rows
from knotdice.stage.frame import Frame, die_pose, token_pose
from knotdice.stage.handling import plan_by_hand
from knotdice.stage.layout import Bag, DieView, Ground, Layout, Mark, Shape, Tag, TokenView
from knotdice.stage.planner import plan_race
from knotdice.stage.props import PROP_COLUMNS, Prop
from knotdice.stage.space import Array, Point, Ray, ease, point
from knotdice.stage.throwing.pens import pens_for
from knotdice.stage.throwing.roll import plan_roll
from knotdice.stage.tracks import SLIDE_SECONDS, Pose, Track, journey, slide
from knotdice.stage.traffic import Work

HURRIED_SPEED = 6.0
LIGHT_SECONDS = 2.6
_GROW_SECONDS = 0.16
_MOST_WAITING = 8
_FRAMES_WORK = 360  # Enough for a throw of one die, with a second attempt.
_FIRST_WORK = 60  # The frame of a move has its panels to paint too. This is enough to lift a few dice.
_LONGEST_FRAME = 0.05  # A longer step of time does the planning of several frames.
Gliding = TypeVar("Gliding", Mark, Tag, Ground, Bag)
PieceId = int | str  # A die's number or a token's id.


class Hit(NamedTuple):
    """The die that a ray meets, and where."""

    die: DieView
    at: Array


class Stage:
    """The animator of the table. It is given layouts, and gives the frame for each moment between them."""

    def __init__(self) -> None:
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
        self._planning: Work | None = None
        self._unplanned: dict[PieceId, Pose] = {}  # Where the dice wait while their tracks are being planned.
        self._carried: dict[PieceId, Point] = {}
        self._arriving: set[int] = set()
        self._leaving: list[DieView] = []
        self._bagged: dict[int, Track] = {}  # Of those that are leaving, the ones on their way into the bag.
        self._clock = self._arrives = self._light_clock = 0.0
        self._began = -SLIDE_SECONDS
        self._hurried = self._dropped = False
        self._frame: Frame | None = None
        self._props: list[Prop] = []  # Those of the frame, which has only their numbers.
        self._resting_rows: dict[DieView, list[float]] = {}

    def show(self, layout: Layout) -> None:
        """Move on to a layout, once those before it have been seen."""
        last = self.final
        if (layout.racing_roll or layout.by_hand) and _placement(last) != _placement(layout):
            self._waiting.clear()
            self._begin(layout)
        elif self._dropped or last.hold or _placement(last) != _placement(layout):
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
    def _light_progress(self) -> float:
        return self._light_clock / (self.layout.light_seconds or LIGHT_SECONDS)

    @property
    def phase(self) -> tuple[float, int]:
        """Changes whenever a layout begins or something lands."""
        return (self._began, len(self._tracks))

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
        for _ in range(math.ceil(seconds / _LONGEST_FRAME)):
            self._plan_on(_FRAMES_WORK // 3 if is_costly else _FRAMES_WORK)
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
            grown = float(ease(self._clock - self._began, 0, _GROW_SECONDS))
            dice = [self._die_row(die, grown if die.number in self._arriving else 1) for die in layout.dice]
            dice += filter(None, map(self._leaving_row, self._leaving))
            solids = rows.rows(dice + [_row(die, die_pose(die)) for die in layout.ghosts], rows.SOLID_COLUMNS)
            opaque = solids[:, rows.OPACITY_COLUMN] >= 1
            tokens = [
                rows.solid_row(
                    self.pose(each.id), each.colour, size=(each.size, each.size * each.stretch, each.size)
                )
                for each in layout.tokens
            ]
            marks = self._glided(layout.marks, self._before.marks) + list(map(self._shadow, layout.tokens))
            bags = self._glided(*([each.bag] if each.bag else [] for each in (layout, self._before)))
            marks += map(bag.shadow_of_bag, bags)
            self._props = [*layout.props, *self._leaves(), *map(bag.prop_of, bags)]
            self._frame = Frame(
                solids[opaque],
                solids[~opaque & (solids[:, rows.OPACITY_COLUMN] > 0)],
                rows.rows(tokens, rows.SOLID_COLUMNS),
                np.frombuffer(b"".join(map(rows.mark_row, marks)), "f4").reshape(-1, rows.MARK_COLUMNS),
                rows.rows(self._light_rows(), rows.LIGHT_COLUMNS),
                rows.ground_rows(tuple(self._glided(layout.grounds, self._before.grounds))),
                rows.rows((prop.row for prop in self._props), PROP_COLUMNS),
            )
        return self._frame

    @property
    def _turns_from(self) -> int | None:
        """How many leaves lay to the left before this layout, if it turns any."""
        before, now = self._before.codex, self.layout.codex
        if self.calm or not before or not now or before.leaves != now.leaves:
            return None
        return before.turned if before.turned != now.turned else None

    def _leaves(self) -> list[Prop]:
        book, start = self.layout.codex, self._turns_from
        progress = float(ease(self._clock - self._began, 0, codex.TURN_SECONDS))
        if book and start is not None and progress < 1 and self.busy:
            return codex.turning(book, start, progress)
        return codex.at_rest(book) if book else []

    def _is_away(self, number: int) -> bool:
        return number in self._tracks or number in self._unplanned

    def _die_row(self, die: DieView, size: float) -> list[float]:
        if size < 1 or self._is_away(die.number) or die.number in self._carried:
            return _row(die, self.pose(die.number), size)
        if die not in self._resting_rows:
            self._resting_rows[die] = _row(die, die_pose(die))
        return self._resting_rows[die]

    def _leaving_row(self, die: DieView) -> list[float] | None:
        """It shrinks away where it lay, or else as it reaches the bag."""
        seconds, track = self._clock - self._began, self._bagged.get(die.number)
        gone_at = track.seconds if track else _GROW_SECONDS
        if seconds >= gone_at:
            return None
        size = 1 - float(ease(seconds, gone_at - _GROW_SECONDS, gone_at))
        return _row(die, track.pose(seconds) if track else die_pose(die), size)

    def _light_rows(self) -> list[list[float]]:
        dice = {die.number: die for die in self.layout.dice}
        ghosts = {die.number: die for die in self.layout.ghosts}
        progress = 1.0 if self.calm else self._light_progress
        return [
            rows.light_row(each, ghosts[each.die], die_pose(ghosts[each.die]), progress)
            if each.is_on_ghost
            else rows.light_row(each, dice[each.die], self.pose(each.die), progress)
            for each in self.layout.lights
        ]

    def _shadow(self, token: TokenView) -> Mark:
        x, y, z = self.pose(token.id).at
        floor = min(y - token.height / 2, token.at[1])
        width = 1.02 * token.size
        return Mark((x + 0.06, floor + 0.006, z - 0.02), width, width, (0, 0, 0, 0.6), shape=Shape.BLOT)

    def _glided(self, things: list[Gliding], earlier: list[Gliding]) -> list[Gliding]:
        if not self.busy or self._clock - self._began >= SLIDE_SECONDS:
            return list(things)
        left = 1 - float(ease(self._clock - self._began, 0, SLIDE_SECONDS))
        starts = {thing.id: thing for thing in earlier if thing.id}

        def between(thing: Gliding, start: Gliding) -> Gliding:
            thing = thing._replace(at=point(np.add(thing.at, np.subtract(start.at, thing.at) * left)))
            if not isinstance(thing, Tag | Bag):
                width, height = start.width - thing.width, start.height - thing.height
                return thing._replace(width=thing.width + width * left, height=thing.height + height * left)
            return thing

        return [between(thing, starts[thing.id]) if thing.id in starts else thing for thing in things]

    def _adopt(self, layout: Layout) -> None:
        if (running := _running(layout)) != self._running:
            self._running = running
            self._light_clock = 0.0
        self.layout = layout
        self._frame = None
        self._resting_rows.clear()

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
        self._plan_on(_FIRST_WORK)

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
        """The tracks of a race or of a hand's move. Any others take frames to plan, so that is only begun."""
        layout = self.layout
        drawn = bag.drawn_from(self._before.bag, sorted(self._arriving)) if self._before.bag else {}
        rolls_before = {die.number: die.rolls for die in (*self._before.dice, *drawn.values())}
        staying = [die for die in layout.dice if die.number in rolls_before]
        thrown = {die.number for die in staying if die.rolls > rolls_before[die.number]}
        froms = {die.number: starts.get(die.number) or die_pose(drawn[die.number]) for die in staying}
        tos = {die.number: ends[die.number] for die in staying}
        if self.calm:
            # A rolled die shows its new face at once, and slides.
            froms |= {number: Pose(froms[number].at, tos[number].rotation) for number in thrown}
            thrown = set()
        self._planning, self._unplanned = None, {}
        if layout.racing_roll:
            return dict(plan_race(froms, tos, thrown, layout.racing_roll, self._rng).items())
        if layout.by_hand and not thrown:
            return dict(plan_by_hand(froms, tos).items())
        self._planning = plan_roll(froms, tos, thrown, pens_for(layout, thrown), self._rng)
        self._unplanned = {
            number: pose
            for number, pose in froms.items()
            if number in thrown or not pose.matches(tos[number])
        }
        return {}

    def _plan_on(self, share: int) -> None:
        """One frame's share of the planning."""
        done = 0
        while self._planning and done < share:
            try:
                done += next(self._planning)
            except StopIteration as planned:
                self._planning, self._unplanned = None, {}
                self._set_off(planned.value)

    def _set_off(self, tracks: dict[PieceId, Track]) -> None:
        self._tracks |= {key: (self._clock, track) for key, track in tracks.items()}
        ends = [self._clock, *(began + track.seconds for began, track in self._tracks.values())]
        if self._arriving or self._leaving:
            ends.append(self._began + _GROW_SECONDS)
        ends += (self._began + track.seconds for track in self._bagged.values())
        if self._turns_from is not None:
            ends.append(self._began + codex.TURN_SECONDS)
        self._arrives = math.inf if self._planning else max(ends)


def _row(die: DieView, pose: Pose, size: float = 1.0) -> list[float]:
    return rows.solid_row(pose, die.tint, die.opacity, die.number, max(size, 0.01))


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


def _placement(layout: Layout) -> set[object]:
    dice: set[object] = {(die.number, die.at, die.orientation, die.yaw, die.rolls) for die in layout.dice}
    dice |= {("leaves turned", layout.codex.turned)} if layout.codex else set()
    return dice | {(token.id, token.at, token.face_up) for token in layout.tokens}


def _running(layout: Layout) -> list[object]:
    return [light for light in layout.lights if light.length]
