"""An orbiting camera that frames its subject inside the part of the window that panels leave free."""

import math

import numpy as np
from numpy.typing import ArrayLike
from pyrr import matrix44

from knotdice.stage.layout import Shot
from knotdice.stage.space import Array, Point, Ray, Rect

LOWEST_PITCH, TOP_PITCH = math.radians(2), math.radians(89.9)
NEAREST, FARTHEST = 2.5, 600.0
_LOWEST_EYE = 0.35
_CLEARANCE = 1.15  # From a die's centre to the eye: more than its corner, with room for the near plane.
_GLIDE, _FOLLOW = 7.0, 18.0  # How fast the camera closes on its goal, by itself and under the hand.
_TURNTABLE_SPEED = 0.35
# The parts of a camera's state.
_TARGET, _YAW, _PITCH, _DISTANCE, _LENS, _VIEWPORT = slice(0, 3), 3, 4, 5, 6, slice(7, 11)
_LAMP = slice(12, 15)  # From the target.
_STANDING = 11  # From 0, looking on from outside, to 1, standing in the scene.
_STANDING_LENS, _STANDING_REACH = math.radians(56), 22.0
_STANDING_LENSES = (math.radians(20), math.radians(75))


def _axes(yaw: float, pitch: float) -> Array:
    """Rows: right, up, and back towards the eye."""
    sin, cos = math.sin(yaw), math.cos(yaw)
    rise, level = math.sin(pitch), math.cos(pitch)
    return np.array([[cos, 0, -sin], [-sin * rise, level, -cos * rise], [sin * level, rise, cos * level]])


class Camera:
    """The view of the table. Window positions are in the interface's units, from the top left."""

    def __init__(self) -> None:
        self.turntable = False
        self._lap: tuple[float, float] | None = (
            None  # The speed of one turn round, and how much of it is left.
        )
        self.calm = False  # For reduced motion: it cuts instead of gliding.
        self.speed = 1.0  # Of all that it does, by itself or under the hand.
        self._window = (1280.0, 720.0)
        self._shot = Shot()
        self._goal = np.array(
            [0, 0, 0, self._shot.yaw, self._shot.pitch, 20, self._shot.lens, 0, 0, *self._window, 0, 0, 0, 0]
        )
        self._now = self._goal.copy()
        self._stand: Point | None = None
        self._rate = _GLIDE
        self._is_shifted = False  # It has been panned or zoomed.
        self._obstacles: Array = np.zeros((0, 3))
        self._settle()

    @property
    def window(self) -> tuple[float, float]:
        return self._window

    @property
    def yaw(self) -> float:
        return float(self._now[_YAW])

    @property
    def heading(self) -> float:
        """The yaw that it is turning to."""
        return float(self._goal[_YAW])

    @property
    def pitch(self) -> float:
        return float(self._now[_PITCH])

    @property
    def target(self) -> Array:
        return self._now[_TARGET]

    @property
    def lamp(self) -> Array:
        """The middle of the pool of light."""
        return np.asarray(self.target + self._now[_LAMP])

    @property
    def reach(self) -> float:
        """About half the width of what is in view."""
        across = self._now[_DISTANCE] * self._window[0] / 2 / self._focal_length(self._now)
        return float(across + self._now[_STANDING] * _STANDING_REACH)

    @property
    def moving(self) -> bool:
        return self.turntable or self._now.tolist() != self._goal.tolist()

    @property
    def is_moved(self) -> bool:
        """The player has taken it from the view that the scene asks for."""
        turn = (self._goal[_YAW] - self._shot.yaw + math.pi) % math.tau - math.pi
        is_turned = abs(turn) + abs(self._goal[_PITCH] - self._shot.pitch) > 1e-6
        return not self._stand and (self._is_shifted or self.turntable or bool(is_turned))

    def resize(self, window: tuple[float, float], viewport: Rect) -> None:
        """A new window is fitted at once. When only the panels change, the view glides."""
        if window != self._window or viewport != tuple(self._goal[_VIEWPORT].tolist()):
            resized, self._window, self._goal[_VIEWPORT] = window != self._window, window, viewport
            self.frame()
            if resized:
                self.arrive()

    @property
    def is_lit_all_round(self) -> bool:
        return self._shot.is_lit_all_round

    def follow(self, shot: Shot) -> None:
        """Frame a new subject. The player's own angle is kept unless the scene asks for another."""
        last, self._shot = self._shot, shot
        if (shot.yaw, shot.pitch) != (last.yaw, last.pitch):
            self.look_from(shot.yaw, shot.pitch)
        elif shot != last:
            self.frame()

    def stand(self, eye: Point | None) -> None:
        """Look about from a point in the scene, in place of circling it. None goes back to the shot."""
        self._stand = eye
        if eye:
            self.turntable = False
            self.frame()
        else:
            self.reset()

    def avoid(self, solids: Array) -> None:
        """Each row begins with a centre."""
        if solids is not self._obstacles:
            self._obstacles = solids
            if self._nearest(self.eye) < 3 * _CLEARANCE:
                self._settle()

    def reset(self) -> None:
        self.look_from(*((0.0, 0.0) if self._stand else (self._shot.yaw, self._shot.pitch)))

    def look_from(self, yaw: float, pitch: float) -> None:
        self.turntable = False
        self._goal[_YAW] += (yaw - self._goal[_YAW] + math.pi) % math.tau - math.pi
        self._goal[_PITCH] = pitch
        self.frame()

    def go_round(self, seconds: float) -> None:
        """One turn of the turntable, unless it is stopped."""
        self.turntable, self._lap = True, (math.tau / seconds, math.tau)

    def turn_back(self) -> None:
        """Stop the turntable. From part of the way round one turn, it goes back the shorter way."""
        if self.turntable and self._lap:
            self._turn_in_frame((self._lap[1] + math.pi) % math.tau - math.pi)
        self.turntable, self._lap = False, None

    def _turn_in_frame(self, angle: float) -> None:
        self._goal[_YAW] += angle
        if not self._is_shifted:
            self.frame()

    def snap(self, quarter_turns: int, pitch: float) -> None:
        self.look_from(self._shot.yaw + quarter_turns * math.pi / 2, pitch)

    def frame(self) -> None:
        """Fit the whole subject into the viewport, from the present angle."""
        self._rate, self._goal[_STANDING], self._is_shifted = _GLIDE, bool(self._stand), False
        self._goal[_LAMP] = 0
        if self._stand:
            self._goal[_TARGET], self._goal[_DISTANCE], self._goal[_LENS] = self._stand, 0, _STANDING_LENS
            return
        self._goal[_LENS] = self._shot.lens
        axes = _axes(self._goal[_YAW], self._goal[_PITCH])
        points = np.array(self._shot.subject, float) @ axes.T
        slopes = self._goal[_VIEWPORT][2:] / 2 / self._focal_length(self._goal)
        lead = points[:, 2:] * slopes
        high, low = (points[:, :2] + lead).max(axis=0), (points[:, :2] - lead).min(axis=0)
        depth = (points[:, 2].max() + points[:, 2].min()) / 2
        self._goal[_TARGET] = np.array([*(high + low) / 2, depth]) @ axes
        if self._shot.focus:
            self._goal[_LAMP] = self._shot.focus - self._goal[_TARGET]
        self._goal[_DISTANCE] = max(
            NEAREST + points[:, 2].max() - depth, ((high - low) / 2 / slopes).max() - depth
        )

    def orbit(self, yaw: float, pitch: float) -> None:
        self.turntable = False
        self._goal[_YAW] += yaw * self.speed
        lowest = -TOP_PITCH if self._stand else LOWEST_PITCH
        self._goal[_PITCH] = min(max(self._goal[_PITCH] + pitch * self.speed, lowest), TOP_PITCH)
        self._rate = _FOLLOW

    def pan(self, across: float, down: float) -> None:
        """Move the picture by so much."""
        right, up, _ = _axes(self._goal[_YAW], self._goal[_PITCH])
        scale = self.speed * self._goal[_DISTANCE] / self._focal_length(self._goal)
        if self._goal[_PITCH] > math.radians(35):
            up = up * (1, 0, 1) / math.sin(self._goal[_PITCH]) ** 2
        self._move_target(self._goal[_TARGET] + (up * down - right * across) * scale)

    def zoom(self, factor: float, towards: ArrayLike | None = None) -> None:
        """Scale the distance, keeping one point where it is on the screen."""
        factor **= self.speed
        if self._stand:
            self._goal[_LENS] = np.clip(self._goal[_LENS] * factor, *_STANDING_LENSES)
            return
        distance = min(max(self._goal[_DISTANCE] * factor, NEAREST), FARTHEST)
        fixed = self._goal[_TARGET] if towards is None else np.asarray(towards)
        self._move_target(fixed + (self._goal[_TARGET] - fixed) * distance / self._goal[_DISTANCE])
        self._goal[_DISTANCE] = distance

    def advance(self, seconds: float) -> None:
        if not self.turntable:
            self._lap = None
        if not self.moving:
            return
        if self.turntable and self._lap:
            speed, left = self._lap
            step = min(speed * seconds, left)
            self._turn_in_frame(step)
            self._lap, self.turntable = (speed, left - step), step < left
        elif self.turntable:
            self._goal[_YAW] += _TURNTABLE_SPEED * self.speed * seconds
        gap = self._goal - self._now
        rate = self._rate * (self.speed if self._rate == _GLIDE else 1)
        self._now += gap * (1 - math.exp(-rate * seconds))
        gap[_LAMP] = 0
        gap[[0, 1, 2, _DISTANCE]] /= max(self._now[_DISTANCE], NEAREST)
        gap[_VIEWPORT] /= max(self._window)
        if self.calm or np.abs(gap).max() < 1e-3:
            self._now = self._goal.copy()
        self._settle()

    def arrive(self) -> None:
        self._now = self._goal.copy()
        self._settle()

    def ray(self, x: float, y: float) -> Ray:
        centre_x, centre_y = self._viewport.centre
        direction = np.array([x - centre_x, centre_y - y, -self._focal_length(self._now)]) @ self.axes
        return Ray(self.eye, direction / np.linalg.norm(direction))

    def project(self, points: ArrayLike) -> Array:
        """Where points are in the window. One that is behind the camera is sent far outside it."""
        local = (np.asarray(points, float) - self.eye) @ self.axes.T
        depth = -local[..., 2:]
        on_screen = local[..., :2] * (1, -1) * self._focal_length(self._now) / np.maximum(depth, 1e-3)
        return np.where(depth > 1e-3, on_screen + self._viewport.centre, -1e6)

    def outlines(self, corners: Array) -> Array:
        """The left, top, right and bottom of things in the window. Corners are by axis, corner and thing."""
        local = (self.axes @ (corners.reshape(3, -1) - self.eye[:, None])).reshape(corners.shape)
        (x, y), focal_length = self._viewport.centre, self._focal_length(self._now)
        seen = local[:2] * (focal_length / np.maximum(-local[2], 1e-3))
        seen[0] += x
        seen[1] = y - seen[1]
        seen[:, local[2] >= -1e-3] = -1e6
        return np.concatenate([seen.min(axis=1), seen.max(axis=1)]).T

    def _move_target(self, target: Array) -> None:
        subject = np.array(self._shot.subject)
        low, high = subject.min(axis=0) - (12, 1, 12), subject.max(axis=0) + 12
        self._goal[_TARGET] = np.clip(target, np.minimum(low, self._goal[_TARGET]), high)
        self._rate, self._is_shifted, self._goal[_LAMP] = _FOLLOW, True, 0

    def _focal_length(self, state: Array) -> float:
        """The lens's angle spans the viewport's height, unless the viewport is very wide or tall."""
        width, height = state[_VIEWPORT][2:].tolist()
        return float(max(1.0, min(width, height), max(width, height) / 1.7)) / 2 / math.tan(state[_LENS] / 2)

    def _nearest(self, eye: Array) -> float:
        offsets = self._obstacles[:, :3] - eye
        return math.sqrt(min(np.einsum("ij,ij->i", offsets, offsets).tolist(), default=FARTHEST**2))

    def _settle(self) -> None:
        self._viewport = Rect(*self._now[_VIEWPORT].tolist())
        self.axes = _axes(self._now[_YAW], self._now[_PITCH])
        eye = self.target + self.axes[2] * self._now[_DISTANCE]
        eye[1] = max(eye[1], _LOWEST_EYE)
        nearest = self._nearest(eye)
        while nearest < _CLEARANCE:
            eye += self.axes[2] * 0.05
            nearest = self._nearest(eye)
        self.eye: Array = eye
        near = max(0.1, min(nearest, FARTHEST, float(eye[1])) / 8)
        per_unit = near / self._focal_length(self._now)
        (x, y), (width, height) = self._viewport.centre, self._window
        bounds = np.array([-x, width - x, y - height, y]) * per_unit
        lens = matrix44.create_perspective_projection_from_bounds(
            *bounds, near, 4000 + 4 * self._now[_DISTANCE]
        )
        view = np.eye(4)
        view[:3, :3], view[3, :3] = self.axes.T, -self.axes @ eye
        self.matrix: Array = view @ lens
