"""The camera's keys, which are the same at every table."""

from functools import partial

from knotdice.stage.camera import LOWEST_PITCH, TOP_PITCH, Camera
from knotdice.ui.controls import Action

_TURN, _SHIFT, _ZOOM = 0.11, 36, 1.12
_WAYS = (("i", "up", 0, 1), ("k", "down", 0, -1), ("j", "left", -1, 0), ("l", "right", 1, 0))


def camera_actions(camera: Camera) -> list[Action]:
    def toggle_turntable() -> None:
        camera.turntable = not camera.turntable

    once, held = partial(Action, in_bar=False), partial(Action, in_bar=False, repeats=True)
    return [
        once(("c", "home"), "Reset the view", camera.reset),
        once(("t",), "View from the top", partial(camera.snap, 0, TOP_PITCH)),
        once(("f",), "View from the front", partial(camera.snap, 0, LOWEST_PITCH * 3)),
        once(("g",), "View from the side", partial(camera.snap, 1, LOWEST_PITCH * 3)),
        once(("a",), "Frame everything", camera.frame),
        once(("o",), "Turntable", toggle_turntable),
        held(("=", "+", "shift+="), "Zoom in", partial(camera.zoom, 1 / _ZOOM)),
        held(("-",), "Zoom out", partial(camera.zoom, _ZOOM)),
        *(
            held((key,), f"Orbit {way}", partial(camera.orbit, x * _TURN, y * _TURN))
            for key, way, x, y in _WAYS
        ),
        *(
            held((f"shift+{key}",), f"Pan {way}", partial(camera.pan, -x * _SHIFT, y * _SHIFT))
            for key, way, x, y in _WAYS
        ),
    ]
