"""The error for a missing driver. It is apart, so that the window need not wait for numpy."""

import sys

from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import msg

_LINUX_PACKAGES = msg(
    "on Debian or Ubuntu install libgl1, libegl1, libglu1-mesa and libgl1-mesa-dri, "
    "and on Fedora mesa-libGL, mesa-libEGL, mesa-libGLU and mesa-dri-drivers"
)


class NoOpenGLError(KnotDiceError):
    """The lack of a driver for OpenGL 3.3, with advice on getting one."""

    def __init__(self, cause: object) -> None:
        cure = _LINUX_PACKAGES if sys.platform == "linux" else msg("install the latest one from its maker")
        first_line = (str(cause).strip() or type(cause).__name__).splitlines()[0]
        super().__init__(
            msg(
                "OpenGL 3.3 is not available ({cause}).\nIt needs a graphics driver: {cure}.",
                cause=first_line,
                cure=cure,
            )
        )
