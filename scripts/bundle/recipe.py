"""PyInstaller's orders: the game, its packages and data, its icon and version, and everyone's licences."""

import re
import shutil
import sys
import tomllib
from collections.abc import Iterable
from importlib.metadata import Distribution
from pathlib import Path, PurePath
from typing import Any

import requirements
from environment import ROOT
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE

from bundle.licences import licences
from knotdice import __version__
from knotdice.app.icon import icon
from knotdice.app.systems import sdl

NAME = "Knot Dice"
_KNOWN_TO_PYINSTALLER = ("numpy", "pillow")  # It knows better than their lists of files what they need.
# Packages mention these, and the game never uses them. Most bring a library of their own.
_UNUSED = (
    *(
        "tkinter",
        "_tkinter",
        "ssl",
        "_ssl",
        "_hashlib",
        "sqlite3",
        "readline",
        "curses",
        "_bz2",
        "_lzma",
        "_uuid",
    ),
    *("setuptools", "pytest", "hypothesis", "mypy", "psutil", "pygments", "rich", "PIL.AvifImagePlugin"),
)
# A graphics driver is loaded into the game, and needs its own system's copies of these.
_DRIVERS_OWN = re.compile(r"lib(stdc\+\+|gcc_s|z|GL\w*|EGL|X\w+|xcb[\w-]*|bsd|md|openal)\.so")


def build(scratch: str) -> None:
    work = Path(scratch)
    packages, _ = requirements.follow(requirements.declared(), sys.path)
    listed = [each for each in packages if each.name.lower() not in _KNOWN_TO_PYINSTALLER]
    own_files = [path.relative_to(ROOT) for path in (ROOT / "knotdice").rglob("*.py")]
    found = Analysis(
        [str(ROOT / "knotdice" / "__main__.py")],
        pathex=[str(ROOT)],
        datas=[
            *_own_data(),
            *(each for package in listed for each in _data_of(package)),
            *map(_version_of, packages),
        ],
        # The game and pyglet both import by name, which PyInstaller cannot follow.
        hiddenimports=_modules([*own_files, *(file for package in listed for file in package.files or ())]),
        excludes=list(_UNUSED),
    )
    found.binaries = [each for each in found.binaries if not _DRIVERS_OWN.match(each[0])]
    sources = (source for _, source, kind in (*found.pure, *found.binaries) if source and kind != "SYMLINK")
    (notices := work / "LICENCES.txt").write_text(licences(map(Path, sources)), encoding="utf-8")

    picture = _icon_file(work)
    program = EXE(
        PYZ(found.pure),
        found.scripts,
        name="knotdice",
        exclude_binaries=True,
        console=False,
        icon=str(picture) if sys.platform != "linux" else None,
        version=_windows_version() if sys.platform == "win32" else None,
    )
    folder = COLLECT(program, found.binaries, found.datas, name="knotdice")
    details = {"CFBundleName": NAME, "CFBundleVersion": __version__, "NSHighResolutionCapable": True}
    # This does nothing except on macOS.
    BUNDLE(
        folder,
        [(notices.name, str(notices), "DATA")],
        name=f"{NAME}.app",
        icon=str(picture),
        version=__version__,
        bundle_identifier="knotdice.KnotDice",
        info_plist=details | {"LSApplicationCategoryType": "public.app-category.dice-games"},
    )
    for beside in (notices, picture):
        shutil.copy(beside, folder.name)
    if sys.platform == "linux":
        for name in ("knotdice.desktop", "add-to-menu"):
            shutil.copy(Path(__file__).with_name(name), folder.name)


def _own_data() -> list[tuple[str, str]]:
    """The same as a wheel carries, in the same places."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    folders = settings["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    return [(str(ROOT / source), place) for source, place in folders.items()]


def _is_wanted(file: PurePath) -> bool:
    return all(
        part.isidentifier() and part not in ("tests", "test", "__pycache__") for part in file.parts[:-1]
    )


def _modules(files: Iterable[PurePath]) -> list[str]:
    names = (
        ".".join((*file.parts[:-1], file.name.partition(".")[0])).removesuffix(".__init__")
        for file in files
        if _is_wanted(file)
        and (file.suffix in (".py", ".pyd") or re.search(r"\.(cpython|abi3).*\.so$", file.name))
    )
    return [name for name in names if not name.endswith(("__main__", "_native._prism_cffi"))]


def _data_of(package: Distribution) -> list[tuple[str, str]]:
    """Its tables, and any library that it loads for itself."""
    if package.name == "pysdl2-dll":  # The rest of it is for pictures, music and fonts.
        library = sdl.library_file()
        return [(str(library), str(library.parent.relative_to(str(package.locate_file("")))))]
    if package.name == "prismatoid":  # Its compiled module is in a folder that it adds to its own path.
        native = (file for file in package.files or () if file.parent.name == "_native")
        return [(str(file.locate()), str(file.parent)) for file in native if file.suffix != ".lib"]
    return [
        (str(file.locate()), str(file.parent))
        for file in package.files or ()
        if _is_wanted(file)
        and not _modules([file])
        and file.suffix not in (".py", ".pyi", ".pyc", ".pyx", ".typed")
    ]


def _version_of(package: Distribution) -> tuple[str, str]:
    """The file in which `knotdice doctor` finds it."""
    file = next(each for each in package.files or () if each.name == "METADATA" and len(each.parts) == 2)
    return (str(file.locate()), str(file.parent))


def _icon_file(folder: Path) -> Path:
    path = folder / f"knotdice.{ {'win32': 'ico', 'darwin': 'icns'}.get(sys.platform, 'png') }"
    icon(512).save(path)
    return path


def _windows_version() -> Any:
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, re.findall(r"\d+", __version__)), 0, 0, 0)[:4]
    words = dict.fromkeys(("ProductName", "FileDescription"), NAME)
    words |= dict.fromkeys(("ProductVersion", "FileVersion"), __version__)
    english, unicode = 0x0409, 0x04B0
    table = info.StringTable(
        f"{english:04X}{unicode:04X}", [info.StringStruct(*each) for each in words.items()]
    )
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers),
        [info.StringFileInfo([table]), info.VarFileInfo([info.VarStruct("Translation", [english, unicode])])],
    )
