"""What Mesa forgives, or never meets, and other drivers do not."""

import ctypes
import shutil
import subprocess
import sys

import numpy as np
import pytest

from knotdice.render.canvas import read_picture
from knotdice.render.gl import shader_source
from knotdice.store.resources import SHADERS
from tests.conftest import unavailable
from tests.people import begin

RENDERBUFFER = 0x8D41
DEPTHS = {"16 bits": 0x81A5, "32-bit float": 0x8CAC}


@pytest.mark.skipif(sys.platform != "linux", reason="it reaches OpenGL by the library's name on Linux")
@pytest.mark.parametrize("depth", DEPTHS)
def test_the_table_shows_whatever_depth_buffer_the_window_has(launch, context, depth):
    hand = launch(size := (425, 240))
    begin(hand, "kells")
    expected = np.asarray(hand.screenshot())
    window = context.framebuffer(context.renderbuffer(size), depths := context.depth_renderbuffer(size))
    gl = ctypes.CDLL("libGL.so.1")
    gl.glBindRenderbuffer(RENDERBUFFER, depths.glo)
    gl.glRenderbufferStorage(RENDERBUFFER, DEPTHS[depth], *size)
    hand.app.director.needs_frame = True
    hand.app.draw(window)
    assert np.array_equal(read_picture(window), expected)


@pytest.mark.parametrize("fine", [False, True])
def test_the_reference_compiler_accepts_every_shader(tmp_path, fine):
    if not shutil.which("glslangValidator"):
        unavailable("this needs glslangValidator: on Debian or Ubuntu, install glslang-tools")
    names = [path.name for path in SHADERS.iterdir() if path.suffix in (".vert", ".frag")]
    for name in names:
        (tmp_path / name).write_text(shader_source(name, fine), encoding="utf-8")
    done = subprocess.run(["glslangValidator", *names], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, sorted(done.stdout.split())) == (0, sorted(names)), done.stdout
