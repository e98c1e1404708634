"""What to tell a player when `.venv` cannot be set up: the cause, and then what to do."""

import platform
import re
import shlex
import sys
import sysconfig

from launcher import SAFEST, USE_SAFEST
from launcher.places import BASE_PYTHON, FOLDER, ROOT, python_in

_AGAIN = "and run the same command again."


class SetupError(Exception):
    """A failure, worded for the player."""


class NoNetworkError(SetupError):
    """One that a new environment would meet too."""


def for_pip(errors: str, log: str) -> SetupError:
    if "[Errno 28]" in errors or "[Errno 122]" in errors:
        return SetupError(f"The disk is full. Free 500 MB, {_AGAIN}")
    # An index that answers 404 has been reached: it only lacks that package.
    unreached = r"Could not fetch URL \S+ (?!404|.*FileNotFoundError)(.*?)(?: - skipping)?$"
    broken_off = r"(.*(Max retries exceeded|timed out|HTTP error \d|Connection broken|[Ii]ncomplete).*)"
    if cause := re.search(broken_off, errors) or re.search(unreached, log, re.M):
        return NoNetworkError(
            f"pip says: {cause[1]}\n\nThe packages could not be downloaded: there is no network, or no way"
            f" through it.\nConnect to the internet, {_AGAIN} If you are connected, check pip's index,"
            " proxy and certificate:\nthe variables PIP_INDEX_URL, HTTPS_PROXY and PIP_CERT set them."
        )
    errors = errors.strip()
    if "(constraint)" in log:
        return SetupError(f"{errors}\n\nLift pip's `constraint` setting, or PIP_CONSTRAINT, {_AGAIN}")
    if not (unmet := re.findall(r"(?:No matching distribution found for| depends on) ([\w.-]+)", log)):
        return SetupError(f"{errors}\n\nThe packages could not be installed. Mend what pip says, {_AGAIN}")
    name = unmet[-1]
    in_a_file_name = re.sub(r"[-_.]+", "[-_.]", name)
    if re.search(rf"(Skipping link|Link requires a different Python).*/{in_a_file_name}-\d", log, re.I):
        machine = f"Python {sysconfig.get_python_version()} on {platform.system()} {platform.machine()}"
        return SetupError(f"{name} has no wheel (a ready-built package) for {machine}.\n{_for_no_wheel()}")
    return SetupError(
        f"pip finds no {name} to suit where it is set to look. It needs the network and a full index.\n"
        f"Take no-index or index-url out of pip's settings (`pip config debug` shows where), {_AGAIN}"
    )


def for_folder(cause: object) -> SetupError:
    return SetupError(
        f"{cause}\n\nCannot set up {FOLDER}. Close any game that is running from it, or copy the game to a"
        " plainly named\nfolder in your home folder, with 500 MB free, and run it from there."
    )


def for_venv(output: str) -> SetupError:
    if "ensurepip is not" not in output and "No module named" not in output:
        return for_folder(output.strip())
    package = f"python{sysconfig.get_python_version()}-venv"
    return SetupError(
        "This Python cannot make a virtual environment. On Debian or Ubuntu, run this first:\n"
        f"    sudo apt install {package}\nElsewhere, use another Python. {USE_SAFEST}"
    )


def for_no_import(cause: str) -> SetupError:
    return SetupError(
        f"{cause}\n\nThe packages were installed, but do not load. If a library is named above, install it"
        f" from your system's\npackages, {_AGAIN} If not, use another Python. {USE_SAFEST}"
    )


def _for_no_wheel() -> str:
    if sys.platform != "win32" and sys.platform != "darwin":
        if platform.machine() != "x86_64":
            return f"No Python has them all for this machine, but you can compile the rest. {_by_hand()}"
        library, version = platform.libc_ver()
        if library == "glibc" and [*map(int, version.split(".")[:2])] < [2, 28]:
            return "This Linux is too old for them. Upgrade to one with glibc 2.28, such as Ubuntu 20.04."
    is_usual = sysconfig.get_platform() not in ("win32", "win-arm64") and sys.implementation.name == "cpython"
    if is_usual and sysconfig.get_python_version() == SAFEST and "free-thread" not in sys.version:
        return (
            "The usual index has the game's wheels for this Python. If pip is set to another index, take that"
            f" setting out\n(`pip config debug` shows where), or else bring the system up to date, {_AGAIN}"
        )
    return USE_SAFEST


def _by_hand() -> str:
    base, folder, python, root = (
        shlex.quote(str(each)) for each in (BASE_PYTHON, FOLDER, python_in(FOLDER), ROOT)
    )
    return (
        "On Debian or Ubuntu:\n"
        "    sudo apt install g++ python3-dev libx11-dev libgl-dev libegl-dev\n"
        f"    {base} -m venv --clear {folder}\n"
        f"    {python} -m pip install --prefer-binary --editable {root}\n"
        "Then run the same command again."
    )
