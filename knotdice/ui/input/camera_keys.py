"""The camera's keys, which are the same at every table."""

from functools import partial

from knotdice.core.messages import msg
from knotdice.stage.camera import LOWEST_PITCH, TOP_PITCH, Camera
from knotdice.ui.bindings.shared import CAMERA
from knotdice.ui.controls import Action

_TURN, _SHIFT, _ZOOM = 0.11, 36, 1.12
_WAYS = (
    ("i", "up", 0, 1, msg("Orbit up"), msg("Pan up")),
    ("k", "down", 0, -1, msg("Orbit down"), msg("Pan down")),
    ("j", "left", -1, 0, msg("Orbit left"), msg("Pan left")),
    ("l", "right", 1, 0, msg("Orbit right"), msg("Pan right")),
)


def camera_actions(camera: Camera) -> list[Action]:
    def toggle_turntable() -> None:
        camera.turntable = not camera.turntable

    once = partial(Action, in_bar=False, key_group=CAMERA.id)
    held = partial(once, repeats=True)
    return [
        once("reset view", ("c", "home"), msg("Reset the view"), camera.reset),
        once("top view", ("t",), msg("View from the top"), partial(camera.snap, 0, TOP_PITCH)),
        once("front view", ("f",), msg("View from the front"), partial(camera.snap, 0, LOWEST_PITCH * 3)),
        once("side view", ("g",), msg("View from the side"), partial(camera.snap, 1, LOWEST_PITCH * 3)),
        once("frame", ("a",), msg("Frame everything"), camera.frame),
        once("turntable", ("o",), msg("Turntable"), toggle_turntable),
        held("zoom in", ("+", "=", "shift+="), msg("Zoom in"), partial(camera.zoom, 1 / _ZOOM)),
        held("zoom out", ("-",), msg("Zoom out"), partial(camera.zoom, _ZOOM)),
        *(
            held(f"orbit {way}", (key,), label, partial(camera.orbit, x * _TURN, y * _TURN))
            for key, way, x, y, label, _ in _WAYS
        ),
        *(
            held(f"pan {way}", (f"shift+{key}",), label, partial(camera.pan, -x * _SHIFT, y * _SHIFT))
            for key, way, x, y, _, label in _WAYS
        ),
    ]
