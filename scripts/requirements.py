"""Which packages the game needs, read from pyproject.toml and from those that are installed.

`requirements.py FOLDER PYTHON_VERSION EXTRA...` installs Windows' own into a folder, from any system.
"""

import re
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib import import_module
from importlib.metadata import Distribution, distributions
from pathlib import Path
from typing import TYPE_CHECKING, cast

from launcher.places import ROOT

if TYPE_CHECKING:
    from packaging.requirements import Requirement

_WINDOWS = {
    "os_name": "nt",
    "sys_platform": "win32",
    "platform_system": "Windows",
    "platform_machine": "AMD64",
}


def declared(*extras: str) -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8-sig"))["project"]
    return [
        *project["dependencies"],
        *(each for name in extras for each in project["optional-dependencies"][name]),
    ]


def needs(
    wanted: Iterable[str], path: list[str], system: Mapping[str, str] | None = None
) -> Iterator[tuple["Requirement", Distribution | None]]:
    """All that those need in turn, on this system or another, each with what is installed by that name."""
    packages = [each for each in distributions(path=path) if each.read_text("METADATA")]
    installed = {_plain(each.name): each for each in reversed(packages)}
    waiting, seen = [(text, "") for text in wanted], set()
    while waiting:
        text, extra = entry = waiting.pop()
        requirement = _parser()(text)
        if entry in seen or (
            requirement.marker and not requirement.marker.evaluate({**(system or {}), "extra": extra})
        ):
            continue
        seen.add(entry)
        requirement.marker = None
        if package := installed.get(_plain(requirement.name)):
            waiting += [(each, own) for each in package.requires or () for own in ("", *requirement.extras)]
        yield requirement, package


def follow(
    wanted: Iterable[str], path: list[str], system: Mapping[str, str] | None = None
) -> tuple[list[Distribution], list[str]]:
    """Of all that those need: what is installed, and what is missing."""
    needed = list(needs(wanted, path, system))
    found = {_plain(package.name): package for _, package in needed if package}
    missing = {str(requirement) for requirement, package in needed if not package}
    return [found[name] for name in sorted(found)], sorted(missing)


def _plain(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


@cache
def _parser() -> type["Requirement"]:
    """The game alone does not install `packaging`. pip has a copy, and Python has a pip for an environment
    that has lost its own."""
    try:
        module = import_module("packaging.requirements")
    except ImportError:
        own = Path(sysconfig.get_path("stdlib"), "ensurepip", "_bundled")
        folders = (own, Path(sysconfig.get_config_var("WHEEL_PKG_DIR") or own))
        sys.path[:0] = [str(wheel) for folder in folders for wheel in folder.glob("pip-*.whl")]
        module = import_module("pip._vendor.packaging.requirements")
    return cast("type[Requirement]", module.Requirement)


def install_for_windows(folder: str, version: str, *extras: str) -> None:
    """pip fetches another system's wheels, but judges by its own which are needed. So we follow them."""
    system = _WINDOWS | {"python_version": version, "python_full_version": f"{version}.0"}
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile"]
    pip += [
        "--target",
        folder,
        "--platform",
        "win_amd64",
        "--python-version",
        version,
        "--only-binary",
        ":all:",
    ]
    while missing := follow(declared(*extras), [folder], system)[1]:
        subprocess.run([*pip, "--no-deps", *missing], check=True)


if __name__ == "__main__":
    install_for_windows(*sys.argv[1:])
