"""A Mac keyboard's own numbers for its keys, and what the present layout prints on them."""

import ctypes
from functools import cache
from typing import Any

from knotdice.app.systems.system import media_labels, unnamed_position

# Each key in order of its number, as a US keyboard prints it. A space is a key that layouts do not move.
_BY_CODE = "asdfhgzxcv bqweryt123465=97-80]ou[ip lj'k;\\,/nm.  `"
POSITIONS = {code: position for code, position in enumerate(_BY_CODE) if position != " "}
# The keys that European and Japanese keyboards add.
_EXTRA = {code: unnamed_position(code) for code in (0x0A, 0x5D, 0x5E, 0x5F)}
# The last is a PC keyboard's.
FIXED_LABELS = media_labels(volume_up=0x48, volume_down=0x49, mute=0x4A) | {unnamed_position(0x6E): "menu"}
_FRAMEWORK = "/System/Library/Frameworks/{0}.framework/{0}"
_AS_PRINTED, _NO_DEAD_KEYS = 3, 1


@cache
def _libraries() -> tuple[Any, Any, ctypes.c_void_p]:
    """Two frameworks, and the name under which the first keeps a layout's table."""
    carbon, core = (ctypes.CDLL(_FRAMEWORK.format(name)) for name in ("Carbon", "CoreFoundation"))
    carbon.TISCopyCurrentKeyboardLayoutInputSource.restype = ctypes.c_void_p
    carbon.TISGetInputSourceProperty.restype = core.CFDataGetBytePtr.restype = ctypes.c_void_p
    carbon.LMGetKbdType.restype = ctypes.c_uint8
    return carbon, core, ctypes.c_void_p.in_dll(carbon, "kTISPropertyUnicodeKeyLayoutData")


def labels() -> dict[str, str]:
    """Empty if the system cannot say. Keys are then shown as on a US keyboard, and still work."""
    try:
        carbon, core, name = _libraries()
    except (OSError, AttributeError, ValueError):
        return {}
    if not (source := ctypes.c_void_p(carbon.TISCopyCurrentKeyboardLayoutInputSource())):
        return {}
    try:
        if not (data := ctypes.c_void_p(carbon.TISGetInputSourceProperty(source, name))):
            return {}
        layout = ctypes.c_void_p(core.CFDataGetBytePtr(data))
        printed = {
            position: _printed(carbon, layout, code) for code, position in (POSITIONS | _EXTRA).items()
        }
        return {
            position: label for position, label in printed.items() if label.strip() and label.isprintable()
        }
    finally:
        core.CFRelease(source)


def _printed(carbon: Any, layout: ctypes.c_void_p, code: int) -> str:
    dead_keys, length, units = ctypes.c_uint32(), ctypes.c_ulong(), (ctypes.c_uint16 * 4)()
    failed = carbon.UCKeyTranslate(
        layout,
        ctypes.c_uint16(code),
        ctypes.c_uint16(_AS_PRINTED),
        ctypes.c_uint32(0),  # No modifiers.
        ctypes.c_uint32(carbon.LMGetKbdType()),
        ctypes.c_uint32(_NO_DEAD_KEYS),
        ctypes.pointer(dead_keys),
        ctypes.c_ulong(len(units)),
        ctypes.pointer(length),
        units,
    )
    return "" if failed else bytes(units)[: 2 * length.value].decode("utf-16-le", "ignore")
