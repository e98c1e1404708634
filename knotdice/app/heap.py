"""Keeping glibc's heap from growing as the textures of one table give way to those of the next."""

import ctypes
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_LARGE, _SPARE = 3_000_000, 8_000_000  # Bytes.


def give_back_large_blocks() -> None:
    """Otherwise, once one has been freed, the next come from the heap, and each leaves a hole there."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_MMAP_THRESHOLD, _LARGE)
        mallopt(_M_TRIM_THRESHOLD, _SPARE)
