"""The full check of a virtual environment, which its own Python runs. It needs no network.

The arguments are the requirements. If they are met, it prints the files that it relied on, as JSON. Otherwise
it ends with LACKING if installing more would do, and with an error if the environment is broken.
"""

import csv
import hashlib
import json
import os
import re
import sys
import sysconfig
from base64 import urlsafe_b64encode
from contextlib import redirect_stdout, suppress
from importlib import import_module
from importlib.metadata import Distribution
from pathlib import Path

from requirements import needs

from launcher.places import BASE_PYTHON, ROOT

LACKING = 10
_CODE = re.compile(r"(?!\.\.|(.*/)?tests/).*\.(py|pyd|dll|dylib|so[.\d]*)")


def _check(wanted: list[str]) -> list[str]:
    settings = Path(sys.prefix, "pyvenv.cfg").read_text(encoding="utf-8")
    if not re.search(rf"^version(_info)? *= *{re.escape(sysconfig.get_python_version())}\b", settings, re.M):
        sys.exit("Its Python has been replaced by another version.")
    packages, lacking = {}, False
    for requirement, package in needs(wanted, sys.path):
        if package and requirement.specifier.contains(package.version, prereleases=True):
            packages[package.name] = package
        else:
            lacking = True
    files = [file for package in packages.values() for file in _files(package)]
    if lacking:
        sys.exit(LACKING)
    for package in packages.values():
        _load(package)
    inside = (each.relative_to(sys.prefix) if each.is_relative_to(sys.prefix) else each for each in files)
    return [BASE_PYTHON, os.__file__, *map(str, inside)]


def _code(package: Distribution) -> dict[str, str]:
    """Each file of code, with the hash that it was installed with. `package.files` would hide a lost one."""
    if not (record := package.read_text("RECORD")):
        sys.exit(f"{package.name} is only half installed.")
    return {row[0]: row[1] for row in csv.reader(record.splitlines()) if row and _CODE.fullmatch(row[0])}


def _files(package: Distribution) -> list[Path]:
    files = {Path(str(package.locate_file(name))): hashed for name, hashed in _code(package).items()}
    for file, hashed in files.items():
        if not _is_sound(file, hashed):
            sys.exit(f"{package.name} has a file missing or damaged: {file.name}.")
    return list(files)


def _is_sound(file: Path, hashed: str) -> bool:
    method, _, digest = hashed.partition("=")
    with suppress(OSError, SyntaxError, ValueError):
        content = file.read_bytes()
        if not digest or urlsafe_b64encode(hashlib.new(method, content).digest()).decode().startswith(digest):
            return True
        # Someone may have edited it on purpose.
        return bool(file.suffix == ".py" and content and compile(content, file, "exec"))
    return False


def _load(package: Distribution) -> None:
    """A compiled module can be whole, and yet be for another machine or lack a library."""
    for name in _code(package):
        if found := re.fullmatch(r"([A-Za-z]\w*)(/__init__)?\.py", name):
            import_module(found[1])


def _add_project() -> None:
    """Let this Python import the game with no launcher too. The path is relative, so the folder may move."""
    if str(ROOT) not in sys.path:
        site = Path(sysconfig.get_path("purelib"))
        with suppress(OSError):
            # The name sorts it before an editable install, which may point at the folder that was copied.
            (site / "0-knotdice.pth").write_text(os.path.relpath(ROOT, site), encoding="utf-8")


if __name__ == "__main__":
    with redirect_stdout(sys.stderr):
        relied_on = _check(sys.argv[1:])
    _add_project()
    print(json.dumps(relied_on))
