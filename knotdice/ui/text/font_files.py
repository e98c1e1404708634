"""Where each system keeps its fonts, and which of them to try first."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
# Plain faces that suit a panel. Any other font is still used for what these lack.
_WINDOWS = ("segoeui", "seguiemj", "msyh", "yugothr", "malgun", "nirmala", "leelawui", "seguisym", "ebrima")
_MAC = ("helveticaneue", "apple color emoji", "geezapro", "arialhb", "kohinoor*", "thonburi", "pingfang")
_MORE_MAC = ("hiragino sans gb", "applesdgothicneo")
_LINUX = ("notosans-regular", "notocoloremoji*", "notosanscjk*regular", "notosans*-regular", "dejavusans")
_FAVOURITES = (*_WINDOWS, *_MAC, *_MORE_MAC, *_LINUX, "*sans*", "*")
_NEVER = ("lastresort", "adobeblank")  # They claim every letter, and draw a placeholder.


def font_folders() -> list[Path]:
    home = Path(os.path.expanduser("~"))  # noqa: PTH111  Path.home() raises where there is none.
    if sys.platform == "win32":
        own = Path(os.environ.get("LOCALAPPDATA", home / "AppData" / "Local")) / "Microsoft" / "Windows"
        folders = [Path(os.environ.get("WINDIR", "C:/Windows")) / "Fonts", own / "Fonts"]
    elif sys.platform == "darwin":
        folders = [base / "Library" / "Fonts" for base in (Path("/System"), Path("/"), home)]
    else:
        shared = (Path("/usr/share"), Path("/usr/local/share"), home / ".local" / "share")
        folders = [*(base / "fonts" for base in shared), home / ".fonts"]
    return folders


def known_to_fontconfig() -> list[Path]:
    """Some systems keep fonts where only fontconfig knows."""
    if lister := shutil.which("fc-list") if sys.platform != "win32" else None:
        with suppress(OSError, subprocess.SubprocessError):
            listing = subprocess.run([lister, "--format=%{file}\n"], capture_output=True, timeout=3).stdout
            return [Path(os.fsdecode(line)) for line in listing.splitlines()]
    return []


def font_files() -> list[Path]:
    """The best first, in an order that does not depend on what has been drawn before."""
    found = {
        Path(folder, name) for root in font_folders() for folder, _, names in os.walk(root) for name in names
    }
    fonts = (
        path
        for path in found.union(known_to_fontconfig())
        if path.suffix.lower() in _SUFFIXES and not path.stem.lower().startswith(_NEVER)
    )
    return sorted(fonts, key=lambda path: (_rank(path.stem.lower()), path.name, str(path)))


def _rank(name: str) -> int:
    return next(at for at, pattern in enumerate(_FAVOURITES) if fnmatchcase(name, pattern))
