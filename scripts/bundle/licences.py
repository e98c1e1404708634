"""The licence of everything in the app, found by asking where each of its files came from."""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

from environment import ROOT

from knotdice import __version__

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|copyright", re.IGNORECASE)
_PYTHON = Path(sys.base_prefix).resolve()


def licences(files: Iterable[Path]) -> str:
    packages = {Path(str(file.locate())): each for each in distributions() for file in each.files or ()}
    carried = {"pyinstaller": distribution("pyinstaller")}  # Its loader starts the app.
    texts = {f"Python {platform.python_version()}": _pythons_own()}
    libraries = []
    for file in files:
        if package := packages.get(file):
            carried[package.name.lower()] = package
        elif file.suffix != ".py" and file.is_file():
            libraries.append(file.resolve())
    texts |= {f"{each.name} {each.version}": _of_package(each) for _, each in sorted(carried.items())}
    for library in libraries:
        if found := _from_conda(library) or _from_system(library):
            texts.setdefault(*found)
        elif not library.is_relative_to(_PYTHON):
            print(f"No licence was found for {library}. Add it before you pass the app on.", file=sys.stderr)
    texts |= {
        path.stem.removesuffix("-OFL"): _read([path]) for path in sorted(ROOT.glob("assets/fonts/*.txt"))
    }
    heading = f"Knot Dice {__version__} carries these, each under its own licence.\n\n" + "\n".join(texts)
    return (
        "\n\n\n".join([heading, *(f"{name}\n{'=' * len(name)}\n\n{text}" for name, text in texts.items())])
        + "\n"
    )


def _read(paths: Iterable[Path]) -> str:
    return "\n\n".join(
        path.read_text(encoding="utf-8", errors="replace").strip() for path in paths if path.is_file()
    )


def _pythons_own() -> str:
    places = (Path(sysconfig.get_path("stdlib")), _PYTHON)
    return _read(path for place in places for path in sorted(place.glob("LICENSE*.txt")))


def _of_package(package: Distribution) -> str:
    """What it says of its licence and its source, and then its licence files, which some lack."""
    files = [each for each in package.files or () if not each.suffix.startswith(".py")]
    if package.name == "pysdl2-dll":  # Of its libraries, the app carries only SDL itself.
        files = [each for each in files if each.parent.name in ("licenses", "SDL2")]
    text = _read(Path(str(each.locate())) for each in files if _LICENCE_FILE.search(str(each)))
    fields = ("License-Expression", "License", "Author", "Author-email", "Home-page", "Project-URL")
    said = "\n".join(
        f"{name}: {value}"
        for name in (*fields, "Classifier")
        for value in package.metadata.get_all(name) or ()
        if name in fields or value.startswith("License")
    )
    return f"{said}\n\n{text}".strip()


def _from_conda(library: Path) -> tuple[str, str] | None:
    if library.is_relative_to(_PYTHON):
        for path in _PYTHON.glob("conda-meta/*.json"):
            record = json.loads(path.read_text(encoding="utf-8"))
            if library.relative_to(_PYTHON).as_posix().lower() in map(str.lower, record["files"]):
                unpacked = Path(record.get("extracted_package_dir") or _PYTHON) / "info" / "licenses"
                name = "Python" if record["name"] == "python" else record["name"]
                return f"{name} {record['version']}", _read(sorted(unpacked.rglob("*"))) or record["license"]
    return None


def _from_system(library: Path) -> tuple[str, str] | None:
    def ask(*command: str) -> str:
        done = subprocess.run(command, capture_output=True, text=True) if shutil.which(command[0]) else None
        return done.stdout.strip() if done and not done.returncode else ""

    # Debian may list a library under /lib, though it is in /usr/lib.
    if owner := ask("dpkg-query", "--search", "*" + str(library).removeprefix("/usr")).partition(":")[0]:
        return owner, _read([Path("/usr/share/doc", owner, "copyright")])
    if owner := ask("rpm", "--query", "--file", str(library)):
        return owner, _read(map(Path, ask("rpm", "--query", "--licensefiles", owner).splitlines()))
    return None
