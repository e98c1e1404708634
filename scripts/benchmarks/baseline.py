"""The floor: 36 textured, lit cubes on a textured table, with no shadows, smoothing or text."""

import statistics
from collections.abc import Callable

import moderngl
import numpy as np
from pyrr import matrix44

SIZE = (1280, 720)
_VERTEX = """#version 330
uniform mat4 camera;
in vec3 corner, outward, middle, size;
in vec2 spot;
out vec3 v_outward;
out vec2 v_spot;
void main() {
    gl_Position = camera * vec4(middle + size * corner, 1.0);
    v_outward = outward;
    v_spot = spot;
}"""
_FRAGMENT = """#version 330
uniform sampler2D speckle;
in vec3 v_outward;
in vec2 v_spot;
out vec4 pixel;
void main() {
    float light = 0.3 + max(0.0, dot(vec3(0.3, 0.8, 0.5), v_outward));
    pixel = light * texture(speckle, v_spot);
}"""


class Floor:
    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        spots = np.array([(0, 0), (1, 0), (1, 1), (1, 1), (0, 1), (0, 0)], float)
        top = np.column_stack([spots - 0.5, np.full(6, 0.5), np.tile((0, 0, 1), (6, 1))])
        sides = [
            np.hstack([np.roll(top[:, :3] * flip, turn, 1), np.roll(top[:, 3:] * flip, turn, 1), spots])
            for turn in range(3)
            for flip in ((1, 1, 1), (-1, 1, -1))
        ]
        dice = [(at % 9 - 4, 0.5, at // 9 - 1.5, 0.98, 0.98, 0.98) for at in range(36)]
        boxes = np.array([*dice, (0, -0.5, 0, 40, 1, 40)], "f4")
        program = context.program(vertex_shader=_VERTEX, fragment_shader=_FRAGMENT)
        camera = matrix44.create_look_at((0.0, 11.0, 7.0), (0.0, 0.0, 0.0), (0.0, 1.0, 0.0))
        camera = camera @ matrix44.create_perspective_projection(35, SIZE[0] / SIZE[1], 1, 60)
        program["camera"] = tuple(camera.ravel())
        content = [
            (
                context.buffer(np.vstack(sides).astype("f4").tobytes()),
                "3f 3f 2f",
                "corner",
                "outward",
                "spot",
            ),
            (context.buffer(boxes.tobytes()), "3f 3f/i", "middle", "size"),
        ]
        self._boxes, self._count = context.vertex_array(program, content), len(boxes)
        self._speckle = context.texture((512, 512), 4, np.random.default_rng(0).bytes(4 * 512**2))
        self._speckle.build_mipmaps()
        self._target = context.simple_framebuffer(SIZE)
        self._seconds: list[float] = []

    def sample(self, now: Callable[[], float], frames: int = 20) -> None:
        """Sampled between the game's own frames, so that a busy machine slows both alike."""
        self._context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        self._speckle.use(0)
        for frame in range(frames + 3):
            started = now()
            self._target.use()
            self._target.clear()
            self._boxes.render(instances=self._count)
            self._context.finish()
            if frame >= 3:
                self._seconds.append(now() - started)

    @property
    def milliseconds(self) -> float:
        return statistics.median(self._seconds) * 1000
