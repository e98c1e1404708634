"""Which packages the game needs, read from pyproject.toml and from those that are installed.

`requirements.py FOLDER PYTHON_VERSION EXTRA...` installs Windows' own into a folder, from any system.
"""

import subprocess
import sys
import tomllib
from collections.abc import Iterable, Mapping
from importlib.metadata import Distribution, distributions

from environment import ROOT
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

_WINDOWS = {
    "os_name": "nt",
    "sys_platform": "win32",
    "platform_system": "Windows",
    "platform_machine": "AMD64",
}


def declared(*extras: str) -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [
        *project["dependencies"],
        *(each for name in extras for each in project["optional-dependencies"][name]),
    ]


def follow(
    wanted: Iterable[str], path: list[str], system: Mapping[str, str] | None = None
) -> tuple[list[Distribution], list[str]]:
    """All that those need in turn, on this system or another: what is installed, and what is missing."""
    installed = {canonicalize_name(each.name): each for each in reversed(list(distributions(path=path)))}
    found, missing = {}, set()
    waiting, seen = [(text, "") for text in wanted], set()
    while waiting:
        text, extra = entry = waiting.pop()
        requirement = Requirement(text)
        if entry in seen or (
            requirement.marker and not requirement.marker.evaluate({**(system or {}), "extra": extra})
        ):
            continue
        seen.add(entry)
        if (name := canonicalize_name(requirement.name)) in installed:
            found[name] = installed[name]
            waiting += [
                (each, own) for each in found[name].requires or () for own in ("", *requirement.extras)
            ]
        else:
            requirement.marker = None
            missing.add(str(requirement))
    return [found[name] for name in sorted(found)], sorted(missing)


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
